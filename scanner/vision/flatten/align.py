"""Bend a surface until the layout's outlines lie on the printed ones.

Markers stand only round the edge, and curled paper moves the middle by millimetres. Each outlined field is
scored at every nearby shift. Neighbours vote together first, as one tick box looks just like the next.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.flatten.surface import Surface
from templates.fields import field_kind
from templates.layouts.one import Layout

PX_PER_UNIT = 3.2
SEARCH_PX = 18
OUTLINED_KINDS = ("lot", "points", "box")
RIDGE_CAP = 1.5  # times a usual outline, so that ink counts for no more than print
# For each round: how far votes carry, how far from the last answer to look, and the error of one vote.
ROUNDS_UNITS = ((16.0, 6.0, 0.8), (6.0, 1.8, 0.35), (2.5, 0.8, 0.25))
OUTLIER_UNITS = 0.7
FRAME_ERROR_UNITS = 0.5
FAINT_OUTLINE = 0.5
MIDTONES = (70, 235)
MOST_MIDTONES = 0.08


@dataclass(frozen=True, eq=False)
class Alignment:
    surface: Surface
    visibility: dict[str, float]  # how much of each field's outline was found; a usual field has 1


def align(grey: Pixels, surface: Surface, layout: Layout) -> Alignment:
    px_per_mm = PX_PER_UNIT / layout.scale
    names = [name for name in layout.fields if field_kind(name) in OUTLINED_KINDS]
    boxes = np.array([layout.fields[name] for name in names])
    centres = boxes[:, :2] + boxes[:, 2:] / 2
    scores = _outline_scores(surface.flatten(grey, px_per_mm), boxes * px_per_mm)
    if _is_black_and_white(grey) and percentile(scores.max(axis=(1, 2)), 10) < FAINT_OUTLINE:
        # Such a scanner drops grey outlines, but its paper lies flat and nothing covers it.
        return Alignment(surface, dict.fromkeys(names, 1.0))
    # Large outlines are rarer, and so say more.
    votes = (
        (scores * np.sqrt(boxes[:, 2:].sum(axis=1))[:, None, None]).reshape(len(names), -1).astype(np.float32)
    )
    distances = np.hypot(*(centres[:, None] - centres).T) / layout.scale
    start = surface.shift(centres)
    aligned = surface
    for carry, reach, error in ROUNDS_UNITS:
        pooled = cv2.gemm(np.exp(-0.5 * (distances / carry) ** 2).astype(np.float32), votes, 1, None, 0)  # type: ignore[call-overload]
        expected = (aligned.shift(centres) - start) * px_per_mm
        found = _peaks(pooled.reshape(scores.shape), expected, reach * PX_PER_UNIT) / px_per_mm
        aligned = _fitted(surface, centres, start + found, error)
    final = (
        np.rint((aligned.shift(centres) - start) * px_per_mm).astype(int).clip(1 - SEARCH_PX, SEARCH_PX - 1)
    )
    support = np.array(
        [
            score[y - 1 : y + 2, x - 1 : x + 2].max()
            for score, (x, y) in zip(scores, final + SEARCH_PX, strict=True)
        ]
    )
    return Alignment(
        aligned, dict(zip(names, (support / max(percentile(support, 70), 0.2)).tolist(), strict=True))
    )


def _is_black_and_white(grey: Pixels) -> bool:
    sample = grey[::8, ::8]
    return bool(
        np.mean((sample > MIDTONES[0]) & (sample < MIDTONES[1])) < MOST_MIDTONES
        and sample.mean() > MIDTONES[0] * 2
    )


def _outline_scores(flat: Pixels, boxes_px: Floats) -> Floats:
    """For each box and shift, from 0 to 1: how well dark lines run along its four edges."""
    pad = SEARCH_PX + 2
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
    side = 2 * SEARCH_PX + 1
    edges = np.empty((len(boxes_px), 4, side, side), np.float32)
    limits = np.hstack([boxes_px[:, :2], boxes_px[:, :2] + boxes_px[:, 2:]]) - 0.5 + pad - SEARCH_PX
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


def _peaks(scores: Floats, expected: Floats, reach_px: float) -> Floats:
    """The best shift of each box, to a fraction of a pixel, near where it is expected."""
    steps = np.arange(-SEARCH_PX, SEARCH_PX + 1, dtype=np.float32)
    dx, dy = (((steps - expected[:, axis, None]) / reach_px).astype(np.float32) ** 2 for axis in (0, 1))
    away = dx[:, None, :] + dy[:, :, None]
    inner = np.where(away <= 1, (scores + 1e-6) * (1 - 0.2 * away), -away)[:, 1:-1, 1:-1]
    y, x = (
        index + 1
        for index in np.unravel_index(inner.reshape(len(scores), -1).argmax(axis=1), inner.shape[1:])
    )
    box = np.arange(len(scores))

    def vertex(before: Floats, after: Floats) -> Floats:
        curvature = np.minimum(before + after - 2 * scores[box, y, x], -1e-6)
        return np.asarray(np.clip((before - after) / (2 * curvature), -0.5, 0.5))

    fine_x, fine_y = (
        vertex(scores[box, y, x - 1], scores[box, y, x + 1]),
        vertex(scores[box, y - 1, x], scores[box, y + 1, x]),
    )
    return np.asarray(np.column_stack([x + fine_x, y + fine_y]) - SEARCH_PX)


def _fitted(surface: Surface, centres: Floats, shifts: Floats, error_units: float) -> Surface:
    """Through the shifts and the markers, heeding less the shifts that their neighbours contradict."""
    markers = surface.anchors.reshape(-1, 4, 2).mean(axis=1)
    anchors, shifts = np.vstack([centres, markers]), np.vstack([shifts, surface.shift(markers)])
    errors = np.append(np.full(len(centres), error_units), np.full(len(markers), FRAME_ERROR_UNITS))
    misfit = (
        np.hypot(*(surface.bent(anchors, shifts, 2 * errors).shift(anchors) - shifts).T) / surface.frame.unit
    )
    return surface.bent(anchors, shifts, errors * (1 + (misfit / OUTLIER_UNITS) ** 2))
