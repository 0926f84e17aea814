"""What a file is. That is told by its content; a name only says whether it was meant to be a sheet."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal

from scanner.intake.inputs import SNIFF_BYTES, Input

FileKind = Literal["picture", "json", "zip", "video", "document", "rich text", "text", "empty", "unopened"]

ANNOTATED_SUFFIX = ".annotated.png"

_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "icon\r", "__macosx"}
_SIDECAR_SUFFIXES = (".aae", ".xmp", ".lnk")
_VIDEO_SUFFIXES = (".mov", ".mp4", ".m4v", ".mp", ".3gp", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".wmv")
_SHEET_SUFFIXES = {"", ".json", ".pdf", ".zip", ".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".avif"}
_SHEET_SUFFIXES |= {".tif", ".tiff", ".bmp", ".gif", ".jfif"}
_RAW_SUFFIXES = (".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2", ".pef", ".srw")
_VIDEO = re.compile(rb"....ftyp(qt  |mp4|isom|iso2|M4V|3g)", re.DOTALL)
_ZIP = re.compile(rb"PK\x03\x04|PK\x05\x06")
_OFFICE = re.compile(
    rb"PK\x03\x04.{26}(\[Content_Types\]|mimetype|_rels/|docProps/|xl/|word/)|\xd0\xcf\x11\xe0", re.DOTALL
)
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]|%PDF-|^P[1-7]\s")
_JSON = re.compile(rb"\s*(?:\{|\[(?!\[?[A-Za-z])|/[/*]|```\w*\s*[{[]|$)")
_STANDINGS = re.compile(rb"(overall_)?rank,.*\bplayer,.*\btotal\b")


def kind_of(given: Input) -> FileKind:
    if given.start is None:
        return "unopened"
    if _VIDEO.match(given.start):
        return "video"
    if _OFFICE.match(given.start):
        return "document"
    if _ZIP.match(given.start):
        return "zip"
    letters = _letters(given.start)
    if not letters.strip() and b"\0" not in given.start[2:] and given.size <= SNIFF_BYTES:
        return "empty"
    if letters.startswith(b"{\\rtf"):
        return "rich text"
    if letters and _JSON.match(letters):
        return "json"
    return "text" if letters and not _BINARY.search(letters) else "picture"


def _letters(start: bytes) -> bytes:
    """Text of any encoding, as far as it is ASCII: without a byte order mark, or the zeros of UTF-16."""
    return start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")


def is_hidden(name: str) -> bool:
    """A file or folder that a system or a phone put there."""
    name = name.lower()
    return name.startswith((".", "~$")) or name in _SYSTEM_NAMES or name.endswith(_SIDECAR_SUFFIXES)


def is_expected_beside_sheets(given: Input) -> bool:
    """Our own pictures and standings, and videos such as a Live Photo's."""
    if given.name.lower().endswith((ANNOTATED_SUFFIX, *_VIDEO_SUFFIXES)) or kind_of(given) == "video":
        return True
    return bool(_STANDINGS.match(_letters(given.start or b"")))


def is_plainly_no_sheet(given: Input) -> bool:
    """Such as notes, a roster or a template. A file that is named like a sheet may be a damaged one."""
    return kind_of(given) in ("text", "rich text", "document", "empty") and not is_named_like_sheet(
        given.name
    )


def is_named_like_sheet(name: str) -> bool:
    suffixes = _path(name).suffixes or [""]
    return suffixes[-1] in _SHEET_SUFFIXES or ".json" in suffixes or is_raw_photo(name)


def may_be_sheet(given: Input) -> bool:
    """By its name and start alone. Of JSON, only a record may: a deal or a report is often kept nearby."""
    if kind_of(given) == "json":
        return b'"lots"' in (letters := _letters(given.start or b"")) and b'"sheets"' not in letters
    is_picture = kind_of(given) in ("picture", "zip", "unopened") and is_named_like_sheet(given.name)
    return is_picture and not is_expected_beside_sheets(given)


def is_raw_photo(name: str) -> bool:
    """Most such files start as a TIFF does."""
    return name.lower().endswith(_RAW_SUFFIXES)


def raw_twins(inputs: Sequence[Input]) -> list[int]:
    """The indexes of the RAW files that a camera saved beside a photo of the same shot."""

    def shot(given: Input) -> PurePosixPath:
        path = _path(given.name)
        return path.parent / re.sub(r"\.raw-\d.*", "", path.stem)  # a Pixel's are .RAW-01.COVER and .RAW-02

    raw = [index for index, given in enumerate(inputs) if is_raw_photo(given.name)]
    photos = {
        shot(one) for one in inputs if raw and _path(one.name).suffix in (".jpg", ".jpeg", ".heic", ".heif")
    }
    return [index for index in raw if shot(inputs[index]) in photos]


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.lower().replace("\\", "/"))
