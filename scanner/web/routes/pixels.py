"""The size that a picture declares in its first bytes, so that a giant is refused before it has arrived."""

import io
from collections.abc import Callable

from fastapi import HTTPException
from PIL.BmpImagePlugin import BmpImageFile
from PIL.Image import Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile

from scanner.vision.load.page import MAX_PIXELS
from scanner.vision.load.pictures import MAX_JPEG_PIXELS
from templates.files.text import printable

HEADER_BYTES = 256 * 1024
PIXEL_LIMITS = f"{MAX_PIXELS // 10**6} megapixels a picture ({MAX_JPEG_PIXELS // 10**6} for a JPEG)"
_NOT_YET_KNOWN = 0xFFFF  # the height that a feeder gives at first
_LIMITS: dict[Callable[[io.BytesIO], Image], int] = {
    JpegImageFile: MAX_JPEG_PIXELS,
    **dict.fromkeys((PngImageFile, TiffImageFile, BmpImageFile), MAX_PIXELS),
}


def check_pixels(name: str, header: bytes) -> None:
    """Where the header does not tell, the reader holds the same limits before it decodes anything."""
    for kind, limit in _LIMITS.items():
        try:
            width, height = kind(io.BytesIO(header)).size
        except Exception:  # another format, or damaged, which the reader will say
            continue
        if width * height > limit and not (kind is JpegImageFile and height == _NOT_YET_KNOWN):
            raise HTTPException(
                413,
                f"{printable(name)} has {width:,} × {height:,} pixels, and the limit is {PIXEL_LIMITS}. "
                "Send a smaller photo; 12 megapixels are plenty.",
            )
