"""The deck, proved from the PDF: cards are found by their crop marks, and backs by turning the paper over."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings

from sheetgen.cards import calibration_pdf, cards_pdf, offset_warning
from templates.errors import UsageError
from templates.layouts.frame import Box
from templates.town.loader import load_template, template_from_json
from templates.variants.ducklings import Ducklings
from tests.pdf_words import MM, lines_by_page
from tests.sheetgen.printed import pages, resources
from tests.strategies import valid_templates

PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
EFFECTS = ("Surveyor", "Pool", "Temp", "Bis", "Park", "Agent")
COPIES = {
    (1, 2, 14, 15): (1, 0, 0, 0, 1, 1),
    (3, 13): (1, 1, 1, 1, 0, 0),
    (4, 12): (0, 1, 1, 1, 1, 1),
    (5, 11): (2, 0, 0, 0, 2, 2),
    (6, 10): (2, 1, 1, 1, 1, 1),
    (7, 9): (1, 1, 1, 1, 2, 2),
    (8,): (2, 1, 1, 1, 2, 2),
}
DECK = Counter(
    {
        (n, effect): count
        for numbers, row in COPIES.items()
        for n in numbers
        for effect, count in zip(EFFECTS, row, strict=True)
    }
)
PIXELS_PER_MM = 10
DOWN = ((0, 1), (-1, 0), (0, -1), (1, 0))  # on the page, by the quarter turns of a text


@cache
def printed(name="classic", **options):
    return cards_pdf(load_template(name), **options)


def grey_page(pdf, page, pixels_per_mm=PIXELS_PER_MM):
    return np.array(pypdfium2.PdfDocument(pdf)[page].render(scale=pixels_per_mm * MM).to_pil().convert("L"))


def cuts(pdf):
    """The cards of a full page, from the marks along its top and left edges."""
    page = grey_page(pdf, 0)

    def spans(edge):
        dark = np.flatnonzero(edge < 100)
        marks = [
            (run.mean() + 0.5) / PIXELS_PER_MM
            for run in np.split(dark, np.flatnonzero(np.diff(dark) > 1) + 1)
        ]
        return [(start, end - start) for start, end in zip(marks[::2], marks[1::2], strict=False)]

    return [Box(x, y, w, h) for y, h in spans(page[:, 20]) for x, w in spans(page[20])]


def cut_out(pdf, paper, sides):
    """Each card's lines of text, front and back. Each must lie inside the card's safe margin."""
    (width, height), lines, boxes = PAPERS[paper], lines_by_page(pdf), cuts(pdf)
    fronts, backs = (lines, lines) if sides == "fold" else (lines[::2], lines[1::2])
    cards = []
    for front, back in zip(fronts, backs, strict=True):
        for box in boxes:
            behind = (
                box._replace(y=height - box.bottom)
                if sides == "short-edge"
                else box._replace(x=width - box.right)
            )
            if (faces := (within(front, box), within(back, behind))) != ([], []):
                cards.append(faces)
    return cards


def within(lines, card):
    found = [line for line in lines if line.box.overlaps(card)]
    safe = card.grown(-4.5)
    for text, box, _ in found:
        assert safe.x < box.x and safe.y < box.y and box.right < safe.right and box.bottom < safe.bottom, text
    return found


def texts(face):
    """From the top of the card down, however it is turned."""
    return [
        line.text
        for line in sorted(face, key=lambda line: np.dot(line.box.centre, DOWN[round(line.turn / 90) % 4]))
    ]


def ink(pdf):
    return sum((255 - grey_page(pdf, page, 2)).mean() for page in range(len(pypdfium2.PdfDocument(pdf))))


@pytest.mark.parametrize("sides", ["long-edge", "short-edge", "fold"])
@pytest.mark.parametrize("paper", PAPERS)
def test_every_back_lands_behind_its_own_front(paper, sides):
    cards = cut_out(printed(paper=paper, sides=sides), paper, sides)
    assert len(cards) == 81 + 28 + 1 + 3 + 5
    deck = Counter()
    for front, back in cards[:81]:
        number, corner = sorted(set(texts(front)) - {"Next round"})
        assert "Next round" in texts(front)
        assert [text for text in texts(back) if text in EFFECTS] == [corner]
        deck[int(number), corner] += 1
    assert deck == DECK
    for (front, back), plan in zip(cards[81:109], load_template().rules.plans, strict=True):
        assert {plan.id, str(plan.first), str(plan.later)} <= set(texts(front))
        assert {plan.id, "Claimed", str(plan.later)} <= set(texts(back))
        assert ("Advanced" in texts(front)) == plan.advanced
    names = ["Solo", "Completed Plan 1", "Completed Plan 2", "Completed Plan 3"]
    for (front, back), name in zip(cards[109:113], names, strict=True):
        assert name in texts(front) and name in texts(back)
    assert "Player aid" in texts(cards[113][0]) and "The effects" in texts(cards[113][1])
    for front, back in cards:  # the same edge of the card is the top of both faces
        assert back[0].turn == ((180 if sides == "short-edge" else 0) - front[0].turn) % 360


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_have_their_size_and_room_for_bleed(paper):
    boxes = cuts(printed(paper=paper, sides="long-edge"))
    assert len(boxes) == 8
    assert all(sorted(box[2:]) == pytest.approx([58, 88], abs=0.15) for box in boxes)
    assert not any(one.grown(2.9).overlaps(other.grown(2.9)) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize("sides", ["long-edge", "short-edge", "fold"])
@pytest.mark.parametrize("paper", PAPERS)
def test_no_card_lies_where_an_inkjet_leaves_the_short_edges_bare(paper, sides):
    boxes = cuts(printed(paper=paper, sides=sides))
    assert min(box.y for box in boxes) > 12.5 and max(box.bottom for box in boxes) < PAPERS[paper][1] - 12.5


def test_colour_runs_3_mm_past_the_cuts():
    card, back = cuts(printed())[0], grey_page(printed(), 1)
    row = back[round(card.centre[1] * PIXELS_PER_MM)]
    assert np.flatnonzero(row < 250)[0] / PIXELS_PER_MM == pytest.approx(card.x - 3, abs=0.2)


def test_crop_marks_survive_the_first_cut():
    page = grey_page(printed(), 0)
    for card in cuts(printed()):
        left, top, right, bottom = (
            round(mm * PIXELS_PER_MM) for mm in (card.x, card.y, card.right, card.bottom)
        )
        assert all(page[y - 2 : y + 2, left + 12].min() < 100 for y in (top, bottom))
        assert all(page[top + 12, x - 2 : x + 2].min() < 100 for x in (left, right))


def test_only_6_and_9_are_underlined():
    underlined = set()
    for number, lines in enumerate(lines_by_page(printed())[:4]):
        page = grey_page(printed(), number, 1)
        numbers = [line for line in lines if line.text.isdigit()]
        underlined |= {text for text, box, _ in numbers if page[int(box.centre[1]), int(box.x - 4)] < 100}
    assert underlined == {"6", "9"}


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
def test_the_offset_moves_the_backs_and_only_them(sides):
    plain = lines_by_page(printed(sides=sides, only=("solo",)))
    moved = lines_by_page(printed(sides=sides, only=("solo",), back_offset=(1.5, -2)))
    assert moved[0] == plain[0]
    for before, after in zip(plain[1], moved[1], strict=True):
        assert after.box == pytest.approx(before.box.moved(1.5, -2), abs=0.01)


@pytest.mark.parametrize(
    ("offset", "warning"),
    [
        ((9.1, 0), "4.9 mm from the paper's right edge"),
        ((0, -18.6), "4.9 mm from the paper's top edge"),
        ((-16, 0), "2.0 mm beyond the paper's left edge"),
    ],
)
def test_an_offset_that_nears_the_edge_is_warned_of(offset, warning):
    assert warning in str(offset_warning("a4", "long-edge", offset))
    assert offset_warning("a4", "long-edge", (9, -18.5)) is None


@pytest.mark.parametrize(
    ("only", "count"), [(("deck",), 81), (("plans",), 25), (("solo",), 4), (("aid", "solo", "aid"), 11)]
)
def test_only_some_cards(only, count):
    assert len(cut_out(printed("ducklings", only=only, sides="fold"), "a4", "fold")) == count


def test_cards_say_what_the_template_says():
    words = " ".join(
        text for front, _ in cut_out(printed("ducklings"), "a4", "long-edge") for text in texts(front)
    )
    assert "All 5 ducklings between streets circled" in words
    template = template_from_json({"temps": {"shift": 3}, "wording": {"temp": "<b>Żółw & {x}"}})
    words = " ".join(texts(cut_out(cards_pdf(template, only=["aid"]), "a4", "long-edge")[0][1]))
    assert "<b>Żółw & {x} Change the number by up to 3" in words


@settings(derandomize=True, max_examples=12, deadline=None)
@given(valid_templates())
def test_any_template_prints_all_its_cards_inside_their_margins(template):
    cards = cut_out(cards_pdf(template), "a4", "long-edge")
    aids = len(template.rules.variants) + bool(template.rules.variant(Ducklings))
    assert len(cards) == len(template.rules.deck) + len(template.rules.plans) + 9 + aids


@pytest.mark.parametrize("text", ["", "W" * 400, "long words " * 36])
def test_any_wording_stays_inside_the_margins(text):
    wording = dict.fromkeys(load_template().look.wording, text)
    template = template_from_json({"extends": "ducklings", "wording": wording})
    assert len(cut_out(cards_pdf(template, only=["deck", "plans"]), "a4", "long-edge")) == 81 + 25
    assert cut_out(cards_pdf(template, only=["solo", "aid"]), "a4", "long-edge")


def test_mono_is_grey_and_saves_ink():
    mono = printed(style="mono")
    for page in pypdfium2.PdfDocument(mono):
        assert np.ptp(np.array(page.render(scale=0.4).to_pil()), axis=2).max() == 0
    assert ink(mono) < ink(printed()) / 3


@pytest.mark.parametrize("paper", PAPERS)
def test_the_file_is_small_vector_and_repeatable(paper):
    pdf = printed(paper=paper, sides="long-edge")
    assert len(pdf) < 2_000_000
    assert b"/Subtype /Image" not in pdf
    assert pdf == cards_pdf(load_template(), paper=paper)
    for page in pages(pdf):
        assert [float(points) * MM for points in page.mediabox[2:]] == pytest.approx(PAPERS[paper], abs=0.01)
        fonts = [font for holder in resources(page) for font in holder["/Font"].values()]
        assert fonts and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


@pytest.mark.parametrize("sides", ["long-edge", "short-edge"])
def test_the_calibration_grid_reads_as_the_offset_that_is_still_needed(sides):
    """With the backs printed 2 mm right and 4 mm high, the pinhole must lie at X −2, Y 4."""
    back = lines_by_page(calibration_pdf(sides=sides, back_offset=(2, -4)))[1]
    across = {line.text: line.box.centre[0] for line in back if line.turn}
    down = {line.text: line.box.centre[1] for line in back if not line.turn}
    assert (across["−2"], down["4"]) == pytest.approx((105, 148.5), abs=0.2)


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "a5"},
        {"sides": "both"},
        {"only": ["jokers"]},
        {"back_offset": (0, 26)},
        {"back_offset": (float("nan"), 0)},
    ],
)
def test_wrong_options(options):
    with pytest.raises(UsageError):
        cards_pdf(load_template(), **options)


def test_no_cards_to_print():
    with pytest.raises(UsageError, match="no city plans"):
        cards_pdf(template_from_json({"plans": {"inherit": False}}), only=["plans"])
