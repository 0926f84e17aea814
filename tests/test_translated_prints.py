"""Sheets, a tournament's pages and a playtest's, in every language. Cards and deals are with their rules."""

import pypdfium2
import pytest

from scanner.play.playtest.running import playtest
from sheetgen import sheet_pdf
from sheetgen.tournament.planning import plan_tournament
from sheetgen.tournament.prints import printers
from sheetgen.tournament.standings import standings_pdf
from templates.tournament.standing import Standing
from templates.wording.languages import LANGUAGES
from tests.pdf_words import MM, page_lines
from tests.sheetgen.drawn import ENGLISH_WORD, record_texts

SMALLEST_ON_A_HALF_SIZE_SHEET_MM = 1.6
SMALLEST_MM = 2.2
STANDINGS = [
    Standing("Ada", 1, 90, (90, None), ("final", "missing"), ("missing",), (1,) * 6, wins_tie_by=3),
    Standing("Bo", 2, 90, (40, 50), ("final", "provisional"), ("doubts",), (1,) * 6, wins_tie_by=0),
    Standing("Cy", 3, 90, (90, None), ("final", "absent"), (), (0,) * 6, shares_rank=True),
    Standing("Di", 3, 90, (45, 45), ("final", "final"), (), (0,) * 6, shares_rank=True),
]


@pytest.fixture(scope="module")
def played():
    return playtest("ducklings", games=2, players=2)


def assert_whole_and_translated(pdfs, drawn, language, smallest):
    for page in (page for pdf in pdfs for page in pypdfium2.PdfDocument(pdf)):
        width, height = (points * MM - 4 for points in page.get_size())
        for text, box, _ in page_lines(page):
            assert box.x > 4 and box.y > 4 and box.right < width and box.bottom < height, text
    words = [(text, size) for text, size in drawn if any(letter.isalpha() for letter in text)]
    assert {(text, round(size, 2)) for text, size in words if size < smallest} == set()
    printed = " ".join(text for text, _ in words)
    assert "{" not in printed
    assert bool(ENGLISH_WORD.search(printed)) == (language == "en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_sheets(language, monkeypatch):
    drawn = record_texts(monkeypatch)
    pdfs = [sheet_pdf(town, paper="a5", layout=2, language=language) for town in ("classic", "ducklings")]
    assert_whole_and_translated(pdfs, drawn, language, SMALLEST_ON_A_HALF_SIZE_SHEET_MM)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_tournament_and_a_playtest(language, played, monkeypatch):
    drawn = record_texts(monkeypatch)
    tournament = plan_tournament([row.player for row in STANDINGS], rounds=2, seed=1, language=language)
    pdfs = [
        printers(tournament)["seating.pdf"](),
        standings_pdf(tournament, STANDINGS),
        played.to_pdf(language=language),
    ]
    assert_whole_and_translated(pdfs, drawn, language, SMALLEST_MM)
