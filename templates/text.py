"""Help with files that people type: their encodings, and their slips of the finger."""

import codecs
from collections.abc import Iterable

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SNIFF_BYTES = 512
_UTF16_ZERO_SHARE = 0.2  # of all bytes; ASCII text in UTF-16 has 0.5
_QUOTE_CHARACTERS = 40


def decode_text(data: bytes) -> str:
    """The text of a file from any common editor, with `\\n` line ends. It never raises."""
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding, errors="replace") if encoding else data.decode("utf-8")
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:_SNIFF_BYTES]
    even_zeros, odd_zeros = start[0::2].count(0), start[1::2].count(0)
    if max(even_zeros, odd_zeros) <= _UTF16_ZERO_SHARE * len(start):
        return None
    return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"


def nearest_key(key: str, valid: Iterable[str]) -> str | None:
    """The valid key most like `key`, however unlike; None only if there are none."""
    from difflib import SequenceMatcher

    typed = key[:_QUOTE_CHARACTERS].casefold()
    return max(valid, key=lambda known: SequenceMatcher(None, typed, known.casefold()).ratio(), default=None)


def printable(text: str) -> str:
    """A user's text made short, and safe for one line of a terminal."""
    cut = text if len(text) <= _QUOTE_CHARACTERS else text[:_QUOTE_CHARACTERS] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cut)
