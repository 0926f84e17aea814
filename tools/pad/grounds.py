"""Choose points where the print is one plain colour, and points of the town where it is far from white."""

from pathlib import Path

import cv2
import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.find.pad.grounds import BLUE, PX_PER_MM, RED, Colours, Ground
from tools.pad.blank import blank_pad

TOWN, PANEL = (8, 113), (122, 187)  # from top to bottom
SIDES = (8, 184)
# Hue in degrees, saturation and value from 0 to 1; and the part of the sheet.
RANGES = {
    Ground.LAWN: ((70, 115), (0.3, 0.7), (0.55, 0.9), TOWN),
    Ground.ROOF: ((0, 360), (0, 0.13), (0.75, 0.95), TOWN),
    Ground.PAPER: ((20, 50), (0.08, 0.25), (0.8, 1), PANEL),
    Ground.TEAL: ((155, 185), (0.18, 0.4), (0.65, 0.85), PANEL),
    Ground.RED: ((5, 20), (0.6, 0.85), (0.7, 0.9), PANEL),
}
SWATCH_SPACING_MM, SHADY_SPACING_MM = 4.0, 1.5
LEAST_SHADES = {RED: 0.36, BLUE: 0.5}


def chosen_swatches(data: Path) -> tuple[Floats, Floats]:
    """The swatches, and the usual colour of each ground."""
    blank = blank_pad(data, PX_PER_MM)
    hsv = cv2.cvtColor(blank.astype(np.float32) / 255, cv2.COLOR_RGB2HSV)
    swatches, colours = [], []
    for ground in Ground:
        *ranges, part = RANGES[ground]
        mask = cv2.inRange(hsv, *np.array(ranges, np.float32).T) > 0
        places = _spread_over(mask, part, SWATCH_SPACING_MM)
        swatches += [(x, y, ground) for x, y in places]
        colours.append(np.median(blank[tuple((places[:, ::-1] * PX_PER_MM).astype(int).T)], axis=0))
    return np.array(swatches, np.float32), np.array(colours, np.uint8)


def chosen_shady_points(data: Path) -> Floats:
    blank = blank_pad(data, PX_PER_MM)
    shade = np.minimum(Colours(blank).shade, Colours(cv2.GaussianBlur(blank, (0, 0), 1)).shade)
    return np.array(
        [
            (x, y, channel)
            for channel, least in LEAST_SHADES.items()
            for x, y in _spread_over(shade[..., channel] > least, TOWN, SHADY_SPACING_MM)
        ],
        np.float32,
    )


def _spread_over(mask: Floats, part: tuple[int, int], spacing_mm: float) -> Floats:
    """Points well inside the mask."""
    y, x = (np.indices(mask.shape) + 0.5) / PX_PER_MM
    mask = mask & (y > part[0]) & (y < part[1]) & (x > SIDES[0]) & (x < SIDES[1])
    room = cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, 3).clip(max=3)
    places = []
    while room.max() > 1.2:
        row, column = divmod(int(room.argmax()), len(room))
        places.append((x[row, column], y[row, column]))
        cv2.circle(room, (column, row), round(spacing_mm * PX_PER_MM), (0,), -1)
    return np.array(places, np.float32)
