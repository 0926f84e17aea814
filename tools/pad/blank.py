"""The publisher's blank, which is not in this repository."""

import io
from pathlib import Path

import cv2
from PIL import Image

from scanner.vision.arrays import Pixels
from templates.layouts.pad import PAD_FRAME, pad_layout
from tools.simulator.paper import Blank, pad_blank, rendered

SIDE_MM = PAD_FRAME.size[0]
RENDERED_PX_PER_MM = 14


def blank_pad(data: Path, px_per_mm: float) -> Pixels:
    side = round(SIDE_MM * px_per_mm)
    return cv2.resize(
        rendered(pad_blank(data), round(SIDE_MM * RENDERED_PX_PER_MM)),
        (side, side),
        interpolation=cv2.INTER_AREA,
    )


def as_blank(picture: Pixels) -> Blank:
    """A picture of a whole pad, such as a lookalike, for the simulator to write on."""
    pdf = io.BytesIO()
    Image.fromarray(picture).save(pdf, "PDF", resolution=len(picture) / SIDE_MM * 25.4, quality=95)
    return Blank(pdf.getvalue(), PAD_FRAME.size, pad_layout(), is_pad=True)
