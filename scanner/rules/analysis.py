"""What a record's marks add up to: runs of houses, estates, rounds played."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

from scanner.rules.record import Record, Row
from templates.town.model import Place, Street

SHEETS_REMEMBERED = 1024  # so that after a correction, only the corrected sheet is worked out anew


@dataclass(frozen=True)
class Run:
    """Equal numbers on neighbouring lots: one card house and its copies, with or without their letters."""

    street: int
    number: int
    lots: range
    unlettered: tuple[int, ...]

    @property
    def originals(self) -> tuple[int, ...]:
        """The lots that the card house may stand on."""
        return self.unlettered or tuple(self.lots)

    @property
    def fields(self) -> list[str]:
        return [f"lot.{self.street}.{lot}" for lot in self.lots]


class AnalysedStreet:
    """One street of a record, with its runs, houses and roundabouts."""

    def __init__(self, number: int, street: Street, row: Row, parks: int) -> None:
        self.number, self.street, self.row, self.parks = number, street, row, parks
        self.runs = list(_runs(number, row))
        self.houses = {lot for run in self.runs for lot in run.lots}
        self.roundabouts = [lot for lot, content in enumerate(row.lots, 1) if content.roundabout]
        beside = {gap for lot in self.roundabouts for gap in (lot - 1, lot)}
        self.free_fences = beside - {0, len(row.lots)}  # these come with the roundabouts, drawn or not
        self.copies = len(self.houses) - len(self.runs)
        self.full = len(self.houses) + len(self.roundabouts) == len(row.lots)

    @cached_property
    def split_runs(self) -> list[tuple[Run, int]]:
        """Each fence between equal numbers."""
        return [(run, lot) for run in self.runs for lot in run.lots[:-1] if lot in self.row.fences]

    @cached_property
    def repeats(self) -> int:
        """Runs whose number has come before, with no roundabout between."""
        stretches = {(run.number, self.stretch_of(run.lots[0])) for run in self.runs}
        return len(self.runs) - len(stretches)

    @property
    def most_card_houses(self) -> int:
        """A fence between equal numbers may mean that both came from cards."""
        return len(self.runs) + len(self.split_runs)

    @property
    def fewest_card_houses(self) -> int:
        """A lettered house with no original, or a number that repeats, may be a misplaced copy."""
        return len(self.runs) - max(self.repeats, sum(not run.unlettered for run in self.runs))

    @property
    def most_copies(self) -> int:
        return len(self.houses) - self.fewest_card_houses

    def stretch_of(self, lot: int) -> int:
        """Numbering starts afresh beyond each roundabout."""
        return sum(roundabout < lot for roundabout in self.roundabouts)

    def plots(self) -> Iterator[range]:
        """The lots from each fence to the next."""
        ends = sorted({0, *self.row.fences, *self.free_fences, len(self.row.lots)})
        return (range(fence + 1, end + 1) for fence, end in pairwise(ends))

    @cached_property
    def enclosures(self) -> list[frozenset[Place]]:
        """The plots with a number on every lot, of any length."""
        plots = filter(self.houses.issuperset, self.plots())
        return [frozenset((self.number, lot) for lot in plot) for plot in plots]


_analysed_street = lru_cache(maxsize=256)(AnalysedStreet)  # other readings of a sheet share most streets


class AnalysedRecord:
    """A record with what follows from it. What only some rules need is computed when first asked for."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.rules = record.rules
        self.crossed = record.crossed
        self.boxes = record.rules.box_counts
        self.avenues = [
            _analysed_street(number, street, row, record.crossed[f"park.{number}"])
            for number, (street, row) in enumerate(zip(record.rules.streets, record.streets, strict=True), 1)
        ]
        self.runs = [run for avenue in self.avenues for run in avenue.runs]
        self.copies = sum(avenue.copies for avenue in self.avenues)
        self.roundabouts = [(avenue.number, lot) for avenue in self.avenues for lot in avenue.roundabouts]
        self.full = all(avenue.full for avenue in self.avenues)

    @cached_property
    def houses(self) -> set[Place]:
        return {(avenue.number, lot) for avenue in self.avenues for lot in avenue.houses}

    @cached_property
    def numbers(self) -> dict[Place, int]:
        return {(run.street, lot): run.number for run in self.runs for lot in run.lots}

    @cached_property
    def lined(self) -> set[Place]:
        """The houses with a plan line."""
        return self.houses & {(avenue.number, lot) for avenue in self.avenues for lot in avenue.row.used}

    @cached_property
    def estates(self) -> list[frozenset[Place]]:
        largest = len(self.rules.tracks.estates)
        return [plot for avenue in self.avenues for plot in avenue.enclosures if len(plot) <= largest]

    def in_range(self, run: Run) -> bool:
        return run.number in self.rules.card_numbers or run.number in self.rules.temp_numbers

    @cached_property
    def card_houses_by_lots(self) -> range:
        """One number, unless a misplaced copy leaves it open which houses came from cards."""
        fewest = sum(avenue.fewest_card_houses for avenue in self.avenues)
        return range(fewest, sum(avenue.most_card_houses for avenue in self.avenues) + 1)

    @cached_property
    def card_houses(self) -> range:
        """The same, allowing that the bis track may be right where it disagrees with the lots."""
        by_lots, by_boxes = self.card_houses_by_lots, len(self.houses) - self.crossed["track.bis"]
        return range(min(by_lots[0], by_boxes), max(by_lots[-1], by_boxes) + 1)

    def boxes_between(self, track: str, count: int) -> list[str]:
        """The fields of the boxes that would change if `count` were crossed."""
        low, high = sorted((self.crossed[track], min(count, self.boxes[track])))
        return [f"{track}.{box}" for box in range(low + 1, high + 1)]


@lru_cache(maxsize=SHEETS_REMEMBERED)
def analysed(record: Record) -> AnalysedRecord:
    """For a sheet that is likely to be looked at again."""
    return AnalysedRecord(record)


def possible_rounds(sheet: AnalysedRecord) -> range:
    """How long the game may have lasted, allowing for a sheet whose copies and bis boxes disagree."""
    return game_lengths(sheet, sheet.card_houses)


def game_lengths(sheet: AnalysedRecord, card_houses: range) -> range:
    """A roundabout on the last lot ends a round with no number and no refusal."""
    refusals = sheet.crossed["track.refusals"]
    unseen = 1 if sheet.full and sheet.roundabouts else 0
    return range(card_houses.start + refusals, card_houses.stop + refusals + unseen)


def _runs(street: int, row: Row) -> Iterator[Run]:
    start = 1
    for number, group in groupby(lot.number for lot in row.lots):
        lots = range(start, start + len(list(group)))
        if number is not None:
            yield Run(street, number, lots, tuple(lot for lot in lots if not row.lots[lot - 1].bis))
        start = lots.stop
