from pathlib import Path

import pytest
import reportlab

from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import Fonts, one_line
from templates.errors import UsageError
from templates.layouts.frame import Box
from tests.sheetgen.printed import grey, pages, text_in, within

VERA = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"


def test_a_missing_letter_is_named_with_the_way_out():
    with pytest.raises(UsageError, match=r"'Ada 花'.*'花' \(U\+82B1.*--font"):
        Fonts().width("Ada 花", 5)


def test_a_letter_that_the_users_font_lacks_too_names_that_font():
    with pytest.raises(UsageError, match=r"neither Vera\.ttf nor"):
        Fonts(VERA).width("花", 5)


def test_right_to_left_text_is_refused_rather_than_printed_backwards():
    with pytest.raises(UsageError, match="right-to-left"):
        Fonts().width("שרה", 5)


def test_the_users_font_sets_words_and_the_built_in_one_fills_in():
    document = Document((100, 20), "", VERA)
    with document.page() as pen:
        pen.text("Ada Жанна", 5, 10, 8)
    pdf = document.finish()
    names = {font["/BaseFont"].split("+")[1] for font in pages(pdf)[0]["/Resources"]["/Font"].values()}
    assert names == {"BitstreamVeraSans-Roman", "SourceSansPro-Regular"}
    assert text_in(pdf) == "Ada Жанна"


def test_bare_numbers_keep_the_built_in_font():
    assert Fonts(VERA).runs("−28", "bold") == Fonts().runs("−28", "bold")


@pytest.mark.parametrize("data", [b"", b"not a font", VERA.read_bytes()[:3000]], ids=["empty", "text", "cut"])
def test_a_file_that_is_no_font_is_refused(tmp_path, data):
    (tmp_path / "odd.ttf").write_bytes(data)
    with pytest.raises(UsageError, match=r"odd\.ttf as a font"):
        Fonts(tmp_path / "odd.ttf")


def test_a_missing_font_file_is_refused(tmp_path):
    with pytest.raises(UsageError, match="Cannot open the font"):
        Fonts(tmp_path / "none.ttf")


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("Zo\u0065\u0308", "Zoë"), (" Ada\n\tB ", "Ada B"), ("\ufeffA\u200bd\x07a\ufe0f", "Ada")],
)
def test_text_is_cleaned_of_what_cannot_be_seen(typed, printed):
    assert one_line(typed) == printed


def test_a_paragraph_shrinks_into_its_box_and_loses_no_word():
    text, box = "An extraordinarily long reminder " * 6, Box(10, 10, 30, 12)
    document = Document((50, 32), "")
    with document.page() as pen:
        pen.paragraph(text, box, 8)
    pdf = document.finish()
    picture = grey(pdf)
    picture[within(box.grown(0.2))] = 1
    assert picture.min() > 0.99
    assert text_in(pdf) == text.strip()


def test_no_line_starts_with_french_punctuation():
    assert Fonts().wrap("un « mot » : deux ?", 3, 1) == ["un", "« mot » :", "deux ?"]
