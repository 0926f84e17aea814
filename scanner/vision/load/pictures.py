"""One loader for every kind of picture, told by its content.

EXIF orientation is never consulted: a sheet itself says which way up it is, and whether it is mirrored.
"""

from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.load.codecs import Codecs, Frame
from scanner.vision.load.jpeg import endings, with_true_height
from scanner.vision.load.page import MAX_PAGES, MAX_PIXELS, Page
from scanner.vision.load.pdf import pdf_pages
from scanner.vision.load.pillow import Pillow
from templates.errors import UnreadableError
from templates.files.kinds import PICTURE_KINDS, PictureKind, file_kind
from templates.platforms import PlatformPart

CODECS: PlatformPart[Codecs] = PlatformPart(Pillow())

MAX_JPEG_PIXELS = 210_000_000  # the largest phone cameras; a plain JPEG is shrunk while it is decoded
JPEG_HEIGHT_NOT_YET_KNOWN = 0xFFFF  # as a feeder gives it at first
LARGEST_THUMBNAIL_PX = 400  # not every scanner marks its thumbnail as one


def load_pages(data: bytes) -> list[Page]:
    if not data:
        raise UnreadableError("photo.empty")
    if (kind := file_kind(data)) in PICTURE_KINDS:
        return _picture_pages(with_true_height(data) if kind == "JPEG" else data, kind)
    if kind == "PDF":
        return pdf_pages(data)
    raise UnreadableError("photo.not_a_picture")


def page_count(data: bytes) -> int:
    """Without decoding any page. A file that cannot be opened counts as one."""
    try:
        return len(load_pages(data))
    except UnreadableError:
        return 1


def oversize(header: bytes) -> tuple[int, int] | None:
    """Width and height, if a file's first bytes already show that it is past the limit."""
    kind = file_kind(header)
    if kind in ("JPEG", "PNG", "TIFF", "BMP"):  # the others' decoders want the whole file
        with suppress(UnreadableError), closing(CODECS.side.frames(header, kind)) as frames:
            width, height, *_ = next(frames)
            is_unknown = kind == "JPEG" and height == JPEG_HEIGHT_NOT_YET_KNOWN
            limit = MAX_JPEG_PIXELS if kind == "JPEG" else MAX_PIXELS
            return (width, height) if width * height > limit and not is_unknown else None
    return None


def _picture_pages(data: bytes, kind: PictureKind) -> list[Page]:
    sides: dict[int, int] = {}
    previews = set()
    with closing(CODECS.side.frames(data, kind)) as frames:
        for number, frame in enumerate(frames):
            _check_size(frame, kind)
            if number == MAX_PAGES:
                raise UnreadableError("photo.pages", most=MAX_PAGES)
            if frame.is_preview:
                previews.add(number)
            sides[number] = max(frame.width, frame.height)
    if max(sides.values()) > LARGEST_THUMBNAIL_PX:
        previews |= {number for number, side in sides.items() if side <= LARGEST_THUMBNAIL_PX}
    kept = [number for number in sides if number not in previews] or [0]
    return [Page(sides[number], partial(_decode, data, kind, number)) for number in kept]


def _check_size(frame: Frame, kind: PictureKind) -> None:
    limit = MAX_JPEG_PIXELS if kind == "JPEG" and not frame.is_progressive else MAX_PIXELS
    if frame.width * frame.height > limit:
        sizes: dict[str, Any] = {"width": frame.width, "height": frame.height, "most": limit // 10**6}
        if frame.is_progressive:
            raise UnreadableError("photo.progressive_pixels", **sizes)
        raise UnreadableError("photo.pixels", **sizes)


async def _decode(data: bytes, kind: PictureKind, frame: int, long_side_px: int) -> Pixels:
    try:
        return await CODECS.side.decode(data, kind, frame, long_side_px)
    except UnreadableError:
        if kind != "JPEG":
            raise
        # If only its end marker is missing, what is put in its place cannot change the picture.
        one, other = [await CODECS.side.decode(ended, kind, frame, long_side_px) for ended in endings(data)]
        if not np.array_equal(one, other):
            raise
        return one
