"""Back, Enter, a reload and a second try lose nothing and add nothing."""

import re

import pytest
from playwright.sync_api import expect

from tests.scanner.web.calls import BEN, move, new_game
from tests.scanner.web.phones import choose, control, first_change, hold_answer, screen_of, tap, totals
from tests.scanner.web.test_designer_screens import design_on, new_town, saved

pytestmark = pytest.mark.server_only


def test_back_asks_before_it_drops_settings_and_names_spare_a_count(phone, api):
    page = phone("new")
    page.get_by_label("Number of players").fill("4")
    page.get_by_label("Players' names").fill("Ada\nBo")
    expect(page.get_by_label("Number of players")).to_have_value("4")
    tap(page, "Start the game")
    tap(page, "Settings", "link")
    page.get_by_label("Name of the game").fill("Half typed")
    page.evaluate("history.back()")
    tap(page, "Cancel")
    expect(page.get_by_label("Name of the game")).to_have_value("Half typed")
    page.get_by_label("Temps of missing players").fill("50")
    tap(page, "Save")
    expect(page.get_by_text(re.compile(r"\b11\b.*\b50\b|\b50\b.*\b11\b"))).to_be_visible()


def test_a_phone_keeps_its_player_when_the_names_are_reordered(phone, api):
    game, _ = new_game(api, deal="basic", people=["Ada", "Bo"], options={"mode": "expert", "players": 2})
    page = phone(f"{screen_of(game)}/dealer")
    tap(page, re.compile("^Bo"))
    api.patch(game, json={"people": ["Bo", "Ada"]}).raise_for_status()
    move(api, game, "next").raise_for_status()
    expect(page.locator("[role=group]:has(.hand) h3")).to_have_text([re.compile("^Bo")])


def test_enter_does_not_score_a_sheet_and_a_reload_does_not_score_it_twice(phone, api):
    game, _ = new_game(api)
    page = phone(f"{screen_of(game)}/enter")
    tap(page, "5")
    sent = first_change(page, "/typed", hold_answer)
    page.get_by_label("Plan 1", exact=True).press("Enter")
    expect(page.get_by_label("Plan 2", exact=True)).to_be_focused()
    assert not sent
    with page.expect_request("**/typed"):
        tap(page, "Score this sheet")
    while not api.get(game).json()["sheets"]:
        page.wait_for_timeout(50)
    page.reload()
    page.get_by_role("heading", level=1).wait_for()
    if control(page, "Score this sheet").is_visible():
        control(page, "Score this sheet").click()
    page.goto(page.url.partition("#")[0] + f"#/{screen_of(game)}")
    expect(totals(page)).to_have_count(1)
    assert len(api.get(game).json()["sheets"]) == 1


def test_the_card_of_an_unreadable_photo_goes_with_the_next_good_one(phone, api):
    page = phone(screen_of(new_game(api)[0]))
    choose(page, {"name": "dark.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"})
    expect(page.get_by_text("dark.jpg could not be read")).to_be_visible()
    choose(page, BEN)
    expect(totals(page)).to_have_count(1)
    expect(page.get_by_text("dark.jpg could not be read")).to_have_count(0)


def test_a_print_takes_nothing_from_another_town_or_from_an_old_copy(phone, api):
    page = new_town(phone, "Old name")
    saved(page)
    town = page.url.rpartition("/")[2]
    tap(page, "Print")
    page.get_by_label("Label").fill("Table 9")
    page.locator("main").get_by_label("Language").select_option("fr")
    page.get_by_label("Duckling Creek").check()
    expect(page.get_by_label("Label")).to_have_value("")
    expect(page.locator("main").get_by_label("Language")).to_have_value("en")
    page.get_by_label("Old name").check()
    api.delete(f"/api/towns/{town}").raise_for_status()
    page.goto(page.url.partition("#")[0] + "#/print")
    expect(page.get_by_label("Maple Grove")).to_be_checked()


def test_a_parent_that_fell_off_a_shortened_street_is_moved_with_its_family(phone, api):
    page = new_town(phone, "Short", "Duck")
    for _ in range(3):
        tap(page, "Lots of street 1: one less")
    tap(page, "Ducklings", "tab")
    page.get_by_label("Black parent").check()
    tap(page, "Parent on lot 7 of street 1")
    black = design_on(page, api)["ducklings"]["black"]
    assert black["parent"] == "1.7" and any("1.7" in spot.split("-") for spot in black["between"])
