"""The same sheet given twice, known by what is written on it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scanner.results.report import TableFinding
from scanner.results.sheet import Sheet, track_of
from scanner.rules.editing import record_to_fields
from templates.fields import BLANK, field_kind

MOST_DIFFERENCES = 6  # between two readings of one sheet, each of them in doubt


class _Play(NamedTuple):
    sheet: Sheet
    filled: frozenset[tuple[str, str]]
    doubted: frozenset[str]


def repeated_sheets(sheets: Sequence[Sheet]) -> Iterator[TableFinding]:
    """Both are still scored: two players can, just possibly, play alike."""
    plays = [_play(sheet) for sheet in sheets] if len(sheets) > 1 else []
    first_with: dict[object, int] = {}
    unsure: list[int] = []
    for seat, play in enumerate(plays):
        # Sheets with no doubts are the same only if they are equal, so thousands of records need no search.
        equal = first_with.setdefault(play.filled, seat)
        earlier = range(seat) if play.doubted else [equal] * (equal < seat) + unsure
        first = next((other for other in earlier if _is_repeat(play, plays[other])), None)
        unsure += [seat] * bool(play.doubted)
        if first is not None:
            yield _finding(sheets, first, seat)


def _play(sheet: Sheet) -> _Play:
    """The player's own sums are left out: they may have been added between two photos."""
    filled = frozenset(
        (field, value)
        for field, value in record_to_fields(sheet.record).items()
        if value not in BLANK and not field.startswith(("name", "written."))
    )
    return _Play(sheet, filled, frozenset(_subject(doubt.field) for doubt in sheet.doubts))


def _subject(field: str) -> str:
    return track_of(field) if field_kind(field) == "box" else field


def _is_repeat(play: _Play, earlier: _Play) -> bool:
    differences = play.filled ^ earlier.filled
    if len(differences) > 2 * MOST_DIFFERENCES:
        return False
    names = {play.sheet.known_name.casefold(), earlier.sheet.known_name.casefold()} - {""}
    return (
        {_subject(field) for field, _ in differences} <= play.doubted | earlier.doubted
        and len(names) < 2
        and bool(play.filled & earlier.filled or play.sheet.same_file_as)  # blank sheets are all alike
    )


def _finding(sheets: Sequence[Sheet], first: int, second: int) -> TableFinding:
    original, repeat = sheets[first].origin, sheets[second].origin
    twice = f"{repeat} is the same sheet as {original}"
    if repeat == original:
        twice = f"The same sheet, {original}, was given twice"
    return TableFinding(
        "duplicate", "warning", (), f"{twice}. Both are scored: leave one out.", (first, second)
    )
