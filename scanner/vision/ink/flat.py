"""A straightened sheet in even light, with the pen told from print, shadow, crease and show-through."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.lighting import evened_by_channel
from scanner.vision.flatten.surface import Surface
from scanner.vision.ink.networks import scores
from scanner.vision.ink.views import LIGHT_WINDOW_PX, PEN_MAP_SHRINK, PX_PER_UNIT, SIDE_MULTIPLE_PX, cut
from templates.layouts.frame import Box
from templates.layouts.layout import Layout

MAP_PX_PER_UNIT = PX_PER_UNIT / PEN_MAP_SHRINK
HIDDEN_SHARE = 0.25  # of a field


@dataclass(frozen=True, eq=False)
class FlatSheet:
    layout: Layout
    picture: Pixels  # how much red, green and blue are taken away, and the pen map
    pen: Floats  # the chance that a pen went there
    hidden: Floats  # the chance that the paper is covered, burnt out or missing there

    def on_map(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = (
            max(0, round(length * MAP_PX_PER_UNIT / self.layout.scale))
            for length in (box.x, box.y, box.right, box.bottom)
        )
        return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))

    def hides(self, field: str) -> bool:
        return bool(self.hidden[self.on_map(self.layout.fields[field])].mean() > HIDDEN_SHARE)

    def grain(self, box: Box) -> float:
        """How far a usual pixel lies from those round it. Evening out a deep shadow brings out its noise."""
        px_per_mm = PX_PER_UNIT / self.layout.scale
        patch = self.crop(box, (round(box.w * px_per_mm), round(box.h * px_per_mm)))
        return float(np.median(cv2.absdiff(patch, cv2.medianBlur(patch, 5))[..., 1]))

    def crop(self, view: Box, size: tuple[int, int], supersampling: int = 1, slant: float = 0) -> Pixels:
        px_per_mm = PX_PER_UNIT / self.layout.scale
        return cut(self.picture, Box(*(length * px_per_mm for length in view)), size, supersampling, slant)


async def flat_sheet(rgb: Pixels, surface: Surface, layout: Layout) -> FlatSheet:
    px_per_mm = PX_PER_UNIT / layout.scale
    step_mm = SIDE_MULTIPLE_PX / px_per_mm
    width, height = (round(side / step_mm) * step_mm for side in layout.frame.size)
    picture = ~evened_by_channel(surface.flatten(rgb, px_per_mm, Box(0, 0, width, height)), LIGHT_WINDOW_PX)
    pen, hidden = await pen_maps(picture)
    return FlatSheet(layout, with_pen_map(picture, pen), pen, hidden)


async def pen_maps(darkness: Pixels) -> Floats:
    (logits,) = await scores("pen", [darkness])
    return np.asarray((1 + np.tanh(logits / 2)) / 2)


def with_pen_map(darkness: Pixels, pen: Floats) -> Pixels:
    picture = cv2.cvtColor(darkness, cv2.COLOR_RGB2RGBA)
    picture[..., 3] = cv2.resize(cv2.convertScaleAbs(pen, alpha=255), darkness.shape[1::-1])
    return picture
