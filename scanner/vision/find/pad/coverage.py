"""Where on a pad the known print is seen, and where it is lost, as under a thumb or in glare."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from scanner.vision.arrays import Floats, percentile
from scanner.vision.find.pad.align import FINE, Fit
from templates.layouts.frame import Box
from templates.layouts.pad import PAD_FRAME, pad_layout
from templates.town.fields import field_kind

SIDE_PX = round(PAD_FRAME.size[0])  # the maps have a pixel to a millimetre
LEAST_AGREEMENT, FULL_AGREEMENT = 0.25, 0.6
# An edge is not lost if ink lies on it: something this much darker than what is around, and no wider.
INK_BRIGHTNESS, WIDEST_INK_MM, INK_WITHIN_MM = 0.6, 6.0, 0.6
SHARP_DETAIL, DETAIL_WITHIN_MM = 0.7, 0.9
FIELD_MARGIN_MM = 1.3
SEEN_REACH_MM = 1.5
PARTLY_PERCENT = 35  # a field is as visible as this much of it


@dataclass(frozen=True, eq=False)
class Coverage:
    fit: Fit

    @cached_property
    def in_field(self) -> Floats:
        """For each known edge, whether players write there."""
        x, y = self.fit.places.astype(int).T
        return np.asarray(fields_mask(self.fit.pad)[y, x])

    def visibility(self, field: str, box: Box) -> float:
        # Shading can give a box just the tone of its panel, but its numeral still shows.
        x, y = (round(mm * FINE.px_per_unit) for mm in box.centre)
        if (
            field_kind(field) == "box"
            and self._nearby_detail[y - 3 : y + 4 : 3, x - 2 : x + 3 : 2].min() > SHARP_DETAIL
        ):
            return 1.0
        seen = self.seen[int(box.y) : int(box.bottom) + 1, int(box.x) : int(box.right) + 1]
        return percentile(seen, PARTLY_PERCENT)

    @cached_property
    def seen(self) -> Floats:
        """A map of how well the known edges nearby are seen, from 0 to 1."""
        by_ink = np.where(self.in_field, FULL_AGREEMENT, LEAST_AGREEMENT)
        agreement = np.where(self._is_inked, np.maximum(self.fit.agreement, by_ink), self.fit.agreement)
        return np.asarray((self._spread(agreement) / FULL_AGREEMENT).clip(0, 1))

    @cached_property
    def _nearby_detail(self) -> Floats:
        return cv2.dilate(self.fit.detail, _square(DETAIL_WITHIN_MM))

    @cached_property
    def _is_inked(self) -> Floats:
        x, y = (self.fit.places * FINE.px_per_unit).astype(int).T
        darkest = cv2.erode(self.fit.flat, _square(2 * INK_WITHIN_MM))[y, x]
        around = cv2.morphologyEx(self.fit.flat, cv2.MORPH_CLOSE, _square(WIDEST_INK_MM))[y, x]
        # Shading in a field turns its outline round, even in pencil; a cover would leave no edge at all.
        is_shaded = self.in_field & (self._nearby_detail[y, x] > SHARP_DETAIL)
        return np.asarray(is_shaded | (darkest < INK_BRIGHTNESS * around))

    def _spread(self, values: Floats) -> Floats:
        """A map of the mean value of the edges nearby, or of those further off where there are none."""
        pixels = self.fit.places.astype(int) @ (1, SIDE_PX)
        counted = (np.bincount(pixels, weights, SIDE_PX**2) for weights in (values, None))
        sums: Floats = np.dstack([count.reshape(SIDE_PX, -1) for count in counted]).astype(np.float32)
        sums = cv2.GaussianBlur(sums, (0, 0), SEEN_REACH_MM) + 0.1 * cv2.blur(sums, (15, 15))
        return np.asarray(sums[..., 0] / (sums[..., 1] + 1e-6))


@cache
def fields_mask(pad: str) -> Floats:
    mask = np.zeros((SIDE_PX, SIDE_PX), bool)
    for field, box in pad_layout(pad=pad).fields.items():
        if field_kind(field) not in ("fence", "used"):
            left, top, width, height = box.grown(FIELD_MARGIN_MM)
            mask[round(top) : round(top + height), round(left) : round(left + width)] = True
    return mask


def _square(side_mm: float) -> Floats:
    return np.ones((round(side_mm * FINE.px_per_unit) | 1,) * 2, np.uint8)
