"""The rules on one sheet, whose example must be what the scorer makes of it."""

from io import BytesIO

import pytest
from pypdf import PdfReader

import scanner
import sheetgen
from scanner.rules.record_json import record_to_json
from scanner.web.views.rules import rules_view, taught_rules
from templates.town.loader import load_template, template_to_json
from templates.wording.example import worked_example
from tests.conftest import ROOT
from tests.pdf_words import lines_by_page
from tests.scanner.rules.sheets import sheet

TOWNS = ["classic", "ducklings", *map(str, sorted((ROOT / "samples" / "templates").glob("*.toml")))]
RULES = [
    "come twice",
    "needs a number",
    "bis copy, nor inside an estate",
    "circle with a dot",
    "Take off",
    "most estates win",
    "Only plans for estates",
]


@pytest.mark.parametrize("town", TOWNS)
def test_the_example_is_legal_and_adds_up(town):
    example = worked_example(load_template(town))
    topics, before = [step.topic for step in example.steps], example.street - 1
    street = " ".join(
        (text or "_") + "*" * (lot == example.circled) + " |" * (lot in example.fences)
        for lot, text in enumerate(example.lots, 1)
    )
    written = template_to_json(load_template(town))
    record = sheet(*[""] * before, street, template=written, parks=[*[0] * before, topics.count("park")])
    (scored,) = scanner.score(record_to_json(record), players=1).sheets
    assert scored.score.total - scored.score.parts.get("extras", 0) == example.total
    assert "errors" not in scored.provisional


@pytest.mark.parametrize(
    ("town", "language"), list(zip(TOWNS, ["en", "de", "fr", "es", "de", "fr"], strict=True))
)
def test_it_takes_one_sheet_of_paper(town, language):
    assert len(lines_by_page(sheetgen.rules_pdf(town, language=language))) <= 2


def test_the_leaflet_and_the_aid_cards_leave_out_no_rule():
    for pdf in (sheetgen.rules_pdf(), sheetgen.cards_pdf("classic", only=["aid"])):
        text = " ".join(
            word for page in PdfReader(BytesIO(pdf)).pages for word in page.extract_text().split()
        )
        assert [rule for rule in RULES if rule not in text] == []


def test_the_example_says_what_it_leaves_out():
    sums = [worked_example(load_template(town)).sum for town in ("classic", "winter")]
    assert sums == ["Together", "Together (not counted: Lights)"]


@pytest.mark.parametrize("town", ["ducklings", "ice-cream"])
def test_each_finding_that_the_page_links_leads_to_a_rule(town):
    chapters = rules_view(load_template(town))["chapters"]
    linked = {finding for chapter in chapters for rule in chapter["rules"] for finding in rule["findings"]}
    assert set(taught_rules()) - linked == {"cone" if town == "ducklings" else "duckling"}
