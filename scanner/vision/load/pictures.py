"""One loader for every kind of picture, told by its content.

EXIF orientation is never consulted: the markers say which way up a sheet is, and whether it is mirrored.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module

import numpy as np
from PIL import Image

from scanner.vision.arrays import Pixels
from scanner.vision.load.page import MAX_PAGES, MAX_PIXELS, Page
from scanner.vision.load.pdf import pdf_pages
from templates.errors import UnreadableError

MAX_JPEG_PIXELS = 210_000_000  # the largest phone cameras; a JPEG is shrunk while it is decoded
PDF_HEADER_WITHIN_BYTES = 1024

# Each format's class is called directly. `Image.open` would try formats that nobody scans to, and has a
# limit on size that can only be changed for the whole process.
_FORMATS = (
    (0, b"\xff\xd8\xff", "JPEG", "PIL.JpegImagePlugin.JpegImageFile"),
    (0, b"\x89PNG", "PNG", "PIL.PngImagePlugin.PngImageFile"),
    (8, b"WEBP", "WebP", "PIL.WebPImagePlugin.WebPImageFile"),
    (4, (b"ftypavif", b"ftypavis"), "AVIF", "PIL.AvifImagePlugin.AvifImageFile"),
    (4, (b"ftyphe", b"ftypmif1", b"ftypmsf1"), "HEIC", "pillow_heif.HeifImageFile"),
    (0, (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"), "TIFF", "PIL.TiffImagePlugin.TiffImageFile"),
    (0, b"BM", "BMP", "PIL.BmpImagePlugin.BmpImageFile"),
    (0, b"GIF8", "GIF", "PIL.GifImagePlugin.GifImageFile"),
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
    for offset, signature, name, opener in _FORMATS:
        if data.startswith(signature, offset):
            return _picture_pages(data, name, opener)
    if b"%PDF-" in data[:PDF_HEADER_WITHIN_BYTES]:
        return pdf_pages(data)
    raise UnreadableError("This is not a photo or a PDF. Give a JPEG, HEIC, PNG, WebP, TIFF or PDF file.")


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
    limit = MAX_JPEG_PIXELS if name == "JPEG" else MAX_PIXELS
    pages: list[Page] = []
    with _opened(data, name, opener) as image:
        while True:
            if image.width * image.height > limit:
                raise UnreadableError(
                    f"The picture is too large: {image.width:,} × {image.height:,} pixels, where the limit "
                    f"is {limit // 10**6} megapixels. Save it smaller; 12 are plenty."
                )
            if len(pages) == MAX_PAGES:
                raise UnreadableError(
                    f"The file has more than {MAX_PAGES} pages, which is the limit. Split it."
                )
            pages.append(Page(max(image.size), partial(_decode, data, name, opener, len(pages))))
            # Further frames of other formats are thumbnails, depth maps or animation.
            if name != "TIFF" or not _seek(image, len(pages)):
                return pages


def _seek(image: Image.Image, frame: int) -> bool:
    try:
        image.seek(frame)
    except EOFError:
        return False
    return True


def _decode(data: bytes, name: str, opener: str, frame: int, long_side_px: int) -> Pixels:
    with _opened(data, name, opener) as image:
        if frame:
            image.seek(frame)
        factor = max(1, max(image.size) // long_side_px)
        image.draft("RGB", (max(1, image.width // factor), max(1, image.height // factor)))
        image.load()
        plain = _plain(image)
        factor = max(plain.size) // long_side_px
        return np.asarray(plain.reduce(factor) if factor > 1 else plain)


def _plain(image: Image.Image) -> Image.Image:
    """Eight bits a channel, on white."""
    if image.mode in ("I", "F") or image.mode.startswith("I;16"):
        levels = np.nan_to_num(np.array(image, np.float32), copy=False)
        levels *= 255 / max(float(levels.max()), 1e-6)
        image = Image.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))
    if image.has_transparency_data:
        layered = image if image.mode in ("RGBA", "LA") else image.convert("RGBA")
        ground = Image.new("RGB", image.size, "white")
        ground.paste(layered.convert("RGB"), mask=layered.getchannel("A"))
        return ground
    if image.mode == "LAB":
        image = image.getchannel("L")
    return image if image.mode == "RGB" else image.convert("RGB")
