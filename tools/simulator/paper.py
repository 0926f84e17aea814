"""A printed page, and how presses and printers differ."""

import io
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from numpy.random import Generator
from PIL import Image

from scanner.vision.arrays import Pixels
from sheetgen.sheet import sheet_pdf
from templates.layouts.frame import Box
from templates.layouts.layout import Layout
from templates.layouts.pad import BASE_PAD, PAD_FRAME, pad_layout, pad_town
from templates.layouts.page import page_layout
from templates.layouts.registry import DEFAULT_LAYOUT
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.town.model import Rules, Template
from templates.town.variant import FIRST_VARIANTS
from tools.options import SAMPLES


@dataclass(frozen=True, eq=False)
class Blank:
    """One page of a PDF, and where its sheets lie."""

    pdf: bytes
    size_mm: tuple[float, float]
    layout: Layout
    rules: Rules
    origins: tuple[tuple[float, float], ...] = ((0.0, 0.0),)
    index: int = 0
    is_pad: bool = False

    def boxes(self, sheet: int = 0) -> dict[str, Box]:
        return {field: box.moved(*self.origins[sheet]) for field, box in self.layout.fields.items()}

    def value_places(self, sheet: int = 0) -> dict[str, Box]:
        return {
            f"{track}.{number}": place.moved(*self.origins[sheet])
            for track, places in self.layout.values.items()
            for number, place in enumerate(places, 1)
        }


@lru_cache(maxsize=256)
def our_blank(
    template: Template,
    paper: str = "a4",
    per_page: int = 1,
    style: str = "color",
    layout: int = DEFAULT_LAYOUT,
    players: tuple[str, ...] = (),
) -> Blank:
    """Layout 1 no longer prints. Where it has no frozen blank, or layout 2 no room, the default stands in."""
    if layout == 1 and (frozen := layout_1_blanks().get((template, paper, per_page, style))):
        return frozen
    chosen = (
        layout
        if layout == 2 and all(one.name() in FIRST_VARIANTS for one in template.rules.variants)
        else None
    )
    pdf = sheet_pdf(template, paper=paper, per_page=per_page, style=style, players=players, layout=chosen)
    page = page_layout(template, paper, per_page, chosen)
    return Blank(pdf, page.page_size, page.layout, template.rules, page.origins)


@lru_cache(maxsize=1)
def layout_1_blanks() -> dict[tuple[Template, str, int, str], Blank]:
    """By town, paper, sheets a page and style, which each file's name gives."""
    blanks = {}
    for file in sorted((Path(__file__).parent / "layout-1").glob("*.pdf")):
        town, paper, per_page, style = file.stem.split("-")
        template = load_template(town if town in BUILT_IN_NAMES else SAMPLES / "templates" / f"{town}.toml")
        page = page_layout(template, paper, int(per_page), layout=1)
        blank = Blank(file.read_bytes(), page.page_size, page.layout, template.rules, page.origins)
        blanks[template, paper, int(per_page), style] = blank
    return blanks


@cache
def pad_blank(data: Path, pad: str = BASE_PAD) -> Blank:
    """The base game's is a PDF, and the others are pictures."""
    if pad != BASE_PAD:
        return pad_of(np.array(Image.open(data / "pad" / f"{pad}.jpg").convert("RGB")), pad)
    pdf = (data / "pad" / "blank.pdf").read_bytes()
    return Blank(pdf, PAD_FRAME.size, pad_layout(), pad_town().rules, is_pad=True)


def pad_of(picture: Pixels, pad: str = BASE_PAD) -> Blank:
    """A picture of a whole sheet that has this pad's fields."""
    pdf, dpi = io.BytesIO(), len(picture) / PAD_FRAME.size[0] * 25.4
    Image.fromarray(picture).save(pdf, "PDF", resolution=dpi, quality=97, subsampling=0)
    return Blank(pdf.getvalue(), PAD_FRAME.size, pad_layout(pad=pad), pad_town(pad).rules, is_pad=True)


@lru_cache(maxsize=128)
def rendered(blank: Blank, width_px: int) -> Pixels:
    with pypdfium2.PdfDocument(blank.pdf) as document:
        page = document[blank.index]
        picture = np.array(page.render(scale=width_px / page.get_width()).to_pil().convert("RGB"))
    return np.ascontiguousarray(picture[: round(width_px * blank.size_mm[1] / blank.size_mm[0]), :width_px])


def as_printed(page: Pixels, px_per_mm: float, variety: float, rng: Generator) -> Pixels:
    """With another black, hue, weight of tints and sharpness. Home printers have a `variety` of 1."""
    grey = np.full((3, 3), 1 / 3)
    turn = cv2.Rodrigues(np.full(3, rng.uniform(-0.09, 0.09) * variety))[0]
    page = cv2.transform(page, (grey + (np.eye(3) - grey) * np.exp(rng.uniform(-0.35, 0.2) * variety)) @ turn)
    gammas = np.exp((rng.uniform(-0.29, 0.4) + rng.normal(0, 0.06, 3)) * variety)
    black, white = rng.uniform(5, 60), 250 - np.abs(rng.normal(0, (2, 3, 7)))
    page = cv2.LUT(
        page, (black + np.linspace(0, 1, 256)[None, :, None] ** gammas * (white - black)).astype(np.uint8)
    )
    if rng.random() < 0.3:
        soft = cv2.GaussianBlur(page, (0, 0), max(0.3, rng.uniform(0.05, 0.16) * px_per_mm))
        page = soft if rng.random() < 0.7 else cv2.addWeighted(page, 1.8, soft, -0.8, 0)
    if rng.random() < 0.15:  # a coarse screen of dots
        wave = np.cos(np.arange(max(page.shape)) * rng.uniform(1.6, 3.0), dtype=np.float32)
        screen = np.outer(wave[: page.shape[0]], wave[: page.shape[1]]) * rng.uniform(15, 45) + 128
        page = 255 - cv2.multiply(255 - page, cv2.merge([screen.astype(np.uint8)] * 3), scale=1 / 128)
    return page


def in_grey(page: Pixels) -> Pixels:
    return cv2.cvtColor(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)


def photocopied(page: Pixels, rng: Generator) -> Pixels:
    ends = (rng.uniform(0, 60), rng.uniform(205, 255))
    levels = np.interp(np.arange(256), ends, (0, 1)) ** rng.uniform(0.7, 1.2)
    return cv2.LUT(in_grey(page), (20 + 232 * levels).astype(np.uint8))
