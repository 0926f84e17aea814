"""Bend a surface until the layout's outlines lie on the printed ones.

Markers stand only round the edge, and folded paper moves the middle by a centimetre. Each outlined field is a
landmark. They are followed inwards from the markers at a coarse scale, and then placed exactly.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, Pixels, percentile
from scanner.vision.flatten.landmarks import Pass, follow
from scanner.vision.flatten.surface import Suppleness, Surface
from templates.layouts.layout import Layout
from templates.town.fields import field_kind

OUTLINED_KINDS = ("lot", "points", "box")
COARSE = Pass(2.0, 16, Suppleness(4.5, 70.0), waves=8, least_error=0.35, sharpness=3.3, from_anchors=True)
FINE = Pass(3.0, 5, Suppleness(0.7, 20.0), waves=1, least_error=0.12, sharpness=4.0)
CRUMPLED = Pass(2.0, 10, Suppleness(1.8, 25.0), waves=4, least_error=0.3, sharpness=3.3)
CRUMPLED_OUTLINES = 2  # that are lost
RIDGE_CAP = 1.5  # times a usual outline, so that ink counts for no more than print
EVEN_ODDS = 0.22  # of a usual outline's score: there it is as likely present as not
FAINT_OUTLINE = 0.5
MIDTONES = (70, 235)
MOST_MIDTONES = 0.08


@dataclass(frozen=True, eq=False)
class Alignment:
    surface: Surface
    visibility: dict[str, float]  # how much of each field's outline was found; a usual field has 1

    @property
    def lost(self) -> int:
        return sum(share < FAINT_OUTLINE for share in self.visibility.values())


def align(grey: Pixels, surface: Surface, layout: Layout) -> Alignment:
    names = [name for name in layout.fields if field_kind(name) in OUTLINED_KINDS]
    boxes = np.array([layout.fields[name] for name in names])
    scores = _outline_scores(grey, surface, boxes, COARSE)
    if _is_black_and_white(grey) and percentile(scores.max(axis=(1, 2)), 10) < FAINT_OUTLINE:
        # Such a scanner drops grey outlines, but its paper lies flat and nothing covers it.
        return Alignment(surface, dict.fromkeys(names, 1.0))
    smooth = _placed_exactly(grey, _followed(surface, boxes, scores, COARSE), names, boxes)
    if smooth.lost < CRUMPLED_OUTLINES:
        return smooth
    # They may be covered. Or the paper is crumpled there, and bends more sharply than was allowed for.
    anchors, errors = surface.anchors, np.full((len(surface.anchors), 1), CRUMPLED.least_error)
    pinned = smooth.surface.nudged(
        anchors, surface.anchor_shifts - smooth.surface.shift(anchors), errors, CRUMPLED.paper
    )
    rough = _followed(pinned, boxes, _outline_scores(grey, pinned, boxes, CRUMPLED), CRUMPLED)
    return min(smooth, _placed_exactly(grey, rough, names, boxes), key=lambda alignment: alignment.lost)


def _placed_exactly(grey: Pixels, rough: Surface, names: list[str], boxes: Floats) -> Alignment:
    scores = _outline_scores(grey, rough, boxes, FINE)
    exact = _followed(rough, boxes, scores, FINE)
    x, y = FINE.place_of(rough, exact, _centres(boxes)).clip(1, 2 * FINE.search_px - 1).T - 1
    support = sliding_window_view(scores, (3, 3), axis=(1, 2))[np.arange(len(names)), y, x].max(axis=(1, 2))
    return Alignment(exact, dict(zip(names, (support / _usual(support)).tolist(), strict=True)))


def _followed(surface: Surface, boxes: Floats, scores: Floats, step: Pass) -> Surface:
    # Large outlines are rarer, and so say more.
    weights = np.sqrt(boxes[:, 2:].sum(axis=1) / surface.frame.unit, dtype=np.float32)
    evidence = (scores / _usual(scores.max(axis=(1, 2))) - EVEN_ODDS) * weights[:, None, None]
    return follow(surface, _centres(boxes), evidence, step)


def _centres(boxes: Floats) -> Floats:
    return np.asarray(boxes[:, :2] + boxes[:, 2:] / 2)


def _usual(scores: Floats) -> float:
    return max(percentile(scores, 70), 0.2)


def _is_black_and_white(grey: Pixels) -> bool:
    sample = grey[::8, ::8]
    return bool(
        np.mean((sample > MIDTONES[0]) & (sample < MIDTONES[1])) < MOST_MIDTONES
        and sample.mean() > MIDTONES[0] * 2
    )


def _outline_scores(grey: Pixels, surface: Surface, boxes: Floats, step: Pass) -> Floats:
    """For each box and shift, from 0 to 1: how well dark lines run along its four edges."""
    px_per_mm, side = step.px_per_unit / surface.frame.unit, 2 * step.search_px + 1
    brightness = cv2.LUT(step.flatten(grey, surface), LOG_BRIGHTNESS)
    ridge, smooth = np.array([1, 0.6, -3.2, 0.6, 1], np.float32), np.array([1, 2, 2, 2, 1], np.float32) / 8
    level, upright = (
        cv2.sepFilter2D(brightness, -1, *kernels) for kernels in ((smooth, ridge), (ridge, smooth))
    )
    cap = max(percentile(level[::3, ::7], 88) * RIDGE_CAP, 1e-3)
    corners = np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])
    left, top, right, bottom = np.rint(corners * px_per_mm - 0.5).astype(int).T
    roots = np.zeros((len(boxes), side, side), np.float32)
    for ridges, edges in (
        (level, [(left, y, right, y + 1) for y in (top, bottom)]),
        (upright, [(x, top, x + 1, bottom) for x in (left, right)]),
    ):
        sums = sliding_window_view(
            cv2.integral(ridges.clip(-cap / 3, cap, out=ridges), sdepth=cv2.CV_32F), (side, side)
        )
        for x0, y0, x1, y1 in edges:
            total = sums[y1, x1] - sums[y0, x1] - sums[y1, x0] + sums[y0, x0]
            roots += np.sqrt(
                np.maximum(total, 0) / ((x1 - x0) * (y1 - y0) * cap).astype(np.float32)[:, None, None]
            )
    return np.asarray((roots / 4) ** 2)
