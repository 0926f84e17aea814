"""What turns a picture's file into pixels, and back."""

from collections.abc import Generator
from typing import Literal, NamedTuple, Protocol

from scanner.vision.arrays import Pixels
from templates.files.kinds import PictureKind

DITHER_BLUR_PX = 0.8  # a scanner's dither, sampled as it is, makes lines that pass for fences
JPEG_QUALITY = 90


class Frame(NamedTuple):
    """One picture of a file."""

    width: int
    height: int
    is_progressive: bool = False
    is_preview: bool = False


class Codecs(Protocol):
    """They raise UnreadableError."""

    def frames(self, data: bytes, kind: PictureKind) -> Generator[Frame, None, None]:
        """From the headers. Only a TIFF has several: other formats' are thumbnails, depth or animation."""

    async def decode(self, data: bytes, kind: PictureKind, frame: int, long_side_px: int) -> Pixels:
        """RGB, on white, shrunk by a whole factor if that leaves at least the given long side."""

    async def encode(self, rgb: Pixels, kind: Literal["JPEG", "PNG"]) -> bytes: ...
