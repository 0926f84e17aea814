"""One picture of a file, decoded only when and as finely as it is needed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2

from scanner.executor import Work
from scanner.vision.arrays import Pixels

MAX_PAGES = 300
MAX_PIXELS = 80_000_000


@dataclass(frozen=True, eq=False)
class Photo:
    """A decoded page."""

    rgb: Pixels

    @cached_property
    def grey(self) -> Pixels:
        return cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY)


@dataclass(frozen=True)
class Page:
    long_side_px: int  # of the finest picture to be had
    decode: Callable[[int], Work[Pixels]]
    """RGB, shrunk by a whole factor if that leaves at least the given long side. Raises UnreadableError."""
