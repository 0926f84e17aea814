"""The names in a list or a spreadsheet. What is left out or chosen is noted, and what is unclear refused."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from templates.errors import Problem, UsageError
from templates.messages import Phrase, printable
from templates.tournament.headings import heading_of, is_sum, is_waiting_list, is_wordy, looks_like_title
from templates.tournament.model import MAX_PLAYERS, name_key, tidy_name
from templates.tournament.roster_rows import Note, Row, roster_rows

_ROWS_ABOVE_HEADINGS, _ROWS_ABOVE_NAMES = 12, 4  # further down, a lone "Player" may be someone's name
_BULLET = re.compile(r"\d{1,4}[.):]\s*(?!\d)|\d{1,4}\s+(?:-\s+)?(?=\D)|[-*•–](?:\s+|$)")
_EMOJI = re.compile("[\u2300-\u2bff\U0001f000-\U0001faff\ufe0f]")  # a chat's ticks and faces


class Roster(NamedTuple):
    names: tuple[str, ...]
    notes: tuple[Problem, ...] = ()


def parse_roster(content: bytes | str, columns: Sequence[str] = (), encoding: str | None = None) -> Roster:
    """`columns` are headings, or numbers from 1, and are joined. Raises UsageError, naming the line."""
    notes: list[Problem] = []
    rows = roster_rows(content, encoding, notes.append)
    headings = _headings(rows, columns)
    rows = [row for row in rows if row is headings or not re.match(r"(#|//)(\s|$)", " ".join(row.filled))]
    titles = rows[: rows.index(headings)] if headings else list(_titles(rows))
    notes += [Problem("roster.title", row=row.quoted) for row in titles]
    body = [row for row in rows[len(titles) :] if not headings or row.cells != headings.cells]
    if len(rows) == 1 and not columns:
        body = [Row(row.line, [cell]) for row in body for cell in row.filled]
    headings = headings if headings and (columns or len(headings.filled) > 1) else Row(0, [])
    chosen = [_column(name, headings) for name in columns] or _plain_columns(headings, body)
    if any(len(row.filled) > 1 for row in body):
        notes.append(Problem("roster.columns", columns=_named(chosen, headings)))
    try:
        return Roster(
            checked_names(_tidied(_entries(body, chosen, notes.append), notes.append)), tuple(notes)
        )
    except UsageError as error:  # what was chosen or left out may be the cause
        raise (
            UsageError("roster.after_notes", notes=notes[:3], cause=error.problem) if notes else error
        ) from None


def checked_names(numbered: Iterable[tuple[int, str]], place: str = "roster.line") -> tuple[str, ...]:
    """Tidy, and all different. Each comes with the number of its `place`, for the message."""
    found: dict[str, list[tuple[int, str]]] = {}
    for number, typed in numbered:
        try:
            name = tidy_name(typed)
        except UsageError as error:
            raise UsageError(
                "roster.bad_name", about="roster", place=Phrase(place, number=number), cause=error.problem
            ) from None
        if name:
            found.setdefault(name_key(name), []).append((number, name))
    if repeats := [same for same in found.values() if len(same) > 1]:
        told = [
            Phrase(
                "roster.repeated",
                name=same[0][1],
                places=[Phrase(place, number=number) for number, _ in same[:5]],
            )
            for same in repeats[:10]
        ]
        raise UsageError("roster.repeats", about="roster", repeats=told)
    if not 2 <= len(found) <= MAX_PLAYERS:
        raise UsageError("roster.size", about="roster", most=MAX_PLAYERS, count=len(found))
    return tuple(same[0][1] for same in found.values())


def _headings(rows: Sequence[Row], columns: Sequence[str]) -> Row | None:
    """The first row of several, or else the last lone one, as in "Players" over "Name"."""
    wanted = {name_key(name) for name in columns if not name.isdecimal()}

    def heads(row: Row, column: int) -> bool:
        cell = row.cells[column]
        others = [other.cell(column) for other in rows if len(other.filled) > 1 and other.cells != row.cells]
        is_over_figures = (
            len(row.filled) > 1 and cell.isalpha() and others and all(other[:1].isdigit() for other in others)
        )
        is_named = heading_of(cell) not in (None, "other") or name_key(cell) in wanted
        return bool(is_named or is_over_figures) and cell not in others

    for row in rows[:_ROWS_ABOVE_HEADINGS]:
        votes = sum(2 * heads(row, n) + bool(heading_of(cell)) for n, cell in enumerate(row.cells))
        if len(row.filled) > 1 and votes > 1 and not any(map(str.isdecimal, row.cells)):
            return row
    lone = (row for row in rows[_ROWS_ABOVE_NAMES - 1 :: -1] if len(row.filled) == 1)
    return next((row for row in lone if heads(row, row.cells.index(row.filled[0]))), None)


def _titles(rows: Sequence[Row]) -> Iterator[Row]:
    """The first rows, as long as they are unlike the last, or plainly no names."""
    for row, below in zip(rows[:-2][:_ROWS_ABOVE_NAMES], rows[1:], strict=False):
        first, last = row.filled[0], rows[-1].filled[0]
        is_unlike = len(row.cells) == 1 < len(below.filled) or (
            _BULLET.match(below.filled[0]) and not _BULLET.match(first)
        )
        is_set_off = below.line > row.line + 1 and len(first.split()) > max(2, len(last.split()))
        if len(row.filled) > 1 or not (
            is_unlike or is_set_off or (looks_like_title(first) and not looks_like_title(last))
        ):
            return
        yield row


def _column(name: str, headings: Row) -> int:
    if (titles := list(map(name_key, headings.cells))).count(name_key(name)) == 1:
        return titles.index(name_key(name))
    if re.fullmatch("[1-9][0-9]{0,3}", name):
        return int(name) - 1
    raise UsageError("roster.no_column", name=name)


def _plain_columns(headings: Row, body: Sequence[Row]) -> list[int]:
    """Those that are plainly the names: by their headings, or as the only words."""
    used = sorted({column for row in body for column, cell in enumerate(row.cells) if cell})
    words = [n for n in used if 2 * sum(is_wordy(row.cell(n)) or not row.cell(n) for row in body) > len(body)]
    kinds = {column: heading_of(headings.cell(column)) for column in used}
    # Beside first names, "Name" and "Nom" are last names, unless they hold the whole name.
    parts = [column for kind in ("first", "name", "last") for column in words if kinds[column] == kind]
    whole = [n for n in parts if all(row.cell(part) in row.cell(n) for row in body for part in parts)]
    if whole and (len(parts) > 1 or kinds[whole[0]] == "name"):
        return whole[:1]
    if len(parts) == 2 == len({kinds[column] for column in parts}):
        return parts
    others = [n for n in used if kinds[n] == "name" or (kinds[n] != "other" and n in (words or used))]
    if len(others) == 1 or not used:
        return others
    raise UsageError("roster.unclear_column", columns=_named(used[:10], headings), row=body[0].quoted)


def _named(columns: Sequence[int], headings: Row) -> list[str]:
    return [f"'{printable(headings.cell(n))}'" if headings.cell(n) else str(n + 1) for n in columns]


def _entries(body: Sequence[Row], columns: Sequence[int], note: Note) -> Iterator[Row]:
    """Each name as one cell, without its numbering."""
    names = [" ".join(filter(None, map(row.cell, columns))) for row in body]
    is_numbered = 2 * sum(bool(_BULLET.match(name)) for name in names) > len(names)
    for row, name, following in zip(body, names, [*names[1:], ""], strict=False):
        bullet = _BULLET.match(name) if is_numbered else None
        if is_waiting_list(row.filled[0]):
            return note(Problem("roster.waiting", row=row.quoted))
        if not bullet and (name.endswith(":") or (is_numbered and re.match(r"1\b", following))):
            raise UsageError("roster.other_list", row=row.quoted)
        if row is body[-1] and is_sum(row.filled[0]):
            note(Problem("roster.sum", row=row.quoted))
        elif name := name[bullet.end() :] if bullet else name:
            yield Row(row.line, [name])
        elif any(map(is_wordy, row.cells)):
            note(Problem("roster.nameless", row=row.quoted))


def _tidied(entries: Iterable[Row], note: Note) -> Iterator[tuple[int, str]]:
    """A bad name costs only that name."""
    for row in entries:
        try:
            name = tidy_name(_EMOJI.sub("", row.cells[0]))
        except UsageError as error:
            note(Problem("roster.left_out", line=row.line, cause=error.problem))
            continue
        if not name:
            note(Problem("roster.no_letters", row=row.quoted))
        elif re.search(r' [(+]|[?@]|^"[^"]*$', name):
            note(Problem("roster.remark", row=row.quoted))
        yield row.line, name
