"""The publisher's blank, which is not in this repository."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2

from scanner.vision.arrays import Pixels
from templates.layouts.pad import PAD_FRAME

SIDE_MM = PAD_FRAME.size[0]
RENDERED_PX_PER_MM = 14


@cache
def _rendered(data: Path) -> Pixels:
    side = round(SIDE_MM * RENDERED_PX_PER_MM)
    with pypdfium2.PdfDocument(data / "pad" / "blank.pdf") as document:
        page = document[0]
        return np.array(page.render(scale=(side - 0.01) / page.get_width()).to_pil().convert("RGB"))


def blank_pad(data: Path, px_per_mm: float) -> Pixels:
    side = round(SIDE_MM * px_per_mm)
    return cv2.resize(_rendered(data), (side, side), interpolation=cv2.INTER_AREA)
