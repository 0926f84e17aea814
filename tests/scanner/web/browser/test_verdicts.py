"""What the page says of a sheet that is undecided or unread, and what outlasts an unasked reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.scanner.commands import RECORDS, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, new_game
from tests.scanner.web.phones import choose, hold_request, screen_of, tap, typed


def test_an_undecided_sheet_shows_its_deciding_question_first(phone, api):
    photo = with_doubt(sheet("5 1", "1 2|"), "fence.2.2", "yes", "no")
    photo["sheets"][0]["doubts"] += [
        {"field": "lot.1.2", "value": "1", "alternatives": ["7"], "confidence": 0.9}
    ]
    page = phone(screen_of(new_game(api, options={"other_temps": "0"})[0]))
    choose(page, typed(photo))
    expect(page.locator(".doubt-card")).to_have_text(
        [re.compile("lot 2The answer decides"), re.compile("fence")]
    )
    expect(page.locator(".chips")).to_contain_text("Undecided")
    tap(page, "1")
    expect(page.locator(".chips")).to_contain_text("1 rule error")


def test_a_photo_that_was_not_read_keeps_every_phone_from_all_clear(phone, api):
    game, _ = new_game(api, BEN, RECORDS / "ada.json")
    sender, other = phone(screen_of(game)), phone(screen_of(game))
    expect(other.get_by_text("All clear")).to_have_count(2)
    choose(sender, {"name": "blur.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"})
    expect(other.get_by_text("All clear")).to_have_count(0)
    tap(other, "No sheet is missing")
    expect(sender.get_by_text("All clear")).to_have_count(2)


def reload_unasked(page):
    """As on iOS."""
    page.once("dialog", lambda dialog: dialog.accept())
    page.reload()


def test_settings_that_are_being_typed_outlast_a_reload(phone, api):
    game, _ = new_game(api, BEN)
    page = phone(f"{screen_of(game)}/settings")
    page.get_by_label("Players' names").fill("Ada\nBen")
    tap(page, "Expert", "radio")
    reload_unasked(page)
    expect(page.get_by_label("Players' names")).to_have_value("Ada\nBen")
    tap(page, "Save")
    expect(page.get_by_role("list", name="Ranking")).to_be_visible()
    view = api.get(game).json()
    assert (view["people"], view["options"]["mode"]) == (["Ada", "Ben"], "expert")


@pytest.mark.server_only
def test_a_photo_that_the_phone_could_not_keep_is_named_after_a_reload(phone, api):
    page = phone(screen_of(new_game(api)[0]))
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error('full'); }; }")
    page.route(re.compile("/sheets$"), hold_request)
    choose(page, BEN)
    expect(page.get_by_text("ben.json")).to_be_visible()
    reload_unasked(page)
    expect(page.get_by_text("ben.json was not added")).to_be_visible()


def test_only_an_old_browser_is_told_which_it_needs(phone):
    notice = phone().locator(".too-old")
    expect(notice).to_contain_text("Safari 16")
    expect(notice).to_be_hidden()
