"""Every mode can be played from the prints, in every language, without a magnifying glass."""

import io
from functools import cache
from pathlib import Path

import pytest
from pypdf import PdfReader

from sheetgen import calibration_pdf, cards_pdf, deal_pdf, sheet_pdf
from sheetgen.imposition import GROUPS
from templates import deal_game
from templates.town.language_files import read_language
from templates.town.loader import template_from_json
from templates.town.model import MODES
from templates.wording.languages import LANGUAGES, in_language
from templates.wording.phrases import deal_rules, mode_rules
from tests.pdf_words import lines_by_page
from tests.sheetgen.cards.test_cards import cut_out, texts
from tests.sheetgen.drawn import ENGLISH_WORD, record_texts

MANUAL = Path(__file__).parents[2] / "docs" / "how-to-play.md"
PRINTED_MODES = ("standard", "solo", "aaa")
SMALLEST_MM = 2.2  # a little over 6 points

DUCKLINGS = [
    "as soon as both lots beside it hold numbered houses",
    "A bis copy is one, a roundabout is not",
    "A fence may run through a duckling",
    "unbroken chain of circled ducklings of its colour and numbered houses",
    "all yellow ducklings home, everyone scores 1 for each yellow duckling home",
    "all black ducklings home, everyone scores 1 for each black duckling home",
    "both families home, or else at the end of the game",
    "in either order, and may never come. One round can bring several. Note the round of each",
    "need only be circled, not home",
]
ALONE = ["6 or more temps score 7. Fewer score 0", "when the deck runs out, after 27 rounds"]
SAID = {
    "standard": [],
    "expert": ["player on your right, even after a refusal. Then everyone draws two more"],
    "solo": [
        *ALONE,
        "plans pay their later value",
        "score at once every phase not yet scored. Ducklings earn nothing after that",
    ],
    "aaa": [
        *ALONE,
        "even after a refusal, so it holds one card for each round played",
        "takes effect at the end of the turn in which it is drawn",
        "the AAA has all yellow ducklings home",
        "the AAA has all black ducklings home",
        "It brings no ducklings home",
        "the AAA scores 1 for each whole pair of cards then in its stack",
        "after you did brings no second phase. Once cards 1 and 2 are both drawn, phase 3 comes",
    ],
}
WITH_A_DECK = [
    "three stacks, numbers up",
    "deal three cards each. The solo card marks the starting player",
    "An empty deck is reshuffled from the discards",
    "the solo card into the bottom half of one deck",
    "Take the number of one and the effect of another. Discard all three",
    "Completed Plan cards 1, 2 and 3 into the bottom half",
    "Discard it and draw another card in its place",
]


def words(pdf):
    return " ".join(line.text for page in lines_by_page(pdf) for line in page)


def faces(template, group):
    cards = cut_out(cards_pdf(template, only=group), "a4", "long-edge")
    return [" ".join(texts(face)) for card in cards for face in card]


@cache
def aids():
    return " ".join(faces("ducklings", "aid"))


def printed_deal(template, mode, **options):
    return deal_pdf(template, deal_game(template, mode, seed=1, advanced=True), **options)


def unsaid(sentences, text):
    return [sentence for sentence in sentences if sentence not in text]


@pytest.mark.parametrize("mode", MODES)
def test_the_aid_cards_teach_each_mode(mode):
    assert unsaid(DUCKLINGS + WITH_A_DECK + SAID[mode], aids()) == []


@pytest.mark.parametrize("mode", PRINTED_MODES)
def test_a_printed_deal_teaches_its_mode_but_not_how_to_shuffle(mode):
    text = words(printed_deal("ducklings", mode))
    assert unsaid(DUCKLINGS + SAID[mode], text) == []
    assert unsaid(WITH_A_DECK, text) == WITH_A_DECK
    assert "The most temps" not in text
    assert ("Draw one fence" in text) == (mode != "standard")


@pytest.mark.parametrize("mode", MODES)
def test_the_manual_says_the_same(mode):
    town = in_language("ducklings")
    (ducklings,) = town.rules.variants
    rules = ducklings.reminders(town.look, town.rules) + ducklings.mode_reminders(town.look, mode)
    sentences = [rule.text for rule in mode_rules(town, mode) + rules]
    assert unsaid(sentences, " ".join(MANUAL.read_text(encoding="utf-8").split())) == []


def test_special_cards_say_when_they_act():
    solo, one, two, three = faces("ducklings", "solo")[::2]
    assert "not yet scored. Ducklings earn nothing after that" in solo
    assert "It acts at the end of this turn. The AAA has all yellow" in one
    assert "It acts at the end of this turn. The AAA has all black" in two
    assert "It acts at the end of this turn. The AAA may take city plan 3" in three


def test_the_rules_follow_the_town():
    town = template_from_json({"temps": {"solo_needed": 4, "solo_points": 9}, "deck": {"15": False}})
    text = " ".join(faces(town, ["aid", "solo"])) + words(printed_deal(town, "aaa"))
    assert "4 or more temps score 9" in text and "after 26 rounds" in text
    assert "phase" not in text.lower()
    yellow_only = template_from_json({"extends": "ducklings", "ducklings": {"black": False}})
    assert "black" not in " ".join(faces(yellow_only, ["aid", "solo"]))


@pytest.mark.parametrize("language", LANGUAGES)
def test_nothing_is_cut_off_tiny_or_left_in_english(language, monkeypatch):
    drawn = record_texts(monkeypatch)
    for town, groups in (("ducklings", GROUPS), ("classic", ["aid"])):
        assert cut_out(cards_pdf(town, only=groups, language=language), "a4", "long-edge")  # within margins
    pdfs = [printed_deal("ducklings", mode, paper="letter", language=language) for mode in PRINTED_MODES]
    pdfs.append(calibration_pdf(paper="letter", language=language))
    for box in (line.box for pdf in pdfs for page in lines_by_page(pdf) for line in page):
        assert box.x > 10 and box.y > 10 and box.right < 205.9 and box.bottom < 269.4
    assert {(text, round(size, 1)) for text, size in drawn if size < SMALLEST_MM} == set()
    printed = " ".join(text for text, _ in drawn)
    assert "{" not in printed
    assert bool(ENGLISH_WORD.search(printed)) == (language == "en")
    assert read_language(language).texts["solo_end_help"].format(rounds=27) in printed


def test_the_files_title_is_translated_too():
    pdf = cards_pdf("classic", only="solo", language="de")
    assert PdfReader(io.BytesIO(pdf)).metadata.title == "Ahornhain: Karten"


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("town", ["winter", "easter", "ice-cream"])
def test_a_seasonal_town_prints_its_rules_whole_in_each_language(town, language, monkeypatch):
    drawn, template = record_texts(monkeypatch), in_language(town, language)
    assert cut_out(cards_pdf(town, only=["plans", "aid"], language=language), "a4", "long-edge")
    assert {(text, round(size, 1)) for text, size in drawn if size < SMALLEST_MM} == set()
    sheet_pdf(town, language=language)
    printed = " ".join(text for text, _ in drawn)
    assert "{" not in printed and bool(ENGLISH_WORD.search(printed)) == (language == "en")
    (variant,) = template.rules.variants
    sentences = [" ".join(rule.text.split()) for rule in variant.reminders(template.look, template.rules)]
    assert unsaid(sentences, " ".join(printed.split())) == []


def test_each_variant_of_a_mixed_town_keeps_its_own_points_in_a_deal():
    town = template_from_json({"extends": "easter", "lights": {}})
    assert [rule.heading for rule in deal_rules(town, "standard")].count("Points") == 2
