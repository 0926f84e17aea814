"""The publisher's blanks, which are not in this repository."""

from pathlib import Path

import cv2

from scanner.vision.arrays import Pixels
from templates.layouts.pad import BASE_PAD, PAD_FRAME
from tools.simulator.paper import pad_blank, rendered

SIDE_MM = PAD_FRAME.size[0]
RENDERED_PX_PER_MM = 14


def blank_pad(data: Path, px_per_mm: float, pad: str = BASE_PAD) -> Pixels:
    side = round(SIDE_MM * px_per_mm)
    picture = rendered(pad_blank(data, pad), round(SIDE_MM * RENDERED_PX_PER_MM))
    return cv2.resize(picture, (side, side), interpolation=cv2.INTER_AREA)
