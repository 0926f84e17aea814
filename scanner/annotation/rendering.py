"""Our own PDFs as pictures."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.load.pdf import PDFIUM_LOCK
from sheetgen.sheet import sheet_pdf
from templates.errors import TemplateError, UsageError
from templates.layouts.layout import Layout
from templates.layouts.page import page_layout
from templates.town.loader import load_template
from templates.town.model import Template

BLANK_WIDTH_PX = 2000


@contextmanager
def _opened(pdf: bytes) -> Iterator[Any]:
    import pypdfium2

    with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(pdf)) as document:
        yield document


def page_count(pdf: bytes) -> int:
    with _opened(pdf) as document:
        return len(document)


def render_page(pdf: bytes, width_px: int, index: int = 0, *, transparent: bool = False) -> Pixels:
    """RGB, or RGBA if it is transparent."""
    with _opened(pdf) as document:
        page, ground = document[index], (255, 255, 255, 0 if transparent else 255)
        scale = width_px / page.get_width()
        with closing(page.render(scale=scale, fill_color=ground, rev_byteorder=True)) as bitmap:
            return np.array(bitmap.to_numpy()[..., : 4 if transparent else 3])


def blank_layout(template: Template) -> Layout:
    """Raises TemplateError if the town fits no paper."""
    return page_layout(template, _paper(template)).layout


@lru_cache(maxsize=2)
def blank_sheet(template: Template) -> Pixels:
    """What a record with no photo is drawn on. It covers `blank_layout`."""
    try:
        pdf = sheet_pdf(template, paper=_paper(template))
    except UsageError:  # its wording needs a font of the designer's own
        pdf = sheet_pdf(replace(template, look=load_template(template.base).look), paper=_paper(template))
    return render_page(pdf, BLANK_WIDTH_PX)


def _paper(template: Template) -> str:
    try:
        page_layout(template, "a4")
    except TemplateError:
        return "letter"
    return "a4"
