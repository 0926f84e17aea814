"""What kind of file some bytes are, told by how they start."""

import re
from typing import Literal, get_args

PictureKind = Literal["JPEG", "PNG", "WebP", "AVIF", "HEIC", "TIFF", "BMP", "GIF"]
FileKind = Literal[
    PictureKind, "PDF", "video", "office", "zip", "rich text", "JSON", "text", "empty", "binary"
]
PICTURE_KINDS: tuple[PictureKind, ...] = get_args(PictureKind)
SNIFF_BYTES = 4096

_SIGNATURES: dict[FileKind, bytes] = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "WebP": rb".{8}WEBP",
    "video": rb".{4}ftyp(qt  |mp4|isom|iso2|M4V|3g)",
    "AVIF": rb".{4}ftyp(.{4}){0,12}avi[fs]",  # the brand that tells it from HEIC may be any in the list
    "HEIC": rb".{4}ftyp(he|mif1|msf1)",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "BMP": rb"BM.{4}\0\0",
    "GIF": rb"GIF8",
    "office": rb"PK\x03\x04.{26}(\[Content_Types\]|mimetype|_rels/|docProps/|xl/|word/)|\xd0\xcf\x11\xe0",
    "zip": rb"PK\x03\x04|PK\x05\x06",
}
_TEXT_SIGNATURES: dict[FileKind, bytes] = {
    "rich text": rb"\{\\rtf",
    "JSON": rb"\s*(?:\{|\[(?!\[?[A-Za-z])|/[/*]|```\w*\s*[{[]|$)",
    "PDF": rb".{0,1019}%PDF-",
    "binary": rb".*[\x00-\x08\x0e-\x19\x1c-\x1f]|P[1-7]\s",
}


def file_kind(data: bytes) -> FileKind:
    """The first SNIFF_BYTES are enough."""
    start, letters = data[:SNIFF_BYTES], ascii_start(data)
    if not letters.strip() and b"\0" not in start[2:] and len(start) < SNIFF_BYTES:
        return "empty"
    if not letters:
        return "binary"
    tests = ((_SIGNATURES, start), (_TEXT_SIGNATURES, letters))
    found = (kind for known, text in tests for kind, sign in known.items() if re.match(sign, text, re.DOTALL))
    return next(found, "text")


def is_json_object(data: bytes) -> bool:
    """It may still have mistakes. A list that people typed may start with a bracket, but not with a brace."""
    return file_kind(data) == "JSON" and ascii_start(data).lstrip().startswith(b"{")


def ascii_start(data: bytes) -> bytes:
    """Text of any encoding, as far as it is ASCII: without a byte order mark, or the zeros of UTF-16."""
    return data[:SNIFF_BYTES].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff")
