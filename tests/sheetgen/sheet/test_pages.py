import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from sheetgen.sheet import SheetFor, sheet_pdf, sheets_pdf
from sheetgen.sheet.pages import ARTWORK
from templates.errors import UsageError
from templates.layouts.codes.holder import Seat
from templates.layouts.frame import Box
from templates.layouts.page import page_layout
from templates.town.loader import load_template
from tests.sheetgen.printed import POINTS_PER_MM, grey, pages, resources, text_in, within


@pytest.fixture
def classic():
    return load_template("classic")


@pytest.mark.parametrize(
    ("paper", "per_page", "size"),
    [
        ("a4", 1, (297, 210)),
        ("letter", 1, (279.4, 215.9)),
        ("a5", 1, (210, 148)),
        ("a4", 2, (210, 297)),
        ("letter", 2, (215.9, 279.4)),
    ],
)
def test_pages_have_exactly_the_papers_size(classic, paper, per_page, size):
    (page,) = pages(sheet_pdf(classic, paper=paper, per_page=per_page))
    assert [length / POINTS_PER_MM for length in page.mediabox] == pytest.approx([0, 0, *size], abs=0.001)


def test_it_is_vector_with_every_font_embedded():
    (page,) = pages(sheet_pdf(load_template("ducklings"), players=["Ada"], label="Final"))
    fonts = [font.get_object() for found in resources(page) for font in found["/Font"].values()]
    assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    kinds = {drawn["/Subtype"] for found in resources(page) for drawn in found.get("/XObject", {}).values()}
    assert kinds == {"/Form"}


def test_the_bytes_are_the_same_in_every_process():
    expected = sheet_pdf(load_template("ducklings"), players=["Żaneta"])
    command = [sys.executable, "-m", "sheetgen", "sheet", "ducklings", "--player", "Żaneta", "-o", "-"]
    for seed, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        environment = {**os.environ, "PYTHONHASHSEED": seed, "TZ": zone}
        assert subprocess.run(command, env=environment, capture_output=True, check=True).stdout == expected


def test_threads_do_not_disturb_each_other(classic):
    def draw(name):
        return sheet_pdf(classic, players=[name])

    names = ["Ada", "Жанна", "Ωμέγα", "Łucja"] * 2
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, names)) == list(map(draw, names))


def test_200_copies_add_little(classic):
    one, many = sheet_pdf(classic), sheet_pdf(classic, copies=200)
    assert len(pages(many)) == 200
    assert len(many) - len(one) < 200 * 200
    assert np.array_equal(grey(many, 199), grey(one))


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"copies": 3}, [[""], [""], [""]]),
        ({"copies": 3, "per_page": 2}, [["", ""], ["", ""]]),
        ({"players": ["Ada", "Bo", "Cy"], "per_page": 2}, [["Ada", "Bo"], ["Cy", ""]]),
        ({"players": ["Ada", "Bo"], "copies": 2}, [["Ada"], ["Bo"], ["Ada"], ["Bo"]]),
        ({"players": "Ada"}, [["Ada"]]),
    ],
)
def test_who_gets_which_sheet(classic, options, expected):
    pdf = sheet_pdf(classic, **options)
    page = page_layout(classic, per_page=options.get("per_page", 1))
    boxes = [page.layout.fields["name"].moved(*origin) for origin in page.origins]
    assert [[text_in(pdf, box, n) for box in boxes] for n in range(len(pages(pdf)))] == expected


@pytest.mark.parametrize("text", ["Łucja Żółć", "Ωμέγα Παπά", "Жанна Їжак", "<b>&amp; (a\\b) {x} %s"])
def test_names_titles_and_labels_print_as_typed(classic, text):
    pdf, layout = sheet_pdf(classic, title=text, label=text, players=[text]), page_layout(classic).layout
    assert text_in(pdf, layout.fields["name"]) == text
    assert text_in(pdf, layout.areas["title"]).count(text) == 2


@pytest.mark.parametrize("text", ["W" * 60, "Ångström-Żółkiewska y Pérez " * 5, "ÅÉgjy"])
@pytest.mark.parametrize("version", ARTWORK)
def test_long_text_shrinks_to_stay_in_its_place(classic, text, version):
    page = page_layout(classic, layout=version)
    layout, pdf = page.layout, sheet_pdf(classic, title=text, label=text, players=[text], layout=version)
    changed = grey(pdf) != grey(sheet_pdf(classic, layout=version))
    for code in page.frame.holder_codes:
        changed[within(code.grown(0.2))] = False
    for box in (layout.fields["name"], layout.areas["title"]):
        assert changed[within(box)].any()
        changed[within(box.grown(0.2))] = False
    assert not changed.any()
    assert text_in(pdf, layout.fields["name"]) == text.strip()


def test_two_to_a_page_have_a_line_to_cut_along(classic):
    middle = grey(sheet_pdf(classic, per_page=2))[within(Box(40, 148.3, 160, 0.4))]
    assert 0.3 < (middle.min(axis=0) < 0.85).mean() < 0.7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"copies": 0}, "1 or more"),
        ({"copies": 10**12}, "at most 5000 sheets"),
        ({"copies": "3"}, "1 or more"),
        ({"players": [7]}, "must be text, not int"),
        ({"layout": 4}, "Take layout 3"),
        ({"style": "sepia"}, "color or mono"),
        ({"paper": "a5", "per_page": 2}, "smallest"),
        ({"title": "x" * 201}, "The title has 201 letters"),
        ({"players": ["花子"]}, "--font"),
    ],
)
def test_wrong_options_are_named(classic, options, message):
    with pytest.raises(UsageError, match=message):
        sheet_pdf(classic, **options)


def test_a_template_may_be_named_and_anything_else_is_refused(classic):
    assert sheet_pdf("classic") == sheet_pdf(classic)
    with pytest.raises(UsageError):
        sheet_pdf(7)
    with pytest.raises(UsageError, match="no sheet"):
        sheets_pdf(classic, [])


def test_seated_sheets_share_one_drawing_and_have_their_own_words(classic):
    sheets = [
        SheetFor(f"Player {n}", f"Table {n // 4}", Seat.of("k3Tq", 1, n, f"Player {n}")) for n in range(40)
    ]
    pdf, layout = sheets_pdf(classic, sheets, layout=2), page_layout(classic, layout=2).layout
    assert len(pdf) - len(sheet_pdf(classic, layout=2)) < 2500 * len(sheets)
    assert text_in(pdf, layout.fields["name"], 37) == "Player 37"
    assert "Table 9" in text_in(pdf, layout.areas["title"], 37)
