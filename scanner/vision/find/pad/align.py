"""Bend a pad's surface until the known edges of the artwork lie on those in the picture.

An edge is a point, and the direction in which the print gets lighter there. That holds on any press and in
any light, and handwriting hides only a few. Each cell of a grid is a landmark, scored by its edges.
"""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.flatten.landmarks import Landmarks, Sightlines, follow
from scanner.vision.flatten.surface import Suppleness, Surface

DIRECTIONS = 8
FAINT_EDGE = 0.25  # of a usual edge's contrast; one so faint counts half
ANCHOR_ERROR_MM = 1.2
EVEN_ODDS = 0.45  # of a usual landmark's score: there it is as likely present as not
LOG_BRIGHTNESS = np.log(np.arange(256, dtype=np.float32) + 12)


class Pass(NamedTuple):
    px_per_mm: float
    search_px: int
    paper: Suppleness
    waves: int
    least_error: float
    sharpness: float  # log odds for a whole score


COARSE = Pass(1.75, 12, Suppleness(3.0, 50.0), 6, 0.35, 22.0)
FINE = Pass(3.5, 5, Suppleness(0.5, 18.0), 1, 0.1, 24.0)


@dataclass(frozen=True, eq=False)
class Fit:
    surface: Surface
    places: Floats  # of the fine edges
    agreement: Floats  # of the picture with each, from −1 to 1
    detail: Floats  # how strong the picture's own edges are, from 0 to 1, at the fine scale
    flat: Pixels  # the picture at that scale, a fraction of a millimetre from its final place


def align_pad(grey: Pixels, surface: Surface) -> Fit:
    known = knowledge()
    anchors = Sightlines(
        surface.anchors, np.zeros_like(surface.anchors), np.full_like(surface.anchors, ANCHOR_ERROR_MM)
    )
    rough, *_ = _refined(grey, surface, COARSE, known.coarse_edges, anchors)
    exact, windows, detail, flat = _refined(grey, rough, FINE, known.fine_edges, None)
    places = (known.fine_edges[..., :2].reshape(-1, 2) + 0.5) / FINE.px_per_mm
    moved = np.rint((exact.shift(places) - rough.shift(places)) * FINE.px_per_mm).astype(int)
    x, y = (moved.clip(-FINE.search_px, FINE.search_px) + FINE.search_px).T
    agreement = windows.reshape(len(places), *windows.shape[2:])[np.arange(len(places)), y, x] / 127
    return Fit(exact, places, agreement, detail, flat)


def slopes(flat: Pixels) -> tuple[Floats, Floats]:
    """Of the logarithm of brightness, rightwards and downwards."""
    levels = cv2.LUT(flat, LOG_BRIGHTNESS)
    slope, smooth = np.array([-1, -2, 0, 2, 1], np.float32) / 8, np.array([1, 4, 6, 4, 1], np.float32) / 16
    return cv2.sepFilter2D(levels, -1, slope, smooth), cv2.sepFilter2D(levels, -1, smooth, slope)


def _refined(
    grey: Pixels, surface: Surface, step: Pass, edges: Floats, anchors: Sightlines | None
) -> tuple[Surface, Floats, Floats, Pixels]:
    """Also how each edge agrees at each shift, the picture's detail, and the picture that was searched."""
    around = surface.frame.bounds.grown(step.search_px / step.px_per_mm)
    x, y, direction = np.moveaxis(edges, -1, 0)
    flat = surface.flatten(grey, step.px_per_mm, around)
    right, down = slopes(flat)
    strength = cv2.magnitude(right, down)
    usual = percentile(strength[y + step.search_px, x + step.search_px], 60)
    scale = strength + np.float32(FAINT_EDGE * usual + 1e-4)
    right, down = right / scale, down / scale
    turns = np.arange(DIRECTIONS // 2) * 2 * np.pi / DIRECTIONS
    along = np.stack(
        [cv2.addWeighted(right, 127 * np.cos(t), down, 127 * np.sin(t), 0, dtype=cv2.CV_8S) for t in turns]
    )
    side = 2 * step.search_px + 1
    windows = sliding_window_view(np.vstack([along, -along]), (side, side), axis=(1, 2))[direction, y, x]
    scores = windows.sum(axis=1, dtype=np.int16) / np.float32(127 * edges.shape[1])
    evidence = (scores / max(percentile(scores.max(axis=(1, 2)), 70), 0.4) - EVEN_ODDS) * step.sharpness
    middles = (edges[..., :2].mean(axis=1) + 0.5) / step.px_per_mm
    seen = follow(
        Landmarks(middles, evidence, step.px_per_mm, step.least_error), step.paper, step.waves, anchors
    )
    inner = slice(step.search_px, -step.search_px)
    return surface.nudged(*seen, step.paper), windows, (strength / scale)[inner, inner], flat[inner, inner]
