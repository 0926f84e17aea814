"""The chance that a network is lost in a field, which may then say anything."""

from scanner.rules.guess import SLIP
from scanner.vision.decide.habits import habit
from scanner.vision.ink.evidence import Evidence
from templates.town.fields import MARK_KINDS, MARKED, NUMBER_KINDS, UNMARKED, field_kind
from templates.town.model import Rules

LOST = 0.7  # where the field is hidden, or has ink that no reading explains
SELDOM_LOST = 3e-5  # anywhere, in the clearest hand
CONTAGION = 0.15  # more for a number, times how unclear the player's numbers are on average


def chances_of_being_lost(rules: Rules, evidence: Evidence) -> dict[str, float]:
    """The more of a player's entries of one kind have puzzled us, the less the others are trusted."""
    lost: dict[str, float] = {}
    written: dict[str, float] = {}
    lots = sum(street.lots for street in rules.streets)
    for kind in (*NUMBER_KINDS, *MARK_KINDS):
        own = [field for field in evidence.looks if field_kind(field) == kind]
        seen = [(one in evidence.stray, evidence.looks[one]) for one in own if one not in evidence.hidden]
        written[kind] = sum(max(stray, 1 - odds.get("", 0) - odds.get(UNMARKED, 0)) for stray, odds in seen)
        share = sum(max(stray, 1 - max(odds.values())) for stray, odds in seen) / (1 + written[kind])
        # One blot among the marks says little of the others, but many say all.
        more = CONTAGION * share if kind in NUMBER_KINDS else LOST * share**2
        if kind == "box" and written[kind] < 1 and written["lot"] > lots / 2:
            more = LOST  # nobody builds half a town with no box crossed
        lost |= dict.fromkeys(own, min(SELDOM_LOST + more, LOST))
    return lost | dict.fromkeys(evidence.looks.keys() & (evidence.hidden | evidence.stray), LOST)


def marked_in_unknown_way(evidence: Evidence) -> dict[str, float]:
    """For each mark with stray ink, the chance that it counts: it does, if most of its kind are such."""
    chances: dict[str, float] = {}
    for kind in set(map(field_kind, evidence.stray)) & set(MARK_KINDS):
        stray = [field for field in evidence.stray if field_kind(field) == kind]
        known = sum(odds.get(MARKED, 0) for one, odds in evidence.looks.items() if field_kind(one) == kind)
        chances |= dict.fromkeys(stray, (1 + habit(len(stray) - 1 - known)) / 2 - SLIP)
    return chances
