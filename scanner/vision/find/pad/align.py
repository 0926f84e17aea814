"""Bend a pad's surface until the known edges of the artwork lie on those in the picture.

An edge is a point, and the direction in which the print gets lighter there. That holds on any press and in
any light, and handwriting hides only a few. Each cell of a grid is a landmark, scored by its edges.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, Pixels, percentile
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.flatten.landmarks import Pass, follow
from scanner.vision.flatten.surface import Suppleness, Surface

DIRECTIONS = 8
# Of a usual edge's contrast: one so faint counts half, as a match and as detail.
FAINT_EDGE, FAINT_DETAIL = 0.12, 0.25
EVEN_ODDS = 0.25  # of a usual landmark's score: there it is as likely present as not
COARSE = Pass(1.75, 12, Suppleness(3.0, 50.0), waves=6, least_error=0.35, sharpness=14.0, from_anchors=True)
CRUMPLED = Pass(1.75, 10, Suppleness(1.8, 28.0), waves=4, least_error=0.3, sharpness=24.0)
FINE = Pass(3.5, 5, Suppleness(0.5, 18.0), waves=1, least_error=0.1, sharpness=16.0)
STRETCHED = Pass(1.75, 34, Suppleness(6, 25), waves=16, least_error=0.35, sharpness=24, from_anchors=True)
CRUMPLED_MM = 2.0  # if the coarse pass moves anything so far, there may be more


@dataclass(frozen=True, eq=False)
class Fit:
    pad: str
    surface: Surface
    places: Floats  # of the fine edges
    agreement: Floats  # of the picture with each, from −1 to 1
    detail: Floats  # how strong the picture's own edges are, from 0 to 1, at the fine scale
    flat: Pixels  # the picture at that scale, a fraction of a millimetre from its final place


def align_pad(grey: Pixels, pad: str, surface: Surface, first: Pass = COARSE) -> Fit:
    known = knowledge(pad)
    rough, *_ = _refined(grey, surface, first, known.coarse_edges)
    places = (known.fine_edges[..., :2].reshape(-1, 2) + 0.5) / FINE.px_per_unit
    if np.abs(rough.shift(places[::16]) - surface.shift(places[::16])).max() > CRUMPLED_MM:
        rough, *_ = _refined(grey, rough, CRUMPLED, known.coarse_edges)
    exact, windows, detail, flat = _refined(grey, rough, FINE, known.fine_edges)
    x, y = FINE.place_of(rough, exact, places).T
    agreement = windows.reshape(len(places), *windows.shape[2:])[np.arange(len(places)), y, x] / 127
    return Fit(pad, exact, places, agreement, detail, flat)


def slopes(flat: Pixels) -> tuple[Floats, Floats]:
    """Of the logarithm of brightness, rightwards and downwards."""
    levels = cv2.LUT(flat, LOG_BRIGHTNESS)
    slope, smooth = np.array([-1, -2, 0, 2, 1], np.float32) / 8, np.array([1, 4, 6, 4, 1], np.float32) / 16
    return cv2.sepFilter2D(levels, -1, slope, smooth), cv2.sepFilter2D(levels, -1, smooth, slope)


def _refined(
    grey: Pixels, surface: Surface, step: Pass, edges: Floats
) -> tuple[Surface, Floats, Floats, Pixels]:
    """Also how each edge agrees at each shift, the picture's detail, and the picture that was searched."""
    x, y, direction = np.moveaxis(edges, -1, 0)
    flat = step.flatten(grey, surface)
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
    evidence = scores / max(percentile(scores.max(axis=(1, 2)), 70), 0.4) - EVEN_ODDS
    middles = (edges[..., :2].mean(axis=1) + 0.5) / step.px_per_unit
    detail = strength / (strength + np.float32(FAINT_DETAIL * usual + 1e-4))
    inner = slice(step.search_px, -step.search_px)
    return (
        follow(surface, middles, evidence, step),
        windows,
        detail[inner, inner],
        flat[inner, inner],
    )
