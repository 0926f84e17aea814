"""Help with files that people type: their encodings, and their slips of the finger."""

import re
from collections.abc import Iterable
from math import inf

# Latin-1 comes in for the five bytes that Windows-1252 lacks, so that any bytes are some text.
ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1")
_QUOTE_CHARACTERS = 40
_ASCII_TEXT = re.compile("[\t\n\r -~]+")
_CONTROLS = re.compile("[\x00-\x08\x80-\x9f]")


def decode_text(data: bytes) -> str:
    """The text of a file from any common editor, with `\\n` line ends. It never raises."""
    from charset_normalizer import from_bytes

    # Its own ranking is made for prose: it refuses `title = "ÉÈÊ"`, or takes it for Chinese.
    matches = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=inf, preemptive_behaviour=False)
    text = max((str(one) for match in matches for one in (match, *match.submatch)), key=_likeness_to_typing)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _likeness_to_typing(text: str) -> tuple[int, int]:
    """Brackets, keys and line ends are ASCII in all our files. A wrong encoding also makes a text longer."""
    return sum(map(len, _ASCII_TEXT.findall(text))) - 2 * len(_CONTROLS.findall(text)), -len(text)


def nearest_key(key: str, valid: Iterable[str]) -> str | None:
    """The valid key most like `key`, however unlike; None only if there are none."""
    from difflib import SequenceMatcher

    typed = key[:_QUOTE_CHARACTERS].casefold()
    return max(valid, key=lambda known: SequenceMatcher(None, typed, known.casefold()).ratio(), default=None)


def printable(text: str) -> str:
    """A user's text made short, and safe for one line of a terminal."""
    cut = text if len(text) <= _QUOTE_CHARACTERS else text[:_QUOTE_CHARACTERS] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cut)
