import re
from dataclasses import replace

from playwright.sync_api import expect

from scanner.rules.doubt import Doubt
from tests.scanner.tournament.events import NAMES, photos, truth
from tests.scanner.web.phones import choose, control, download, tap, typed
from tests.scanner.web.test_tournaments import as_report, started
from tools.browsing import LAPTOP


def test_an_organiser_pastes_names_prints_and_adds_a_late_player(phone):
    page = phone("tournaments/new")
    page.get_by_label("Name of the event").fill("<b>Cup</b>")
    page.get_by_label("Players").fill("\n".join([*NAMES, "ada"]))
    expect(page.get_by_text("'Ada' is on line 1 and line 7")).to_be_visible()
    page.get_by_label("Players").fill("\n".join(NAMES))
    expect(page.get_by_text("6 players:")).to_be_visible()
    tap(page, "Seat the players")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Cup</b>")
    assert download(page, "Seating chart").startswith(b"%PDF")
    tap(page, "Tables", "link")
    tap(page, "Add a late player…")
    page.get_by_label("Name", exact=True).fill("Late")
    tap(page, "Add")
    expect(page.get_by_text("7 players · 3 rounds · 0 of 21 sheets in")).to_be_visible()
    tap(page, "Late")
    tap(page, re.compile("Has left"))
    expect(page.get_by_label("Not playing")).to_contain_text("Late")


def test_a_player_hands_in_a_sheet_and_the_projector_follows(phone, api):
    sheets = photos()
    own = sheets.pop((2, "Bo"))
    points = own.value("plan.1")
    own = replace(
        own, seat=None, suggested_name="Bo", doubts=(Doubt("plan.1", points, ("99",), 0.5, overruled=True),)
    )
    screen = started(api, sheets.values())[0].replace("/api/games", "tournaments")
    wall, organiser, player = phone(f"{screen}/wall", LAPTOP), phone(screen), phone(f"{screen}/send")
    expect(wall.get_by_text("Provisional standings · 11 of 12 sheets in")).to_be_visible()
    expect(organiser.get_by_text(re.compile(r"Round 2: Bo \(table \d\)"))).to_be_visible()

    choose(player, typed(as_report([own])))
    expect(player.get_by_label("Played by")).to_have_value("Bo")
    expect(organiser.get_by_role("link", name="Say whose it is")).to_be_visible()
    player.get_by_label("In round").select_option("2")
    tap(player, "Seat this sheet")
    expect(control(organiser, re.compile("Bo, round 2.*1 question"), "link")).to_be_visible()
    tap(player, points or "Blank")

    expect(wall.get_by_text("Final standings")).to_be_visible()
    best_first = sorted(truth(), key=lambda name: truth()[name][0])
    expect(wall.locator(".board .sum")).to_have_text([str(truth()[name][1]) for name in best_first])
    tap(player, "Back to the tournament", "link")
    expect(
        player.get_by_text(f"Rank {truth()['Bo'][0]} of 6, with {truth()['Bo'][1]} points.")
    ).to_be_visible()
