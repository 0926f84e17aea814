"""Choose a value for each field, and say which are in doubt.

Where the ink is a near tie, the reading that breaks fewer rules wins, and is then a doubt. Clear ink stands
whatever it says: finding the player's mistakes is half of the job.
"""

from collections.abc import Iterator, Mapping
from math import exp

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.rules.leniency import LOST_FIELDS
from scanner.rules.referee import depends_on
from scanner.vision.decide.expectations import Guess
from scanner.vision.decide.meanings import less_sure, meanings
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.looks import Odds
from templates.fields import MARKED, ROUNDABOUT, UNMARKED, field_kind, parse_field
from templates.model import Template

CLEAR_INK = 0.99  # is never overruled
TIE = 1.2  # odds below which the ink prefers neither reading
# Another reading is offered from this chance on: one that can change the score, one that cannot,
# and one that would clear the player of a mistake.
WORTH_ASKING, WORTH_MENTIONING, WORTH_SPARING = 0.01, 0.1, 0.0005
ACCUSING_ODDS = 20.0  # a reading accuses if the rules favour another by this factor
MOST_GAIN = 8.0  # in cost, that one changed field is expected to bring
MOST_RIVALS = 40
PUZZLING = 0.9  # a lot that is less sure than this

HIDDEN = "it is covered, burnt out by glare, or out of the picture"
UNEXPLAINED = "there is ink here that is not like any usual mark"
HARD_TO_READ = "this hand is hard to read"
OUT_OF_ORDER = "the boxes of this track are not crossed in order"


def choose(template: Template, evidence: Evidence) -> tuple[dict[str, str], list[Doubt]]:
    """The doubts come with the most doubtful first."""
    by_ink = meanings(template.rules, evidence)
    guess = _improved(Guess.of(template, {field: _best(odds) for field, odds in by_ink.items()}), by_ink)
    reasons = dict.fromkeys(evidence.unexplained, UNEXPLAINED) | dict.fromkeys(evidence.hidden, HIDDEN)
    lots = [field for field in by_ink if field_kind(field) == "lot"]
    # In a hand that has puzzled us twice, even what looks clear may be a sign that we do not know.
    is_puzzling = bool(guess.errors) and sum(by_ink[lot][guess.values[lot]] < PUZZLING for lot in lots) >= 2
    if is_puzzling:
        by_ink |= {lot: less_sure(template.rules, lot, by_ink[lot]) for lot in lots}
        reasons = dict.fromkeys(lots, HARD_TO_READ) | reasons
    doubts = {doubt.field: doubt for doubt in _doubts(guess, by_ink, reasons)}
    for lot in _suspects(guess, by_ink, lots) if is_puzzling else ():
        value = guess.values[lot]
        other = _best({other: chance for other, chance in by_ink[lot].items() if other != value})
        doubts.setdefault(
            lot, Doubt(lot, value, (other,), round(min(by_ink[lot][value], 0.99), 2), HARD_TO_READ)
        )
    for empty, last in guess.gaps():  # either the gap was meant to be crossed, or the last cross was not
        doubts[empty] = Doubt(empty, UNMARKED, (MARKED,), 0.5, OUT_OF_ORDER)
        doubts[last] = Doubt(last, MARKED, (UNMARKED,), 0.5, OUT_OF_ORDER)
    return dict(guess.values), sorted(doubts.values(), key=lambda doubt: doubt.confidence)


def _suspects(guess: Guess, by_ink: Mapping[str, Odds], lots: list[str]) -> set[str]:
    """For each error, the least clear of the lots that it depends on: as many as make it a warning."""
    by_clearness = sorted(lots, key=lambda lot: by_ink[lot][guess.values[lot]])
    return {
        lot
        for error in guess.errors
        for lot in [lot for lot in by_clearness if depends_on(error, lot)][:LOST_FIELDS]
    }


def _best(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


def _improved(guess: Guess, by_ink: Mapping[str, Odds]) -> Guess:
    """Changes unclear fields, the best gain first, while that helps."""
    unclear = [field for field, odds in by_ink.items() if max(odds.values()) < CLEAR_INK]
    while True:
        gains = {field: max(_weighed(guess, field, by_ink[field], 1).values()) for field in unclear}
        promising = sorted(
            (field for field in gains if gains[field] > 1), key=gains.__getitem__, reverse=True
        )
        if not promising:
            return guess
        for field in promising:  # an earlier change may have mended what this one would
            guess = guess.changed(field, _best(_weighed(guess, field, by_ink[field], 1)))
        unclear = [field for field in unclear if field not in promising]


def _weighed(guess: Guess, field: str, ink: Odds, least: float) -> Odds:
    """Odds against the guess's value. The rules are asked only about readings that could reach `least`."""
    kept = guess.values[field]
    floor = ink[kept] * least / exp(min(guess.most_gain(field), MOST_GAIN))
    rivals = sorted((v for v, chance in ink.items() if v != kept and chance >= floor), key=ink.__getitem__)
    return {kept: 1.0} | {
        value: ink[value] / ink[kept] * exp(guess.cost - guess.changed(field, value).cost)
        for value in rivals[-MOST_RIVALS:]
    }


def _doubts(guess: Guess, by_ink: Mapping[str, Odds], reasons: Mapping[str, str]) -> Iterator[Doubt]:
    for field, value in guess.values.items():
        ink, parsed = by_ink[field], parse_field(field)
        odds = _weighed(guess, field, ink, WORTH_SPARING if guess.most_gain(field) else WORTH_ASKING)
        if parsed.kind == "box" and field in reasons:  # alone it may make no sense, but its track can run on
            odds = {other: chance / ink[value] for other, chance in ink.items()}
        total = sum(odds.values())
        # The sums are read to check the player's arithmetic, so one that comes out right needs no question.
        is_sum = parsed.group == "written" and parsed.key != "temps"
        is_overruled = max(ink.values()) > TIE * ink[value] and not is_sum
        worth = WORTH_MENTIONING if is_sum or parsed.kind in ("used", "pool", "duckling") else WORTH_ASKING
        others = [
            other
            for other in sorted(odds, key=odds.__getitem__, reverse=True)
            for spares in [odds[other] * ink[value] / ink[other] > ACCUSING_ODDS and not is_sum]
            if other != value and odds[other] / total >= (WORTH_SPARING if spares else worth)
        ]
        if is_overruled:
            others = list(dict.fromkeys([*others[:1], _best(ink), *others]))
        if others:
            confidence = round(min(1 / total, 0.99), 2)
            yield Doubt(
                field, value, _offered(value, others), confidence, reasons.get(field, ""), is_overruled
            )


def _offered(value: str, others: list[str]) -> tuple[str, ...]:
    """The likeliest, but never only numbers where the lot may be empty: that changes the score."""
    offered = others[:MOST_ALTERNATIVES]
    if not {"", ROUNDABOUT} & {value, *offered} and (
        unnumbered := [v for v in others if v in ("", ROUNDABOUT)]
    ):
        offered[-1] = unnumbered[0]
    return tuple(offered)
