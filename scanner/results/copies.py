"""The one search for copies, and the ways in which two sheets can be the same."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from scanner.results.sheet import Sheet
from scanner.rules.analysis import SHEETS_REMEMBERED
from scanner.rules.editing import record_to_fields
from scanner.rules.finding import Finding
from scanner.rules.record import Record
from templates.errors import Problem
from templates.town.fields import BLANK, parse_field

MOST_DIFFERENCES = 12  # marks and numbers that only one of two readings of a sheet has
MOST_CORRECTIONS = 3  # fields or tracks that differ though neither reading doubts them
SHARED_PER_CORRECTION = 12  # marks and numbers in common: two players who have only begun can play alike
SAME_HOUSES_SHARE = 0.7  # that two photos of one sheet agree on at the least

_Filled = frozenset[tuple[str, str]]


T = TypeVar("T")


def find_copies(
    items: Sequence[T], key: Callable[[T], Hashable], alike: Callable[[T, T], bool] = lambda *_: True
) -> dict[int, int]:
    """For the index of each copy, that of its original: the first item with its key that it is `alike`.

    An item whose key is empty has no copies.
    """
    originals: dict[int, int] = {}
    holders: dict[Hashable, list[int]] = {}
    for index, item in enumerate(items):
        if own := key(item):
            earlier = holders.setdefault(own, [])
            if (first := next((n for n in earlier if alike(item, items[n])), None)) is not None:
                originals[index] = first
            earlier.append(index)
    return originals


def repeated_sheets(sheets: Sequence[Sheet]) -> Iterator[Finding]:
    """Both are still scored: two players can, just possibly, play alike."""
    # As bits, the differences between each two of thousands of sheets are counted quickly.
    bit_of: dict[tuple[str, str], int] = {}
    bits = [
        sum(1 << bit_of.setdefault(entry, len(bit_of)) for entry in _filled(one.record)) for one in sheets
    ]
    originals = find_copies(
        range(len(sheets)),
        key=lambda n: bool(bits[n]) or (sheets[n].origin.same_file_as or sheets[n].source, sheets[n].place),
        alike=lambda n, m: (
            (bits[n] ^ bits[m]).bit_count() <= MOST_DIFFERENCES and same_play(sheets[n], sheets[m])
        ),
    )
    return (_finding(sheets, first, second) for second, first in originals.items())


def same_play(sheet: Sheet, earlier: Sheet) -> bool:
    """Whether they are two readings of one sheet, which may have been corrected in between."""
    names = {sheet.known_name.casefold(), earlier.known_name.casefold()} - {""}
    if len(names) > 1 or len({sheet.seat, earlier.seat} - {None}) > 1:
        return False
    ours, theirs = _filled(sheet.record), _filled(earlier.record)
    if len(ours ^ theirs) > MOST_DIFFERENCES:
        return False
    shared = len(ours & theirs)
    return (
        sure_differences(sheet, earlier) <= min(MOST_CORRECTIONS, shared // SHARED_PER_CORRECTION)
        and bool(shared or sheet.origin.same_file_as)  # blank sheets are all alike
    )


def sure_differences(sheet: Sheet, other: Sheet) -> int:
    """The fields and tracks that differ, though neither reading doubts them."""
    doubted = {_subject(doubt.field) for doubt in (*sheet.doubts, *other.doubts)}
    return len({_subject(field) for field, _ in _filled(sheet.record) ^ _filled(other.record)} - doubted)


def same_houses(sheet: Sheet, other: Sheet) -> bool:
    """Whether they may be two photos of one sheet, however badly one was read."""
    return shared_houses(sheet, other) >= SAME_HOUSES_SHARE


def shared_houses(sheet: Sheet, other: Sheet) -> float:
    """Of the lots that either has built on, the share on which they agree."""
    ours, theirs = (
        {field: value for field, value in _filled(one.record) if parse_field(field).group == "lot"}
        for one in (sheet, other)
    )
    return len(ours.items() & theirs.items()) / len(ours | theirs) if ours or theirs else 1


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


def _finding(sheets: Sequence[Sheet], first: int, second: int) -> Finding:
    original, repeat = (sheets[seat].origin.label or str(sheets[seat].origin) for seat in (first, second))
    alike = _filled(sheets[first].record) == _filled(sheets[second].record)
    code = "result.given_twice" if repeat == original else "result.copy" if alike else "result.near_copy"
    return Finding(
        "duplicate", "warning", (), Problem(code, original=original, repeat=repeat), (first, second)
    )
