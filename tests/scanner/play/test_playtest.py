"""Playtests: their figures, their warnings and their charts."""

import json
from pathlib import Path

import pytest

from scanner.cli.terminal.playtest import playtest_text
from scanner.play.playtest import workers
from scanner.play.playtest.figures import figures_of
from scanner.play.playtest.flaws import Yardstick, suspected_flaws
from scanner.play.playtest.running import playtest
from scanner.play.playtest.series import Fixture, Setting
from templates.errors import UsageError
from templates.town.language_files import LANGUAGE_CODES
from tests.pdf_words import lines_by_page
from tests.scanner.commands import run
from tests.scanner.play.towns import hamlet

VILLE = Path(__file__).with_name("ville.toml")


def warned(result):
    return [(flaw.kind, flaw.subject) for flaw in result.flaws]


@pytest.mark.parametrize("town", ["classic", "ducklings"])
def test_a_built_in_town_gets_no_warning_and_its_bots_average_85(town):
    report = playtest(town, games=20).to_json()
    assert report["warnings"] == []
    assert report["totals"]["mean"] >= 85
    assert report["built_in"]["totals"] == report["totals"]


def test_a_few_games_are_enough_to_ask_for_as_luck_warns_of_nothing():
    result = playtest("classic", games=5)
    assert (result.warnings, result.games, result.judged) == ([], 5, True)
    assert result.extra_games >= 15


def test_one_game_is_one_game_and_claims_no_clean_bill():
    played = []
    result = playtest(VILLE, games=1, progress=lambda done, total: played.append(total))
    assert (played[-1], result.extra_games, len(result.figures.plans)) == (2, 0, 3)  # and the built-in's
    assert (result.warnings, result.to_json()["judged"]) == ([], False)
    shown = playtest_text(result)
    assert "Too few games to look for flaws" in shown and "No warnings" not in shown


def test_ville_is_warned_of_its_two_plans():
    report = playtest(VILLE, games=20).to_json()
    assert {warning["plan"] for warning in report["warnings"]} == {"1Z", "2Z"}
    assert "40 is too much" in " ".join(warning["message"] for warning in report["warnings"])
    assert (report["plans"]["1Z"]["met"], report["built_in"]["template"]) == (1, "ducklings@1")


def test_a_small_sound_town_gets_no_warning():
    assert playtest(hamlet(), games=20).warnings == []


@pytest.mark.parametrize(
    ("changes", "flaw"),
    [
        ({"plans": {"1A": {"kind": "temps", "count": 10, "first": 8, "later": 4}}}, ("never-met", "1A")),
        ({"plans": {"1A": {"kind": "estates", "sizes": [1], "first": 2, "later": 1}}}, ("always-met", "1A")),
        (
            {"plans": {"3A": {"kind": "estates", "sizes": [3, 3], "first": 35, "later": 4}}},
            ("pays-too-much", "3A"),
        ),
        (
            {"plans": {"3A": {"kind": "estates", "sizes": [6, 6], "first": 1, "later": 1}}},
            ("pays-too-little", "3A"),
        ),
        ({"tracks": {"bis": [0, 25, 50]}}, ("unused-track", "track.bis")),
        ({"tracks": {"roundabouts": [0, 30]}}, ("unused-track", "track.roundabouts")),
        ({"tracks": {"pools": [0, 0, 0, 1]}}, ("unused-track", "track.pools")),
        ({"tracks": {"estate2": [2, 2, 2]}}, ("unused-track", "track.estate2")),
        ({"tracks": {"pools": [0, 20, 40, 60, 80]}}, ("dominant-strategy", "pools")),
        ({"temps": {"places": [50, 2, 1]}}, ("dominant-strategy", "temps")),
    ],
)
def test_a_town_broken_in_one_way_gets_that_warning(changes, flaw):
    assert flaw in warned(playtest(hamlet(**changes), games=20))


@pytest.mark.parametrize(("bonus", "games", "found"), [(0, 60, []), (25, 60, [True]), (25, 12, [False])])
def test_a_strategy_that_leads_is_proven_only_by_enough_games(bonus, games, found):
    setting = Setting(hamlet().rules, 4, 0, True)
    played = [workers.play_fixture(Fixture(setting, number)) for number in range(games)]

    def favoured(seat):
        return seat._replace(
            points={**seat.points, "total": seat.points["total"] + bonus * (seat.strategy == "bis")}
        )

    rigged = [game._replace(seats=tuple(map(favoured, game.seats))) for game in played]
    flaws = suspected_flaws(setting, rigged, Yardstick(setting.rules, figures_of(setting, played)))
    assert [flaw.proven for flaw in flaws if flaw[:2] == ("dominant-strategy", "bis")] == found


def test_a_town_where_all_score_alike_is_no_contest():
    setting = Setting(hamlet().rules, 4, 0, True)
    played = [workers.play_fixture(Fixture(setting, number)) for number in range(5)]
    alike = [
        game._replace(seats=tuple(seat._replace(points={**seat.points, "total": 2}) for seat in game.seats))
        for game in played
    ]
    yardstick = Yardstick(setting.rules, figures_of(setting, played))
    kinds = [{flaw.kind for flaw in suspected_flaws(setting, games, yardstick)} for games in (played, alike)]
    assert kinds[1] - kinds[0] == {"no-contest"}


def test_the_figures_add_up():
    report = playtest(hamlet(), games=20).to_json()
    parts, totals = report["parts"], report["totals"]
    assert sum(part["mean"] for part in parts.values()) == pytest.approx(totals["mean"], abs=0.01)
    assert sum(part["share"] for part in parts.values() if part["mean"] > 0) == pytest.approx(1, abs=0.01)
    assert sum(report["endings"].values()) == pytest.approx(1, abs=0.01)
    assert (
        sum(totals["counts"].values()) == sum(each["players"] for each in report["strategies"].values()) == 80
    )
    assert totals["low"] < totals["mean"] < totals["high"]
    assert all(6 <= plan["round"] <= 16 and plan["games"] == 20 for plan in report["plans"].values())


def test_one_player_plays_solo_and_the_basic_game_has_no_advanced_plan():
    report = playtest(hamlet(), games=5, players=1, advanced=False).to_json()
    assert (report["mode"], list(report["plans"])) == ("solo", ["1A", "3A"])
    assert "track.roundabouts" not in report["tracks"]


def test_the_command_in_other_processes_gives_the_same_report_as_this_one(empty_folder):
    done = run(
        "playtest", "--games", 4, "--players", 1, "--seed", 7, "--basic", "--json", "--pdf", "charts.pdf"
    )
    assert json.loads(done.stdout) == playtest(games=4, players=1, seed=7, advanced=False).to_json()
    assert Path("charts.pdf").read_bytes().startswith(b"%PDF")


def test_the_text_says_that_these_are_bots_and_ends_with_the_warnings(monkeypatch):
    monkeypatch.setattr("scanner.cores.usable_cores", lambda: 0)
    done = run("playtest", VILLE, "--games", 20)
    assert (done.exit_code, "played by bots" in done.stdout, "Yellow home" in done.stdout) == (0, True, True)
    assert done.stdout.splitlines()[-1].startswith("Warning: Plan 2Z (Estates of 6+6+6+6)")


@pytest.mark.parametrize("size", [{"games": 0}, {"players": 21}, {"games": "9"}])
def test_a_size_that_makes_no_sense_is_refused(size):
    with pytest.raises(UsageError, match=f"A playtest has 1 to .* {next(iter(size))}"):
        playtest(**size)


@pytest.mark.parametrize("language", LANGUAGE_CODES)
def test_the_charts_name_every_plan_and_stay_on_the_page(language):
    result = playtest(VILLE, games=20)
    lines = [
        line for page in lines_by_page(result.to_pdf(paper="letter", language=language)) for line in page
    ]
    text = " ".join(line.text for line in lines)
    assert all(f"{plan} " in text for plan in result.figures.plans)
    assert {"en": "played by bots", "fr": "des robots", "de": "haben Bots", "es": "jugado bots"}[
        language
    ] in text
    assert "{" not in text
    assert all(line.box.x > 10 and line.box.x + line.box.w < 206 and line.box.y < 270 for line in lines)
