import csv
import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageDraw

import scanner
from scanner.results.tournament.placing import claims_of
from scanner.rules.record_json import record_to_json
from sheetgen.tournament.planning import plan_tournament
from sheetgen.tournament.prints import printers, write_tournament
from templates.layouts.page import page_layout
from templates.tournament.file import load_tournament, tournament_text
from tests.pdf_words import lines_by_page
from tests.scanner.commands import ROOT, run
from tests.scanner.tournament.events import NAMES, engine_standings, event, records, standings_of, truth
from tools.tournament_games import played_sheets

FROZEN = ROOT / "tests" / "frozen" / "tournament"


@pytest.fixture
def cup(empty_folder):
    """Round 1 is seated by its records' keys, and round 2 by folders and file names."""
    Path("cup/round-2/table-1").mkdir(parents=True)
    Path("cup/tournament.json").write_text(tournament_text(event()), encoding="utf-8")
    for number, (seat, record) in enumerate(records().items()):
        name = f"{number}.json" if seat.round == 1 else f"round-2/table-1/{seat.player}.json"
        record = record if seat.round == 1 else replace(record, player="", round=None)
        Path("cup", name).write_text(json.dumps(record_to_json(record)))
    return "cup/tournament.json"


def report(*arguments):
    result = run("tournament", "--json", *arguments)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_every_output_of_a_folder_that_also_holds_the_prints(cup):
    write_tournament(event(), "cup", layout=2)
    for _ in range(2):  # the second time, the first one's files lie there too
        result = run("tournament", cup, "cup", "--csv", "cup/out.csv", "--pdf", "cup/wall.pdf")
        assert (
            result.exit_code == 0 and "Winter cup: final standings, 12 of 12 sheets counted" in result.stdout
        )
    rows = csv.DictReader(io.StringIO(Path("cup/out.csv").read_text(encoding="utf-8-sig")))
    table = {
        r["player"]: (int(r["rank"]), int(r["total"]), [int(r["round_1"]), int(r["round_2"])]) for r in rows
    }
    assert table == truth()
    words = " ".join(line.text for line in lines_by_page(Path("cup/wall.pdf").read_bytes())[0])
    for player, (rank, total, rounds) in truth().items():
        row = f"{rank} {player} {rounds[0]} {rounds[1]} {total}"
        assert row in " ".join(result.stdout.split()) and row in words
    assert "Final standings" in words


def test_what_is_missing_is_said_in_every_output(cup):
    assert "Runde 1" in run("tournament", cup, "cup/round-2", "--pdf", "wall.pdf", "--language", "de").stdout
    result = run("tournament", cup, "cup/round-2")
    assert "provisional standings, 6 of 12" in result.stdout and "No sheet of round 1" in result.stdout
    assert "Zwischenstand" in [line.text for line in lines_by_page(Path("wall.pdf").read_bytes())[0]]
    as_csv = run("tournament", "--csv", cup, "cup/round-2")
    assert as_csv.stdout.count("missing") == 6 and "No sheet of round 1" in as_csv.stderr
    assert all(row["provisional"] == ["missing"] for row in report(cup, "cup/round-2")["standings"])


def test_a_saved_report_keeps_corrections_and_later_sheets_add_to_it(cup):
    shutil.move("cup/round-2", "round-2")
    first = report(cup, "cup", "--set", "0.json:track.bis=9")
    Path("saved.json").write_text(json.dumps(first))
    later = standings_of(report(cup, "saved.json", "round-2"))
    assert later["Ada"][2][0] == standings_of(first)["Ada"][2][0] < truth()["Ada"][2][0]
    assert later["Ada"][2][1] == truth()["Ada"][2][1]
    with_the_originals = report(cup, "cup", "round-2", "saved.json")
    assert standings_of(with_the_originals) == later and len(with_the_originals["sheets"]) == 12


def test_the_report_scores_the_same_without_the_tournament(cup):
    saved = report(cup, "cup")
    again = scanner.score(saved).to_json()
    assert [one["score"] for one in again["sheets"]] == [one["score"] for one in saved["sheets"]]
    assert saved == scanner.score_tournament(cup, "cup").to_json()


def test_a_record_is_seated_by_corrections(cup):
    shutil.move("cup/round-2/table-1/Ada.json", "cup/pad.json")
    assert standings_of(report(cup, "cup"))["Ada"][2][1] is None
    assert (
        standings_of(report(cup, "cup", "--set", "pad.json:name=Ada", "--set", "pad.json:round=2")) == truth()
    )


def test_records_that_name_no_town_are_of_the_tournaments():
    ducks = plan_tournament(NAMES[:2], rounds=1, seed=1, template="ducklings")
    typed = [record_to_json(record) for record in played_sheets(ducks).values()]
    for record in typed:
        del record["template"]
    assert standings_of(scanner.score_tournament(ducks, typed)) == engine_standings(ducks)


def test_exit_statuses(cup):
    Path("cup/cat.jpg").write_bytes(b"\xff\xd8\xff no picture")
    result = run("tournament", cup, "cup", "--json")
    assert result.exit_code == 3 and standings_of(json.loads(result.stdout)) == truth()
    assert run("tournament", cup, "cup", "--pdf", cup).exit_code == 2
    Path(cup).write_text(tournament_text(event()).replace('["Ada"', '["Adda"', 1), encoding="utf-8")
    result = run("tournament", cup, "cup")
    assert result.exit_code == 2 and not result.stdout
    assert "cup/tournament.json: rounds[1].tables[1][1]: 'Ada' is not in `players`" in result.stderr


@pytest.mark.parametrize("share", [0, 0.15, 0.4, 1])
def test_a_damaged_code_never_seats_a_sheet_wrongly(share):
    layout = page_layout(event().template, "a4", 1, 2)
    page = pypdfium2.PdfDocument(printers(event(), layout=2, players=["Bo"])["extra-sheets.pdf"]())[1]
    picture = page.render(2.5).to_pil().convert("RGB")
    box, (left, top), scale = (
        layout.frame.holder_codes[1],
        layout.origins[0],
        picture.width / layout.page_size[0],
    )
    x, y = left + box.x + box.w, top + box.y + box.h
    blot = [x - box.w * share, y - box.h * share, x, y]
    ImageDraw.Draw(picture).rectangle([scale * edge for edge in blot], "black")
    picture.save(photo := io.BytesIO(), "JPEG", quality=90)
    result = scanner.score_tournament(event(), photo.getvalue())
    seats = [(one.player, one.round) for one in claims_of(result.sheets, event()) if one.table]
    assert seats == ([("Bo", 2)] if share < 0.2 else [])
    assert seats or "has no seat code that could be read" in result.findings[0].message


def test_the_first_format_opens_and_its_sheets_and_report_keep_their_seats():
    tournament = load_tournament(FROZEN / "tournament-1.json")
    assert json.loads(tournament_text(tournament)) == json.loads((FROZEN / "tournament-1.json").read_bytes())
    saved = json.loads((FROZEN / "report-1.json").read_bytes())
    assert scanner.score_tournament(tournament, saved).to_json()["standings"] == saved["standings"]
    printed = claims_of(scanner.read(FROZEN / "sheets-1.pdf").sheets, tournament)
    assert [(claim.player, claim.round) for claim in printed if claim.table] == [("Zoë M.", 1), ("Zoë M.", 2)]


def test_the_second_format_opens_with_its_rulings():
    tournament = load_tournament(FROZEN / "tournament-2.json")
    assert json.loads(tournament_text(tournament)) == json.loads((FROZEN / "tournament-2.json").read_bytes())
    assert (tournament.ruling(1, "Cy").penalty, tournament.ruling(2, "Eve").kind) == (3, "lost")
