"""The codecs of a computer."""

import io
import struct
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import count
from typing import TYPE_CHECKING, Literal

import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.load.codecs import DITHER_BLUR_PX, JPEG_QUALITY, Frame
from templates.errors import UnreadableError
from templates.files.kinds import PictureKind

if TYPE_CHECKING:
    from PIL.Image import Image

TIFF_SUBFILE_TYPE = 254
TIFF_PREVIEW_OR_MASK = 0b101
PROGRESSIVE_BYTES_PER_PIXEL = 3
STRIP_PX = 64

# Each format's class is called directly. `Image.open` would try formats that nobody scans to, and has a
# limit on size that can only be changed for the whole process.
_OPENERS = {
    "JPEG": "PIL.JpegImagePlugin.JpegImageFile",
    "PNG": "PIL.PngImagePlugin.PngImageFile",
    "WebP": "PIL.WebPImagePlugin.WebPImageFile",
    "AVIF": "PIL.AvifImagePlugin.AvifImageFile",
    "HEIC": "pillow_heif.HeifImageFile",
    "TIFF": "PIL.TiffImagePlugin.TiffImageFile",
    "BMP": "PIL.BmpImagePlugin.BmpImageFile",
    "GIF": "PIL.GifImagePlugin.GifImageFile",
}
_DECODER_ERRORS = (
    OSError,
    SyntaxError,
    ValueError,
    EOFError,
    RuntimeError,
    LookupError,
    TypeError,
    struct.error,
)


class Pillow:
    def frames(self, data: bytes, kind: PictureKind) -> Generator[Frame, None, None]:
        with _opened(data, kind) as image:
            for following in count(1):
                subfile = image.getexif().get(TIFF_SUBFILE_TYPE, 0) if kind == "TIFF" else 0
                yield Frame(
                    *image.size, bool(image.info.get("progressive")), bool(subfile & TIFF_PREVIEW_OR_MASK)
                )
                if kind != "TIFF" or not _seek(image, following):
                    return

    async def decode(self, data: bytes, kind: PictureKind, frame: int, long_side_px: int) -> Pixels:
        with _opened(data, kind) as image:
            if frame:
                image.seek(frame)
            factor = max(1, max(image.size) // long_side_px)
            if image.info.get("progressive"):
                # The decoder holds the whole picture, and would report a lack of memory as damage.
                np.empty((image.height, image.width, PROGRESSIVE_BYTES_PER_PIXEL), np.uint8)
            image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
            image.load()
            plain = _plain(image)
            factor = max(plain.size) // long_side_px
            return _rgb(plain.reduce(factor) if factor > 1 else plain)

    async def encode(self, rgb: Pixels, kind: Literal["JPEG", "PNG"]) -> bytes:
        from PIL.Image import fromarray

        fromarray(rgb).save(file := io.BytesIO(), kind, quality=JPEG_QUALITY, compress_level=2)
        return file.getvalue()


@contextmanager
def _opened(data: bytes, kind: str) -> Iterator["Image"]:
    from PIL.Image import DecompressionBombError

    try:
        module, _, class_name = _OPENERS[kind].rpartition(".")
        with getattr(import_module(module), class_name)(io.BytesIO(data)) as image:
            yield image
    except (DecompressionBombError, MemoryError) as error:
        raise UnreadableError("photo.too_large_to_open", kind=kind) from error
    except _DECODER_ERRORS as error:
        raise UnreadableError("photo.damaged", kind=kind) from error


def _seek(image: "Image", frame: int) -> bool:
    try:
        image.seek(frame)
    except EOFError:
        return False
    return True


def _rgb(image: "Image") -> Pixels:
    """In strips: all at once, Pillow would hold two more copies of the picture."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_PX):
        strip = image.crop((0, top, image.width, min(top + STRIP_PX, image.height)))
        pixels[top : top + STRIP_PX] = np.asarray(_as_mode(strip, "RGB"))
    return pixels


def _plain(image: "Image") -> "Image":
    """Grey or RGB, eight bits a channel, on white."""
    from PIL.Image import fromarray, new
    from PIL.ImageFilter import GaussianBlur

    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        levels = np.nan_to_num(np.array(image, np.float32), copy=False)
        levels *= 255 / max(float(levels.max()), 1e-6)
        image = fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))
    if image.mode == "1":
        return image.convert("L").filter(GaussianBlur(DITHER_BLUR_PX))
    mode = "L" if image.mode in ("L", "LA", "LAB") else "RGB"
    if image.has_transparency_data:
        layered = image if image.mode == "LA" else _as_mode(image, "RGBA")
        ground = new(mode, image.size, "white")
        ground.paste(layered.convert(mode), mask=layered.getchannel("A"))
        return ground
    return image.getchannel("L") if image.mode == "LAB" else _as_mode(image, mode)


def _as_mode(image: "Image", mode: str) -> "Image":
    """Pillow would copy a picture that needs no converting."""
    return image if image.mode == mode else image.convert(mode)
