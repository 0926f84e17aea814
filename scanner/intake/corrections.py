"""Corrections written as `[SHEET:]FIELD=VALUE`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scanner.intake.inputs import valid_text
from scanner.results.report import Reading
from scanner.results.sheet import Sheet, file_name
from templates.errors import Message, UsageError
from templates.files.text import printable

_CORRECTION = re.compile(r"(?:(.+?):)??\s*([A-Za-z][\w.]*)\s*=(.*)", re.DOTALL)
_SHEETS_WORTH_LISTING = 12


class Correction(NamedTuple):
    sheet: str
    field: str
    value: str


def parse_correction(text: str) -> Correction:
    parts = _CORRECTION.fullmatch(valid_text(text))
    if not parts:
        cause = f"'{printable(text)}' is not [SHEET:]FIELD=VALUE, as in ada.jpg:lot.2.4=7."
        raise UsageError(f"--set {cause}", plain="A correction needs a place and a value.", about="set")
    field = re.sub(r"(?<=^duckling\.).*", lambda name: name[0].upper(), parts[2].lower())
    return Correction(parts[1] or "", field, parts[3].strip())


def corrected(reading: Reading, corrections: Iterable[Correction]) -> Reading:
    sheets, notes = list(reading.sheets), list(reading.notes)
    values: dict[tuple[int, str], str] = {}
    for name, field, value in corrections:
        index = _find(name, reading)
        if index is None:
            cause = "was not applied, because its sheet could not be read."
            notes.append(Message(f"--set {field} {cause}", f"A correction {cause}"))
            continue
        if values.setdefault((index, field), value) != value:
            cause = f"of {sheets[index].origin} is given twice. The last, '{printable(value)}', counts."
            notes.append(Message(f"--set {field} {cause}", f"A correction {cause}"))
        try:
            sheets[index] = sheets[index].corrected(field, value)
        except UsageError as error:
            origin = sheets[index].origin
            raise UsageError(error.message.after(f"--set for {origin}: ", f"{origin}: ")) from None
    return replace(reading, sheets=tuple(sheets), notes=tuple(notes))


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
        raise UsageError(
            f"There are several sheets, so --set needs SHEET: before the field. {_help(sheets)}",
            plain=f"There are several sheets, so a correction must name one. {_help(sheets)}",
        )
    matches = _matches(name, sheets)
    if len(matches) == 1:
        return matches[0]
    if not matches and any(_folded(name) in _file_names(entry.source) for entry in reading.unreadable):
        return None
    trouble = "several sheets are" if matches else "no sheet is"
    raise UsageError(
        Message(f"{trouble} called '{printable(name)}'. {_help(sheets)}").after("--set: ", "Here, ")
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


def _help(sheets: Sequence[Sheet]) -> str:
    listed = [f"{n} is {sheet.origin}" for n, sheet in enumerate(sheets[:_SHEETS_WORTH_LISTING], 1)]
    return "Give its file name or its number" + (f": {'; '.join(listed)}." if listed else ".")
