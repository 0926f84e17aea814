"""From a list of names to final standings, through paper."""

import json
from pathlib import Path

from click.testing import CliRunner

import scanner
import sheetgen.cli
from templates import load_tournament
from tests.scanner.commands import ROOT, run
from tests.scanner.tournament.events import engine_standings, standings_of
from tools.simulator.evening import Simulator
from tools.tournament_sample import photos_of

SAMPLE = ROOT / "samples" / "tournament"


def test_sixteen_bots_play_three_rounds_and_shuffled_photos_give_the_engines_standings(shared, empty_folder):
    Path("roster.txt").write_text("\n".join(f"Bot {letter}" for letter in "ABCDEFGHIJKLMNOP"))
    printed = CliRunner().invoke(sheetgen.cli.main, ["tournament", "roster.txt", "-o", "cup", "--seed", "1"])
    assert printed.exit_code == 0
    tournament = load_tournament("cup/tournament.json")
    Path("photos").mkdir()
    for name, photo in photos_of(
        tournament, Path("cup/sheets.pdf").read_bytes(), Simulator(shared, "dev"), 1
    ):
        Path("photos", name).write_bytes(photo)
    result = run("tournament", "cup/tournament.json", "photos", "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 0 and [sheet["standing"] for sheet in report["sheets"]] == ["counted"] * 48
    assert standings_of(report) == engine_standings(tournament)
    assert not any("errors" in standing["provisional"] for standing in report["standings"])


def test_the_sample_gives_the_standings_of_the_games_on_its_photos():
    report = scanner.score_tournament(SAMPLE / "tournament.json", SAMPLE / "photos")
    played = scanner.score_tournament(SAMPLE / "tournament.json", SAMPLE / "records.json")
    assert played.final and not report.errors and standings_of(report) == standings_of(played)
