"""Pens, and the layer of ink that they leave."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from scanner.vision.arrays import Pixels
from tools.simulator.hands import Stroke

Colour = tuple[int, int, int]

BLUES: tuple[Colour, ...] = ((25, 45, 150), (50, 75, 190))
BLACKS: tuple[Colour, ...] = ((22, 22, 28), (45, 45, 50))
REDS: tuple[Colour, ...] = ((200, 35, 45),)
GREENS: tuple[Colour, ...] = ((20, 125, 70), (40, 150, 90))
INK_COLOURS = (*BLUES, *BLACKS, *REDS, *GREENS)
HIGHLIGHTS: tuple[Colour, ...] = (
    (250, 225, 40),
    (255, 120, 180),
    (255, 160, 50),
    (110, 225, 90),
    (90, 190, 250),
)
SUPERSAMPLING = 3
GRAIN_SIDE_PX = 512


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width_mm: float
    opacity: float
    grain: float  # 0 for even ink, 0.6 for pencil on rough paper
    covers: bool = False  # it lies on the print, as graphite and gel do, where a dye only darkens it


def ink_pen(
    rng: np.random.Generator,
    colours: Sequence[Colour] = INK_COLOURS,
    widths_mm: tuple[float, float] = (0.25, 0.7),
) -> Pen:
    colour = colours[int(rng.integers(len(colours)))]
    return Pen(
        colour, rng.uniform(*widths_mm), rng.uniform(0.8, 1.0), rng.uniform(0.0, 0.25), rng.random() < 0.3
    )


def pencil(rng: np.random.Generator) -> Pen:
    grey = int(rng.uniform(65, 135))
    width, opacity, grain = rng.uniform(0.35, 0.8), rng.uniform(0.7, 1.0), rng.uniform(0.25, 0.55)
    return Pen((grey, grey, grey + 4), width, opacity, grain, rng.random() < 0.4)


def marker(rng: np.random.Generator) -> Pen:
    return Pen(
        INK_COLOURS[rng.integers(len(INK_COLOURS))], rng.uniform(0.9, 1.5), rng.uniform(0.8, 1.0), 0.05
    )


def highlighter(rng: np.random.Generator) -> Pen:
    return Pen(HIGHLIGHTS[rng.integers(len(HIGHLIGHTS))], rng.uniform(1.2, 2.4), rng.uniform(0.7, 1.0), 0.05)


class InkLayer:
    """How much of each pixel of a page one pen covers."""

    def __init__(self, shape: tuple[int, ...], px_per_mm: float, pen: Pen, rng: np.random.Generator) -> None:
        self.pen = pen
        self.writing: NDArray[np.uint8] = np.zeros(shape[:2], np.uint8)
        """Where the pen went, however faintly. It leaves out what was rubbed out."""
        self._cover = self.writing.copy()
        self._px_per_mm = px_per_mm
        self._rng = rng
        fine = rng.random((GRAIN_SIDE_PX // 2,) * 2, np.float32)
        pressure = rng.random((max(2, int(GRAIN_SIDE_PX / px_per_mm / 2.5)),) * 2, np.float32)
        fine, pressure = (cv2.resize(noise, (GRAIN_SIDE_PX,) * 2) for noise in (fine, pressure))  # type: ignore[assignment]
        self._grain = 1 - pen.grain * (0.5 * fine + 0.7 * pressure)

    def draw(
        self,
        strokes: Sequence[Stroke],
        *,
        outlined: bool = False,
        strength: float = 1.0,
        widening: float = 1.0,
        rubbed_out: bool = False,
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
            cv2.polylines(patch, lines, False, (255,), max(2, round(width_px * SUPERSAMPLING - 0.7)))
        cover = cv2.resize(patch, (width, height), interpolation=cv2.INTER_AREA)
        if rubbed_out:
            strength *= self._rng.uniform(0.04, 0.2)
        fresh = cover * (self._grain_patch(height, width) * (self.pen.opacity * strength))
        place = np.s_[low[1] : high[1], low[0] : high[0]]
        self._cover[place] = self._cover[place] + fresh * (1 - self._cover[place] / np.float32(255))
        if not rubbed_out:
            self.writing[place] = np.maximum(self.writing[place], cover)

    def smear(self) -> None:
        """The side of the hand drags wet ink along, in patches, and the paper lets it bleed."""
        rng, size = self._rng, self._cover.shape[::-1]
        reach, angle = max(2, round(rng.uniform(1, 3.5) * self._px_per_mm / 2)), rng.normal(0.3, 0.7)
        trail = np.zeros((2 * reach + 1,) * 2, np.float32)
        end = np.round(reach + reach * np.array([np.cos(angle), np.sin(angle)])).astype(int).tolist()
        cv2.line(trail, (reach, reach), end, (1,), 2)
        half = cv2.resize(self._cover, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        dragged = cv2.resize(cv2.filter2D(half, -1, trail / trail.sum() * rng.uniform(1, 2.2)), size)
        patches = cv2.resize(rng.normal(130, 150, (14, 20)).clip(0, 255).astype(np.uint8), size)
        bled = cv2.GaussianBlur(self._cover, (0, 0), rng.uniform(0.05, 0.2) * self._px_per_mm)
        self._cover = np.maximum(np.maximum(self._cover, bled), cv2.multiply(dragged, patches, scale=1 / 255))

    def _grain_patch(self, height: int, width: int) -> NDArray[np.float32]:
        if max(height, width) >= GRAIN_SIDE_PX:
            return np.asarray(np.pad(self._grain, ((0, height), (0, width)), "wrap")[:height, :width])
        top, left = (int(self._rng.random() * (GRAIN_SIDE_PX - side)) for side in (height, width))
        return np.asarray(self._grain[top : top + height, left : left + width])

    def onto(self, page: Pixels) -> None:
        """Puts this ink on an RGB page."""
        inked = np.flatnonzero(self._cover.ravel() > 0)
        pixels, colour = page.reshape(-1, 3), np.array(self.pen.colour, np.float32)
        share, under = self._cover.ravel()[inked, None] / np.float32(255), pixels[inked]
        pixels[inked] = under * (1 - share) + share * (colour if self.pen.covers else under * (colour / 255))
