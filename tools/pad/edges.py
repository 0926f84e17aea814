"""Choose scattered edges of the artwork that look the same however its colours are turned into grey."""

from itertools import product
from pathlib import Path

import cv2
import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.find.pad.align import DIRECTIONS, slopes
from scanner.vision.flatten.landmarks import Pass
from templates.layouts.pad import pad_layout
from templates.town.fields import field_kind
from tools.pad.blank import SIDE_MM, blank_pad

GREYS = ((0.3, 0.59, 0.11), (0.1, 0.85, 0.05), (0.45, 0.35, 0.2))  # a camera's, and copiers'
TRIMMED_MM = 5  # so much of each side may be cut off
LINED_KINDS = ("fence", "used")  # a line along a white fence has the same edges, a little aside
LEAST_SLOPE, AMPLE_SLOPE = 0.016, 0.2
WRITTEN_ON = 0.4  # the worth of an edge inside a field


def chosen_edges(
    data: Path, pad: str, step: Pass, cell_mm: float, per_cell: int, spacing_mm: float
) -> Floats:
    blank = cv2.GaussianBlur(blank_pad(data, step.px_per_unit, pad), (0, 0), 0.5)
    seen = [right + 1j * down for right, down in (slopes(cv2.transform(blank, np.array([g]))) for g in GREYS)]
    directions = np.rint(np.angle(seen[0]) * DIRECTIONS / (2 * np.pi)).astype(int) % DIRECTIONS
    strength = np.min(
        [(slope * np.exp(-2j * np.pi * directions / DIRECTIONS)).real for slope in seen], axis=0
    )
    merit = np.where(strength > LEAST_SLOPE, np.sqrt(np.minimum(np.abs(strength), AMPLE_SLOPE)), 0)
    for field, box in pad_layout(pad=pad).fields.items():
        is_line = field_kind(field) in LINED_KINDS
        left, top, width, height = (
            round(mm * step.px_per_unit) for mm in box.grown(0.7 if is_line else -0.8)
        )
        merit[top : top + height, left : left + width] *= 0 if is_line else WRITTEN_ON
    count = round((SIDE_MM - 2 * TRIMMED_MM) / cell_mm)
    cuts = np.rint(np.linspace(TRIMMED_MM, SIDE_MM - TRIMMED_MM, count + 1) * step.px_per_unit).astype(int)
    cells = []
    for row, column in product(range(count), repeat=2):
        area = slice(*cuts[row : row + 2]), slice(*cuts[column : column + 2])
        edges = _of_cell(merit[area].copy(), directions[area], per_cell, spacing_mm * step.px_per_unit)
        if 2 * len(edges) >= per_cell:
            cells.append(np.resize(edges, (per_cell, 3)) + np.array((cuts[column], cuts[row], 0)))
    return np.array(cells, np.int16)


def _of_cell(merit: Floats, directions: Floats, count: int, spacing_px: float) -> list[tuple[int, int, int]]:
    """The strongest, but apart and of all directions: one long edge would fit anywhere along itself."""
    rows, columns = np.indices(merit.shape)
    edges: list[tuple[int, int, int]] = []
    while len(edges) < count and merit.max() > 0:
        y, x = divmod(int(merit.argmax()), merit.shape[1])
        edges.append((x, y, int(directions[y, x])))
        distance, alike = np.hypot(columns - x, rows - y), directions == directions[y, x]
        merit[distance < np.where(alike, 1.6, 0.8) * spacing_px] = 0
        merit[alike] *= 0.8
    return edges
