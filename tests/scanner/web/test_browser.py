"""Each flow of the page from start to end, on a phone, with no console error."""

import io
import json
import re

import pypdf
import pytest
from playwright.sync_api import expect

import scanner
from scanner.rules.record import record_to_json
from templates import load_template
from templates.layouts.page import page_layout
from tests.scanner.commands import PHOTOS, RECORDS, ROOT, with_doubt
from tests.scanner.rules.sheets import sheet
from tools.browsing import PHONE, launched
from tools.serving import served

UNLABELLED = """() => [...document.querySelectorAll("input, select, textarea, button, a")]
  .filter((e) => !(e.labels?.length || e.ariaLabel || (e.matches("button, a") && e.textContent.trim())))
  .map((e) => e.outerHTML)"""
PATIENCE_MS = 20_000


@pytest.fixture(scope="module")
def browser(chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with launched(chromium) as browser:
        yield browser


@pytest.fixture
def phone(browser, tmp_path):
    """Opens the printed link on one more phone."""
    contexts, problems = [], []

    def open_link():
        contexts.append(browser.new_context(**PHONE))
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda sent: server.url in sent.url or problems.append(sent.url))
        page.goto(f"{server.url}/?{server.link.partition('?')[2]}")
        return page

    with served(tmp_path / "data", "--lan") as server:
        yield open_link
        for context in contexts:
            context.close()
    assert problems == []


def tap(page, name, role="button"):
    """Every screen that is tapped on must fit the phone, and name its controls."""
    target = page.get_by_role(role, name=name, exact=isinstance(name, str)).first
    target.wait_for()
    assert page.evaluate(UNLABELLED) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]
    target.tap()


def start(page, title="Friday"):
    tap(page, re.compile("^Score a game"), "link")
    page.get_by_label("Name of the game").fill(title)
    tap(page, "Start the game")
    expect(page.get_by_role("heading", name=title)).to_be_visible()
    return page


def typed(value, name="sheet.json"):
    value = value if isinstance(value, dict) else record_to_json(value)
    return {"name": name, "mimeType": "application/json", "buffer": json.dumps(value).encode()}


def choose(page, *files):
    page.get_by_label("Choose photos").set_input_files(list(files))


def totals(page):
    return page.locator(".total strong")


def download(page, name, role="link"):
    with page.expect_download() as saved:
        tap(page, name, role)
    return saved.value.path().read_bytes()


def test_photos_fill_in_the_ranking_on_every_phone(phone):
    host, guest = start(phone()), phone()
    tap(guest, re.compile("^Friday"), "link")
    choose(host, PHOTOS / "ada.jpg", PHOTOS / "cleo.jpg")
    expect(totals(guest)).to_have_text(["68", "38"])
    guest.get_by_label("Take a photo").set_input_files(PHOTOS / "ben.jpg")
    expect(totals(host)).to_have_text(["72", "68", "38"])
    expect(host.get_by_role("img", name="The name as written")).to_have_count(3)


def test_a_bad_photo_says_how_to_retake_it_and_a_retake_replaces_its_sheet(phone):
    page = start(phone())
    choose(
        page,
        {"name": "<b>.jpg", "mimeType": "image/jpeg", "buffer": (PHOTOS / "ben.jpg").read_bytes()[:9000]},
    )
    expect(page.get_by_text("<b>.jpg could not be read")).to_be_visible()
    expect(page.get_by_text("take a new photo")).to_be_visible()
    choose(page, RECORDS / "ada.json")
    tap(page, "Ada", "link")
    page.get_by_label("Retake").set_input_files(PHOTOS / "ben.jpg")
    expect(totals(page)).to_have_text(["75"])
    tap(page, "Back to the ranking", "link")
    expect(page.locator(".player")).to_have_text([re.compile("Ada.*75")])


def test_a_doubt_opens_by_itself_and_one_tap_settles_it(phone):
    page = start(phone())
    choose(page, typed(with_doubt(sheet("5 1 9"), "lot.1.2", "1", "7")))
    expect(page.get_by_text("This rests on a doubt")).to_be_visible()
    tap(page, "7")
    expect(page.get_by_text("All clear")).to_be_visible()


def test_any_field_is_corrected_by_a_tap_on_the_sheet(phone):
    page = start(phone())
    choose(page, RECORDS / "ben.json")
    tap(page, "Ben", "link")
    picture = page.get_by_role("img", name="The sheet, with what was read")
    x, y, width, height = page_layout(load_template()).layout.fields["lot.1.2"]
    scale = picture.bounding_box()["width"] / 297
    picture.tap(position={"x": (x + width / 2) * scale, "y": (y + height / 2) * scale})
    tap(page, "15")
    expect(page.get_by_text("15 stands left of 5")).to_be_visible()
    page.get_by_label("Player's name").fill("<img src=x>")
    tap(page, "Save name")
    expect(page.get_by_role("heading", level=1)).to_have_text("<img src=x>")


def test_a_game_is_scored_and_corrected_by_keyboard(phone):
    page = phone()

    def press(name, role):
        target = page.get_by_role(role, name=name).first
        target.wait_for()
        for _ in range(40):
            if target.evaluate("(element) => element === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        return pytest.fail(f"Tab does not reach {name}")

    press("Score a game", "link")
    press("Start the game", "button")
    choose(page, RECORDS / "ben.json")
    press("Ben", "link")
    page.get_by_label("Or choose a field").select_option("plan.3")
    press("Correct", "button")
    page.keyboard.type("7\n")
    expect(totals(page)).to_have_text(["69"])


def test_a_past_game_is_reopened_saved_and_deleted(phone):
    page = start(phone())
    choose(page, typed(sheet("1|2|")), typed(sheet("1 2|")))
    expect(page.get_by_text(re.compile("Tie at 2: .* with more estates"))).to_be_visible()
    tap(page, re.compile("^Welcome To"), "link")
    tap(page, re.compile("^Friday"), "link")
    assert [one.score.total for one in scanner.score(download(page, "Save as JSON")).sheets] == [2, 2]
    assert download(page, "Save as CSV").startswith(b"rank,player")
    tap(page, "Settings", "link")
    tap(page, "Delete this game")
    tap(page, "Delete")
    expect(page.get_by_role("heading", name="Who won?")).to_be_visible()
    expect(page.get_by_text("Friday")).to_have_count(0)


def test_sheets_and_cards_of_an_uploaded_town_are_previewed_and_downloaded(phone):
    page = phone()
    tap(page, "Print", "link")
    upload = page.get_by_label("Upload a template")
    upload.set_input_files(ROOT / "samples" / "templates" / "riverside.toml")
    expect(page.get_by_role("radio", name="Riverside")).to_be_checked()
    tap(page, "Letter", "radio")
    page.get_by_label("Names").fill("Łucja\nBo")
    expect(page.get_by_text("Page 1 of 2")).to_be_visible()
    expect(page.get_by_role("img", name="Preview of the page")).to_be_visible()
    pages = pypdf.PdfReader(io.BytesIO(download(page, "Download PDF", "button"))).pages
    assert (len(pages), round(pages[0].mediabox.width), "Łucja" in pages[0].extract_text()) == (2, 792, True)
    tap(page, "Cards", "radio")
    assert len(pypdf.PdfReader(io.BytesIO(download(page, "Download PDF", "button"))).pages) > 20


def test_the_dealer_deals_and_the_sheets_are_audited(phone):
    page = phone()
    tap(page, re.compile("^Deal a game"), "link")
    tap(page, "Start dealing")
    tap(page, "Turn the first cards")
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    numbers = page.locator(".playing-card .number").all_text_contents()
    expect(page.get_by_text("Next:")).to_have_count(3)
    tap(page, re.compile("^Claim plan 1"))
    expect(page.get_by_text("✓ Claimed")).to_be_visible()
    tap(page, "Reshuffle")
    expect(page.get_by_text("Reshuffled.")).to_be_visible()
    tap(page, "Next round")
    tap(page, "Undo round")
    expect(page.locator(".playing-card .number")).to_have_text(numbers)
    tap(page, "Game over: score the sheets", "link")
    absent = next(str(n) for n in range(1, 16) if str(n) not in numbers)
    choose(page, typed(sheet(numbers[0])), typed(sheet(absent)))
    expect(page.locator(".player")).to_have_count(2)
    expect(page.get_by_text("1 rule error")).to_have_count(1)
    expect(page.get_by_text("Checked against the 1 round dealt")).to_be_visible()
