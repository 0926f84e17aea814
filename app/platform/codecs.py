"""The browser's own codecs. Pillow has no wheel for it."""

import io
from collections.abc import Generator
from math import ceil
from typing import Literal

import cv2
import imagesize
import numpy as np
import worker
from pyodide.ffi import to_js

from scanner.vision.arrays import Pixels
from scanner.vision.load import jpeg
from scanner.vision.load.codecs import DITHER_BLUR_PX, JPEG_QUALITY, Frame
from templates.errors import UnreadableError
from templates.files.kinds import PictureKind

_EVERY_BROWSER_HAS = ("JPEG", "PNG", "WebP", "BMP", "GIF")


class BrowserCodecs:
    def frames(self, data: bytes, kind: PictureKind) -> Generator[Frame, None, None]:
        if kind == "TIFF":  # Safari decodes one, but only its first page
            raise UnreadableError("app.undecodable", kind=kind)
        width, height = imagesize.get(io.BytesIO(data), exif_rotation=False)
        if min(width, height) < 1:
            raise UnreadableError("photo.damaged", kind=kind)
        markers = [marker for marker, _, _ in jpeg.segments(data)] if kind == "JPEG" else []
        yield Frame(width, height, jpeg.PROGRESSIVE_FRAME in markers)

    async def decode(self, data: bytes, kind: PictureKind, frame: int, long_side_px: int) -> Pixels:
        if _is_cut_short(data, kind):  # a browser shows what there is of it
            raise UnreadableError("photo.damaged", kind=kind)
        width, height, *_ = next(self.frames(data, kind))
        factor = max(1, max(width, height) // long_side_px)
        # As with Pillow, a JPEG is first shrunk by 2, 4 or 8, and then by what whole factor is left.
        halving = min(8, 2 ** (factor.bit_length() - 1)) if kind == "JPEG" else 1
        draft = [ceil(width / halving), ceil(height / halving)]
        side = ceil(max(draft) / max(1, max(draft) // long_side_px))
        file = _without_metadata(data) if kind == "JPEG" else data
        picture = await worker.decodePicture(file, side, to_js(draft) if halving > 1 else None)
        if not picture:
            raise UnreadableError(
                "photo.damaged" if kind in _EVERY_BROWSER_HAS else "app.undecodable", kind=kind
            )
        try:
            rgb = np.empty((picture.height, picture.width, 3), np.uint8)
            for top in range(0, len(rgb), picture.stripHeight):
                strip = rgb[top : top + picture.stripHeight]
                (await picture.rows(top, len(strip))).assign_to(strip)
        finally:
            picture.close()
        return cv2.GaussianBlur(rgb, (0, 0), DITHER_BLUR_PX / factor) if _is_bilevel(data, kind) else rgb

    async def encode(self, rgb: Pixels, kind: Literal["JPEG", "PNG"]) -> bytes:
        file = await worker.encodePicture(
            np.ascontiguousarray(rgb), f"image/{kind.lower()}", JPEG_QUALITY / 100
        )
        return bytes(file.to_bytes())


def _is_cut_short(data: bytes, kind: PictureKind) -> bool:
    if kind == "JPEG":
        *_, (_, _, picture_start) = jpeg.segments(data)  # a thumbnail before it has an end of its own
        return data.find(jpeg.END, picture_start) < 0
    return kind == "PNG" and b"IEND" not in data


def _is_bilevel(data: bytes, kind: PictureKind) -> bool:
    return (kind == "PNG" and data[24:26] == b"\1\0") or (kind == "BMP" and data[28:30] == b"\1\0")


def _without_metadata(data: bytes) -> bytes:
    """By it, a browser would turn the picture and shift its colours, which Pillow does not."""
    for marker, start, end in reversed(list(jpeg.segments(data))):
        if marker in (jpeg.EXIF, jpeg.COLOUR_PROFILE):
            data = data[:start] + data[end:]
    return data
