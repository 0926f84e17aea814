"""Choose a value for each field, and say which are in doubt.

Where the ink is a near tie, the reading that breaks fewer rules wins, and is then always a doubt. Clear ink
stands whatever it says: finding the player's mistakes is half of the job.
"""

from collections.abc import Callable, Iterator, Mapping
from math import exp

from scanner.rules.doubt import Doubt
from scanner.rules.editing import record_from_fields
from scanner.rules.game import Game
from scanner.rules.scoring import score_town, temp_points
from scanner.rules.town import Town
from scanner.vision.expectations import crossed_boxes, surprise
from scanner.vision.networks import Ink
from templates.fields import MARK_KINDS, MARKED, UNMARKED, field_kind
from templates.model import PENALTIES, Rules, Template

MISTAKE_COST = 4.0  # a reading that breaks a rule is e⁴, or 55 times, less likely
WRONG_SUM_COST = 3.5  # people add up wrongly more often
CLEAR_INK = 0.99  # is never overruled
LEAST_CANDIDATE = 2e-5
SURE = 0.97  # less confidence than this is a doubt
SURE_OF_MISTAKE = 0.998  # and it takes this much to be sure of a reading that accuses the player
LIKELY_CORRECTION = 0.5
LEAST_VISIBILITY = 0.2
MOST_ALTERNATIVES = 3
MOST_CHANGES = 12
MOST_FIELDS_WEIGHED = 60  # the least clear; a photo with more than this is past saving

CORRECTED = "something there is struck out or written over"
HIDDEN = "it is covered, or out of the picture"
OUT_OF_ORDER = "the boxes of this track are not crossed in order"

Odds = dict[str, float]


def decode(
    template: Template, ink: Ink, visibility: Mapping[str, float]
) -> tuple[dict[str, str], list[Doubt]]:
    candidates = {field: _possible(field, odds) for field, odds in ink.candidates.items()}
    values = {field: _best(odds) for field, odds in candidates.items()}
    by_ink = dict(values)
    unclear = sorted(
        (f for f in candidates if len(candidates[f]) > 1), key=lambda f: candidates[f][values[f]]
    )
    played = [field for field in unclear if not field.startswith("written.")][:MOST_FIELDS_WEIGHED]
    weighed = _weigh(values, candidates, played, lambda: MISTAKE_COST * surprise(template.rules, values))
    sums, expected = (
        [field for field in unclear if field.startswith("written.")],
        _expected_sums(template, values),
    )
    for field in sums:
        fitting = expected[field]
        weighed |= _weigh(
            values, candidates, [field], lambda: WRONG_SUM_COST * (values[field] not in fitting)
        )  # noqa: B023
    doubts = {}
    for field, value in values.items():
        odds = weighed.get(field, candidates[field])
        confidence = odds[value] / sum(odds.values()) * min(1.0, sum(candidates[field].values()))
        accuses = any(
            odds[v] / odds[value] > 2 * p / candidates[field][value] for v, p in candidates[field].items()
        )
        reason = _reason(field, ink, visibility)
        if (
            reason
            or value != by_ink[field]
            or confidence < (SURE_OF_MISTAKE if accuses and field not in sums else SURE)
        ):
            cap = visibility[field] if reason == HIDDEN else 1 - ink.corrections[field] / 2 if reason else 1
            others = _alternatives(field, value, odds, ink.candidates[field], by_ink[field])
            doubts[field] = Doubt(field, value, others, round(min(confidence, cap, 0.99), 2), reason)
    doubts |= {doubt.field: doubt for doubt in _skipped_boxes(template.rules, values)}
    return values, sorted(doubts.values(), key=lambda doubt: doubt.confidence)


def _best(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


def _possible(field: str, odds: Odds) -> Odds:
    """Only a total can be negative. Elsewhere a stroke before a number is a sign that the sheet implies."""
    possible: Odds = {}
    for value, chance in odds.items():
        meant = value if field == "written.total" else value.removeprefix("-")
        possible[meant] = possible.get(meant, 0.0) + chance
    best = _best(possible)
    return {
        value: max(p, LEAST_CANDIDATE)
        for value, p in possible.items()
        if p > LEAST_CANDIDATE or value == best
    }


def _weigh(
    values: dict[str, str], candidates: Mapping[str, Odds], fields: list[str], cost: Callable[[], float]
) -> dict[str, Odds]:
    """Make the likeliest change to `values` until none is likelier. Gives each field's odds given the others."""

    def odds_of(field: str, cost_now: float) -> Odds:
        kept, odds = values[field], {}
        for value, chance in candidates[field].items():
            values[field] = value
            odds[value] = chance if value == kept else chance * exp(cost_now - cost())
        values[field] = kept
        return odds

    open_fields = [field for field in fields if max(candidates[field].values()) < CLEAR_INK]
    for _ in range(MOST_CHANGES):
        now = cost()
        gains = [
            (odds[best := _best(odds)] / odds[values[f]], f, best)
            for f in open_fields
            for odds in [odds_of(f, now)]
        ]
        gain, field, value = max(gains, default=(1.0, "", ""))
        if gain <= 1:
            break
        values[field] = value
    now = cost()
    return {field: odds_of(field, now) for field in fields}


def _expected_sums(template: Template, values: Mapping[str, str]) -> dict[str, set[str]]:
    """What a player who adds up rightly may write in each box. The place for temps depends on other sheets."""
    record = record_from_fields(template, values)
    score = score_town(Town(record), temp_points([record], Game())[0][0])
    temps = {0, *template.rules.temps.places, template.rules.temps.solo_points}
    sums = {key: {abs(n) if key in PENALTIES else n} for key, n in {**score.parts, **score.working}.items()}
    sums |= {"temps": temps, "total": {score.total - score.temps + points for points in temps}}
    return {f"written.{key}": {"", *map(str, numbers)} for key, numbers in sums.items()}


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
    floor = max((weighed[other] for other in others), default=0) / 30
    kept = [other for other in others if other == by_ink or weighed[other] >= floor]
    fallback = [
        other
        for other in sorted(ink, key=ink.__getitem__, reverse=True)
        if other != value and "-" not in other
    ]
    return tuple(kept[:MOST_ALTERNATIVES] or fallback[:1])


def _skipped_boxes(rules: Rules, values: Mapping[str, str]) -> Iterator[Doubt]:
    """Either the gap was meant to be crossed, or the last cross was not."""
    for track, track_values in rules.valued_tracks.items():
        crossed = crossed_boxes(values, track, len(track_values) - 1)
        if crossed and crossed[-1] > len(crossed):
            gap = min(set(range(1, crossed[-1])) - set(crossed))
            yield Doubt(f"{track}.{gap}", UNMARKED, (MARKED,), 0.5, OUT_OF_ORDER)
            yield Doubt(f"{track}.{crossed[-1]}", MARKED, (UNMARKED,), 0.5, OUT_OF_ORDER)
