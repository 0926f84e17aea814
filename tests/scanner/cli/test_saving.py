"""No output destroys what a user made, unless it is told to, and no answer is lost."""

import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfWriter
from pypdf.annotations import FreeText

import sheetgen.cli
from templates.files import jsontext
from templates.tournament.model import MAX_SEATS
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, report, run, totals, with_doubt, write
from tests.scanner.rules.sheets import sheet
from tests.scanner.vision.pictures import with_a_question

pytestmark = pytest.mark.usefixtures("empty_folder")
CUP = ROOT / "samples" / "tournament"
WRITERS = {
    "a.pdf sheet": "sheetgen sheet --copies 12 -o a.pdf",
    "a.pdf cards": "sheetgen cards --only solo -o a.pdf",
    "a.pdf deal": "sheetgen deal -o a.pdf",
    "a.pdf playtest": "scanner playtest --games 1 --players 1 --pdf a.pdf",
    "a.pdf standings": "scanner tournament FILE SHEETS --pdf a.pdf",
    "a.csv standings": "scanner tournament FILE SHEETS --csv a.csv",
    "a.json standings": "scanner tournament FILE SHEETS --save a.json",
    "a.csv": "scanner score BEN --csv a.csv",
    "a.json": "scanner read BEN --save a.json",
    "ben.annotated.png": "scanner check BEN --annotate .",
    "a.toml": "sheetgen template -o a.toml",
}


def command(line, *more):
    paths = {"FILE": CUP / "tournament.json", "SHEETS": CUP / "records.json", "BEN": RECORDS / "ben.json"}
    program, *words = (str(paths.get(word, word)) for word in (*line.split(), *more))
    return run(*words) if program == "scanner" else CliRunner().invoke(sheetgen.cli.main, words)


@pytest.mark.parametrize("output", WRITERS)
def test_an_output_replaces_only_its_like(output):
    file, line = Path(output.split()[0]), WRITERS[output]
    file.write_text('title = "Mine"')
    refused = command(line)
    assert (refused.exit_code, "--force" in refused.stderr, file.read_text()) == (2, True, 'title = "Mine"')
    assert command(line, "--force").exit_code == 0 and b'"Mine"' not in file.read_bytes()
    assert command(line).exit_code == (2 if output == "a.toml" else 0)


def test_what_we_made_and_a_user_added_to_is_theirs():
    command("sheetgen sheet -o a.pdf")
    filled = PdfWriter(clone_from="a.pdf")
    filled.add_annotation(0, FreeText(text="7", rect=(90, 90, 120, 120)))
    filled.write("a.pdf")
    command(WRITERS["a.csv"])
    Path("a.csv").write_text(Path("a.csv").read_text().replace("provisional", "provisional,paid"))
    write("a.json", sheet("1 2"))
    assert [command(WRITERS[name]).exit_code for name in ("a.pdf sheet", "a.csv", "a.json")] == [2, 2, 2]


def test_a_report_may_be_saved_over_itself_also_in_its_folder():
    shutil.copytree(RECORDS, "game")
    run("score", "game", "--set", "ben:plan.3=7", "--save", "game/report.json")
    run("score", "game", "--set", "ada:track.refusals=0", "--save", "game/report.json")
    run("score", "game/report.json", "--set", "cleo:plan.3=7", "--save", "game/report.json")
    assert totals(report("game/report.json")) == [43, 66, 62]


def test_but_not_if_one_of_its_sheets_would_be_lost_or_the_disk_is_full(monkeypatch):
    saved = report(RECORDS)
    saved["sheets"][0]["record"]["streets"][0]["lots"][0] = "seven"
    before = write("r.json", saved).read_bytes()
    assert "could not be read whole" in run("score", "r.json", "--save", "r.json").stderr
    monkeypatch.setattr(os, "fsync", full_disk)
    assert run("score", RECORDS, "--save", "r.json").exit_code == 2
    assert [file.read_bytes() for file in Path().iterdir()] == [before]


def test_the_report_of_the_largest_tournament_can_be_read_back():
    run("tournament", CUP / "tournament.json", CUP / "photos", "--save", "r.json")
    data, times = Path("r.json").read_bytes(), MAX_SEATS // 8
    assert len(data) * times < jsontext.MAX_TEXT_BYTES and data.count(b",") * times < jsontext.MAX_VALUES
    assert (data.count(b"{") + data.count(b"[")) * times < jsontext.MAX_BRACKETS


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_full_temporary_folder_is_not_blamed_on_the_photo(monkeypatch):
    monkeypatch.setattr(Path, "write_bytes", full_disk)
    result = run("score", PHOTOS / "ben.jpg", "--annotate", "out")
    assert (result.exit_code, "temporary folder is full" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("given", "typed", "saved_in"),
    [
        ("r.json", b"\n", "r.json"),
        ("r.json", b"\x04", "r.json"),
        ("r.json", b"report.json\nmine.json\n", "mine.json"),
        ("r.json", b"No\n", None),
        ("cleo.jpg", b"y\n", "report-2.json"),
    ],
)
def test_review_saves_its_answers_unless_told_no(given, typed, saved_in):
    pty = pytest.importorskip("pty")
    write("r.json", report(write("r.json", with_doubt(sheet("5 1 9"), "lot.1.2", "1", "7"))))
    write("report.json", report(RECORDS))
    with_a_question().save("cleo.jpg", quality=90)
    before = {file.name: file.read_bytes() for file in Path().iterdir()}
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"\n" + typed)
    arguments = [sys.executable, "-m", "scanner", "score", given, "--review"]
    subprocess.run(arguments, stdin=terminal, capture_output=True, timeout=60, check=True)
    os.close(keyboard)
    os.close(terminal)
    changed = [file for file in Path().iterdir() if file.read_bytes() != before.get(file.name)]
    assert [file.name for file in changed] == [saved_in] * bool(saved_in)
    for file in changed:
        assert not any(one["matters"] for one in json.loads(file.read_bytes())["sheets"][0]["doubts"])
