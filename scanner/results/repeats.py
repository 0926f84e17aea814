"""The same sheet given twice, known by what is written on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from scanner.results.report import TableFinding
from scanner.results.sheet import Sheet
from scanner.rules.editing import record_to_fields
from scanner.rules.record import Record
from scanner.rules.town import SHEETS_REMEMBERED
from templates.town.fields import BLANK, parse_field

MOST_DIFFERENCES = 12  # marks and numbers that only one of two readings of a sheet has
MOST_CORRECTIONS = 3  # fields or tracks that differ though neither reading doubts them
SHARED_PER_CORRECTION = 12  # marks and numbers in common: two players who have only begun can play alike
SAME_HOUSES_SHARE = 0.7  # that two photos of one sheet agree on at the least

_Filled = frozenset[tuple[str, str]]


def repeated_sheets(sheets: Sequence[Sheet]) -> Iterator[TableFinding]:
    """Both are still scored: two players can, just possibly, play alike."""
    # As bits, the differences between each two of thousands of sheets are counted quickly.
    bit_of: dict[tuple[str, str], int] = {}
    earlier: list[int] = []
    for seat, sheet in enumerate(sheets if len(sheets) > 1 else ()):
        bits = sum(1 << bit_of.setdefault(entry, len(bit_of)) for entry in _filled(sheet.record))
        near = (n for n, other in enumerate(earlier) if (bits ^ other).bit_count() <= MOST_DIFFERENCES)
        if bits or sheet.same_file_as:
            first = next((other for other in near if same_play(sheet, sheets[other])), None)
            if first is not None:
                yield _finding(sheets, first, seat)
        earlier.append(bits)


def same_play(sheet: Sheet, earlier: Sheet) -> bool:
    """Whether they are two readings of one sheet, which may have been corrected in between."""
    names = {sheet.known_name.casefold(), earlier.known_name.casefold()} - {""}
    if len(names) > 1 or len({sheet.seat, earlier.seat} - {None}) > 1:
        return False
    ours, theirs = _filled(sheet.record), _filled(earlier.record)
    if len(ours ^ theirs) > MOST_DIFFERENCES:
        return False
    doubted = {_subject(doubt.field) for doubt in (*sheet.doubts, *earlier.doubts)}
    corrections = len({_subject(field) for field, _ in ours ^ theirs} - doubted)
    shared = len(ours & theirs)
    return (
        corrections <= min(MOST_CORRECTIONS, shared // SHARED_PER_CORRECTION)
        and bool(shared or sheet.same_file_as)  # blank sheets are all alike
    )


def same_houses(sheet: Sheet, other: Sheet) -> bool:
    """Whether they may be two photos of one sheet, however badly one was read."""
    ours, theirs = (
        {field: value for field, value in _filled(one.record) if parse_field(field).group == "lot"}
        for one in (sheet, other)
    )
    return len(ours.items() & theirs.items()) >= SAME_HOUSES_SHARE * len(ours | theirs)


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _filled(record: Record) -> _Filled:
    """The player's own sums are left out: they may have been added between two photos."""
    return frozenset(
        (field, value)
        for field, value in record_to_fields(record).items()
        if value not in BLANK and parse_field(field).group not in ("name", "written")
    )


def _subject(field: str) -> str:
    return parse_field(field).track or field


def _finding(sheets: Sequence[Sheet], first: int, second: int) -> TableFinding:
    original, repeat = (sheets[seat].label or sheets[seat].origin for seat in (first, second))
    alike = _filled(sheets[first].record) == _filled(sheets[second].record)
    twice = (
        f"{repeat} is the same sheet as {original}" if alike else f"{repeat} is almost the same as {original}"
    )
    if repeat == original:
        twice = f"The same sheet, {original}, was given twice"
    return TableFinding(
        "duplicate",
        "warning",
        (),
        f"{twice}. Both are scored: leave one out, or name two players.",
        (first, second),
    )
