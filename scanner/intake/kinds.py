"""Which files of a folder are meant to be sheets, by their names and their kinds."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from scanner.intake.inputs import Input
from templates.files.kinds import PICTURE_KINDS, ascii_start

ANNOTATED_SUFFIX = ".annotated.png"

_SYSTEM_NAMES = {"thumbs.db", "desktop.ini", "icon\r", "__macosx"}
_SIDECAR_SUFFIXES = (".aae", ".xmp", ".lnk")
_VIDEO_SUFFIXES = (".mov", ".mp4", ".m4v", ".mp", ".3gp", ".avi", ".mkv", ".webm", ".mts", ".mpg", ".wmv")
_SHEET_SUFFIXES = {"", ".json", ".pdf", ".zip", ".jpg", ".jpeg", ".heic", ".heif", ".png", ".webp", ".avif"}
_SHEET_SUFFIXES |= {".tif", ".tiff", ".bmp", ".gif", ".jfif"}
_RAW_SUFFIXES = (".dng", ".cr2", ".cr3", ".nef", ".arw", ".raf", ".orf", ".rw2", ".pef", ".srw")
_STANDINGS = re.compile(rb"(overall_)?rank,.*\bplayer,.*\btotal\b")


def is_hidden(name: str) -> bool:
    """A file or folder that a system or a phone put there."""
    name = name.lower()
    return name.startswith((".", "~$")) or name in _SYSTEM_NAMES or name.endswith(_SIDECAR_SUFFIXES)


def is_expected_beside_sheets(given: Input) -> bool:
    """Our own pictures and standings, and videos such as a Live Photo's."""
    if given.name.lower().endswith((ANNOTATED_SUFFIX, *_VIDEO_SUFFIXES)) or given.kind == "video":
        return True
    return bool(_STANDINGS.match(ascii_start(given.start or b"")))


def is_plainly_no_sheet(given: Input) -> bool:
    """Such as notes, a roster or a template. A file that is named like a sheet may be a damaged one."""
    return given.kind in ("text", "rich text", "office", "empty") and not is_named_like_sheet(given.name)


def is_named_like_sheet(name: str) -> bool:
    suffixes = _path(name).suffixes or [""]
    return suffixes[-1] in _SHEET_SUFFIXES or ".json" in suffixes or is_raw_photo(name)


def may_be_sheet(given: Input) -> bool:
    """By its name and start alone. Of JSON, only a record may: a deal or a report is often kept nearby."""
    if given.kind == "JSON":
        return b'"lots"' in (letters := ascii_start(given.start or b"")) and b'"sheets"' not in letters
    is_picture = given.kind in (*PICTURE_KINDS, "PDF", "binary", "zip", None) and is_named_like_sheet(
        given.name
    )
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
