"""Corrections written as `[SHEET:]FIELD=VALUE`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scanner.results.report import Reading
from scanner.results.sheet import Sheet, file_name
from templates.errors import Problem, UsageError
from templates.files.text import valid_text
from templates.messages import Phrase
from templates.town.fields import variant_group

_CORRECTION = re.compile(r"(?:(.+?):)??\s*([A-Za-z][\w.]*)\s*=(.*)", re.DOTALL)
_SHEETS_WORTH_LISTING = 12


class Correction(NamedTuple):
    sheet: str
    field: str
    value: str


def parse_correction(text: str) -> Correction:
    parts = _CORRECTION.fullmatch(valid_text(text))
    if not parts:
        raise UsageError("correction.form", about="set", text=text)
    group, dot, rest = parts[2].lower().partition(".")
    is_named = (form := variant_group(group)) and "key" in form.parts
    field = group + dot + (rest.upper() if is_named else rest)
    return Correction(parts[1] or "", field, parts[3].strip())


def corrected(reading: Reading, corrections: Iterable[Correction]) -> Reading:
    sheets, notes = list(reading.sheets), list(reading.problems)
    values: dict[tuple[int, str], str] = {}
    for name, field, value in corrections:
        index = _find(name, reading)
        if index is None:
            notes.append(Problem("correction.unapplied", field=field))
            continue
        if values.setdefault((index, field), value) != value:
            notes.append(
                Problem("correction.twice", field=field, sheet=str(sheets[index].origin), value=value)
            )
        try:
            sheets[index] = sheets[index].corrected(field, value)
        except UsageError as error:
            raise UsageError(
                "correction.of_sheet", sheet=str(sheets[index].origin), cause=error.problem
            ) from None
    return replace(reading, sheets=tuple(sheets), problems=tuple(notes))


def handle(sheets: Sequence[Sheet], index: int) -> str:
    """What to type before a field, to name this sheet."""
    if len(sheets) == 1:
        return ""
    name = file_name(sheets[index].source)
    plain = re.fullmatch(r"\w[\w.-]*", name, re.ASCII) and _matches(name, sheets) == [index]
    return f"{name if plain else index + 1}:"


def _find(name: str, reading: Reading) -> int | None:
    """None if it is an input that could not be read."""
    sheets = reading.sheets
    if not name:
        if not sheets or (len(sheets) == 1 and not reading.unreadable):
            return 0 if sheets else None
        raise UsageError("correction.no_sheet_named", help=_help(sheets))
    matches = _matches(name, sheets)
    if len(matches) == 1:
        return matches[0]
    if not matches and any(_folded(name) in _file_names(entry.source) for entry in reading.unreadable):
        return None
    raise UsageError(
        "correction.several_called" if matches else "correction.none_called", name=name, help=_help(sheets)
    )


def _matches(name: str, sheets: Sequence[Sheet]) -> list[int]:
    """By number, else by file, else by a name that a person typed."""
    if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= len(sheets):
        return [int(name) - 1]
    by_path = [index for index, sheet in enumerate(sheets) if Path(sheet.source) == Path(name)]
    by_file = [index for index, sheet in enumerate(sheets) if _folded(name) in _file_names(sheet.source)]
    by_player = [n for n, sheet in enumerate(sheets) if _folded(sheet.known_name) == _folded(name)]
    exact = [
        index for index in by_file if name in (file_name(sheets[index].source), _stem(sheets[index].source))
    ]
    return by_path or exact or by_player or by_file


def _file_names(source: str) -> set[str]:
    return set(map(_folded, (source, file_name(source), _stem(source))))


def _stem(source: str) -> str:
    return Path(file_name(source)).stem


def _folded(name: str) -> str:
    """macOS stores the accents of a file name apart from their letters, and a keyboard types them joined."""
    return unicodedata.normalize("NFC", name).casefold()


def _help(sheets: Sequence[Sheet]) -> Phrase:
    listed = [
        Phrase("correction.numbered", number=n, sheet=str(sheet.origin))
        for n, sheet in enumerate(sheets[:_SHEETS_WORTH_LISTING], 1)
    ]
    return Phrase("correction.choose_from" if listed else "correction.choose", sheets=listed)
