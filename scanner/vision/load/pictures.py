"""One loader for every kind of picture, told by its content.

EXIF orientation is never consulted: a sheet itself says which way up it is, and whether it is mirrored.
"""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

import numpy as np
from PIL import Image, ImageFilter
from PIL.ExifTags import Base

from scanner.vision.arrays import Pixels
from scanner.vision.load.jpeg import endings, with_true_height
from scanner.vision.load.page import MAX_PAGES, MAX_PIXELS, Page
from scanner.vision.load.pdf import is_pdf, pdf_pages
from templates.errors import UnreadableError

MAX_JPEG_PIXELS = 210_000_000  # the largest phone cameras; a plain JPEG is shrunk while it is decoded
TIFF_PREVIEW_OR_MASK = 0b101
LARGEST_THUMBNAIL_PX = 400  # not every scanner marks its thumbnail as one
PROGRESSIVE_BYTES_PER_PIXEL = 3
DITHER_BLUR_PX = 0.8
STRIP_PX = 64

# Each format's class is called directly. `Image.open` would try formats that nobody scans to, and has a
# limit on size that can only be changed for the whole process.
_FORMATS = (
    (rb"\xff\xd8\xff", "JPEG", "PIL.JpegImagePlugin.JpegImageFile"),
    (rb"\x89PNG", "PNG", "PIL.PngImagePlugin.PngImageFile"),
    (rb".{8}WEBP", "WebP", "PIL.WebPImagePlugin.WebPImageFile"),
    # The brand that tells AVIF from HEIC may be any in the list.
    (rb".{4}ftyp(.{4}){0,12}avi[fs]", "AVIF", "PIL.AvifImagePlugin.AvifImageFile"),
    (rb".{4}ftyp(he|mif1|msf1)", "HEIC", "pillow_heif.HeifImageFile"),
    (rb"II[*+]\0|MM\0[*+]", "TIFF", "PIL.TiffImagePlugin.TiffImageFile"),
    (rb"BM", "BMP", "PIL.BmpImagePlugin.BmpImageFile"),
    (rb"GIF8", "GIF", "PIL.GifImagePlugin.GifImageFile"),
)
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
        raise UnreadableError("The file is empty. Copy it again.")
    for signature, name, opener in _FORMATS:
        if re.match(signature, data, re.DOTALL):
            return _picture_pages(with_true_height(data) if name == "JPEG" else data, name, opener)
    if is_pdf(data):
        return pdf_pages(data)
    raise UnreadableError("This is not a photo or a PDF. Give a JPEG, HEIC, PNG, WebP, TIFF or PDF file.")


def page_count(data: bytes) -> int:
    """Without decoding any page. A file that cannot be opened counts as one."""
    try:
        return len(load_pages(data))
    except UnreadableError:
        return 1


@contextmanager
def _opened(data: bytes, name: str, opener: str) -> Iterator[Image.Image]:
    module, _, class_name = opener.rpartition(".")
    try:
        with getattr(import_module(module), class_name)(io.BytesIO(data)) as image:
            yield image
    except (Image.DecompressionBombError, MemoryError) as error:
        raise UnreadableError(f"The {name} picture is too large to open. Save it smaller.") from error
    except _DECODER_ERRORS as error:
        raise UnreadableError(
            f"The {name} file is damaged or cut short. Copy it again, or take a new photo."
        ) from error


def _picture_pages(data: bytes, name: str, opener: str) -> list[Page]:
    sides: dict[int, int] = {}
    previews = set()
    with _opened(data, name, opener) as image:
        # Further frames of other formats are thumbnails, depth maps or animation.
        while not sides or (name == "TIFF" and _seek(image, len(sides))):
            _check_size(image)
            if len(sides) == MAX_PAGES:
                raise UnreadableError(
                    f"The file has more than {MAX_PAGES} pages, which is the limit. Split it."
                )
            if name == "TIFF" and image.getexif().get(Base.NewSubfileType, 0) & TIFF_PREVIEW_OR_MASK:
                previews.add(len(sides))
            sides[len(sides)] = max(image.size)
    if max(sides.values()) > LARGEST_THUMBNAIL_PX:
        previews |= {frame for frame, side in sides.items() if side <= LARGEST_THUMBNAIL_PX}
    frames = [frame for frame in sides if frame not in previews] or [0]
    return [
        Page(sides[frame], partial(_decode_jpeg if name == "JPEG" else _decode, data, name, opener, frame))
        for frame in frames
    ]


def _check_size(image: Image.Image) -> None:
    is_progressive = bool(image.info.get("progressive"))
    limit = MAX_JPEG_PIXELS if image.format == "JPEG" and not is_progressive else MAX_PIXELS
    if image.width * image.height > limit:
        raise UnreadableError(
            f"The picture is too large: {image.width:,} × {image.height:,} pixels, where the limit "
            f"{'for a progressive JPEG ' * is_progressive}is {limit // 10**6} megapixels. "
            "Save it smaller; 12 are plenty."
        )


def _seek(image: Image.Image, frame: int) -> bool:
    try:
        image.seek(frame)
    except EOFError:
        return False
    return True


def _decode_jpeg(data: bytes, name: str, opener: str, frame: int, long_side_px: int) -> Pixels:
    try:
        return _decode(data, name, opener, frame, long_side_px)
    except UnreadableError:
        # If only its end marker is missing, what is put in its place cannot change the picture.
        one, other = (_decode(ended, name, opener, frame, long_side_px) for ended in endings(data))
        if not np.array_equal(one, other):
            raise
        return one


def _decode(data: bytes, name: str, opener: str, frame: int, long_side_px: int) -> Pixels:
    with _opened(data, name, opener) as image:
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
