"""A town made in a browser."""

import io
import re

import pytest
from PIL import Image, ImageDraw, ImageFont

from scanner.executor import finish
from scanner.vision.load.pdf import pdf_pages
from templates.layouts.page import page_layout
from templates.town.loader import parse_template
from templates.variants.ducklings import Ducklings
from tests.scanner.vision.pictures import INK, on_table
from tests.scanner.web.phones import choose, control, cut, download, tap, totals

expect = pytest.importorskip("playwright.sync_api").expect


def new_town(phone, title, start="Maple Grove"):
    page = phone("towns")
    page.get_by_label(start).check()
    tap(page, "Make a new town")
    page.get_by_label("Title").fill(title)
    return page


def saved(page):
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()


def photo(pdf, template, marks):
    """The printed sheet with numbers written in lots, fences drawn and boxes crossed."""
    image = Image.fromarray(finish(pdf_pages(pdf)[0].decode(2100)))
    page = page_layout(template)
    px_per_mm, draw = image.width / page.page_size[0], ImageDraw.Draw(image)
    for field, mark in marks.items():
        box = page.layout.fields[field].moved(*page.origins[0])
        left, top, right, bottom = (px_per_mm * mm for mm in (box.x, box.y, box.right, box.bottom))
        x = (left + right) / 2
        strokes = {"|": [(x, top, x, bottom)], "x": [(left, top, right, bottom), (left, bottom, right, top)]}
        for stroke in strokes.get(mark, ()):
            draw.line(stroke, INK, 3)
        if mark not in strokes:
            draw.text((x, (top + bottom) / 2), mark, INK, ImageFont.load_default(7 * px_per_mm), "mm")
    file = io.BytesIO()
    on_table(image).rotate(2, Image.Resampling.BICUBIC, fillcolor=(120, 85, 55)).save(
        file, "JPEG", quality=90
    )
    return {"name": "ada.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_a_town_is_made_printed_and_scored_from_a_picture(phone):
    page = new_town(phone, "Fern Hollow")
    tap(page, "Remove street 3")
    for _ in range(2):
        tap(page, "Lots of street 1: one less")
    tap(page, "Pool on lot 1 of street 1")
    page.get_by_label("Parks of street 1, value 2").fill("3")
    tap(page, "Tracks", "tab")
    page.get_by_label("Estates of 3, value 1").fill("2")
    page.get_by_label("Pool points, value 2").fill("5")
    tap(page, "Ducklings", "tab")
    page.get_by_label("Yellow family").check()
    tap(page, "Duckling between lot 2 of street 1 and lot 5 of street 2")
    town = parse_template(download(page, "Download TOML"))
    assert [(street.lots, street.pools) for street in town.rules.streets] == [
        (8, (1, 3, 7, 8)),
        (11, (1, 4, 8)),
    ]
    assert (town.look.title, len(town.rules.variant(Ducklings).all)) == ("Fern Hollow", 2)
    expect(page.get_by_alt_text("Preview of the page")).to_be_visible()

    tap(page, "Print")
    pdf = download(page, "Download PDF")
    page.go_back()
    tap(page, "Score")
    tap(page, "Start the game")
    houses = {"lot.1.1": "2", "lot.1.2": "5", "lot.1.3": "8", "lot.2.5": "7"}
    choose(page, photo(pdf, town, houses | {"fence.1.3": "|", "park.1.1": "x", "track.pools.1": "x"}))
    estate, park, pool, ducklings = 2, 3, 5, 2  # by this town's values, which only the sheet's codes tell
    expect(totals(page)).to_have_text([str(estate + park + pool + ducklings)])


def test_a_mistake_shows_at_its_control_and_holds_back_the_print(phone):
    page = new_town(phone, "Slip Street")
    tap(page, "Plans", "tab")
    tap(page, re.compile("^2C"))
    page.get_by_label("Later value").fill("30")
    row = page.get_by_role("listitem").filter(has_text="2C")
    expect(row).to_contain_text("Its later value (30) must not be above its first (12).")
    tap(page, "Look", "tab")
    tap(page, "Print")
    expect(page.get_by_label("Later value")).to_have_value("30")
    page.get_by_label("Later value").fill("3")
    expect(row).not_to_contain_text("must not")
    tap(page, "Play")
    expect(page.get_by_role("radio", name="Slip Street")).to_be_checked()


@pytest.mark.server_only
def test_work_outlasts_a_cut_and_a_reload_and_a_second_phone_is_asked(phone):
    page = new_town(phone, "First")
    saved(page)
    other = phone(page.url.partition("#/")[2])
    expect(other.get_by_label("Title")).to_have_value("First")
    mend = cut(page)
    page.get_by_label("Title").fill("Written in a tunnel")
    page.reload()
    mend()
    expect(page.get_by_label("Title")).to_have_value("Written in a tunnel")
    other.get_by_label("Title").fill("Too late")
    tap(other, "Take the other version")
    expect(other.get_by_label("Title")).to_have_value("Written in a tunnel")


def design_on(page, api):
    saved(page)
    return api.get(f"/api/towns/{page.url.rpartition('/')[2]}").json()["design"]


def test_undo_brings_back_a_street_a_plan_and_a_family_and_spares_later_edits(phone, api):
    page = new_town(phone, "Undone", "Duck")
    before = design_on(page, api)
    tap(page, "Remove street 3")
    page.get_by_label("Parks of street 1, value 2").fill("3")
    tap(page, "Undo")
    tap(page, "Ducklings", "tab")
    page.get_by_label("Yellow family").uncheck()
    page.locator(".map-spot[aria-pressed=true]").last.click()
    tap(page, "Undo")
    tap(page, "Plans", "tab")
    page.locator(".plan-head").first.click()
    tap(page, "Remove plan 1A")
    page.locator(".plan-head").first.click()
    page.locator("input[data-key='plans.1B.first']").fill("17")
    tap(page, "Undo")
    after = design_on(page, api)
    assert (after["streets"][0]["parks"][1], after["streets"][1:]) == (3, before["streets"][1:])
    assert after["plans"] == {**before["plans"], "1B": {**before["plans"]["1B"], "first": 17}}
    assert after["ducklings"]["yellow"] == before["ducklings"]["yellow"]
    assert len(after["ducklings"]["black"]["between"]) == len(before["ducklings"]["black"]["between"]) - 1


def test_undo_is_not_offered_once_the_editor_is_left(phone):
    page = new_town(phone, "Left")
    tap(page, "Remove street 3")
    expect(control(page, "Undo")).to_be_visible()
    page.evaluate("location.hash = '#/towns'")
    page.get_by_role("button", name="Make a new town").wait_for()
    assert not control(page, "Undo").is_visible()  # at once, not when the toast times out


def test_fewer_lots_and_more_again_lose_no_pool(phone, api):
    page = new_town(phone, "Pools")
    before = design_on(page, api)["streets"]
    for step in ("less", "more"):
        for _ in range(3):
            tap(page, f"Lots of street 1: one {step}")
    assert design_on(page, api)["streets"] == before and before[0]["pools"][-1] == 8
