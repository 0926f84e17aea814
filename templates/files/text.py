"""Help with files that people type: their encodings, and their slips of the finger."""

from collections.abc import Collection, Iterable

from templates.messages import QUOTED_CHARACTERS, Phrase

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OUR_FORMATS = (*UNICODE, "cp1252", "latin-1")  # Latin-1 has the five bytes that Windows-1252 lacks
_KEYS_WORTH_LISTING = 12


def detect_encoding(data: bytes, encodings: Collection[str]) -> str | None:
    """One of `encodings`, or None if the data is no text."""
    if data.isascii() and b"\0" not in data:
        return "utf-8"  # loading chardet would add a third to the time of `scanner score`
    import chardet

    return chardet.detect(data, include_encodings=encodings, max_bytes=len(data))["encoding"]


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """The text of a file from any common editor, with `\\n` line ends. It never raises."""
    text = data.decode(encoding or detect_encoding(data, _OUR_FORMATS) or "utf-8", errors="replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def valid_text(text: str) -> str:
    """A file name or JSON string can hold lone surrogates, which no output accepts."""
    return text if text.isascii() else "".join("\ufffd" if "\ud800" <= c <= "\udfff" else c for c in text)


def nearest_key(key: str, valid: Iterable[str]) -> str | None:
    """The valid key most like `key`, however unlike; None only if there are none."""
    from difflib import SequenceMatcher

    typed = key[:QUOTED_CHARACTERS].casefold()
    return max(valid, key=lambda known: SequenceMatcher(None, typed, known.casefold()).ratio(), default=None)


def suggestion(typed: str, valid: Collection[str]) -> Phrase:
    nearest = nearest_key(typed, valid)
    if 1 < len(valid) <= _KEYS_WORTH_LISTING:
        return Phrase("value.meant_of", nearest=nearest, valid=list(valid))
    return Phrase("value.meant", nearest=nearest)
