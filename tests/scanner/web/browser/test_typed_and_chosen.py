"""What was typed or chosen on a phone arrives as it was meant."""

import os

import pytest
from playwright.sync_api import expect

from tests.scanner.tournament.events import photos
from tests.scanner.web.calls import BEN, new_game, sheets_of
from tests.scanner.web.phones import choose, cut, screen_of, tap, totals
from tests.scanner.web.test_tournaments import started

KEPT_BY_THE_LAST_RELEASE = """async ([home, text]) => {
  const opening = indexedDB.open("outbox");
  await new Promise((done) => (opening.onsuccess = done));
  const transaction = opening.result.transaction("parcels", "readwrite");
  const file = new File([text], "ben.json");
  const parcel = { id: "old.1", pick: "old", home, title: "Game", link: location.hash, file, chosen: 1 };
  transaction.objectStore("parcels").put(parcel);
  await new Promise((done) => (transaction.oncomplete = done));
}"""


@pytest.mark.parametrize(("over", "fences"), [("9", []), (None, ["fence.1.1", "fence.1.2"])])
def test_a_roundabouts_fences_go_when_it_is_typed_over(phone, api, over, fences):
    game, _ = new_game(api)
    page = phone(f"{screen_of(game)}/enter")
    for key in ("5", "Roundabout", *(("Back one lot", over) if over else ())):
        tap(page, key)
    tap(page, "Score this sheet")
    page.wait_for_url("**/sheet/*")
    assert [
        field
        for field, value in sheets_of(api, game)[0]["values"].items()
        if field.startswith("fence") and value == "yes"
    ] == fences


@pytest.mark.server_only
def test_a_chosen_file_is_sent_as_it_was_though_it_changes_and_the_page_is_reloaded(phone, api, tmp_path):
    game, _ = new_game(api)
    page, file = phone(screen_of(game)), tmp_path / "ben.json"
    file.write_bytes(BEN.read_bytes())
    page.get_by_label("Choose photos").wait_for(state="attached")
    mend = cut(page)
    choose(page, file)
    page.wait_for_event("requestfailed", lambda request: request.method == "POST")
    file.write_text("something else")
    os.utime(file, (1, 1))
    page.reload()
    mend()
    expect(totals(page)).to_have_text(["75"])


def test_a_photo_that_the_last_release_kept_is_still_sent(phone, api):
    game, _ = new_game(api)
    page = phone(screen_of(game))
    page.get_by_label("Choose photos").wait_for(state="attached")
    page.evaluate(KEPT_BY_THE_LAST_RELEASE, [game, BEN.read_text(encoding="utf-8")])
    page.reload()
    expect(totals(page)).to_have_text(["75"])


def test_has_left_asks_before_it_takes_points_away(phone, api):
    game, _ = started(api, photos().values())
    page = phone(game.replace("/api/games", "tournaments") + "/tables")
    page.get_by_role("button", name="Bo").first.click()
    page.get_by_role("button", name="Has left").click()
    expect(page.get_by_role("heading", name="Take their points away?")).to_be_visible()
    assert api.get(game).json()["counted"] == 12
    tap(page, "Take them away")
    expect(page.get_by_label("Not playing")).to_contain_text("Bo")
    assert api.get(game).json()["counted"] < 12


def test_settings_that_outlast_a_reload_do_not_overwrite_another_phones(phone, api):
    game, _ = new_game(api, people=["Ada", "Ben"])
    page = phone(f"{screen_of(game)}/settings")
    page.get_by_label("Players' names").fill("Ada\nBen\nCleo")
    api.patch(game, json={"people": ["Ada", "Ben", "Dan"]}).raise_for_status()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    tap(page, "Save")
    expect(page.get_by_text("Nothing was saved")).to_be_visible()
    assert api.get(game).json()["people"] == ["Ada", "Ben", "Dan"]


@pytest.mark.parametrize(("mode", "notices"), [("standard", 1), ("solo", 0)])
def test_a_solo_game_awaits_nobody_whatever_names_it_holds(phone, api, mode, notices):
    game, _ = new_game(api, BEN, people=["Ada", "Ben"], options={"mode": mode})
    page = phone(screen_of(game))
    expect(totals(page)).to_have_count(1)
    expect(page.get_by_text("Still to come")).to_have_count(notices)
