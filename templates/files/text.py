"""Help with files that people type: their encodings, and their slips of the finger."""

from collections.abc import Collection, Iterable

from templates.messages import QUOTED_CHARACTERS, Phrase

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_OUR_FORMATS = (*UNICODE, "cp1252", "latin-1")  # Latin-1 has the five bytes that Windows-1252 lacks
_KEYS_WORTH_LISTING, _KEYS_LISTED_AT_A_LOSS = 12, 30  # beside a suggestion, and in place of one
_NEAR = 0.65  # as difflib measures it: two swapped letters of three still are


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
    """The valid key most like `key`, if it is near enough to have been meant."""
    from difflib import get_close_matches

    folded = {known.casefold(): known for known in valid}
    nearest = get_close_matches(key[:QUOTED_CHARACTERS].casefold(), folded, n=1, cutoff=_NEAR)
    return folded[nearest[0]] if nearest else None


def meant(typed: str, valid: Iterable[str]) -> Phrase | None:
    nearest = nearest_key(typed, valid)
    return None if nearest is None else Phrase("value.meant", nearest=nearest)


def suggestion(typed: str, valid: Collection[str]) -> Phrase:
    """What was probably meant, and the valid keys if they are few enough to list."""
    near = meant(typed, valid)
    is_listed = bool(near) < len(valid) <= (_KEYS_WORTH_LISTING if near else _KEYS_LISTED_AT_A_LOSS)
    return Phrase(
        "term.sentences", items=[near, Phrase("value.valid", valid=list(valid)) if is_listed else None]
    )
