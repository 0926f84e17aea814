import csv
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from sheetgen import sheet_pdf
from templates import deal_to_json, load_template
from tests.scanner.commands import PHOTOS, RECORDS, report, run, totals, with_doubt, write
from tests.scanner.rules.sheets import sheet
from tools.bots.games import play_match, play_table

pytestmark = pytest.mark.usefixtures("empty_folder")


def test_the_sample_photos_score_as_their_records():
    from_photos, from_records = report(PHOTOS), report(RECORDS)
    assert [s["score"] for s in from_photos["sheets"]] == [s["score"] for s in from_records["sheets"]]
    assert (totals(from_photos), [s["rank"] for s in from_photos["sheets"]]) == ([38, 72, 68], [3, 1, 2])


def test_people_get_a_table_with_the_winner_first():
    lines = run("score", RECORDS).stdout.splitlines()
    assert lines[0].split()[:4] == ["Rank", "Player", "Plans", "Parks"]
    assert lines[2].split() == ["1", "Ben", "13", "8", "21", "4", "37", "0", "-8", "-3", "72"]


def test_read_shows_the_streets():
    assert "| 1    3  | 4b   O " in run("read", write("a.json", sheet("1 3|4b O"))).stdout


@pytest.mark.parametrize(
    ("command", "inputs", "status"),
    [
        ("check", ["good.json"], 0),
        ("check", ["bad.json"], 1),
        ("score", ["bad.json"], 0),
        ("check", ["bad.json", "missing.jpg"], 3),
        ("read", ["missing.jpg"], 3),
        ("score", ["good.json", "--plans", "3G"], 2),
        ("score", ["good.json", "--template", "missing.toml"], 2),
        ("score", ["good.json", "--deal", "good.json"], 2),
        ("score", ["good.json", "bad.json", "--players", "1"], 2),
        ("score", ["good.json", "--each", "--tables"], 2),
        ("score", ["good.json", "--aaa-points", "4"], 2),
        ("score", ["good.json", "--review"], 2),
    ],
)
def test_exit_status(command, inputs, status):
    write("good.json", sheet("1 2"))
    write("bad.json", sheet("9 7"))
    assert run(command, *inputs).exit_code == status


def test_each_unreadable_input_gets_one_line_and_the_rest_is_scored():
    Path("half.jpg").write_bytes((PHOTOS / "ada.jpg").read_bytes()[:50_000])
    Image.new("RGB", (1600, 1200), "tan").save("cat.png")
    result = run("score", "gone.jpg", "half.jpg", RECORDS / "ben.json", "cat.png")
    assert [line.partition(":")[0] for line in result.stderr.splitlines()] == [
        "gone.jpg",
        "half.jpg",
        "cat.png",
    ]
    assert (result.exit_code, "Ben" in result.stdout) == (3, True)
    assert report("gone.jpg", RECORDS)["sheets"][0]["provisional"] == ["unreadable"]


def test_standard_input_takes_a_pdf():
    (blank,) = report("-", stdin=sheet_pdf(load_template("ducklings")))["sheets"]
    assert (blank["record"]["template"], blank["score"]["total"], blank["doubts"]) == ("ducklings", 0, [])


def test_a_file_name_in_any_script():
    Path("Łucja Ж 花.JPG").write_bytes((PHOTOS / "ada.jpg").read_bytes())
    assert report(".")["sheets"][0]["source"] == "Łucja Ж 花.JPG"


@pytest.mark.parametrize(
    ("options", "temps", "source", "rank"),
    [
        ([], 7, "assumed", 1),
        (["--other-temps", "3,0"], 4, "other-temps", 1),
        (["--mode", "solo"], 0, "solo", 1),
        (["--each"], 7, "assumed", None),
    ],
)
def test_temps_of_a_lone_sheet(options, temps, source, rank):
    (one,) = report(write("a.json", sheet("1 2", temps=2)), *options)["sheets"]
    assert (one["score"]["temps"], one["temps_from"], one["rank"]) == (temps, source, rank)


def test_a_tournament_ranks_temps_by_table_and_players_overall():
    for name, temps in {"one/a.json": 1, "one/b.json": 2, "two/c.json": 1, "two/d.json": 0}.items():
        write(name, sheet("1 2", temps=temps))
    sheets = report("one", "two", "--tables")["sheets"]
    assert [(s["table"], s["score"]["temps"], s["rank"], s["overall_rank"]) for s in sheets] == [
        ("one", 4, 2, 3),
        ("one", 7, 1, 1),
        ("two", 7, 1, 1),
        ("two", 0, 2, 4),
    ]
    assert "Overall" in run("score", "one", "two", "--tables").stdout


def test_the_deal_tells_its_own_game_from_another():
    town = load_template()
    write("a.json", play_table(town, seed=1)[0])
    write("own.deal", deal_to_json(play_match(town, 1).deal))
    write("other.deal", deal_to_json(play_match(town, 2).deal))
    assert run("check", "a.json", "--deal", "own.deal").exit_code == 0
    assert "[deal]" in run("check", "a.json", "--deal", "other.deal").stdout


def test_the_same_sheet_twice_is_known_by_its_content():
    Image.open(PHOTOS / "ben.jpg").rotate(180).save("again.webp", quality=90, method=0)
    assert [f["rule"] for f in report(PHOTOS / "ben.jpg", "again.webp")["findings"]].count("duplicate") == 1


def test_a_second_photo_is_known_though_a_doubt_came_out_otherwise():
    write("a.json", with_doubt(sheet("1 2 7 9"), "lot.1.3", "7", "4"))
    write("b.json", sheet("1 2 4 9"))
    write("c.json", sheet("1 2 4 10"))
    repeats = [f["sheets"] for f in report(".")["findings"] if f["rule"] == "duplicate"]
    assert repeats == [[0, 1]]


def test_set_settles_a_doubt_and_its_warning():
    write("r.json", with_doubt(sheet("5 1 9"), "lot.1.2", "1", "7"))
    assert "street 1, lot 2: read 1, may be 7" in run("score", "r.json").stdout
    (fixed,) = report("r.json", "--set", "lot.1.2=7")["sheets"]
    assert (fixed["doubts"], fixed["findings"], fixed["provisional"]) == ([], [], [])
    assert run("check", "r.json").exit_code == 4
    assert run("check", "r.json", "--set", "lot.1.2=1").exit_code == 1


@pytest.mark.parametrize("sheet_name", ["ben.json", "ben", "2", "Ben"])
def test_set_finds_its_sheet(sheet_name):
    assert totals(report(RECORDS, "--set", f"{sheet_name}:plan.3=7")) == [38, 66, 68]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plan.3=7", "needs SHEET"),
        ("zoe:plan.3=7", "no sheet"),
        ("1:plam.3=7", "'plan.3'"),
        ("7", "FIELD=VALUE"),
    ],
)
def test_a_wrong_set_says_why(text, message):
    result = run("score", RECORDS, "--set", text)
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_review_asks_on_a_terminal_until_the_answer_fits():
    pty = pytest.importorskip("pty")
    write("r.json", with_doubt(sheet("5 1 9"), "lot.1.2", "1", "7"))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"seven\n7\nno\n")
    command = [sys.executable, "-m", "scanner", "read", "r.json", "--review"]
    result = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60, check=True)
    os.close(keyboard)
    os.close(terminal)
    assert "cannot hold 'seven'" in result.stderr
    assert "5    7    9" in result.stdout and "doubt" not in result.stdout


def test_names_stay_text_in_a_spreadsheet_and_a_terminal():
    names = ["=1+1", "@home", 'Zoë, "Z"', "\x1b[2Jx"]
    for number, name in enumerate(names):
        write(f"{number}.json", sheet(str(number + 1)), player=name)
    run("score", ".", "--csv", "out.csv")
    rows = csv.DictReader(io.StringIO(Path("out.csv").read_text("utf-8-sig")))
    assert [row["player"] for row in rows] == ["'=1+1", "'@home", 'Zoë, "Z"', " [2Jx"]
    assert "\\x1b[2Jx" in run("score", "3.json").stdout


def test_csv_alone_goes_to_standard_output_and_spares_the_next_input():
    before = write("a.json", sheet("1|")).read_bytes()
    assert run("score", "--csv", "a.json").stdout.startswith("rank,player,source,plans")
    assert Path("a.json").read_bytes() == before


def test_annotated_pictures_stay_in_their_folder():
    saved = with_doubt(sheet("9 7"), "lot.1.1", "9", "4")
    saved["sheets"][0]["source"] = "../../escape.jpg"
    run("check", write("r.json", saved), PHOTOS / "ada.jpg", "--each", "--annotate", "out")
    assert sorted(file.name for file in Path("out").iterdir()) == [
        "ada.annotated.png",
        "escape.annotated.png",
    ]
    assert Image.open("out/ada.annotated.png").width > 1500


def test_a_record_is_scored_without_loading_the_reader():
    code = "import sys, scanner; scanner.score(sys.argv[1]); print({'numpy', 'reportlab'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code, RECORDS], text=True) == "set()\n"
