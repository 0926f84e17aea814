"""A sheet and a deal as an assignment problem: which round did each house and refusal come from?"""

from collections.abc import Iterator
from itertools import permutations
from math import inf
from typing import NamedTuple

from scanner.rules.analysis import AnalysedRecord, Run
from scanner.rules.spending import Spending, circled_runs, pool_lots, undisputed_spending
from templates.dealing.deal import Deal, Round
from templates.messages import Phrase
from templates.town.limits import HOUSE_NUMBERS
from templates.town.model import Effect

NO_NEED = -1
_REFUSALS = "track.refusals"
_TEMPS = "track.temps"


class Way(NamedTuple):
    """One way for a slot to come about."""

    round: int  # from 0
    need: int = NO_NEED  # the index of the need that its effect serves
    shifted: bool = False  # a temp changed the number


class Slot(NamedTuple):
    """A card house or a refusal. Each takes a round of its own."""

    name: Phrase
    fields: list[str]
    options: list[Way]


class Need(NamedTuple):
    """Marks of one kind, each of which takes the effect of a card house."""

    name: Phrase
    fields: list[str]
    marks: int


class Puzzle(NamedTuple):
    rounds: int
    slots: list[Slot]
    needs: list[Need]
    shifts: int  # how many numbers may have been changed
    excused: int  # marks that may go unexplained, since they may belong to houses left out of the slots
    overspent: bool  # there are more marks than houses, so the needs are left out


def build_puzzle(sheet: AnalysedRecord, deal: Deal) -> Puzzle:
    """What another rule objects to is left out, so that one mistake is not reported twice."""
    runs = [run for run in _certain_runs(sheet) if sheet.in_range(run)]
    houses = sheet.card_houses[-1]
    rounds = deal.rounds[: houses + sheet.crossed[_REFUSALS]]
    spent = undisputed_spending(sheet)
    overspent = spent.total > houses
    needs = {} if overspent else _needs(sheet, runs, spent)
    index = {key: number for number, key in enumerate(needs)}
    offers = [_offers(cards, deal) for cards in rounds]
    slots = [_house_slot(sheet, run, offers, index) for run in runs]
    fitting = set(_numbers_that_fit(sheet))
    refusable = [Way(n) for n, cards in enumerate(rounds) if fitting.isdisjoint(c.number for c in cards)]
    slots += [
        Slot(Phrase("term.refusal", box=box), [f"{_REFUSALS}.{box}"], refusable)
        for box in range(1, sheet.crossed[_REFUSALS] + 1)
    ]
    temps = sheet.crossed[_TEMPS]
    uncounted = temps == sheet.boxes[_TEMPS] or temps < sum(
        run.number in sheet.rules.temp_numbers for run in sheet.runs
    )
    shifts = len(runs) if uncounted else temps
    return Puzzle(len(rounds), slots, list(needs.values()), shifts, houses - len(runs), overspent)


def _certain_runs(sheet: AnalysedRecord) -> Iterator[Run]:
    """The runs that came from a card for certain: not a stray copy, lettered or not."""
    for avenue in sheet.avenues:
        seen = set()
        for run in avenue.runs:
            key = (run.number, avenue.stretch_of(run.lots[0]))
            if run.unlettered and key not in seen:
                seen.add(key)
                yield run


def _needs(sheet: AnalysedRecord, runs: list[Run], spent: Spending) -> dict[object, Need]:
    """By effect, by street for parks, and by run for a circled pool."""
    needs: dict[object, Need] = {}

    def add(key: object, code: str, fields: list[str]) -> None:
        if fields:
            needs[key] = Need(Phrase(code, count=len(fields), street=key), fields, len(fields))

    add("surveyor", "term.count_surveyor", spent.fence_fields)
    add("agent", "term.count_agent", spent.box_fields("track.estate"))
    add("temp", "term.count_temp", spent.box_fields(_TEMPS))
    add("bis", "term.count_bis", spent.box_fields("track.bis"))
    for avenue in sheet.avenues:
        add(avenue.number, "term.count_street_parks", spent.box_fields(f"park.{avenue.number}"))
    boxes = spent.box_fields("track.pools")
    circled = [(avenue, run) for avenue in sheet.avenues for run in circled_runs(avenue) if run in runs]
    if len(circled) > len(boxes):
        circled = []
    for avenue, run in circled:
        lot = min(avenue.row.pools.intersection(run.originals))
        needs[run] = Need(
            Phrase("term.field_pool", number=lot, street=run.street), [f"pool.{run.street}.{lot}"], 1
        )
    add("pool", "term.count_bare_pool_boxes" if circled else "term.count_pool_boxes", boxes[len(circled) :])
    return needs


def _offers(cards: Round, deal: Deal) -> list[tuple[int, Effect]]:
    if deal.mode == "standard":
        return [(card.number, card.effect) for card in cards]
    return [(one.number, other.effect) for one, other in permutations(cards, 2)]


def _house_slot(
    sheet: AnalysedRecord, run: Run, offers: list[list[tuple[int, Effect]]], index: dict[object, int]
) -> Slot:
    has_pool = bool(pool_lots(sheet.avenues[run.street - 1], run))
    keys: dict[Effect, object] = {
        "park": run.street,
        "pool": run if run in index else "pool" if has_pool else None,
    }
    shift = sheet.rules.temps.shift
    options = {
        Way(number, index.get(keys.get(effect, effect), NO_NEED), printed != run.number): None
        for number, pairs in enumerate(offers)
        for printed, effect in pairs
        if printed == run.number or (effect == "temp" and abs(printed - run.number) <= shift)
    }
    fields = [f"lot.{run.street}.{lot}" for lot in run.originals]
    return Slot(Phrase("term.house", number=run.number, street=run.street), fields, list(options))


def _numbers_that_fit(sheet: AnalysedRecord) -> Iterator[int]:
    """A number that fits the finished sheet fitted all along, unless a roundabout made the room."""
    for avenue in sheet.avenues:
        for lot, content in enumerate(avenue.row.lots, 1) if not avenue.roundabouts else ():
            if not content.built:
                above = max((run.number for run in avenue.runs if run.lots[0] < lot), default=-inf)
                below = min((run.number for run in avenue.runs if run.lots[0] > lot), default=inf)
                yield from (number for number in HOUSE_NUMBERS if above < number < below)
