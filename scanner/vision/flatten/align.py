"""Bend a surface until the layout's outlines lie on the printed ones.

Markers stand only round the edge, and folded paper moves the middle by a centimetre. Each outlined field is a
landmark. They are followed inwards from the markers at a coarse scale, and then placed exactly.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.flatten.landmarks import Landmarks, Sightlines, follow
from scanner.vision.flatten.surface import Suppleness, Surface
from templates.fields import field_kind
from templates.layouts.layout import Layout

OUTLINED_KINDS = ("lot", "points", "box")
RIDGE_CAP = 1.5  # times a usual outline, so that ink counts for no more than print
ANCHOR_ERROR_UNITS = 0.3
EVEN_ODDS = 0.4  # the score at which an outline is as likely there as not
FAINT_OUTLINE = 0.5
MIDTONES = (70, 235)
MOST_MIDTONES = 0.08


class _Pass(NamedTuple):
    px_per_unit: float
    search_px: int
    paper: Suppleness
    waves: int
    least_error: float
    sharpness: float  # log odds for a whole score, of an outline whose sides add up to a unit


COARSE = _Pass(2.0, 20, Suppleness(4.0, 70.0), 10, 0.35, 3.0)
FINE = _Pass(3.2, 6, Suppleness(0.6, 20.0), 2, 0.12, 4.0)


@dataclass(frozen=True, eq=False)
class Alignment:
    surface: Surface
    visibility: dict[str, float]  # how much of each field's outline was found; a usual field has 1


def align(grey: Pixels, surface: Surface, layout: Layout) -> Alignment:
    names = [name for name in layout.fields if field_kind(name) in OUTLINED_KINDS]
    boxes = np.array([layout.fields[name] for name in names])
    centres, unit = boxes[:, :2] + boxes[:, 2:] / 2, surface.frame.unit
    for step in (COARSE, FINE):
        px_per_mm = step.px_per_unit / unit
        scores = _outline_scores(surface.flatten(grey, px_per_mm), boxes * px_per_mm, step.search_px)
        best = scores.max(axis=(1, 2))
        if step is COARSE and _is_black_and_white(grey) and percentile(best, 10) < FAINT_OUTLINE:
            # Such a scanner drops grey outlines, but its paper lies flat and nothing covers it.
            return Alignment(surface, dict.fromkeys(names, 1.0))
        # Large outlines are rarer, and so say more.
        weights = step.sharpness * np.sqrt(boxes[:, 2:].sum(axis=1) / unit, dtype=np.float32)
        evidence = (scores / max(percentile(best, 70), 0.2) - EVEN_ODDS) * weights[:, None, None]
        landmarks = Landmarks(centres / unit, evidence, step.px_per_unit, step.least_error)
        seen = follow(landmarks, step.paper, step.waves, _anchors(surface) if step is COARSE else None)
        before, surface = (
            surface,
            surface.nudged(seen.points * unit, seen.shifts * unit, seen.errors, step.paper),
        )
    moved = np.rint((surface.shift(centres) - before.shift(centres)) * px_per_mm).astype(int)
    final = moved.clip(1 - FINE.search_px, FINE.search_px - 1) + FINE.search_px
    support = np.array(
        [s[y - 1 : y + 2, x - 1 : x + 2].max() for s, (x, y) in zip(scores, final, strict=True)]
    )
    visibility = support / max(percentile(support, 70), 0.2)
    return Alignment(surface, dict(zip(names, visibility.tolist(), strict=True)))


def _anchors(surface: Surface) -> Sightlines:
    shifts = surface.anchor_shifts - surface.shift(surface.anchors)
    unit = surface.frame.unit
    return Sightlines(surface.anchors / unit, shifts / unit, np.full_like(shifts, ANCHOR_ERROR_UNITS))


def _is_black_and_white(grey: Pixels) -> bool:
    sample = grey[::8, ::8]
    return bool(
        np.mean((sample > MIDTONES[0]) & (sample < MIDTONES[1])) < MOST_MIDTONES
        and sample.mean() > MIDTONES[0] * 2
    )


def _outline_scores(flat: Pixels, boxes_px: Floats, search_px: int) -> Floats:
    """For each box and shift, from 0 to 1: how well dark lines run along its four edges."""
    pad = search_px + 2
    brightness = cv2.LUT(flat, np.log(np.arange(256, dtype=np.float32) + 8))
    brightness = cv2.copyMakeBorder(brightness, pad, pad, pad, pad, cv2.BORDER_REPLICATE)
    ridge, smooth = np.array([1, 0.6, -3.2, 0.6, 1], np.float32), np.array([1, 2, 2, 2, 1], np.float32) / 8
    level, upright = (
        cv2.sepFilter2D(brightness, -1, *kernels) for kernels in ((smooth, ridge), (ridge, smooth))
    )
    cap = max(percentile(level[pad:-pad:3, pad:-pad:7], 88) * RIDGE_CAP, 1e-3)
    along_x, along_y = (
        np.cumsum(np.clip(r, -cap / 3, cap), axis=a) / cap for r, a in ((level, 1), (upright, 0))
    )
    side = 2 * search_px + 1
    edges = np.empty((len(boxes_px), 4, side, side), np.float32)
    limits = np.hstack([boxes_px[:, :2], boxes_px[:, :2] + boxes_px[:, 2:]]) - 0.5 + pad - search_px
    for index, (left, top, right, bottom) in enumerate(np.rint(limits).astype(int).tolist()):
        for edge, y in enumerate((top, bottom)):
            rows = along_x[y : y + side]
            edges[index, edge] = (rows[:, right - 1 : right - 1 + side] - rows[:, left : left + side]) / (
                right - left
            )
        for edge, x in enumerate((left, right), 2):
            columns = along_y[:, x : x + side]
            edges[index, edge] = (columns[bottom - 1 : bottom - 1 + side] - columns[top : top + side]) / (
                bottom - top
            )
    return np.asarray(np.sqrt(np.maximum(edges, 0)).mean(axis=1) ** 2)
