"""Choose a value for each field, and say which are in doubt.

Where the ink is a near tie, the reading that breaks fewer rules wins, and is then a doubt. Clear ink stands
whatever it says: finding the player's mistakes is half of the job.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import exp, log

from scanner.rules.doubt import MOST_ALTERNATIVES, Doubt
from scanner.rules.excuses import LOST_FIELDS
from scanner.rules.finding import Finding
from scanner.rules.referee import depends_on
from scanner.vision.decide.expectations import Guess
from scanner.vision.decide.meanings import less_sure, meanings, usual_odds
from scanner.vision.decide.one_sign import one_sign_off, one_sign_throughout
from scanner.vision.decide.streets import rising_numbers
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.looks import Odds
from templates.town.fields import MARKED, ROUNDABOUT, UNMARKED, field_kind, parse_field
from templates.town.model import Template

CLEAR_INK = 0.99  # is never overruled
# Odds below which the ink prefers neither reading: of any two, and of two house numbers, which score alike.
TIE, TIE_OF_NUMBERS = 1.2, 4.0
# Another reading is offered from this chance on: one that can change the score, and one that cannot.
WORTH_ASKING, WORTH_MENTIONING = 0.01, 0.1
WORTH_SPARING = 1e-5  # by the ink alone, for one that would clear the player of a mistake
MOST_SPARED = 8  # mistakes. A sheet with more was not played by the rules.
MOST_GAIN = 8.0  # in cost, that one changed field is expected to bring
MOST_RIVALS = 24
NEAT_HAND = 0.999  # every lot is as clear as this
PUZZLING, PUZZLES = 0.9, 2  # a hand with so many lots that are less sure than this

HIDDEN = "it is covered, too dark, burnt out by glare, or out of the picture"
UNEXPLAINED = "there is ink here that is not like any usual mark"
HARD_TO_READ = "this hand is hard to read"
OUT_OF_ORDER = "the boxes of this track are not crossed in order"


def choose(template: Template, evidence: Evidence) -> tuple[dict[str, str], list[Doubt]]:
    """The doubts come with the most doubtful first."""
    by_ink = meanings(template.rules, evidence)
    guess = _likeliest(template, by_ink)
    reasons = dict.fromkeys(evidence.unexplained, UNEXPLAINED) | dict.fromkeys(evidence.hidden, HIDDEN)
    doubts = {doubt.field: doubt for doubt in _doubts(guess, by_ink, reasons)}
    if 0 < guess.mistakes <= MOST_SPARED:
        doubts = _sparing_unclear_hand(guess, by_ink, evidence.looks, doubts)
    for empty, last in guess.gaps():  # either the gap was meant to be crossed, or the last cross was not
        doubts[empty] = Doubt(empty, UNMARKED, (MARKED,), 0.5, OUT_OF_ORDER)
        doubts[last] = Doubt(last, MARKED, (UNMARKED,), 0.5, OUT_OF_ORDER)
    return dict(guess.values), sorted(doubts.values(), key=lambda doubt: doubt.confidence)


def _sparing_unclear_hand(
    guess: Guess, by_ink: Mapping[str, Odds], looks: Mapping[str, Odds], doubts: Mapping[str, Doubt]
) -> dict[str, Doubt]:
    """In a hand that has puzzled us, even what looks clear may be a sign that we do not know."""
    lots = [field for field in by_ink if field_kind(field) == "lot"]
    clearness = {lot: min(by_ink[lot][guess.values[lot]], max(looks[lot].values())) for lot in lots}
    is_neat, spared = min(clearness.values()) >= NEAT_HAND, dict(doubts)
    for error in guess.errors_despite([*doubts.values()]):
        readings = one_sign_throughout(guess, error)
        if not readings and not is_neat:
            readings = one_sign_off(guess, error, clearness)
        for field, others in readings.items():
            doubt = spared.get(field, Doubt(field, guess.values[field], (), CLEAR_INK))
            offered = list(dict.fromkeys([others[0], *doubt.alternatives, *others]))
            spared[field] = replace(doubt, alternatives=_offered(doubt.value, offered))
    if sum(chance < PUZZLING for chance in clearness.values()) >= PUZZLES:
        for lot in _suspects(guess.errors_despite([*spared.values()]), clearness):
            spared[lot] = _in_unknown_hand(
                guess, lot, less_sure(guess.record.rules, lot, by_ink[lot]), doubts
            )
    return spared


def _suspects(errors: list[Finding], clearness: Mapping[str, float]) -> set[str]:
    """For each error, as many lots as make it a warning: those that it names, then the least clear."""
    return {
        lot
        for error in errors
        for lot in sorted(
            (lot for lot in clearness if depends_on(error, lot)),
            key=lambda lot: (lot not in error.fields, clearness[lot]),
        )[:LOST_FIELDS]
    }


def _in_unknown_hand(guess: Guess, lot: str, ink: Odds, doubts: Mapping[str, Doubt]) -> Doubt:
    value, odds = guess.values[lot], _weighed(guess, lot, ink, 0)[0]
    others = sorted(odds.keys() - {value}, key=lambda other: (-odds[other], other))
    confidence = round(min(1 / sum(odds.values()), 0.99), 2)
    is_overruled = lot in doubts and doubts[lot].overruled
    return Doubt(lot, value, _offered(value, others), confidence, HARD_TO_READ, is_overruled)


def _best(odds: Odds) -> str:
    return max(odds, key=odds.__getitem__)


def _likeliest(template: Template, by_ink: Mapping[str, Odds]) -> Guess:
    """Two unclear houses side by side can each keep the other wrong, so the search may start again."""
    values = {field: _best(odds) for field, odds in by_ink.items()}
    guess = _improved(Guess.of(template, values), by_ink)
    if not 0 < guess.mistakes <= MOST_SPARED:
        return guess
    unclear = [
        field for field in values if field_kind(field) == "lot" and by_ink[field][values[field]] < CLEAR_INK
    ]
    second = _improved(Guess.of(template, values | rising_numbers(template.rules, by_ink, unclear)), by_ink)
    return max(
        (guess, second),
        key=lambda one: sum(log(by_ink[f][value]) for f, value in one.values.items()) - one.cost,
    )


def _improved(guess: Guess, by_ink: Mapping[str, Odds]) -> Guess:
    """Changes unclear fields, the best gain first, while that helps."""
    unclear = [field for field, odds in by_ink.items() if max(odds.values()) < CLEAR_INK]
    while True:
        gains = {field: max(_weighed(guess, field, by_ink[field], 1)[0].values()) for field in unclear}
        promising = sorted(
            (field for field in gains if gains[field] > 1), key=gains.__getitem__, reverse=True
        )
        if not promising:
            return guess
        for field in promising:  # an earlier change may have mended what this one would
            guess = guess.changed(field, _best(_weighed(guess, field, by_ink[field], 1)[0]))
        unclear = [field for field in unclear if field not in promising]


def _are_houses(field: str, *values: str) -> bool:
    return field_kind(field) == "lot" and all(value[:1].isdigit() for value in values)


def _weighed(guess: Guess, field: str, ink: Odds, least: float, sparing: float = 1) -> tuple[Odds, set[str]]:
    """Odds against the guess's value, and the readings with fewer mistakes.

    The rules are asked only about those that could reach `least`, or that have `sparing` by the ink.
    """
    kept, (of_mistakes, of_sums) = guess.values[field], guess.most_gain(field)
    rivals = []
    for value in sorted(ink, key=ink.__getitem__, reverse=True)[:MOST_RIVALS] if len(ink) > 1 else ():
        gain = min(of_mistakes + (0 if _are_houses(field, kept, value) else of_sums), MOST_GAIN)
        if value != kept and ink[value] / ink[kept] >= min(least / exp(gain), sparing if of_mistakes else 1):
            rivals.append((value, guess.changed(field, value)))
    odds = {value: ink[value] / ink[kept] * exp(guess.cost - other.cost) for value, other in rivals}
    return {kept: 1.0} | odds, {value for value, other in rivals if other.mistakes < guess.mistakes}


def _doubts(guess: Guess, by_ink: Mapping[str, Odds], reasons: Mapping[str, str]) -> Iterator[Doubt]:
    sparing = WORTH_SPARING if guess.errors and guess.mistakes <= MOST_SPARED else 1
    for field, value in guess.values.items():
        ink, parsed = by_ink[field], parse_field(field)
        # The sums are read to check the player's arithmetic, so one that comes out right needs no question.
        is_sum = parsed.group == "written" and parsed.key != "temps"
        if is_sum and not guess.wrong_sums:
            continue
        worth = WORTH_MENTIONING if is_sum or parsed.kind in ("used", "pool", "token") else WORTH_ASKING
        odds, spare = _weighed(guess, field, ink, worth, sparing)
        if parsed.kind == "box" and field in reasons:  # alone it may make no sense, but its track can run on
            odds = {other: chance / ink[value] for other, chance in ink.items()}
        total, by_looks = sum(odds.values()), _best(ink)
        are_alike = _are_houses(field, value, by_looks) and by_looks in usual_odds(guess.record.rules, field)
        tie = TIE_OF_NUMBERS if are_alike else TIE
        is_overruled = ink[by_looks] > tie * ink[value] and not is_sum
        others = [
            other
            for other in sorted(odds, key=odds.__getitem__, reverse=True)
            if other != value
            and (odds[other] / total >= worth or (other in spare and ink[other] >= sparing * ink[value]))
        ]
        if is_overruled:
            others = list(dict.fromkeys([*others[:1], by_looks, *others]))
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
