"""A straightened sheet as darkness on white, and the crop of each field that the networks see."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.arrays import Pixels, percentile
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import Surface
from templates.fields import NUMBER_KINDS, FieldKind, field_kind
from templates.layouts.frame import Box
from templates.layouts.one import Layout

PX_PER_UNIT = 5.0
LIGHT_WINDOW_UNITS = 8.5  # wider than a marker, or a box scribbled full
NUMBER_SIZE = (96, 64)
MARK_SIZE = (40, 40)
# How much a crop shows beside, and above and below, its field.
# Ink strays, and a neighbour's is known by where it comes from.
MARGINS_UNITS: dict[FieldKind, tuple[float, float]] = {
    "lot": (3.0, 2.2),
    "points": (3.0, 2.2),
    "box": (3.0, 3.0),
    "fence": (5.5, 2.5),
    "used": (2.5, 4.0),
    "pool": (3.6, 3.8),
    "duckling": (3.8, 3.8),
}
OUTLINE_CLEARANCE_UNITS = 1.1
FAINTEST_INK = 0.09  # darkness runs from 0 on paper to 1 on a marker
USUAL_INK = 0.6
MOST_GAIN = 3.0
NOISE_QUARTILES = 5.5
LEAST_WRITTEN_LOTS = 4  # to judge the pen by; fewer may be smudges on a blank sheet
WEAKEST_PRINT = 0.15


@dataclass(frozen=True, eq=False)
class FlatSheet:
    darkness: Pixels  # scaled so that this player's pen is about as dark as any other
    layout: Layout
    pen: float = 0.0  # how dark this player's numbers are; 0 if there are too few to tell

    @property
    def px_per_mm(self) -> float:
        return PX_PER_UNIT / self.layout.scale

    def inside(self, box: Box) -> Pixels:
        left, top, width, height = (round(length * self.px_per_mm) for length in box)
        return self.darkness[top : top + height, left : left + width]

    def ink_in(self, field: str) -> float:
        """The darkness of the darkest stroke within a field's outline."""
        stroke_px = round(3 * PX_PER_UNIT)
        return float(np.partition(self._within(field).ravel(), -stroke_px)[-stroke_px]) / 255

    def ink_at_sides(self, field: str) -> float:
        """How much darker than the rest a part of the left or right outline is, as under a narrow digit."""
        box, reach = self.layout.fields[field], OUTLINE_CLEARANCE_UNITS * self.layout.scale
        inner = box.grown(-reach)
        strips = (inner._replace(x=x, w=1.5 * reach) for x in (box.x - reach / 2, inner.right))
        rows = (cv2.blur(self.inside(strip), (1, 3)).sum(axis=1) / PX_PER_UNIT / 255 for strip in strips)
        return max(float(np.ptp(sums)) for sums in rows)

    def noise_in(self, field: str) -> float:
        """A darkness that the grain of the photo hardly reaches in a field."""
        patch = self._within(field)[::2, ::2]
        usual = percentile(patch)
        return (usual + NOISE_QUARTILES * (usual - percentile(patch, 25))) / 255

    def _within(self, field: str) -> Pixels:
        return self.inside(self.layout.fields[field].grown(-OUTLINE_CLEARANCE_UNITS * self.layout.scale))

    def crop(self, field: str) -> Pixels:
        kind, box = field_kind(field), self.layout.fields[field]
        size = NUMBER_SIZE if kind in NUMBER_KINDS else MARK_SIZE
        beside, above = (margin * self.layout.scale for margin in MARGINS_UNITS[kind])
        view = Box(box.x - beside, box.y - above, box.w + 2 * beside, box.h + 2 * above)
        if kind in NUMBER_KINDS:
            return cv2.resize(self.inside(view), size)
        return cv2.resize(
            cv2.resize(self.inside(view), (2 * size[0], 2 * size[1])), size, interpolation=cv2.INTER_AREA
        )


def flat_sheet(grey: Pixels, surface: Surface, layout: Layout) -> FlatSheet:
    flat = surface.flatten(grey, PX_PER_UNIT / layout.scale)
    plain = FlatSheet(255 - evened(flat, round(LIGHT_WINDOW_UNITS * PX_PER_UNIT)), layout)
    lots = [name for name in layout.fields if field_kind(name) == "lot"]
    # Noise makes paper seem a little dark, since the light is taken from its brightest specks.
    samples = np.concatenate([plain.inside(layout.fields[lot])[::6, ::6].ravel() for lot in lots])
    paper = percentile(samples) / 255
    blacks = [percentile(plain.inside(box)[::2, ::2], 85) for box in layout.frame.markers.values()]
    black = max(percentile(blacks) / 255 - paper, WEAKEST_PRINT)
    inks = [(ink - paper) / black for lot in lots if (ink := plain.ink_in(lot)) > plain.noise_in(lot)]
    faintest = max(1.3 * FAINTEST_INK, max(inks, default=0) / 3)
    written = [ink for ink in inks if ink > faintest]
    pen = percentile(written) if len(written) >= LEAST_WRITTEN_LOTS else 0.0
    gain = min(max(USUAL_INK / pen, 1), MOST_GAIN) if pen else 1.0
    levels = np.clip((np.arange(256) - 255 * paper) * gain / black, 0, 255).round().astype(np.uint8)
    return FlatSheet(cv2.LUT(plain.darkness, levels), layout, min(pen * gain, 1.0))
