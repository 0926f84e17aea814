"""Records and reports as people type, save and edit them."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import scanner
from templates import deal_to_json, load_template
from templates.files.jsontext import MAX_TEXT_BYTES
from tests.scanner.commands import PHOTOS, RECORDS, STORED, report, run, totals, with_doubt, write
from tests.scanner.rules.sheets import sheet
from tests.strategies import ANY_JSON
from tools.bots.games import play_match, play_table

pytestmark = pytest.mark.usefixtures("empty_folder")
CLEAN = (RECORDS / "ben.json").read_text().replace("Ben", "Zoë")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["BEN.JSON", "ben.json.txt"])
def test_any_editors_file_gives_the_clean_result(encoding, name):
    Path(name).write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    (one,) = report(".")["sheets"]
    assert (one["record"], one["score"]["total"]) == (json.loads(CLEAN), 75)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(CLEAN[:300], "cut short", id="cut"),
        pytest.param("[" * 100_000, "nested", id="deep"),
        pytest.param('{"a":' * 40 + "1" + "}" * 40, "nested", id="past the limit"),
        pytest.param("{" + " " * MAX_TEXT_BYTES + "}", "larger than 100 MB", id="large"),
        pytest.param('{"format": ' + "9" * 9000 + "}", "digits", id="long number"),
        ('{"streets": [],}', "Remove the comma"),
        ('{"player": "A", "player": "B"}', "twice"),
        ('{"rounds": []}', "--deal"),
        ('{"format": 2, "sheets": []}', "newer release"),
        ("", "empty"),
    ],
)
def test_a_broken_file_gets_its_cause(text, cause):
    Path("a.json").write_text(text)
    result = run("score", "a.json")
    assert (result.exit_code, result.stdout) == (3, "")
    assert result.stderr.startswith("a.json: ") and cause in result.stderr


def test_a_saved_report_scores_the_same_with_no_options_and_options_override_it():
    town = load_template("ducklings")
    for seat, record in enumerate(play_table(town, seed=4, players=3)[:2]):
        write(f"table/{seat}.json", record)
    deal = write("deal.json", deal_to_json(play_match(town, 4, 3).deal))
    saved = report("table", "--deal", deal, "--players", "3", "--other-temps", "11")
    assert report(write("saved.json", saved)) == saved
    assert report("saved.json", "--other-temps", "0")["game"]["other_temps"] == [0]


def test_so_does_a_report_of_photos_with_an_unreadable_one():
    saved = report(PHOTOS, "missing.jpg")
    assert report(write("saved.json", saved)) == saved


def test_editing_a_report_settles_the_doubt_and_its_score_is_not_believed():
    saved = report(write("r.json", with_doubt(sheet("5 1 9|"), "lot.1.2", "1", "7")))
    saved["sheets"][0]["record"]["streets"][0]["lots"][1] = 7
    saved["sheets"][0]["score"]["total"] = 500
    again = report(write("r.json", saved))
    assert (totals(again), again["sheets"][0]["doubts"], again["sheets"][0]["findings"]) == ([3], [], [])


def test_one_broken_sheet_does_not_cost_a_report_the_others():
    saved = report(RECORDS)
    saved["sheets"][1]["record"]["tracks"]["refusals"] = 4
    again = report(write("r.json", saved))
    assert len(again["sheets"]) == 2 and "sheets[2]" in again["unreadable"][0]["message"]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), ANY_JSON)
def test_junk_anywhere_in_a_report_is_scored_or_explained(random, junk):
    saved = json.loads((STORED / "report.json").read_text())
    del saved["game"]["deal"]["rounds"][3:]
    holder, key = random.choice(list(places(saved)))
    holder[key] = junk
    try:
        result = scanner.score(saved)
    except scanner.UsageError:
        return
    assert result.sheets or result.unreadable
    assert "unexpectedly" not in json.dumps(result.to_json())


@pytest.mark.parametrize("spelling", [str, float])
def test_a_report_whose_numbers_were_saved_another_way(spelling):
    text = (STORED / "report.json").read_text()
    respelt = json.loads(text, parse_int=spelling, parse_float=spelling)
    assert scanner.score(respelt).to_json() == scanner.score(json.loads(text)).to_json()
