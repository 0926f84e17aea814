"""Answers that are lost or held back, cuts, and reloads."""

import re

import pytest
from playwright.sync_api import expect

from tests.scanner.commands import RECORDS
from tests.scanner.web.calls import BEN, correct, history, id_of, new_game, sheets_of
from tests.scanner.web.phones import (
    choose,
    cut,
    first_change,
    hold_answer,
    hold_request,
    lose_answer,
    screen_of,
    tap,
    toast,
    totals,
)
from tools.browsing import LAPTOP
from tools.serving import served

pytestmark = pytest.mark.server_only

UPLOAD = "/sheets$"


@pytest.mark.parametrize("mishap", [lose_answer, hold_answer, hold_request])
def test_a_round_is_dealt_once_whatever_becomes_of_its_request(phone, api, mishap):
    game, _ = new_game(api, deal="basic")
    page = phone(f"{screen_of(game)}/dealer")
    first_change(page, "/dealer$", mishap)
    tap(page, "Turn the first cards")
    expect(page.locator("#busy")).to_be_visible()
    expect(page.locator("#busy")).to_be_hidden()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    assert history(api, game) == ["Round 1 was dealt."]


def send_a_copy(api, request):
    """As a router does that had the request in its queue all along."""
    headers = {"Idempotency-Key": request.headers["idempotency-key"]}
    return api.request(request.method, request.url, content=request.post_data, headers=headers)


@pytest.mark.parametrize("mishap", [hold_request, hold_answer])
def test_a_correction_that_hangs_blocks_nothing_and_is_gone_after_cancel(phone, api, mishap):
    game, (stored,) = new_game(api, BEN)
    page, held = phone(screen_of(stored)), []

    def hang(route):
        if '"15"' not in (route.request.post_data or ""):
            return route.fallback()
        held.append(route.request)
        return mishap(route)

    page.route(re.compile(f"{id_of(stored)}$"), hang)
    tap(page, "Correct")
    tap(page, "15")
    expect(page.get_by_text("Saving…")).to_be_visible()
    page.get_by_role("dialog").get_by_role("button", name="Cancel").click()
    expect(toast(page)).to_contain_text("Cancelled. Nothing was changed.")
    for _ in range(2):  # the phone's own undoing must not come back as news
        page.wait_for_event("requestfinished", lambda request: "?seen=" in request.url)
    expect(toast(page)).to_contain_text("Cancelled. Nothing was changed.")
    send_a_copy(api, held[0])
    page.get_by_label("Player's name").fill("Benny")
    tap(page, "Save name")
    expect(page.get_by_role("heading", level=1)).to_have_text("Benny")
    assert sheets_of(api, game)[0]["values"]["lot.1.1"] == "2"


def test_a_change_that_a_reload_broke_off_is_finished(phone, api):
    game, _ = new_game(api, deal="basic")
    page = phone(f"{screen_of(game)}/dealer")
    expect(page.get_by_text("The deck is shuffled")).to_be_visible()
    mend = cut(page)
    tap(page, "Turn the first cards")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Waiting for the scorer")).to_be_visible()
    mend()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


@pytest.mark.parametrize("mishap", [lose_answer, hold_answer])
def test_a_photo_whose_answer_goes_missing_is_added_once(phone, api, mishap):
    game, _ = new_game(api)
    page = phone(screen_of(game))
    first_change(page, UPLOAD, mishap)
    choose(page, typed_file(BEN))
    expect(toast(page)).to_contain_text("Added Ben.")
    expect(page.locator(".upload, .notice.error")).to_have_count(0)
    assert history(api, game) == ["Added Ben."]


def typed_file(path):
    """Playwright can send a request on only if it holds the file's bytes."""
    return {"name": path.name, "mimeType": "application/json", "buffer": path.read_bytes()}


def test_photos_outlast_going_home_and_a_reload_in_mid_upload_and_so_do_their_errors(phone, api):
    game, _ = new_game(api, title="Flaky Wi-Fi")
    page = phone(screen_of(game))
    page.route(re.compile(UPLOAD), hold_request)
    blurred = {"name": "blur.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"}
    choose(page, typed_file(BEN), typed_file(RECORDS / "cleo.json"), blurred)
    expect(page.locator(".upload[data-kept]")).to_have_count(3)
    tap(page, re.compile("^Welcome To"), "link")
    expect(page.get_by_text("3 photos on the way.")).to_be_visible()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.locator("main").get_by_text("blur.jpg:")).to_be_visible()
    page.reload()
    tap(page, "Flaky Wi-Fi", "link")
    expect(totals(page)).to_have_text(["72", "68"])
    expect(page.get_by_text("blur.jpg could not be read")).to_be_visible()


def test_every_screen_recovers_from_a_cut(phone, api):
    game, (stored,) = new_game(api, BEN, title="Cut off")
    page = phone("print")
    expect(page.get_by_role("img", name="Preview of the page")).to_be_visible()
    mend = cut(page)
    tap(page, "Letter", "radio")
    expect(page.get_by_text("No connection")).to_be_visible()
    mend()
    expect(page.get_by_role("img", name="Preview of the page")).to_be_visible()

    mend = cut(page)
    tap(page, re.compile("^Welcome To"), "link")
    expect(page.get_by_text("No connection")).to_be_visible()
    mend()
    tap(page, re.compile("^Cut off"), "link")

    tap(page, "Settings", "link")
    page.route(
        re.compile(f"{game}$"),
        lambda route: route.abort() if route.request.method == "DELETE" else route.fallback(),
    )
    tap(page, "Delete this game")
    tap(page, "Delete")
    page.locator("#trouble").get_by_role("button", name="Cancel").click()
    expect(toast(page)).to_contain_text("Cancelled")
    tap(page, "Ranking", "link")
    correct(api, stored, "plan.3", "7")
    expect(totals(page)).to_have_text(["69"])


def test_a_phone_stays_in_across_a_restart_until_the_link_is_revoked(phone, tmp_path):
    with served(tmp_path / "data", "--lan") as first:
        link = f"{first.url}/?{first.link.partition('?')[2]}"
        guest, host = phone("new", url=link), phone(url=link, device=LAPTOP)
        tap(guest, "Start the game")
        expect(guest.get_by_text("No sheets yet.")).to_be_visible()
    choose(guest, BEN)
    expect(guest.get_by_text("It is kept on this phone")).to_be_visible()
    with served(tmp_path / "data", "--lan", "--port", first.url.rpartition(":")[2]):
        expect(totals(guest)).to_have_text(["75"])
        tap(host, "Invite")
        expect(host.get_by_text(first.link)).to_be_visible()
        tap(host, "Revoke the link")
        tap(host, "Revoke")
        expect(guest.get_by_text("has been revoked")).to_be_visible()
        expect(host.locator(".link")).not_to_have_text(first.link)
        guest.reload()
        expect(guest.get_by_role("heading", name="The gate is shut")).to_be_visible()
