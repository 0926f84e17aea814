"""A printed page, and what happens to it on a kitchen table."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from scanner.vision.load.page import Photo
from scanner.vision.load.pdf import pdf_pages
from sheetgen.sheet import sheet_pdf
from templates.layouts.frame import Box
from templates.layouts.page import PageLayout, page_layout
from templates.model import Template
from tools.simulator.gestures import ring
from tools.simulator.pens import InkLayer, Pen

COFFEE = (150, 105, 55)


@dataclass(frozen=True)
class Print:
    template: Template
    paper: str = "a4"
    per_page: int = 1
    style: str = "color"
    players: tuple[str, ...] = ()

    @property
    def page(self) -> PageLayout:
        return page_layout(self.template, self.paper, self.per_page)

    def boxes(self, sheet: int = 0) -> dict[str, Box]:
        page = self.page
        return {name: box.moved(*page.origins[sheet]) for name, box in page.layout.fields.items()}


@lru_cache(maxsize=48)
def blank_page(job: Print, long_side_px: int, colour: bool) -> Pixels:
    pdf = sheet_pdf(
        job.template, paper=job.paper, per_page=job.per_page, style=job.style, players=job.players
    )
    page = pdf_pages(pdf)[0].decode(long_side_px)
    return page if colour else Photo(page).grey


def as_printed(page: Pixels, rng: Generator) -> Pixels:
    """Printers differ in how black their black is, and in how heavily they lay down tints."""
    levels = np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.5)
    return cv2.LUT(page, np.interp(levels, (0, 1), (rng.uniform(15, 60), 250)).astype(np.uint8))


def with_coffee_ring(page: Pixels, page_mm: tuple[float, float], rng: Generator) -> Pixels:
    pen = Pen(COFFEE, rng.uniform(1.0, 3.5), rng.uniform(0.2, 0.55), 0.6)
    stain = InkLayer(page.shape, page.shape[1] / page_mm[0], pen, rng)
    x, y = rng.uniform(0.15, 0.85, 2) * page_mm
    radius = rng.uniform(26, 42)
    stain.draw([ring((x, y), (radius, radius), rng, rng.uniform(0.6, 1.05))])
    return stain.onto(page)
