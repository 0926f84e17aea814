"""Choose where a sheet is compared with its pad: in each printed value, and round the fields."""

from itertools import product
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.pad.coverage import fields_mask
from scanner.vision.find.pad.patches import PX_PER_MM, levels_at
from templates.layouts.frame import Box
from templates.layouts.pad import pad_layout
from tools.pad.blank import SIDE_MM, blank_pad
from tools.simulator.gestures import around

POINTS = 30
CELL_MM = 10
RIM_MM = 8  # may be trimmed or torn, and holds nothing that scores
FAR_FROM_FIELDS_MM = 14  # further off are titles, which may differ from one language to another
NUMERAL_MM = (3.8, 3.2)
STROKE_PERCENT = 72  # of a numeral's place is its ground
CANDIDATES = 400
OUTSIDE_FIELDS, IN_FIELD, IN_VALUE = 0, 1, 3


def _spread(candidates: Floats, count: int) -> Floats:
    """From the first on, each as far from the earlier ones as can be."""
    chosen = [0]
    for _ in range(count - 1):
        chosen.append(
            int(np.linalg.norm(candidates[:, None] - candidates[chosen], axis=2).min(axis=1).argmax())
        )
    return candidates[chosen]


def _pixels(box: Box, rng: Generator) -> Floats:
    return (rng.uniform(box[:2], (box.right, box.bottom), (CANDIDATES, 2)) * PX_PER_MM).astype(int)


def _in_value(grey: Pixels, place: Box, rng: Generator) -> Floats:
    """Half on the numeral's strokes, and half on its ground."""
    pixels = _pixels(around(place.centre, *NUMERAL_MM), rng)
    levels = grey[pixels[:, 1], pixels[:, 0]]
    ranked = pixels[np.abs(levels - np.median(levels)).argsort()[::-1]]
    strokes, ground = ranked[: CANDIDATES // 9], ranked[-CANDIDATES * STROKE_PERCENT // 100 :]
    return np.vstack([_spread(strokes, POINTS // 2), _spread(ground, POINTS // 2)])


def _in_cell(steepness: Floats, cell: Box, rng: Generator) -> Floats:
    """Away from edges, where a small slip would change the level."""
    pixels = _pixels(cell.grown(-0.4), rng)
    return _spread(pixels[steepness[pixels[:, 1], pixels[:, 0]].argsort()[: CANDIDATES * 2 // 3]], POINTS)


def chosen_patches(data: Path, pad: str, rng: Generator) -> tuple[Floats, Pixels, Pixels]:
    """Their points, the levels there, and the points' roles."""
    blank, layout = cv2.GaussianBlur(blank_pad(data, PX_PER_MM, pad), (0, 0), 0.6), pad_layout(pad=pad)
    grey = cv2.cvtColor(blank, cv2.COLOR_RGB2GRAY)
    steepness = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    near = [box.grown(FAR_FROM_FIELDS_MM) for field, box in layout.fields.items() if field != "name"]
    cells = [
        Box(x, y, CELL_MM, CELL_MM)
        for x, y in product(range(RIM_MM, round(SIDE_MM) - RIM_MM, CELL_MM), repeat=2)
        if any(box.x < x + CELL_MM / 2 < box.right and box.y < y + CELL_MM / 2 < box.bottom for box in near)
    ]
    values = [_in_value(grey, place, rng) for track in layout.values.values() for place in track]
    points = np.array([*values, *(_in_cell(steepness, cell, rng) for cell in cells)], np.int16)
    x, y = np.moveaxis(points, 2, 0)
    roles = np.where(fields_mask(pad)[y // PX_PER_MM, x // PX_PER_MM], IN_FIELD, OUTSIDE_FIELDS)
    roles[: len(values)] = IN_VALUE
    return points, levels_at(blank, x, y), roles.astype(np.uint8)
