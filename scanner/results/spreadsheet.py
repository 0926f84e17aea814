"""CSV in which users' text stays text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@")
_BYTE_ORDER_MARK = "\ufeff"


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(
        [_as_text(cell, ";" if separator == "," else ",") if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    text = file.getvalue()
    # Without the mark, Excel takes UTF-8 for the system's old code page.
    return text if text.isascii() else _BYTE_ORDER_MARK + text


def _as_text(text: str, other_separator: str) -> str:
    """In a spreadsheet that expects the other separator, a cell starts after each one."""
    line = "".join(" " if unicodedata.category(char) == "Cc" else char for char in text)
    pieces = line.split(other_separator)
    return other_separator.join(f"'{piece}" if _looks_like_formula(piece) else piece for piece in pieces)


def _looks_like_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(_FORMULA_STARTS)
