"""Whether a picture has room for another sheet, so that no search is made where none can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.surface import Surface, halved

THUMBNAIL_PX = 260  # at most, on the short side
LEAST_SIDE_PX = 32
# A square that fits on any sheet however it is turned, even one printed small or lying further off.
SQUARE_MM = 70.0
FREE_SHARE = 0.9
BUSY_CONTRAST = 0.16  # in the logarithm of brightness, across two pixels of the thumbnail
BUSY_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Room:
    grey: Pixels

    @cached_property
    def _thumbnail(self) -> Pixels:
        small = self.grey
        while min(small.shape) > THUMBNAIL_PX:
            small = halved(small)
        return small

    @cached_property
    def _is_busy(self) -> list[Floats]:
        """Across, and down: the grain of a table runs only one way."""
        levels = np.log(self._thumbnail.astype(np.float32) + 25)
        return [np.abs(cv2.Sobel(levels, -1, dx, 1 - dx, ksize=1)) > BUSY_CONTRAST for dx in (1, 0)]

    def is_left(self, taken: Sequence[Surface]) -> bool:
        if not taken:
            return min(self.grey.shape) >= LEAST_SIDE_PX and bool(np.ptp(self.grey[::3, ::3]))
        shrink = len(self._thumbnail) / len(self.grey)
        px_per_mm = min(surface.px_per_unit() / surface.frame.unit for surface in taken) * shrink
        square = (max(1, round(SQUARE_MM * px_per_mm)),) * 2
        free = free_of(taken, self._thumbnail, shrink).astype(np.float32)
        fits = cv2.blur(free, square, borderType=cv2.BORDER_CONSTANT) > FREE_SHARE
        if not fits.any():
            return False
        busy = np.minimum(*(cv2.blur(is_busy * free, square) for is_busy in self._is_busy))
        return bool(busy[fits].max() > BUSY_SHARE)


def free_of(taken: Sequence[Surface], picture: Pixels, shrink: float) -> Pixels:
    """A mask over a copy of the photo, shrunk by this factor."""
    free = np.ones(picture.shape, np.uint8)
    for surface in taken:
        cv2.fillConvexPoly(free, np.rint(surface.outline() * shrink).astype(np.int32), (0,))
    return free
