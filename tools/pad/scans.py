"""Crisp pictures of a pad, with solid ink and plain covers, which the simulator's camera would soften."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from templates.layouts.pad import pad_layout
from templates.town.fields import field_kind
from tools.pad.blank import SIDE_MM
from tools.pad.lookalikes import PANEL_TOP
from tools.simulator.camera import as_jpeg

PX_PER_MM, TABLE_PX = 6, 60
SKIN = np.array((225, 175, 150))


def _shade(page: Pixels, pad: str, rng: Generator) -> None:
    colour = rng.uniform(0.3, 0.75) * np.ones(3) if rng.random() < 0.6 else rng.uniform(0.05, 0.7, 3)
    share = rng.uniform(0.1, 1.3)
    for field, box in pad_layout(pad=pad).fields.items():
        if field_kind(field) in ("box", "pool") and rng.random() < share:
            left, top, width, height = (round(mm * PX_PER_MM) for mm in box.grown(rng.uniform(-0.5, 0.4)))
            page[top : top + height, left : left + width] = (
                page[top : top + height, left : left + width] * colour
            )


def _ring(page: Pixels, pad: str, rng: Generator) -> None:
    colour, width = rng.uniform(0, 150, 3).tolist(), int(rng.integers(2, 8))
    for field, box in pad_layout(pad=pad).fields.items():
        if rng.random() < (0.4 if field_kind(field) == "ring" else 0.05):
            size = np.multiply(box.grown(rng.uniform(0, 2))[2:], PX_PER_MM).tolist()
            cv2.ellipse(page, (np.multiply(box.centre, PX_PER_MM).tolist(), size, 0), colour, width)


def _cover(page: Pixels, rng: Generator) -> None:
    """A thumb from the edge, glare anywhere, or a pencil across the streets."""
    along, kind = rng.uniform(0, SIDE_MM), rng.integers(3)
    middle, size, turn, colour = (
        (
            (rng.uniform(-8, 8), along),
            rng.uniform((30, 14), (60, 24)),
            rng.normal(0, 20),
            SKIN * rng.uniform(0.5, 1),
        ),
        (rng.uniform(0, SIDE_MM, 2), rng.uniform(12, (30, 70)), rng.uniform(0, 180), np.full(3, 255)),
        ((along, rng.uniform(0, PANEL_TOP - 25)), (200, 8), rng.normal(0, 8), rng.uniform(0, 200, 3)),
    )[kind]
    outline = (np.multiply(middle, PX_PER_MM).tolist(), np.multiply(size, PX_PER_MM).tolist(), turn)
    cv2.ellipse(page, outline, colour.tolist(), -1)


def scanned(picture: Pixels, pad: str, rng: Generator) -> bytes:
    page = cv2.resize(picture, (round(SIDE_MM * PX_PER_MM),) * 2, interpolation=cv2.INTER_AREA)
    if rng.random() < 0.35:
        _shade(page, pad, rng)
    if rng.random() < 0.5:
        _ring(page, pad, rng)
    for _ in range(rng.poisson(0.8)):
        _cover(page, rng)
    if rng.random() < 0.12:
        grey = cv2.cvtColor(page, cv2.COLOR_RGB2GRAY)
        page = np.dstack([np.interp(grey, rng.uniform((0, 200), (90, 255)), (0, 255)).astype(np.uint8)] * 3)
    page = cv2.GaussianBlur(page, (0, 0), rng.uniform(0.2, 1.9) if rng.random() < 0.4 else 0.2)
    table = rng.uniform(20, 220, 3).tolist()
    return as_jpeg(cv2.copyMakeBorder(page, *(TABLE_PX,) * 4, cv2.BORDER_CONSTANT, value=table), 88)
