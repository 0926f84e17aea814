"""The names in a list or a spreadsheet, as people save them. Whatever is left out is said in a note."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from templates.text import decode_text, printable
from templates.tournament.headings import heading_of, is_sum, looks_like_title
from templates.tournament.model import MAX_PLAYERS, TournamentError, name_key, tidy_name

MAX_ROSTER_BYTES = 2_000_000

_SEPARATORS = "\t;|,"
_ROWS_ABOVE_HEADINGS = 12
_ROWS_ABOVE_ONE_HEADING = 3  # further down, a lone "Player" may be someone's name
_LONGEST_HEADING = 60
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf", b"\xff\xd8\xff", b"\x89PNG")
_BULLET = re.compile(r"(?:\d{1,4}[.):]\s*|\d{1,4}\s+(?:-\s+)?|[-*•–]\s+)(?=\D)")
_REMARK = re.compile(r"(?:#|//)(?:\s|$)|```|sep=.$|[-=_*\s|:+]{3,}$")


class Roster(NamedTuple):
    names: tuple[str, ...]
    notes: tuple[str, ...] = ()


class _Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def quoted(self) -> str:
        return f"line {self.line} ('{printable(' '.join(self.filled))}')"


def parse_roster(content: bytes | str) -> Roster:
    """The names in a list, one a line, or in a spreadsheet's CSV. Raises UsageError, naming the line."""
    text = _text(content)
    ways = [_rows(text, separator) for separator in _SEPARATORS if separator in text]
    headed = [(rows, start) for rows in ways if (start := _heading_row(rows, several=True)) is not None]
    if headed:
        rows, start = max(headed, key=lambda way: len(way[0][way[1]].filled))
    else:
        rows = _without_headings(ways, text)
        start = _heading_row(rows, several=False)
    headings = None if start is None else rows[start]
    first = _title_rows(rows) if start is None else start + 1
    notes = [f"Left out as a title: {row.quoted}." for row in rows[: first if start is None else start]]
    body = [row for row in rows[first:] if not headings or row.cells != headings.cells]
    if len(body) == 1 and not headings:
        return Roster(checked_names((body[0].line, cell) for cell in body[0].filled), tuple(notes))
    if body and not headings and _stands_apart(body[0], body[1:]):
        notes.append(f"Taken as a player: {body[0].quoted}. If it is a title, write Name below it.")
    columns = (_headed_columns(headings, body) if headings else None) or _likeliest_column(body, notes)
    return Roster(checked_names(_names(body, columns, notes)), tuple(notes))


def checked_names(numbered: Iterable[tuple[int, str]], place: str = "line") -> tuple[str, ...]:
    """Tidy, and all different. Each comes with the number of its `place`, for the message."""
    found: dict[str, list[tuple[int, str]]] = {}
    for number, typed in numbered:
        try:
            name = tidy_name(typed)
        except ValueError as error:
            raise TournamentError(f"The name on {place} {number} {error}", about="roster") from None
        if name:
            found.setdefault(name_key(name), []).append((number, name))
    if repeats := [same for same in found.values() if len(same) > 1]:
        told = (
            f"'{printable(same[0][1])}' is on {' and '.join(f'{place} {number}' for number, _ in same[:5])}."
            for same in repeats[:10]
        )
        raise TournamentError(f"{' '.join(told)} Tell equal names apart, as by an initial.", about="roster")
    if not 2 <= len(found) <= MAX_PLAYERS:
        raise TournamentError(
            f"A tournament has 2 to {MAX_PLAYERS:,} players, and this list has {len(found):,}. "
            "Give one name a line.",
            about="roster",
        )
    return tuple(same[0][1] for same in found.values())


def _text(content: bytes | str) -> str:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if len(data) > MAX_ROSTER_BYTES:
        raise TournamentError(f"A list of names has at most {MAX_ROSTER_BYTES / 1e6:g} MB.", about="roster")
    if data.startswith(_NOT_TEXT) or "\0" in (text := decode_text(data).rstrip("\0\x1a")):
        raise TournamentError("It is not plain text. Save the names as CSV or as text.", about="roster")
    return text


def _lines(text: str) -> list[_Row]:
    """Each line as one cell."""
    rows = []
    for number, line in enumerate(text.split("\n"), 1):
        cell = line.strip().strip(_SEPARATORS).strip()
        if re.fullmatch(r'"(?:[^"]|"")*"', cell):
            cell = cell[1:-1].replace('""', '"').strip()
        elif cell.startswith('"') and cell.count('"') == 1:
            raise TournamentError(f"line {number}: it opens a quote that does not end there.", about="roster")
        rows.append(_Row(number, [cell]))
    return _with_content(rows)


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(_Row(line, [cell.strip() for cell in cells]))
            line = reader.line_num + 1
    except csv.Error:
        raise TournamentError(f"line {line}: it is too long, or opens a quote that never ends.") from None
    return _with_content(rows)


def _with_content(rows: list[_Row]) -> list[_Row]:
    """A "#" before headings is the heading of a column of numbers, and no remark."""
    return [
        row
        for row in rows
        if row.filled
        and row.filled != ["sep="]
        and not (_REMARK.match(" ".join(row.filled)) and not (len(row.filled) > 1 and _is_headings(row)))
    ]


def _is_headings(row: _Row) -> bool:
    kinds = [heading_of(cell) for cell in row.filled if len(cell) <= _LONGEST_HEADING]
    return bool({*kinds} - {None, "other"}) or kinds.count("other") > 1


def _heading_row(rows: Sequence[_Row], several: bool) -> int | None:
    """The first row of several headings, or else the last of the lone ones, as in "Players" over "Name"."""
    if several:
        top = enumerate(rows[:_ROWS_ABOVE_HEADINGS])
        return next((n for n, row in top if _heads_columns(row, rows)), None)
    top = enumerate(rows[: _ROWS_ABOVE_ONE_HEADING + 1])
    return max((n for n, row in top if len(row.filled) == 1 and _is_headings(row)), default=None)


def _heads_columns(row: _Row, rows: Sequence[_Row]) -> bool:
    """By its words, unless it has a number, as in "Players, 16", or other rows have the same words."""
    if len(row.filled) < 2 or not _is_headings(row) or any(cell.isdecimal() for cell in row.cells):
        return False
    known = [column for column, cell in enumerate(row.cells) if heading_of(cell)]
    data = [other for other in rows if other.cells != row.cells and len(other.filled) > 1]
    return not any(other.cell(column) == row.cell(column) for other in data for column in known)


def _without_headings(ways: list[list[_Row]], text: str) -> list[_Row]:
    """Columns if most lines have them. "Lovelace, Ada" is one name."""
    for rows in ways:
        split = [row for row in rows if len(row.cells) > 1]
        if 2 * len(split) < len(rows) or not split:
            continue
        spoken = not re.search(r"[;|\t]|,(?! )", text)
        if len(rows) == 1 or not (spoken and all(_is_wordy(cell) for row in split for cell in row.cells)):
            return rows
        if crowded := next((row for row in split if len(row.cells) > 2), None):
            raise TournamentError(
                f"{crowded.quoted} may hold several names, or one and more columns. "
                "Give one name a line, or write Name above their column.",
                about="roster",
            )
    return _lines(text)


def _title_rows(rows: Sequence[_Row]) -> int:
    """How many rows stand above the names, where no heading says where they start."""
    most = max(0, min(_ROWS_ABOVE_ONE_HEADING + 1, len(rows) - 2))
    return next((n for n in range(most) if not _is_title(rows[n], rows[n + 1 :])), most)


def _is_title(row: _Row, below: Sequence[_Row]) -> bool:
    """Whether it is unlike the rows below it."""
    first, last = row.filled[0], below[len(below) // 3 :]
    if not _BULLET.match(first) and all(_BULLET.match(other.filled[0]) for other in last):
        return True
    if len(row.filled) > 1:
        over_figures = [
            cell
            for n, cell in enumerate(row.cells)
            if all(other.cell(n) and not _is_wordy(other.cell(n)) for other in below)
        ]
        return bool(over_figures) and all(re.fullmatch(r"[^\d/@]{3,}|#", cell) for cell in over_figures)
    set_off = len(row.cells) == 1 or below[0].line > row.line + 1
    if set_off and all(len(other.filled) > 1 for other in last):
        return True
    words = [len(other.filled[0].split()) for other in below]
    if _stands_apart(row, below) and len(first.split()) > max(2, *words):
        return True
    return looks_like_title(first) and not any(looks_like_title(other.filled[0]) for other in last[-2:])


def _stands_apart(row: _Row, below: Sequence[_Row]) -> bool:
    """Whether the only empty line is the one after it."""
    return len(below) > 1 and below[0].line > row.line + 1 and below[-1].line - below[0].line < len(below)


def _is_wordy(cell: str) -> bool:
    """Not a number, a date or an address."""
    return bool(re.search(r"[^\W\d_]", cell)) and not re.search(r"\w@\S+\.|://|\d[:/-]\d", cell)


def _headed_columns(headings: _Row, body: Sequence[_Row]) -> list[int]:
    if len(headings.filled) == 1 and any(len(row.filled) > 1 for row in body):
        return []  # a title, such as "Players"
    columns: dict[str | None, int] = {}
    for column, cell in enumerate(headings.cells):
        if any(_is_wordy(row.cell(column)) for row in body):
            columns.setdefault(heading_of(cell), column)
    # Beside a column of first names, "Name" and "Nom" are last names, unless they hold the whole name.
    for kinds in (("first", "last"), ("first", "name"), ("name", "last")):
        if set(kinds) <= columns.keys():
            first, last = (columns[kind] for kind in kinds)
            for whole, part in ((last, first), (first, last)):
                if all(row.cell(part) in row.cell(whole) for row in body):
                    return [whole]
            return [first, last]
    named = [column for column, cell in enumerate(headings.cells) if heading_of(cell) not in (None, "other")]
    return [*(columns[kind] for kind in ("name", "nickname", "first", "last") if kind in columns), *named][:1]


def _likeliest_column(body: Sequence[_Row], notes: list[str]) -> list[int]:
    """The first whose cells are mostly words, and mostly different."""

    def merits(column: int) -> tuple[bool, ...]:
        words = [cell for row in body if _is_wordy(cell := row.cell(column))]
        plain = [cell for cell in words if not re.search(r"\d", cell)]
        return tuple(2 * len(cells) > len(body) for cells in (words, set(words), plain))

    used = sorted({column for row in body for column, cell in enumerate(row.cells) if cell})
    column = max(used, key=merits, default=0)
    if len(used) > 1:
        notes.append(f"The names were taken from column {column + 1}. For another, write Name above it.")
    return [column]


def _names(body: Sequence[_Row], columns: Sequence[int], notes: list[str]) -> list[tuple[int, str]]:
    names = []
    for row in body:
        name = " ".join(filter(None, map(row.cell, columns)))
        if name.count("\n") > 1 or re.search(f"[{_SEPARATORS}].*\n", name):
            raise TournamentError(
                f"line {row.line}: it opens a quote that does not end there.", about="roster"
            )
        if row is body[-1] and is_sum(row.filled[0]):
            notes.append(f"Left out as a sum: {row.quoted}.")
        elif name:
            names.append((row.line, name))
        elif any(re.search(r"[^\W\d_]", cell) for cell in row.cells):
            notes.append(f"Left out for lack of a name: {row.quoted}.")
    if 2 * sum(bool(_BULLET.match(name)) for _, name in names) > len(names):
        return [
            (line, name[bullet.end() :] if (bullet := _BULLET.match(name)) else name) for line, name in names
        ]
    return names
