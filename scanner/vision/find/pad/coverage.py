"""Where on a pad the known print is seen, and where it is lost: under a thumb, in glare, or redrawn."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import Floats, percentile
from scanner.vision.find.pad.align import FINE, Fit
from templates.fields import field_kind
from templates.layouts.frame import Box
from templates.layouts.pad import PAD_FRAME, pad_layout

SIDE_PX = round(PAD_FRAME.size[0])  # the maps have a pixel to a millimetre
RIM_PX = 8  # may be trimmed or torn, and holds nothing that scores
LEAST_AGREEMENT = 0.25
# An edge is not lost if ink lies on it: something this much darker than what is around, and no wider.
INK_BRIGHTNESS, WIDEST_INK_MM, INK_WITHIN_MM = 0.6, 6.0, 0.6
LOST_REACH_MM, DETAIL_REACH_MM = 2.0, 1.5
MOSTLY_LOST, ALL_LOST = 0.45, 0.8
SMOOTH = 0.45  # of a usual edge's detail; grain and noise have no more
SHARP_DETAIL, DETAIL_WITHIN_MM = 0.7, 0.9
FIELD_MARGIN_MM = 1.3
PARTLY_PERCENT = 30  # a field is as visible as this much of it


class Patch(NamedTuple):
    """A connected part of the sheet where the known print is lost."""

    inside: Floats  # a mask, without its rim
    edges: int  # how many known edges it takes away
    print_share: float  # how much of it has sharp edges of its own; glare and skin have next to none
    reaches_rim: bool


@dataclass(frozen=True, eq=False)
class Coverage:
    fit: Fit

    @cached_property
    def in_field(self) -> Floats:
        """For each known edge, whether players write there."""
        x, y = self.fit.places.astype(int).T
        return np.asarray(_fields_mask()[y, x])

    @cached_property
    def _nearby_detail(self) -> Floats:
        return cv2.dilate(self.fit.detail, _square(DETAIL_WITHIN_MM))

    @cached_property
    def is_lost(self) -> Floats:
        """For each known edge."""
        flat = self.fit.flat
        darkest = self._at_edges(cv2.erode(flat, _square(2 * INK_WITHIN_MM)))
        around = self._at_edges(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, _square(WIDEST_INK_MM)))
        # Shading in a field turns its outline round, even in pencil; a cover would leave no edge at all.
        is_shaded = self.in_field & (self._at_edges(self._nearby_detail) > SHARP_DETAIL)
        is_inked = is_shaded | (darkest < INK_BRIGHTNESS * around)
        return np.asarray((self.fit.agreement < LEAST_AGREEMENT) & ~is_inked)

    @cached_property
    def lost(self) -> Floats:
        """A map of the share of edges that are."""
        return self._spread(self.is_lost, LOST_REACH_MM)

    @cached_property
    def patches(self) -> list[Patch]:
        mask = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
        inner = slice(RIM_PX, -RIM_PX), slice(RIM_PX, -RIM_PX)
        mask[inner] = self.lost[inner] > MOSTLY_LOST
        count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
        x, y = self.fit.places[self.is_lost].astype(int).T
        edges, cores = (
            np.bincount(labels[y, x], minlength=count),
            labels * cv2.erode(mask, np.ones((3, 3), np.uint8)),
        )
        is_sharp = cv2.resize(self._nearby_detail, mask.shape) > SHARP_DETAIL
        return [
            Patch(
                inside,
                int(edges[label]),
                float(is_sharp[inside].mean()),
                min(left, top) <= RIM_PX or max(left + width, top + height) >= SIDE_PX - RIM_PX,
            )
            for label, (left, top, width, height, _) in enumerate(stats.tolist())
            if label and (inside := cores == label).any()
        ]

    @cached_property
    def _seen(self) -> Floats:
        detail = self._spread(self._at_edges(self.fit.detail), DETAIL_REACH_MM)
        detail = (detail / max(percentile(detail[::3, ::3], 60), 0.3) - SMOOTH) / (1 - SMOOTH)
        return np.asarray(np.minimum(detail, 1 - self.lost / ALL_LOST).clip(0, 1))

    def visibility(self, box: Box) -> float:
        return percentile(
            self._seen[int(box.y) : int(box.bottom) + 1, int(box.x) : int(box.right) + 1], PARTLY_PERCENT
        )

    def _at_edges(self, chart: Floats) -> Floats:
        x, y = (self.fit.places * FINE.px_per_unit).astype(int).T
        return np.asarray(chart[y, x])

    def _spread(self, values: Floats, reach_mm: float) -> Floats:
        """A map of the mean value of the edges nearby, or of those further off where there are none."""
        pixels = self.fit.places.astype(int) @ (1, SIDE_PX)
        sums = np.dstack(
            [np.bincount(pixels, w, SIDE_PX**2).reshape(SIDE_PX, -1) for w in (values, None)]
        ).astype(np.float32)
        sums = cv2.GaussianBlur(sums, (0, 0), reach_mm) + 0.1 * cv2.blur(sums, (15, 15))
        return np.asarray(sums[..., 0] / (sums[..., 1] + 1e-6))


@cache
def _fields_mask() -> Floats:
    mask = np.zeros((SIDE_PX, SIDE_PX), bool)
    for field, box in pad_layout().fields.items():
        if field_kind(field) not in ("fence", "used"):
            left, top, width, height = box.grown(FIELD_MARGIN_MM)
            mask[round(top) : round(top + height), round(left) : round(left + width)] = True
    return mask


def _square(side_mm: float) -> Floats:
    return np.ones((round(side_mm * FINE.px_per_unit) | 1,) * 2, np.uint8)
