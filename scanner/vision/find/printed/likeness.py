"""How much a code that is too blurred to decode looks like a known one."""

from functools import cache

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.printed.qr import BORDER_PX, CODE_PX
from templates.layouts.codes.qr_codec import Grid

SHRINK = 2
BLURS_MODULES = (0.45, 0.7)
SURROUNDINGS_MODULES = 1.3  # what varies more slowly than this is light, and says nothing of the code
FIXED_MODULES = 9  # a finder with its rim and the format bits; the same in every code
RIM_MODULES = 1


def likeness(patch: Pixels, grid: Grid) -> float:
    """From −1 to 1: the correlation over the modules that carry data, where the whole code fits best."""
    module = CODE_PX / SHRINK / len(grid)
    seen = _detail(
        cv2.resize(patch, None, fx=1 / SHRINK, fy=1 / SHRINK, interpolation=cv2.INTER_AREA), module
    )
    side, border = CODE_PX // SHRINK, BORDER_PX // SHRINK
    printed = cv2.resize(1 - np.array(grid, np.float32), (side, side), interpolation=cv2.INTER_NEAREST)
    printed = np.pad(printed, border, constant_values=1)
    data, scores = _data_area(len(grid), side), []
    for blur in BLURS_MODULES:
        expected = _detail(cv2.GaussianBlur(printed, (0, 0), blur * module), module)[
            border:-border, border:-border
        ]
        x, y = cv2.minMaxLoc(cv2.matchTemplate(seen, expected, cv2.TM_CCOEFF_NORMED))[3]
        ours, theirs = expected[data], seen[y : y + side, x : x + side][data]
        scores.append(float(ours @ theirs / max(np.linalg.norm(ours) * np.linalg.norm(theirs), 1e-9)))
    return max(scores)


def _detail(picture: Floats, module_px: float) -> Floats:
    levels = picture.astype(np.float32)
    return np.asarray(levels - cv2.GaussianBlur(levels, (0, 0), SURROUNDINGS_MODULES * module_px))


@cache
def _data_area(modules: int, side_px: int) -> Pixels:
    area = np.zeros((modules, modules), np.uint8)
    area[RIM_MODULES:-RIM_MODULES, RIM_MODULES:-RIM_MODULES] = 1
    near, far = slice(FIXED_MODULES), slice(1 - FIXED_MODULES, None)
    area[near, near] = area[near, far] = area[far, near] = 0
    return np.asarray(cv2.resize(area, (side_px, side_px), interpolation=cv2.INTER_NEAREST) > 0)
