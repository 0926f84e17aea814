"""Where on a pad the known print is seen, where it is covered, and where something else stands."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.arrays import Floats, percentile
from scanner.vision.find.pad.align import FINE, Fit
from templates.layouts.frame import Box
from templates.layouts.pad import PAD_FRAME

SIDE_PX = round(PAD_FRAME.size[0])  # the maps have a pixel to a millimetre
NEAR_MM, WIDE_MM = 1.5, 3.0
SMOOTH = 0.45  # of a usual edge's detail; grain and noise have no more
PARTLY_PERCENT = 30  # a field is as visible as this much of it


@dataclass(frozen=True, eq=False)
class Coverage:
    """Maps on which the usual print has 1."""

    near: Floats  # how well the nearest known edges agree with the picture
    wide: Floats  # the same over a house's width, which handwriting hardly lowers
    detail: Floats  # whether the picture has any edges where the print has

    @classmethod
    def of(cls, fit: Fit) -> "Coverage":
        x, y = (fit.places * FINE.px_per_mm).astype(int).T
        near, wide = (_spread(fit.places, fit.agreement, reach) for reach in (NEAR_MM, WIDE_MM))
        detail = _spread(fit.places, fit.detail[y, x], NEAR_MM)
        usual = max(percentile(wide[::3, ::3], 70), 0.3)
        return cls(
            near / usual,
            wide / usual,
            (detail / max(percentile(detail[::3, ::3], 70), 0.3) - SMOOTH) / (1 - SMOOTH),
        )

    def visibility(self, box: Box) -> float:
        return max(
            0.0, percentile(np.minimum(within(self.wide, box), within(self.detail, box)), PARTLY_PERCENT)
        )


def within(chart: Floats, box: Box) -> Floats:
    return chart[int(box.y) : int(box.bottom) + 1, int(box.x) : int(box.right) + 1]


def _spread(places: Floats, values: Floats, reach_mm: float) -> Floats:
    """The mean of the values nearby, or of those further off where there are none."""
    pixels = places.astype(int) @ (1, SIDE_PX)
    sums = np.dstack(
        [np.bincount(pixels, w, SIDE_PX**2).reshape(SIDE_PX, -1) for w in (values, None)]
    ).astype(np.float32)
    sums = cv2.GaussianBlur(sums, (0, 0), reach_mm) + 0.1 * cv2.blur(sums, (15, 15))
    return np.asarray(sums[..., 0] / (sums[..., 1] + 1e-6))
