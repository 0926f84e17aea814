import inspect
import json

import pytest

import scanner
import sheetgen
import templates
from scanner.rules.record_json import record_to_json
from tests.scanner.commands import PHOTOS, RECORDS, report
from tests.scanner.rules.sheets import sheet

PROMISED = {
    scanner: "Check CompanionError Playtest Reading Report TemplateError TournamentReport UsageError"
    " check playtest read score score_tournament",
    sheetgen: "calibration_pdf cards_pdf deal_pdf plan_tournament rules_pdf sheet_pdf write_tournament",
    templates: "CompanionError Deal Template TemplateError Tournament UnreadableError UsageError"
    " deal_from_json deal_game deal_to_json load_template load_tournament parse_template template_toml"
    " tournament_from_json tournament_to_json",
}


@pytest.mark.parametrize("package", PROMISED, ids=lambda package: package.__name__)
def test_the_public_names(package):
    assert sorted(package.__all__) == PROMISED[package].split()
    assert all(inspect.getdoc(getattr(package, name)) for name in package.__all__)


def test_the_function_and_the_command_agree():
    assert scanner.score(RECORDS, players=3).to_json() == report(RECORDS, "--players", "3")


def test_every_form_of_input():
    file = RECORDS / "ben.json"
    with file.open("rb") as stream:
        forms = [file, str(file), file.read_bytes(), json.loads(file.read_text()), ("upload", stream)]
        assert [one.score.total for one in scanner.score(forms, each=True).sheets] == [75] * 5


def test_a_reading_is_scored_again_without_reading():
    reading = scanner.read(RECORDS / "ben.json")
    assert [scanner.score(reading, other_temps=[n]).sheets[0].score.temps for n in (0, 5)] == [7, 4]


def test_a_check_is_true_only_if_all_was_read_and_legal():
    assert scanner.check(RECORDS)
    assert not scanner.check([RECORDS, "missing.jpg"])
    faulty = scanner.check(record_to_json(sheet("9 7")))
    assert not faulty and faulty.errors[0].rule == "order"


def test_a_misspelt_option_is_refused():
    with pytest.raises(scanner.UsageError, match="Did you mean 'players'"):
        scanner.score(RECORDS, player=3)


def test_progress_counts_the_inputs():
    calls = []
    scanner.read(RECORDS, progress=lambda *call: calls.append(call))
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_a_sheet_with_no_writing_gets_one_note_for_its_file():
    blank = ("blank.pdf", sheetgen.sheet_pdf(templates.load_template("classic"), copies=3, players=["Ada"]))
    notes = scanner.read([blank, PHOTOS / "ada.jpg"]).notes
    (note,) = [note for note in notes if note.startswith("No writing")]
    assert "blank.pdf, page 1 and 2 more in that file" in note


def test_an_open_file_is_one_input():
    for mode in ("rb", "r"):
        with (RECORDS / "ben.json").open(mode) as file:
            (one,) = scanner.score(file).sheets
        assert (one.player, one.score.total, one.source) == ("Ben", 75, str(RECORDS / "ben.json"))


def test_a_check_of_nothing_is_false():
    assert not scanner.check([])


def test_a_report_is_an_input():
    first = scanner.score(RECORDS, players=3)
    assert scanner.score(first).to_json() == first.to_json()
    assert scanner.score(first, each=True).sheets[0].rank is None


@pytest.mark.parametrize("wrong", [None, 7, [object()]])
def test_what_is_no_input_is_refused(wrong):
    with pytest.raises(scanner.UsageError, match="Give a path"):
        scanner.score(wrong)


def test_results_are_short_to_print():
    result = scanner.check(RECORDS)
    assert all(
        len(repr(one)) < 200
        for one in (result, result.report, result.report.sheets[1], scanner.read(RECORDS))
    )
    assert "'Ben', total 72" in repr(result.report.sheets[1])
