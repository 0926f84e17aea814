"""The mistakes that are planted in bot games: at least one for each rule that gives errors."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from numpy.random import Generator

from scanner.results.sheet import Origin, Sheet
from scanner.rules.analysis import AnalysedRecord
from scanner.rules.finding import RuleId
from scanner.rules.record import Record
from templates.town.fields import MARKED, UNMARKED
from templates.town.model import Mode, Template
from tools.bots.casual import CARELESS, STYLES, Temperament
from tools.evaluation.games import Given, PlayedGame, played_game
from tools.simulator.evening import with_sums

MOST_GAMES = 500  # that are played to find one in which a mistake can be made
MOST_EDITS_A_GAME = 12

Edit = Mapping[str, object]
"""Fields, or whole tracks, with their new values."""


@dataclass(frozen=True)
class Mistake:
    rule: RuleId
    edits: Callable[[AnalysedRecord], Iterator[Edit]]  # the ways to make it; not all need break the rule
    given: Given = "sheet"  # the least that shows it
    mode: Mode = "standard"
    styles: Sequence[Temperament] = STYLES
    town: str = ""  # the built-in that it needs, if any

    def planted(self, template: Template, rng: Generator) -> PlayedGame:
        """A game whose first sheet, as it truly is, breaks this rule and no other."""
        for _ in range(MOST_GAMES):
            game = played_game(template, rng, self.mode, self.styles)
            honest, *others = game.records
            edits = list(self.edits(AnalysedRecord(honest)))
            for index in rng.permutation(len(edits))[:MOST_EDITS_A_GAME]:
                records = [_edited(honest, edits[index]), *others]
                errors = game.report([Sheet(Origin(""), records[0])], 1, self.given).errors
                if {error.rule for error in errors} == {self.rule}:
                    # The player adds up what is on the sheet, so the sums do not give the mistake away.
                    working = "count.1" in honest.written
                    return replace(game, records=with_sums(records, working) if honest.written else records)
        raise LookupError(f"no game had room for this mistake against `{self.rule}`")


def _edited(record: Record, edit: Edit) -> Record:
    sheet = Sheet(Origin(""), record)
    for field, value in edit.items():
        sheet = sheet.corrected(field, str(value))
    return sheet.record


def _single_houses(town: AnalysedRecord) -> list[tuple[str, int]]:
    return [(run.fields[0], run.number) for run in town.runs if len(run.lots) == 1]


def _empty_lots(town: AnalysedRecord) -> list[str]:
    return [
        f"lot.{avenue.number}.{number}"
        for avenue in town.avenues
        for number, lot in enumerate(avenue.row.lots, 1)
        if not lot.built
    ]


def _open_hedges(town: AnalysedRecord) -> list[tuple[int, int]]:
    return [
        (avenue.number, lot)
        for avenue in town.avenues
        for lot in range(1, avenue.street.lots)
        if lot not in avenue.row.fences
    ]


def _swapped(town: AnalysedRecord) -> Iterator[Edit]:
    for (left, low), (right, high) in pairwise(_single_houses(town)):
        yield {left: high, right: low}


def _renumbered(numbers: Callable[[int], Sequence[int]]) -> Callable[[AnalysedRecord], Iterator[Edit]]:
    return lambda town: (
        {lot: other} for lot, number in _single_houses(town) for other in numbers(number) if other >= 0
    )


def _recounted(track: str, *changes: int) -> Callable[[AnalysedRecord], Iterator[Edit]]:
    return lambda town: (
        {name: count + change}
        for name, count in town.crossed.items()
        for change in changes
        if name.startswith(track) and 0 <= count + change <= town.boxes[name]
    )


def _fenced(count: int) -> Callable[[AnalysedRecord], Iterator[Edit]]:
    return lambda town: (
        {f"fence.{street}.{lot}": MARKED for street, lot in hedges}
        for hedges in combinations(_open_hedges(town), count)
    )


def _lettered(town: AnalysedRecord) -> Iterator[Edit]:
    return ({lot: f"{number}b"} for lot, number in _single_houses(town))


def _fenced_copy(town: AnalysedRecord) -> Iterator[Edit]:
    return ({f"fence.{run.street}.{lot}": MARKED} for run in town.runs for lot in run.lots[:-1])


def _false_pool(town: AnalysedRecord) -> Iterator[Edit]:
    return ({f"pool.{avenue.number}.{lot}": MARKED} for avenue in town.avenues for lot in avenue.street.pools)


def _misvalued_plan(town: AnalysedRecord) -> Iterator[Edit]:
    for number, points in enumerate(town.record.plans, 1):
        yield from ({f"plan.{number}": points + change} for change in (-2, -1, 1, 2) if points)


def unmet_plan(town: AnalysedRecord) -> Iterator[Edit]:
    unclaimed = (plan for plan in town.rules.plans if not town.record.plans[plan.set - 1])
    return ({f"plan.{plan.set}": plan.first} for plan in unclaimed)


def _later_value(town: AnalysedRecord) -> Iterator[Edit]:
    claimed = (plan for plan in town.rules.plans if town.record.plans[plan.set - 1] == plan.first)
    return ({f"plan.{plan.set}": plan.later} for plan in claimed)


def _split_plan(town: AnalysedRecord) -> Iterator[Edit]:
    for street, lot in _open_hedges(town):
        if {lot, lot + 1} <= town.record.streets[street - 1].used:
            yield {f"fence.{street}.{lot}": MARKED}


def _extra_house(town: AnalysedRecord) -> Iterator[Edit]:
    return ({lot: number} for lot in _empty_lots(town) for number in town.rules.card_numbers)


def _skipped_round(town: AnalysedRecord) -> Iterator[Edit]:
    return ({lot: "", lot.replace("lot", "used"): UNMARKED} for lot, _ in _single_houses(town))


MISTAKES = {
    "swapped": Mistake("order", _swapped),
    "out of order": Mistake("order", _renumbered(lambda number: [number - 3, number - 2, number + 2])),
    "too high": Mistake("range", _renumbered(lambda number: [18, 19] if number > 12 else [])),
    "number repeated": Mistake("bis", _renumbered(lambda number: [number - 1, number + 1])),
    "bis boxes": Mistake("bis", _recounted("track.bis", -1, 1)),
    "bis of nothing": Mistake("bis", _lettered),
    "copy fenced off": Mistake("fence", _fenced_copy),
    "roundabout boxes": Mistake("roundabout", _recounted("track.roundabouts", -1, 1)),
    "false pool": Mistake("pool", _false_pool),
    "pool boxes": Mistake("pool", _recounted("track.pools", -1, 1)),
    "park too many": Mistake("park", _recounted("park.", 1, 2, 3), styles=(CARELESS,)),
    "temp not crossed": Mistake("temps", _renumbered(lambda number: [16, 17] if number > 12 else [0])),
    "fences too many": Mistake("effects", _fenced(2)),
    "agents too many": Mistake("effects", _recounted("track.estate", 1, 2, 3)),
    "plan misvalued": Mistake("plan", _misvalued_plan),
    "plan not met": Mistake("plan", unmet_plan),
    "plan split": Mistake("plan", _split_plan),
    "nobody first": Mistake("plan", _later_value, "table"),
    "house too many": Mistake("turns", _extra_house, "table"),
    "round skipped": Mistake("turns", _skipped_round, "table"),
    "refusal forgotten": Mistake("turns", _recounted("track.refusals", -1), "table"),
    "solo too long": Mistake("turns", _recounted("track.refusals", 1, 2), "deal", "solo"),
    "not dealt": Mistake("deal", _renumbered(lambda number: [number - 1, number + 1]), "deal"),
}
