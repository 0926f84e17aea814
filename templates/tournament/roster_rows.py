"""A roster's file as rows of cells: a list, a CSV or a workbook."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import NamedTuple

from templates.errors import Problem, UsageError
from templates.files.kinds import file_kind
from templates.files.text import UNICODE, detect_encoding
from templates.messages import Phrase
from templates.tournament.headings import heading_of, is_wordy

MAX_ROSTER_BYTES = 2_000_000
MAX_WORKBOOK_BYTES = 50_000_000  # unpacked
MAX_ROWS, MAX_COLUMNS = 10_000, 200  # of a workbook

SEPARATORS = "\t;|,"
_ENCODINGS = (*UNICODE, "cp1252", "cp1250", "cp1251", "cp932", "mac-roman", "cp850")
_OTHER_FILE = Problem("roster.other_file")
_RULE = re.compile(r"```|sep=.?$|[-=_*\s|:+]{3,}$")

Note = Callable[[Problem], None]


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def quoted(self) -> Phrase:
        return Phrase("roster.row", line=self.line, cells=" ".join(self.filled))


def roster_rows(content: bytes | str, encoding: str | None, note: Note) -> list[Row]:
    """Those that hold more than a rule drawn across."""
    if len(content) > MAX_ROSTER_BYTES:
        raise UsageError("roster.too_large", most=MAX_ROSTER_BYTES / 10**6)
    if isinstance(content, bytes) and file_kind(content) in ("office", "zip"):
        rows = _workbook_rows(content, note)
    else:
        rows = _text_rows(content if isinstance(content, str) else _decoded(content, encoding, note))
    return [row for row in rows if row.filled and not _RULE.match(" ".join(row.filled))]


def _decoded(data: bytes, encoding: str | None, note: Note) -> str:
    name = encoding or detect_encoding(data, _ENCODINGS)
    if not name or file_kind(data) in ("PDF", "rich text"):
        raise UsageError(_OTHER_FILE)
    try:
        text = data.decode(name)
    except (LookupError, ValueError):
        raise UsageError("roster.wrong_encoding", encoding=name) from None
    if not data.isascii() and not name.lower().startswith("utf"):
        note(Problem("roster.encoding", encoding=name))
    return text


def _text_rows(text: str) -> Iterator[Row]:
    lines = io.StringIO(text.strip("\ufeff\0\x1a"), newline=None).readlines()
    typed = [line for line in lines if line.strip()]
    marks = [mark for mark in SEPARATORS if _divides(mark, typed)]
    if not marks or (marks == [","] and _are_last_and_first_names(typed)):
        cells = (
            re.sub(r'^"(.*)"$', r"\1", line.strip(f"{SEPARATORS} \n")).replace('""', '"') for line in lines
        )
        yield from (Row(number, [cell.strip()]) for number, cell in enumerate(cells, 1))
        return
    reader, line = csv.reader(lines, delimiter=marks[0], skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            yield Row(line, [cell.strip() for cell in row])
            line = reader.line_num + 1
    except csv.Error:
        raise UsageError("roster.open_quote", line=line) from None


def _divides(mark: str, lines: list[str]) -> bool:
    """Whether it is in most lines, or between headings."""
    divided = [line for line in lines if mark in line]
    return 2 * len(divided) >= len(lines) or any(map(heading_of, "".join(divided[:1]).split(mark)))


def _are_last_and_first_names(lines: list[str]) -> bool:
    """As in "Lovelace, Ada"."""
    pairs = [line.split(",") for line in lines if "," in line]
    are_names = all(len(pair) == 2 and is_wordy(pair[1]) and not heading_of(pair[1]) for pair in pairs)
    return len(lines) > 1 and are_names and 2 * sum(pair[1][0] == " " for pair in pairs) >= len(pairs)


def _workbook_rows(data: bytes, note: Note) -> Iterator[Row]:
    import openpyxl

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_WORKBOOK_BYTES:
            raise ValueError("too large")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheet = next(sheet for sheet in book.worksheets if sheet is book.active)
        rows = list(sheet.iter_rows(1, MAX_ROWS, 1, MAX_COLUMNS, values_only=True))
    except Exception:  # openpyxl fails on a damaged or foreign zip in many ways
        raise UsageError(_OTHER_FILE) from None
    if len(book.sheetnames) > 1:
        note(Problem("roster.worksheet", title=sheet.title))
    return (Row(n, [str(cell or "").strip() for cell in row]) for n, row in enumerate(rows, 1))
