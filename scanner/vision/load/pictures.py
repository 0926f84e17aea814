"""One loader for every kind of picture, told by its content.

EXIF orientation is never consulted: a sheet itself says which way up it is, and whether it is mirrored.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np
from PIL import Image, ImageFilter
from PIL.ExifTags import Base

from scanner.vision.arrays import Pixels
from scanner.vision.load.jpeg import endings, with_true_height
from scanner.vision.load.page import MAX_PAGES, MAX_PIXELS, Page
from scanner.vision.load.pdf import pdf_pages
from templates.errors import UnreadableError
from templates.files.kinds import file_kind

MAX_JPEG_PIXELS = 210_000_000  # the largest phone cameras; a plain JPEG is shrunk while it is decoded
JPEG_HEIGHT_NOT_YET_KNOWN = 0xFFFF  # as a feeder gives it at first
TIFF_PREVIEW_OR_MASK = 0b101
LARGEST_THUMBNAIL_PX = 400  # not every scanner marks its thumbnail as one
PROGRESSIVE_BYTES_PER_PIXEL = 3
DITHER_BLUR_PX = 0.8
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


def load_pages(data: bytes) -> list[Page]:
    if not data:
        raise UnreadableError("photo.empty")
    if (kind := file_kind(data)) in _OPENERS:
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
        with suppress(UnreadableError), _opened(header, kind) as image:
            is_unknown = kind == "JPEG" and image.height == JPEG_HEIGHT_NOT_YET_KNOWN
            limit = MAX_JPEG_PIXELS if kind == "JPEG" else MAX_PIXELS
            return image.size if image.width * image.height > limit and not is_unknown else None
    return None


@contextmanager
def _opened(data: bytes, kind: str) -> Iterator[Image.Image]:
    try:
        module, _, class_name = _OPENERS[kind].rpartition(".")
        with getattr(import_module(module), class_name)(io.BytesIO(data)) as image:
            yield image
    except (Image.DecompressionBombError, MemoryError) as error:
        raise UnreadableError("photo.too_large_to_open", kind=kind) from error
    except _DECODER_ERRORS as error:
        raise UnreadableError("photo.damaged", kind=kind) from error


def _picture_pages(data: bytes, kind: str) -> list[Page]:
    sides: dict[int, int] = {}
    previews = set()
    with _opened(data, kind) as image:
        # Further frames of other formats are thumbnails, depth maps or animation.
        while not sides or (kind == "TIFF" and _seek(image, len(sides))):
            _check_size(image)
            if len(sides) == MAX_PAGES:
                raise UnreadableError("photo.pages", most=MAX_PAGES)
            if kind == "TIFF" and image.getexif().get(Base.NewSubfileType, 0) & TIFF_PREVIEW_OR_MASK:
                previews.add(len(sides))
            sides[len(sides)] = max(image.size)
    if max(sides.values()) > LARGEST_THUMBNAIL_PX:
        previews |= {frame for frame, side in sides.items() if side <= LARGEST_THUMBNAIL_PX}
    frames = [frame for frame in sides if frame not in previews] or [0]
    return [
        Page(sides[frame], partial(_decode_jpeg if kind == "JPEG" else _decode, data, kind, frame))
        for frame in frames
    ]


def _check_size(image: Image.Image) -> None:
    is_progressive = bool(image.info.get("progressive"))
    limit = MAX_JPEG_PIXELS if image.format == "JPEG" and not is_progressive else MAX_PIXELS
    if image.width * image.height > limit:
        sizes: dict[str, Any] = {"width": image.width, "height": image.height, "most": limit // 10**6}
        if is_progressive:
            raise UnreadableError("photo.progressive_pixels", **sizes)
        raise UnreadableError("photo.pixels", **sizes)


def _seek(image: Image.Image, frame: int) -> bool:
    try:
        image.seek(frame)
    except EOFError:
        return False
    return True


def _decode_jpeg(data: bytes, kind: str, frame: int, long_side_px: int) -> Pixels:
    try:
        return _decode(data, kind, frame, long_side_px)
    except UnreadableError:
        # If only its end marker is missing, what is put in its place cannot change the picture.
        one, other = (_decode(ended, kind, frame, long_side_px) for ended in endings(data))
        if not np.array_equal(one, other):
            raise
        return one


def _decode(data: bytes, kind: str, frame: int, long_side_px: int) -> Pixels:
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


def _rgb(image: Image.Image) -> Pixels:
    """In strips: all at once, Pillow would hold two more copies of the picture."""
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    for top in range(0, image.height, STRIP_PX):
        strip = image.crop((0, top, image.width, min(top + STRIP_PX, image.height)))
        pixels[top : top + STRIP_PX] = np.asarray(_as_mode(strip, "RGB"))
    return pixels


def _plain(image: Image.Image) -> Image.Image:
    """Grey or RGB, eight bits a channel, on white."""
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        levels = np.nan_to_num(np.array(image, np.float32), copy=False)
        levels *= 255 / max(float(levels.max()), 1e-6)
        image = Image.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))
    if image.mode == "1":  # a scanner's dither, sampled as it is, makes lines that pass for fences
        return image.convert("L").filter(ImageFilter.GaussianBlur(DITHER_BLUR_PX))
    mode = "L" if image.mode in ("L", "LA", "LAB") else "RGB"
    if image.has_transparency_data:
        layered = image if image.mode == "LA" else _as_mode(image, "RGBA")
        ground = Image.new(mode, image.size, "white")
        ground.paste(layered.convert(mode), mask=layered.getchannel("A"))
        return ground
    return image.getchannel("L") if image.mode == "LAB" else _as_mode(image, mode)


def _as_mode(image: Image.Image, mode: str) -> Image.Image:
    """Pillow would copy a picture that needs no converting."""
    return image if image.mode == mode else image.convert(mode)
