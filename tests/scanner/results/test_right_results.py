"""Ordinary situations in which a result could be wrong or incomplete without a word."""

import csv
import io
import json
from pathlib import Path

import pytest

import scanner
from scanner.results.compiling import compile_report
from scanner.results.options import Settings
from scanner.rules.game import Game
from sheetgen import sheet_pdf
from templates import deal_to_json, load_template
from tests.scanner.commands import RECORDS, STORED, report, run, totals, write
from tests.scanner.rules.sheets import sheet
from tools.bots.games import play_match

pytestmark = pytest.mark.usefixtures("empty_folder")

KNOWN = Path(__file__).parent / "known"
ROUNDS = [STORED / "report-round-1.json", STORED / "report-round-2.json"]
ADA, BEN, CLEO = (RECORDS / f"{name}.json" for name in ("ada", "ben", "cleo"))
AAA = (KNOWN / "duck-ok.json", "--mode", "aaa")


def found(result):
    findings = [*result["findings"], *(one for sheet in result["sheets"] for one in sheet["findings"])]
    return [(one["rule"], one["severity"], *one["fields"]) for one in findings]


def rows(*arguments):
    return list(csv.DictReader(io.StringIO(run("score", *arguments, "--csv").stdout)))


def test_each_saved_table_keeps_its_scores():
    both = report(*ROUNDS)
    assert totals(both) == [total for file in ROUNDS for total in totals(json.loads(file.read_text()))]
    assert (both["sheets"][2]["record"]["player"], totals(both)[2]) == ("Kai", 64)
    assert len({one["table"] for one in both["sheets"]}) == 8
    assert all(severity == "warning" for _, severity, *_ in found(both))
    assert report(write("both.json", both)) == both


def test_each_saved_table_keeps_its_options():
    write("a.json", report(BEN, "--other-temps", "9,8"))
    write("b.json", report(CLEO, "--mode", "solo"))
    both = report("a.json", "b.json", "--tables")
    assert [(one["score"]["temps"], one["temps_from"]) for one in both["sheets"]] == [
        (1, "other-temps"),
        (0, "solo"),
    ]
    assert report(write("both.json", both)) == both
    assert "different --mode" in run("score", "a.json", "b.json").stderr
    assert "different --mode" in run("score", "both.json", "--no-tables").stderr


@pytest.mark.parametrize(
    ("flag", "one", "other"),
    [
        ("--deal", "1.deal", "2.deal"),
        ("--mode", "solo", "expert"),
        ("--plans", "1A", "2C"),
        ("--players", "3", "4"),
        ("--other-temps", "3", "0"),
        ("--aaa-points", "3", "4"),
        ("--aaa-cards", "0,0,0", "0,0,1"),
        ("--template", "classic", "ducklings"),
        ("--engine", "builtin", "tesseract"),
    ],
)
def test_an_option_given_twice_must_agree_with_itself(flag, one, other):
    for seed in (1, 2):
        write(f"{seed}.deal", deal_to_json(play_match(load_template(), seed).deal))
    command = ("score", BEN, *(["--mode", "aaa"] if "aaa" in flag else []), flag, one, flag)
    refused = run(*command, other)
    assert (refused.exit_code, f"{flag} is given more than once" in refused.stderr) == (2, True)
    assert run(*command, one).exit_code == 0


def test_a_switch_cannot_be_both_on_and_off():
    assert run("score", BEN, "--each", "--no-each").exit_code == 2


def test_a_template_is_for_a_record_that_names_none():
    template = ("--template", KNOWN / "richpools.toml")
    saved = report(KNOWN / "ben-no-template.json", *template)
    assert totals(saved) == totals(report(write("saved.json", saved))) == [114]
    named = run("score", BEN, *template)
    assert (named.exit_code, "--template has no effect on Ben" in named.stderr) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "unsettled"),
    [
        ([BEN, CLEO, "--players", "4"], [True, True]),
        ([BEN, CLEO], [False, False]),
        ([BEN, CLEO, "--players", "4", "--other-temps", "0,5"], [False, False]),
        ([BEN, CLEO, "--players", "4", "--other-temps", "0"], [True, True]),
        ([BEN, CLEO, "--players", "5", "--other-temps", "7,8,9"], [False, False]),
        ([BEN, CLEO, "--players", "6", "--other-temps", "7,8"], [False, True]),
        ([ADA, BEN, "--players", "4"], [False, True]),
        ([BEN], [True]),
        ([BEN, "--players", "1"], [False]),
        ([BEN, "--other-temps", "0"], [False]),
        ([BEN, "--set", "written.temps=4"], [False]),
        ([BEN, "--set", "written.temps=4", "--players", "3"], [True]),
        ([BEN, "--set", "track.temps=11"], [False]),
        ([BEN, "--mode", "solo"], [False]),
        ([ADA, BEN, "--each"], [False, True]),
    ],
)
def test_temp_points_that_could_still_change_are_provisional(arguments, unsettled):
    assert ["temps" in one["provisional"] for one in report(*arguments)["sheets"]] == unsettled


def test_and_every_output_says_so():
    arguments = (BEN, CLEO, "--players", "4")
    assert [row["provisional"] for row in rows(*arguments)] == ["temps", "temps"]
    assert "72*" in run("score", *arguments).stdout
    assert "could change the temp points of 2 sheets" in run("check", *arguments).stdout


def test_a_blank_phase_that_must_have_come():
    result = report(KNOWN / "duck-phase1-blank.json", KNOWN / "duck-bo.json", "--players", "2")
    assert found(result) == [("duckling", "warning", "phase.1")]


def test_a_phase_before_its_card():
    arguments = (KNOWN / "solo-3-rounds.json", "--deal", KNOWN / "deal-solo.json")
    result = run("check", *arguments)
    assert (result.exit_code, "comes in round 21" in result.stdout) == (1, True)
    assert found(report(*arguments)) == [("duckling", "error", "phase.1")]


def test_two_towns_or_two_versions_of_one():
    rich = report(KNOWN / "ben-no-template.json", "--template", KNOWN / "richpools.toml")["sheets"][0][
        "record"
    ]
    for other, difference in ((write("rich.json", rich), "tracks"), (KNOWN / "duck-ok.json", "ducklings")):
        (finding,) = (one for one in report(ADA, other, CLEO)["findings"] if one["rule"] == "town")
        assert (finding["severity"], finding["sheets"], difference in finding["message"]) == (
            "warning",
            [1],
            True,
        )
        assert ("town", "warning") not in found(report(ADA, other, "--each"))
    retitled = write("retitled.json", json.loads(BEN.read_text()), template={"title": "Elsewhere"})
    assert found(report(ADA, retitled, CLEO)) == []


def test_a_sheet_from_another_town_than_its_game_is_not_held_to_its_plans():
    game = Game(plans=("3G",), template=load_template("ducklings"))
    result = compile_report(scanner.read(BEN), Settings(game))
    assert [(one.rule, one.severity) for one in result.sheets[0].findings] == [("town", "warning")]
    assert scanner.score(result).to_json() == result.to_json()


def test_the_aaa_with_no_figures_asks_for_them():
    result = run("score", *AAA)
    assert (result.exit_code, "--aaa-cards" in result.stderr, "0 points" in result.stdout) == (0, True, False)
    assert report(*AAA)["aaa"]["wins"] is None
    assert report(*AAA, "--aaa-cards", "9,12", "--aaa-points", "40")["aaa"]["wins"] is None
    assert (rows(*AAA)[0]["winner"], rows(*AAA)[0]["aaa_total"]) == ("", "")


@pytest.mark.parametrize(
    ("points", "wins", "winner", "words"),
    [
        (40, True, "aaa", "The AAA wins, 58 to 17"),
        (-1, None, "tie", "tie at 17"),
        (-2, False, "player", "Sol beats the AAA, 17 to 16"),
    ],
)
def test_who_won_against_the_aaa(points, wins, winner, words):
    arguments = (*AAA, "--aaa-cards", "11,13,14", "--aaa-points", points)
    aaa = report(*arguments)["aaa"]
    assert (aaa["ducklings"], aaa["total"], aaa["wins"]) == (18, 18 + points, wins)
    assert (rows(*arguments)[0]["winner"], words in run("score", *arguments).stdout) == (winner, True)


@pytest.mark.parametrize(
    ("file", "cards", "cause"),
    [
        (AAA[0], "16,23,23", "shows 16 rounds"),
        (AAA[0], "80,80,80", "lasts 27 rounds"),
        (AAA[0], "12,14,5", "phase 3 cannot come before"),
        (BEN, "0,0,4", "no ducklings"),
    ],
)
def test_cards_that_the_aaa_cannot_have_had(file, cards, cause):
    result = run("score", file, "--mode", "aaa", "--aaa-cards", cards)
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert run("score", file, "--mode", "aaa", "--aaa-cards", "0,0,0").exit_code == 0


def test_in_a_saved_report_they_get_a_warning():
    result = report(STORED / "report-aaa-80-cards.json")
    assert (totals(result), found(result)) == ([17], [("duckling", "warning")])
    assert (result["aaa"]["total"], result["aaa"]["wins"]) == (160, None)


@pytest.mark.parametrize(
    ("correction", "repeated"),
    [("lot.1.10=15", True), ("fence.3.2=yes", True), ("track.pools=5", True), ("name=Bea", False)],
)
def test_a_sheet_given_again_after_one_correction(correction, repeated):
    again = write("again.json", report(BEN, "--set", correction)["sheets"][0]["record"])
    assert (("duplicate", "warning") in found(report(BEN, again))) == repeated


@pytest.mark.parametrize(
    ("options", "note"),
    [
        (["--mode", "solo", "--other-temps", "3"], "--other-temps has no effect"),
        (["--mode", "solo", "--players", "3"], "--players has no effect"),
        (["--deal", "expert.deal"], "--deal gives only the mode and the plans"),
        (["--deal", "standard.deal", "--plans", "1K"], "though the deal has"),
        (["--engine", "tesseract"], "--engine has no effect"),
        (["--explain", "--csv"], "--explain has no effect"),
        (["--set", "plan.1=4", "--set", "plan.1=8"], "The last, '8', counts"),
    ],
)
def test_an_option_that_cannot_take_effect_gets_a_note(options, note):
    for mode in ("expert", "standard"):
        write(f"{mode}.deal", deal_to_json(play_match(load_template(), 1, mode=mode).deal))
    result = run("score", BEN, *options)
    assert (result.exit_code, note in result.stderr) == (0, True)


def test_a_round_and_a_seat_survive_a_saved_report():
    saved = report(write("a.json", sheet("1 2"), round=2), BEN, "--set", "ben:round=3")
    saved["sheets"][0]["seat"] = {"tournament": "k3Tq", "round": 2, "place": 5, "name_check": 77}
    first, second = scanner.read(saved).sheets
    assert (first.round, first.seat.place, second.round, second.seat) == (2, 5, 3, None)
    assert scanner.score(saved).to_json()["sheets"][0]["seat"] == saved["sheets"][0]["seat"]


@pytest.mark.parametrize(
    "call",
    [
        {"players": 0},
        {"players": 1, "other_temps": [3]},
        {"other_temps": "many"},
        {"aaa_points": 4},
        {"each": True, "tables": True},
        {"tables": True},
        {"mode": "aaa", "aaa_cards": "1,2,3"},
        {"deal": "missing.json"},
    ],
)
def test_an_error_has_words_for_a_page_too(call):
    with pytest.raises(scanner.UsageError) as raised:
        scanner.score(BEN, **call)
    assert "--" in str(raised.value) and "--" not in raised.value.message.plain


def test_so_have_notes_and_corrections():
    notes = scanner.score(AAA[0], mode="aaa", other_temps=[1]).notes
    assert len(notes) == 3 and not any("--" in note.plain for note in notes)
    with pytest.raises(scanner.UsageError) as raised:
        scanner.read(BEN, corrections="lot.2.4=seven")
    assert "Street 2, lot 4 cannot hold 'seven'" in raised.value.message.plain
    assert (raised.value.message.about, "lot.2.4" in raised.value.message.plain) == ("lot.2.4", False)


def test_an_unreadable_input_of_no_table_is_still_anyones_after_saving():
    saved = report(RECORDS, "gone.jpg", "--tables")
    assert saved["sheets"][0]["provisional"] == ["unreadable"]
    assert report(write("saved.json", saved)) == saved


def test_set_finds_a_name_however_its_accents_are_stored():
    write("Zoe\u0308.json", sheet("1"))
    assert totals(report("Zoe\u0308.json", BEN, "--set", "zo\u00eb:plan.1=8"))[0] == 8


def test_a_printed_name_is_the_players_own():
    Path("printed.pdf").write_bytes(sheet_pdf(load_template(), players=["Kai"], layout=2))
    first = report("printed.pdf", BEN, "--set", "Kai:plan.1=8")["sheets"][0]
    assert (first["record"]["player"], "suggested_name" in first, first["score"]["plans"]) == (
        "Kai",
        False,
        8,
    )
