"""One picture of a file, decoded only when and as finely as it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from scanner.vision.arrays import Pixels

Channels = Literal["L", "RGB"]

MAX_PAGES = 300
MAX_PIXELS = 80_000_000


@dataclass(frozen=True)
class Page:
    long_side_px: int  # of the finest picture to be had
    decode: Callable[[Channels, int], Pixels]
    """Shrunk by a whole factor, if that leaves at least the given long side. Raises UnreadableError."""
