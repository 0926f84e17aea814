import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter

from sheetgen.sheet import sheet_pdf
from templates.errors import UnreadableError
from templates.layouts.page import page_layout
from templates.town.loader import load_template
from tests.scanner.vision.pictures import (
    on_table,
    only_sheet,
    png_header,
    refusal,
    sample_page,
    saved,
    scans_of,
)


def empty_pdf(count, side_points, tmp_path):
    document = pypdfium2.PdfDocument.new()
    for _ in range(count):
        document.new_page(side_points, side_points)
    document.save(tmp_path / "pages.pdf")
    return (tmp_path / "pages.pdf").read_bytes()


def without_markers():
    page, layout = sample_page(), page_layout(load_template()).layout
    for box in layout.frame.markers.values():
        corners = np.array([box.x, box.y, box.right, box.bottom]) + np.array([-1, -1, 1, 1])
        ImageDraw.Draw(page).rectangle(list(corners * page.width / 297), "white")
    return page


def covered(area):
    page = sample_page()
    ImageDraw.Draw(page).rectangle([length * page.width / 297 for length in area], (235, 230, 215))
    return saved(on_table(page))


CASES = {
    "empty": (lambda: b"", "empty"),
    "text": (lambda: b"Dear diary", "not a photo"),
    "half a JPEG": (lambda: saved(sample_page())[:90_000], "cut short"),
    "half a PNG": (lambda: saved(sample_page(), "PNG", compress_level=1)[:90_000], "cut short"),
    "half a PDF": (lambda: sheet_pdf(load_template())[:9000], "cut short"),
    "no sheet": (lambda: saved(Image.effect_noise((1200, 900), 60)), "No score sheet"),
    "one pixel": (lambda: saved(Image.new("L", (1, 1))), "No score sheet"),
    "a sliver": (lambda: saved(Image.new("L", (9000, 33)), "PNG"), "No score sheet"),
    "no markers": (lambda: saved(on_table(without_markers())), "black squares"),
    "left half": (lambda: saved(sample_page().crop((0, 0, 1050, 1485))), "Only part"),
    "upper half": (lambda: saved(sample_page().crop((0, 0, 2100, 740))), "Only part"),
    "a card on it": (lambda: covered((60, 30, 200, 125)), "nothing lying on it"),
    "tiny": (lambda: saved(sample_page().resize((400, 283))), "too small"),
    "far away": (lambda: saved(on_table(sample_page().resize((400, 283)), 500)), "too small"),
    "blurred": (lambda: saved(on_table(sample_page()).filter(ImageFilter.GaussianBlur(9))), "blurred"),
    "very blurred": (lambda: saved(on_table(sample_page()).filter(ImageFilter.GaussianBlur(14))), "blurred"),
    "giant": (lambda: png_header(40_000, 40_000), "40,000 × 40,000"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_refusal_names_its_cause_in_one_line(case):
    make, cause = CASES[case]
    message = refusal(make())
    assert cause in message
    assert "\n" not in message


def test_giant_and_countless_pages(tmp_path):
    assert "the limit is 300" in refusal(empty_pdf(301, 600, tmp_path))
    assert "the limit is 3 m" in refusal(empty_pdf(1, 14_400, tmp_path))


def test_a_covered_lot_is_a_doubt_and_not_silently_empty():
    box = page_layout(load_template()).layout.fields["lot.2.5"].grown(1.2)
    doubts = {
        doubt.field: doubt for doubt in only_sheet(covered((box.x, box.y, box.right, box.bottom))).doubts
    }
    assert "covered" in doubts["lot.2.5"].reason


@pytest.fixture(scope="module")
def small_files():
    image = sample_page().resize((120, 85))
    return [saved(image, kind) for kind in ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "PDF")]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(kind=st.integers(0, 6), damage=st.dictionaries(st.integers(0, 300), st.integers(0, 255), max_size=6))
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_file_is_refused_and_never_raises(small_files, kind, damage):
    data = bytearray(small_files[kind])
    for place, byte in damage.items():
        data[place] = byte
    results = scans_of(bytes(data))
    assert results
    assert all(isinstance(result, UnreadableError) for result in results)
