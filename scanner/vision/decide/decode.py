"""Choose a value for each field, and say which are in doubt.

Where the ink is a near tie, the reading that breaks fewer rules wins, and is then always a doubt. Clear ink
stands whatever it says: finding the player's mistakes is half of the job.
"""

import sys
from collections.abc import Container, Mapping
from math import exp

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.vision.decide.expectations import Draft, likelihood, usual_values
from scanner.vision.decide.quirks import quirk_doubts
from scanner.vision.ink.networks import Ink
from templates.fields import BLANK, MARK_KINDS, MARKED, ROUNDABOUT, UNMARKED, field_kind
from templates.model import Rules, Template

CLEAR_INK = 0.99  # is never overruled
SURE = 0.95  # less confidence than this is a doubt
SURE_OF_MISTAKE = 0.995  # and it takes this much to be sure of a reading that accuses the player
ACCUSING_ODDS = 8.0  # a reading accuses if the rules favour another by this factor
LEAST_CANDIDATE = 2e-5
NEGLIGIBLE_ODDS = 2e-3
MOST_GAIN = 6.0  # in cost, that one changed field is expected to bring
LEAST_LEGIBILITY = 0.5  # the chance that a field says any of its candidates
OBSCURED_CHANCE = 1e-3
LIKELY_CORRECTION = 0.5
LEAST_VISIBILITY = 0.2
MOST_SMUDGES = 5
UNPLAYED_INK_ODDS = 0.05
ALTERNATIVE_SHARE = 1 / 50  # of the best alternative's odds, for another to be offered
MOST_SWEEPS = 3
# What a lot may mean however clear it looks: a roundabout's dot fades, and two strokes run into one.
LOOKALIKES = {"0": (ROUNDABOUT, 0.03), "1": ("11", 0.002)}
MOST_FIELDS_WEIGHED = 60  # the least clear; a photo with more than this is past saving

CORRECTED = "something there is struck out or written over"
HIDDEN = "it is covered, or out of the picture"
OUT_OF_ORDER = "the boxes of this track are not crossed in order"

Odds = dict[str, float]


def decode(
    template: Template, ink: Ink, visibility: Mapping[str, float]
) -> tuple[dict[str, str], list[Doubt]]:
    reasons = {field: _reason(field, ink, visibility) for field in ink.candidates}
    candidates = {
        field: _possible(template.rules, field, odds, bool(reasons[field]))
        for field, odds in ink.candidates.items()
    }
    if _seems_unplayed(candidates):
        candidates = {field: _leaning_to_blank(odds) for field, odds in candidates.items()}
    by_ink = Draft.of(template, {field: _best(odds) for field, odds in candidates.items()})
    draft, weighed = _weigh(by_ink, candidates, {field for field in reasons if reasons[field]})
    doubts = {}
    for field, value in draft.values.items():
        chances, odds = candidates[field], weighed.get(field, candidates[field])
        confidence = odds[value] / sum(odds.values()) * min(1.0, sum(chances.values()))
        accuses = any(odds[v] / odds[value] > ACCUSING_ODDS * p / chances[value] for v, p in chances.items())
        reason = reasons[field]
        if reason or value != by_ink.values[field] or confidence < (SURE_OF_MISTAKE if accuses else SURE):
            cap = visibility[field] if reason == HIDDEN else 1 - ink.corrections[field] / 2 if reason else 1
            others = _alternatives(field, value, odds, ink.candidates[field], by_ink.values[field])
            doubts[field] = Doubt(field, value, others, round(min(confidence, cap, 0.99), 2), reason)
    doubts |= {doubt.field: doubt for doubt in quirk_doubts(draft)}
    for empty, last in draft.gaps():  # either the gap was meant to be crossed, or the last cross was not
        doubts[empty] = Doubt(empty, UNMARKED, (MARKED,), 0.5, OUT_OF_ORDER)
        doubts[last] = Doubt(last, MARKED, (UNMARKED,), 0.5, OUT_OF_ORDER)
    return dict(draft.values), sorted(doubts.values(), key=lambda doubt: doubt.confidence)


def _best(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


def _possible(rules: Rules, field: str, odds: Odds, is_obscured: bool) -> Odds:
    """What the field may mean. Where the ink says little, any usual value may be the true one."""
    possible: Odds = {}
    for value, chance in odds.items():
        # Only a total can be negative. Elsewhere a stroke before a number is a sign that the sheet implies.
        meant = value if field == "written.total" else value.removeprefix("-")
        possible[meant] = possible.get(meant, 0.0) + chance
    if field_kind(field) == "lot" and (seen := _best(possible)) in LOOKALIKES:
        other, share = LOOKALIKES[seen]
        possible[other] = possible.get(other, 0.0) + possible[seen] * share
        possible[seen] *= 1 - share
    legibility = sum(possible.values())
    possible = {value: chance * likelihood(rules, field, value) for value, chance in possible.items()}
    scale = legibility / max(sum(possible.values()), sys.float_info.min)
    kept = {value: p * scale for value, p in possible.items() if p * scale > LEAST_CANDIDATE}
    if is_obscured or legibility < LEAST_LEGIBILITY:
        kept |= {v: possible.get(v, 0) * scale + OBSCURED_CHANCE for v in usual_values(rules, field)}
    return kept or {_best(possible): LEAST_CANDIDATE}


def _seems_unplayed(candidates: Mapping[str, Odds]) -> bool:
    legible = {
        field: _best(odds) for field, odds in candidates.items() if max(odds.values()) > LEAST_LEGIBILITY
    }
    filled = [field for field, value in legible.items() if value not in BLANK]
    return len(filled) <= MOST_SMUDGES and not any(field_kind(field) == "lot" for field in filled)


def _leaning_to_blank(odds: Odds) -> Odds:
    """On a sheet with no house, what is unclear is more likely a shadow or a speck than ink."""
    leaning = {value: p if value in BLANK else p * UNPLAYED_INK_ODDS for value, p in odds.items()}
    scale = sum(odds.values()) / sum(leaning.values())
    return {value: p * scale for value, p in leaning.items()}


def _weigh(
    draft: Draft, candidates: Mapping[str, Odds], doubted: Container[str]
) -> tuple[Draft, dict[str, Odds]]:
    """Change fields, the best gain first, while that helps. Gives each unclear field's odds then."""
    clearness = {field: max(odds.values()) for field, odds in candidates.items() if len(odds) > 1}
    unclear = sorted(clearness, key=clearness.__getitem__)[:MOST_FIELDS_WEIGHED]
    changeable = [field for field in unclear if clearness[field] < CLEAR_INK]
    for _ in range(MOST_SWEEPS):
        gains = {field: _best_change(draft, field, candidates[field])[0] for field in changeable}
        promising = sorted((f for f in gains if gains[f] > 1), key=gains.__getitem__, reverse=True)
        if not promising:
            break
        for field in promising:  # an earlier change may have mended what this one would
            draft = draft.changed(field, _best_change(draft, field, candidates[field])[1])
    undecided = (
        field for field in unclear if field in doubted or not _is_sure(draft, field, candidates[field])
    )
    return draft, {field: _odds(draft, field, candidates[field], NEGLIGIBLE_ODDS) for field in undecided}


def _most_lift(draft: Draft, field: str) -> float:
    return exp(min(draft.most_gain(field), MOST_GAIN))


def _is_sure(draft: Draft, field: str, chances: Odds) -> bool:
    """Whether a field raises no doubt, whatever the rules may say to its other readings."""
    lift, chance = _most_lift(draft, field), chances[draft.values[field]]
    sure = SURE_OF_MISTAKE if lift > ACCUSING_ODDS else SURE
    return chance >= SURE and (sum(chances.values()) - chance) * lift <= 1 - sure


def _best_change(draft: Draft, field: str, chances: Odds) -> tuple[float, str]:
    odds = _odds(draft, field, chances, 1)
    return max(odds.values()) / odds[draft.values[field]], _best(odds)


def _odds(draft: Draft, field: str, chances: Odds, worth_asking: float) -> Odds:
    """The rules are asked only about readings that they could lift to odds of `worth_asking` to 1."""
    kept = draft.values[field]
    least = chances[kept] * worth_asking / _most_lift(draft, field)
    rivals = [value for value, p in chances.items() if value != kept and p >= least]
    return chances | {v: chances[v] * exp(draft.cost - draft.changed(field, v).cost) for v in rivals}


def _reason(field: str, ink: Ink, visibility: Mapping[str, float]) -> str:
    # The player's own sums change no score, so it is not worth asking for one that is hidden.
    if visibility.get(field, 1) < LEAST_VISIBILITY and not field.startswith("written."):
        return HIDDEN
    return CORRECTED if ink.corrections.get(field, 0) > LIKELY_CORRECTION else ""


def _alternatives(field: str, value: str, weighed: Odds, ink: Odds, by_ink: str) -> tuple[str, ...]:
    if field_kind(field) in MARK_KINDS:
        return (UNMARKED if value == MARKED else MARKED,)
    likeliest = sorted(weighed, key=weighed.__getitem__, reverse=True)
    others = [other for other in dict.fromkeys([by_ink, *likeliest]) if other != value]
    floor = max((weighed[other] for other in others), default=0) * ALTERNATIVE_SHARE
    kept = [other for other in others if other == by_ink or weighed[other] >= floor]
    fallback = [
        other
        for other in sorted(ink, key=ink.__getitem__, reverse=True)
        if other != value and "-" not in other
    ]
    return tuple(kept[:MOST_ALTERNATIVES] or fallback[:1])
