"""Each flow of the page from start to end, on a phone of 320 pixels."""

import io
import re

import pypdf
import pytest
from playwright.sync_api import expect

import scanner
from scanner.rules.record_json import record_to_json
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, files, id_of, new_game, sheets_of
from tests.scanner.web.phones import choose, control, download, screen_of, spot_of, tap, toast, totals, typed
from tools.browsing import LAPTOP


def test_photos_fill_in_the_ranking_on_every_phone(phone):
    host = phone()
    expect(host.locator("main a").first).to_contain_text("Score a game")
    tap(host, re.compile("^Score a game"), "link")
    host.get_by_label("Name of the game").fill("Photo night")
    tap(host, "Start the game")
    guest = phone()
    tap(guest, re.compile("^Photo night"), "link")
    unnamed = PHOTOS.parents[1] / "tests" / "frozen" / "photos" / "layout-1"  # no code holds their names
    choose(host, unnamed / "ada.jpg", unnamed / "cleo.jpg")
    expect(totals(guest)).to_have_text(["68", "38"])
    expect(guest.get_by_role("img", name="The name as written")).to_have_count(2)
    choose(
        guest, {"name": "<b>.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff"}, label="Take a photo"
    )
    expect(guest.get_by_text("<b>.jpg could not be read")).to_be_visible()
    choose(guest, BEN)
    expect(totals(host)).to_have_text(["72", "68", "38"])
    tap(host, "Play again")
    tap(guest, "Join it")
    expect(guest.get_by_role("heading", name="Photo night (2)")).to_be_visible()
    expect(guest.get_by_text(re.compile("Waiting for .*Ben"))).to_be_visible()


def test_a_doubt_that_matters_opens_by_itself_and_its_answer_can_be_undone(phone, api):
    page = phone(screen_of(new_game(api, options={"other_temps": "0"})[0]))
    photo = with_doubt(sheet("5 1 9", "2 4"), "lot.1.2", "1", "7")
    photo["sheets"][0]["doubts"] += with_doubt(sheet(), "lot.2.2", "4", "6")["sheets"][0]["doubts"]
    choose(page, typed(photo))
    expect(page.locator(".doubt-card")).to_have_text([re.compile("Street 1, lot 2")])
    expect(page.get_by_text("Provisional: open doubts.")).to_be_visible()
    tap(page, "7")
    expect(page.get_by_text("All clear")).to_be_visible()
    expect(toast(page)).to_contain_text("street 1, lot 2 is now 7 (was 1)")
    tap(page, "Undo")
    expect(page.locator(".doubt-card")).to_have_count(1)


def test_a_line_of_the_explanation_lights_its_fields_and_any_field_is_corrected(phone, api):
    game, (stored,) = new_game(api, BEN)
    page = phone(screen_of(stored))
    expect(page.get_by_text("May still change")).to_be_visible()
    expect(page.locator("[data-mark=estate]")).to_have_count(
        sum(scanner.score(BEN).sheets[0].score.estate_counts)
    )
    tap(page, re.compile("^Street 3, lots 6 to 11"))
    expect(page.locator(".outline.lit")).to_have_count(6)
    expect(page.locator(".outline.lit").first).to_be_in_viewport()
    picture, position = spot_of(page, api, stored, "lot.1.2")
    picture.tap(position=position)
    tap(page, "15")
    expect(page.get_by_text("15 stands left of 5")).to_be_visible()
    page.get_by_label("Player's name").fill("<img src=x>")
    tap(page, "Save name")
    expect(page.get_by_role("heading", level=1)).to_have_text("<img src=x>")
    page.goto(page.url.partition("/sheet/")[0] + "/history")
    tap(page, re.compile("^Undo: Ben: street 1, lot 2"))
    expect(toast(page)).to_contain_text("Undone")
    assert sheets_of(api, game)[0]["values"]["lot.1.2"] == "4"


def test_a_retake_with_another_player_s_sheet_asks_first(phone, api):
    page = phone(screen_of(new_game(api, BEN)[1][0]))
    with page.expect_file_chooser() as chooser:
        page.get_by_text("Retake", exact=True).tap()
    chooser.value.set_files(RECORDS / "ada.json")
    expect(page.get_by_text("looks like Ada's sheet")).to_be_visible()
    page.reload()
    expect(totals(page)).to_have_text(["75"])
    tap(page, "Replace it")
    expect(totals(page)).to_have_text(["38"])
    tap(page, "Undo")
    expect(totals(page)).to_have_text(["75"])


def test_a_game_is_scored_and_corrected_by_keyboard(phone):
    page = phone(device=LAPTOP)

    def press(name, role):
        target = page.get_by_role(role, name=name).first
        target.wait_for()
        for _ in range(60):
            if target.evaluate("(element) => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        return pytest.fail(f"Tab does not reach {name}")

    press("Score a game", "link")
    press("Start the game", "button")
    choose(page, BEN)
    press("Ben", "link")
    page.get_by_label("Or choose a field").select_option("plan.3")
    press("Correct", "button")
    page.keyboard.type("7\n")
    expect(totals(page)).to_have_text(["69"])


def test_a_sheet_is_entered_by_hand_in_a_few_dozen_taps(phone, api):
    game, _ = new_game(api)
    page, record, taps = phone(screen_of(game)), scanner.read(BEN).sheets[0].record, []
    tap(page, re.compile("Enter it by hand"), "link")
    keys = page.locator(".entry-keys")

    def press(name, within=keys):
        taps.append(name)
        control(within, name).click()

    for number, street in enumerate(record_to_json(record)["streets"]):
        for place, lot in enumerate(street["lots"], 1):
            press({"": "Empty", "O": "Roundabout"}.get(lot, lot.removesuffix("b")))
            if lot.endswith("b"):
                press("Bis")
            if place in street["fences"] and lot != "O":
                press("Fence")
        if number == 0:
            page.reload()
    for track, count in record.crossed.items():
        if count:
            taps.append(track)
            page.locator(f'[data-key="{track}.{count}"]').click()
    page.get_by_label("Plan 3").fill("13")
    tap(page, "Score this sheet")
    expect(totals(page)).to_have_text(["75"])
    entered = scanner.read(api.get(f"{game}/report.json").json()).sheets[0].record
    assert [(row.lots, row.fences) for row in entered.streets] == [
        (row.lots, row.fences) for row in record.streets
    ]
    assert entered.crossed == record.crossed and len(taps) < 70
    page.goto(page.url.partition("/sheet/")[0] + "/enter")
    expect(control(page, "Street 1, lot 1: empty")).to_be_visible()


def test_a_past_game_is_saved_and_deleted(phone, api):
    game, _ = new_game(api, sheet("1|2|"), sheet("1 2|"), title="Old times")
    page, other = phone(screen_of(game)), phone(screen_of(game))
    expect(page.get_by_text(re.compile("Tie at 2: .* with more estates"))).to_be_visible()
    assert [one.score.total for one in scanner.score(download(page, "Save as JSON")).sheets] == [2, 2]
    assert download(page, "Save as CSV").startswith(b"rank,player")
    tap(page, "Settings", "link")
    tap(page, "Delete this game")
    tap(page, "Delete")
    expect(page.get_by_role("heading", name="Who won?")).to_be_visible()
    expect(other.get_by_text("This game has been deleted.")).to_be_visible()
    assert id_of(game) not in [one["id"] for one in api.get("/api/games").json()]


def test_a_hidden_field_does_not_block_the_settings(phone, api):
    game, _ = new_game(api)
    api.post(f"{game}/sheets", files=files(BEN))
    page = phone(f"{screen_of(game)}/settings")
    page.get_by_label("Number of players").fill("0")
    tap(page, "Against the AAA", "radio")
    page.get_by_label("The AAA's other points").fill("60")
    tap(page, "Save")
    expect(page.get_by_text("Ben beats the AAA, 68 to 60.")).to_be_visible()


def test_the_print_form_previews_downloads_and_remembers(phone):
    page = phone("print")
    choose(page, ROOT / "samples" / "templates" / "riverside.toml", label="Upload a template")
    expect(page.get_by_role("radio", name="Riverside")).to_be_checked()
    tap(page, "Letter", "radio")
    page.locator("main").get_by_label("Language").select_option("fr")
    page.get_by_label("Names").fill("Łucja\nBo")
    page.reload()
    expect(page.get_by_role("radio", name="Riverside")).to_be_checked()
    expect(page.get_by_text("Page 1 of 2")).to_be_visible()
    pages = pypdf.PdfReader(io.BytesIO(download(page, "Download PDF"))).pages
    assert (len(pages), round(pages[0].mediabox.width)) == (2, 792)
    assert "Łucja" in pages[0].extract_text() and "Piscines" in pages[0].extract_text()
    page.get_by_label("Copies").fill("0")
    tap(page, "Cards", "radio")
    for group in ("Deck", "Plans", "Solo cards", "Player aid"):
        tap(page, re.compile(f"^{group}"), "checkbox")
    tap(page, "Download PDF")
    expect(toast(page)).to_contain_text("Tick at least one kind of card.")
    tap(page, re.compile("^Solo cards"), "checkbox")
    assert len(pypdf.PdfReader(io.BytesIO(download(page, "Download PDF"))).pages) < 6


def test_one_tap_says_whose_an_unnamed_sheet_is(phone, api):
    page = phone(screen_of(new_game(api, people=["Zoe", "Yan"])[0]))
    choose(page, PHOTOS.parents[1] / "tests" / "frozen" / "photos" / "layout-1" / "ada.jpg")
    expect(page.get_by_role("img", name="The name as written").locator("image")).to_be_visible()
    tap(page, "Yan")
    expect(control(page, "Yan", "link")).to_be_visible()
    expect(page.get_by_text("Whose is it?")).to_have_count(0)
    expect(page.get_by_text("Tesseract")).to_have_count(0)


def test_a_backup_is_saved_and_brings_back_a_deleted_game(phone, api, tmp_path):
    game, _ = new_game(api, BEN, title="Kept safe")
    page = phone()
    (tmp_path / "backup").write_bytes(download(page, "Save a backup"))
    api.delete(game).raise_for_status()
    choose(page, BEN, label="Restore a backup")
    expect(page.get_by_text("This is not a backup.")).to_be_visible()
    choose(page, tmp_path / "backup", label="Restore a backup")
    expect(page.get_by_text("Added 1 game and no towns.")).to_be_visible()
    tap(page, re.compile("^Kept safe"), "link")
    expect(totals(page)).to_have_text(["75"])
