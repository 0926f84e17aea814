"""What is printed scans back."""

import sys
from types import ModuleType

import pytesseract
import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st
from PIL import ImageDraw

from scanner.rules.record import blank_record
from scanner.vision.decide.sheet import drawn_over
from sheetgen.sheet import sheet_pdf
from templates.errors import TemplateError, UsageError
from templates.layouts.frame import ARRANGEMENTS
from templates.layouts.page import page_layout
from templates.town.loader import load_template
from tests.frozen_sheets import FOLDERS
from tests.scanner.rules.sheets import sheet
from tests.scanner.vision.pictures import (
    INK,
    SAMPLES,
    blank_values,
    only_sheet,
    sample_page,
    sample_record,
    saved,
    scans_of,
    values_of,
    written_page,
)
from tests.strategies import valid_templates
from tools.bots.games import play_table


@pytest.mark.parametrize("player", ["ada", "ben", "cleo"])
def test_a_sample_photo_reads_as_its_record(player):
    scan = only_sheet((SAMPLES / "photos" / f"{player}.jpg").read_bytes())
    assert scan.values == values_of(sample_record(player))


def test_a_narrow_digit_on_the_border_of_its_lot_is_read():
    template = load_template("classic")
    page, printed = written_page(blank_record(template)), page_layout(template, "a4", 1)
    box, px_per_mm = printed.layout.fields["lot.2.4"], page.width / printed.page_size[0]
    stroke = [(box.x + 1.1, box.y + 4), (box.x + 0.7, box.y + 11)]
    ImageDraw.Draw(page).line([(x * px_per_mm, y * px_per_mm) for x, y in stroke], INK, 4)
    assert only_sheet(saved(page)).values["lot.2.4"] == "1"


@settings(
    max_examples=20,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(valid_templates(), st.sampled_from(list(ARRANGEMENTS)), st.sampled_from(["color", "mono"]))
def test_a_blank_print_scans_back_to_its_rules_and_nothing_else(template, paper, style):
    try:
        page = page_layout(template, *paper)
    except TemplateError:
        assume(False)
    pdf = sheet_pdf(template, paper=paper[0], per_page=paper[1], style=style)
    scans = scans_of(pdf, template=None if page.carries_rules else template)
    assert len(scans) == paper[1]
    for scan in scans:
        assert scan.template.rules == template.rules
        assert (scan.values, scan.doubts, scan.name) == (blank_values(template), (), "")


@pytest.mark.parametrize("file", sorted((SAMPLES / "templates").glob("*.toml")), ids=lambda file: file.stem)
def test_a_game_in_an_example_town_is_read_without_its_template(file):
    (record,) = play_table(load_template(file), seed=3)
    scan = only_sheet(saved(written_page(record)))
    assert (scan.template.rules, scan.values) == (record.rules, values_of(record))


def named_without_a_code():
    return saved(
        written_page(sample_record(), layout_1_pdf=(FOLDERS[1] / "classic-a4-named.pdf").read_bytes())
    )


def test_tesseract_reads_a_printed_name(tesseract):
    assert only_sheet(named_without_a_code()).name == "Marta Novak"


def test_a_photo_is_read_while_another_thread_is_importing_pytesseract(tesseract, monkeypatch):
    monkeypatch.setitem(sys.modules, "pytesseract.pytesseract", ModuleType("half imported"))
    photo = named_without_a_code()
    assert only_sheet(photo).name == "Marta Novak"


def test_tesseract_is_not_started_for_an_empty_name(monkeypatch):
    monkeypatch.setattr(
        "scanner.vision.ink.tesseract.read_name", lambda *_: pytest.fail("Tesseract was started")
    )
    assert only_sheet(saved(sample_page())).name == ""


def test_without_tesseract_all_else_works(monkeypatch):
    photo = named_without_a_code()
    monkeypatch.setenv("PATH", "")
    scan = only_sheet(photo)
    assert (scan.name, scan.values) == ("", values_of(sample_record()))
    assert "install" in scan.notes[0].message
    with pytest.raises(UsageError, match="install"):
        only_sheet(photo, engine="tesseract")


def test_the_tesseract_engine_gives_the_values_and_doubts_what_it_gets_wrong(tesseract, monkeypatch):
    def one_more(*arguments, **options):
        table = really_read(*arguments, **options)
        return table | {"text": [int(t) + 1 if str(t).isdigit() else t for t in table["text"]]}

    really_read = pytesseract.image_to_data
    monkeypatch.setattr(pytesseract, "image_to_data", one_more)
    scan, truth = only_sheet(saved(sample_page()), engine="tesseract"), values_of(sample_record())
    numbers = {field: int(value) for field, value in truth.items() if value.isdigit()}
    assert sum(scan.values[field] == str(n + 1) for field, n in numbers.items()) > 0.7 * len(numbers)
    offered = {doubt.field: doubt.alternatives for doubt in scan.doubts}
    assert all(truth[field] in offered[field] for field in truth if scan.values[field] != truth[field])


@pytest.mark.parametrize("town", ["winter", "easter", "ice-cream"])
def test_a_game_in_a_seasonal_town_is_read(town):
    assert only_sheet(sheet_pdf(town)).doubts == ()
    (record,) = play_table(load_template(town), seed=3)
    scan = only_sheet(saved(written_page(record)))
    assert (scan.template, scan.values) == (record.template, values_of(record))


def test_garlands_across_the_hedges_are_no_fences():
    record = sheet("1 2 3 4 5 6|8 9 10", template="winter")
    page, printed = written_page(record), page_layout(record.template)
    for lot in (1, 2, 3, 4, 5, 7, 8):
        x, y = printed.layout.fields[f"fence.1.{lot}"].centre
        wire = [(x - 4, y + 3), (x, y + 4), (x + 4, y + 3)]
        ImageDraw.Draw(page).line([mm * page.width / 297 for point in wire for mm in point], INK, 4)
    scan = only_sheet(saved(page))
    assert scan.values == values_of(record)
    assert [doubt.field for doubt in scan.doubts if doubt.field.startswith("fence")] == []


def test_a_garland_is_expected_beside_a_house_that_only_its_street_makes_plain():
    record = sheet("5 6 7 8 9", template="winter")
    looks = {field: {value: 1.0} for field, value in values_of(record).items()}
    looks["lot.1.4"] = {"3": 0.9, "8": 0.1}
    assert drawn_over(record.template, looks) == {f"fence.1.{lot}" for lot in (1, 2, 3, 4)}
