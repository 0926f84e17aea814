"""Pens, and the layer of ink that they leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.vision.arrays import Pixels
from tools.simulator.hands import Stroke

INK_COLOURS = (
    (25, 45, 150),
    (50, 75, 190),
    (22, 22, 28),
    (45, 45, 50),
    (200, 35, 45),
    (20, 125, 70),
    (40, 150, 90),
)
SUPERSAMPLING = 3
GRAIN_SIDE_PX = 512


@dataclass(frozen=True)
class Pen:
    colour: tuple[int, int, int]
    width_mm: float
    opacity: float
    grain: float  # 0 for even ink, 0.6 for pencil on rough paper


def ink_pen(rng: np.random.Generator) -> Pen:
    colour = INK_COLOURS[rng.integers(len(INK_COLOURS))]
    return Pen(colour, rng.uniform(0.25, 0.7), rng.uniform(0.8, 1.0), rng.uniform(0.0, 0.25))


def pencil(rng: np.random.Generator) -> Pen:
    grey = int(rng.uniform(65, 135))
    return Pen((grey, grey, grey + 4), rng.uniform(0.35, 0.8), rng.uniform(0.7, 1.0), rng.uniform(0.25, 0.55))


def marker(rng: np.random.Generator, scale: float) -> Pen:
    colour = INK_COLOURS[rng.integers(len(INK_COLOURS))]
    return Pen(colour, rng.uniform(0.6, 1.05) * scale, rng.uniform(0.85, 1.0), 0.05)


class InkLayer:
    """How much of each pixel of a page is covered."""

    def __init__(self, shape: tuple[int, ...], px_per_mm: float, pen: Pen, rng: np.random.Generator) -> None:
        self.pen = pen
        self._cover: NDArray[np.uint8] = np.zeros(shape[:2], np.uint8)
        self._px_per_mm = px_per_mm
        self._rng = rng
        fine = rng.random((GRAIN_SIDE_PX // 2,) * 2, np.float32)
        pressure = rng.random((int(GRAIN_SIDE_PX / px_per_mm / 2.5),) * 2, np.float32)
        fine, pressure = (cv2.resize(noise, (GRAIN_SIDE_PX,) * 2) for noise in (fine, pressure))  # type: ignore[assignment]
        self._grain = 1 - pen.grain * (0.5 * fine + 0.7 * pressure)

    def draw(
        self,
        strokes: Sequence[Stroke],
        *,
        outlined: bool = False,
        strength: float = 1.0,
        widening: float = 1.0,
    ) -> None:
        """Strokes are in millimetres on the page."""
        width_px = self.pen.width_mm * widening * self._px_per_mm * self._rng.uniform(0.92, 1.08)
        paths = [stroke * self._px_per_mm for stroke in strokes]
        points = np.vstack(paths)
        low = np.maximum(points.min(axis=0) - width_px - 2, 0).astype(int)
        high = np.minimum(points.max(axis=0) + width_px + 3, self._cover.shape[::-1]).astype(int)
        width, height = high - low
        if min(width, height) <= 0:
            return
        patch = np.zeros((height * SUPERSAMPLING, width * SUPERSAMPLING), np.uint8)
        # A repeated last point makes a dot of a one-point stroke.
        lines = [((np.vstack([path, path[-1:]]) - low) * SUPERSAMPLING).astype(np.int32) for path in paths]
        if outlined:
            cv2.fillPoly(patch, lines, (255,))
        else:
            cv2.polylines(patch, lines, False, (255,), max(1, round(width_px * SUPERSAMPLING - 0.7)))
        cover = cv2.resize(patch, (width, height), interpolation=cv2.INTER_AREA)
        fresh = cover * (self._grain_patch(height, width) * (self.pen.opacity * strength))
        window = self._cover[low[1] : high[1], low[0] : high[0]]
        window[:] = window + fresh * (1 - window / np.float32(255))

    def _grain_patch(self, height: int, width: int) -> NDArray[np.float32]:
        top, left = self._rng.integers(GRAIN_SIDE_PX, size=2)
        rows = self._grain.take(np.arange(top, top + height), axis=0, mode="wrap")
        return np.asarray(rows.take(np.arange(left, left + width), axis=1, mode="wrap"), np.float32)

    def onto(self, page: Pixels) -> Pixels:
        """The page, grey or RGB, with this ink on it."""
        colour = np.array(self.pen.colour) / 255
        table = 255 - np.arange(256)[:, None] * (1 - colour)
        if page.ndim == 2:
            passed = cv2.LUT(self._cover, (table @ (0.299, 0.587, 0.114)).round().astype(np.uint8))
        else:
            passed = cv2.merge([cv2.LUT(self._cover, channel.astype(np.uint8)) for channel in table.T])
        return cv2.multiply(page, passed, scale=1 / 255)
