import numpy as np
import pypdfium2
import pytest

from sheetgen.sheet import sheet_pdf
from templates.layouts.page import page_layout
from templates.layouts.registry import DESIGNS
from tests.frozen_sheets import FOLDERS, frozen_sheets


def pixels(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render(scale=2).to_numpy().copy()


def test_every_layout_has_frozen_sheets():
    assert FOLDERS.keys() == DESIGNS.keys()


@pytest.mark.parametrize("frozen", frozen_sheets())
def test_no_field_ever_moves(frozen):
    page = page_layout(frozen["template"], frozen["paper"], frozen["per_page"], frozen["version"])
    assert page.to_json() == frozen["layout"]


@pytest.mark.parametrize("frozen", frozen_sheets(1))
def test_layout_1_prints_as_it_was_released(frozen):
    released = pixels(frozen["pdf"])
    style = "color" if np.ptp(released, axis=2).any() else "mono"
    pdf = sheet_pdf(
        frozen["template"], paper=frozen["paper"], per_page=frozen["per_page"], style=style, layout=1
    )
    assert np.array_equal(pixels(pdf), released)
