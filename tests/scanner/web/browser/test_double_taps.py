"""The second half of a double tap does nothing, whatever has come to lie under the finger."""

import pytest
from playwright.sync_api import expect

from tests.scanner.commands import with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import history, new_game
from tests.scanner.web.phones import control, double_tap, screen_of, spot_of, tap


@pytest.mark.parametrize("gap_ms", [120, 180, 250])
def test_a_double_tap_counts_once(phone, api, gap_ms):
    photo = with_doubt(sheet("5 1 9", "5 1 9"), "lot.1.2", "1", "7")
    photo["sheets"][0]["doubts"].append({**photo["sheets"][0]["doubts"][0], "field": "lot.2.2"})
    game, (stored,) = new_game(api, photo)
    page = phone(screen_of(stored))

    double_tap(page, control(page, "7"), gap_ms)
    expect(page.locator(".doubt-card")).to_have_count(1)
    assert len(history(api, game)) == 2

    picture, position = spot_of(page, api, stored, "lot.3.6")
    picture.evaluate(
        "(svg) => scrollBy(0, svg.getBoundingClientRect().top - 200)"
    )  # where the keypad will be
    double_tap(page, picture, gap_ms, position)
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Street 3, lot 6")
    double_tap(page, control(page.get_by_role("dialog"), "9"), gap_ms)
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(history(api, game)) == 3

    downloads = []
    page.on("download", lambda one: downloads.append(one))
    tap(page, "‹ Ranking", "link")
    with page.expect_download():
        double_tap(page, control(page, "Save as CSV"), gap_ms)

    page.goto(f"{page.url}/enter")
    for key in ("5", "Empty"):  # on this keypad, two quick taps are meant
        double_tap(page, control(page, key), gap_ms)
    tap(page, "9")
    assert page.locator(".house").all_inner_texts()[:6] == ["5", "5", "", "", "9", ""]
    double_tap(page, control(page, "Bis"), gap_ms)
    expect(page.locator(".house").nth(4)).to_have_text("9b")

    dealt, _ = new_game(api, deal="basic")
    page.goto(f"{page.url.partition('#')[0]}#/{screen_of(dealt)}/dealer")
    for name, now in (("Turn the first cards", 1), ("Next round", 2), ("Next round", 3), ("Undo round", 2)):
        double_tap(page, control(page, name), gap_ms)
        assert api.get(dealt).json()["dealer"]["round"] == now
    assert len(downloads) == 1
