"""The variants in a browser: designed, entered by hand and dealt."""

import re

from playwright.sync_api import expect

from templates.town.loader import parse_template
from templates.variants.cones import Cones
from templates.variants.eggs import Eggs
from templates.variants.free_boxes import FreeBox, FreeBoxes
from templates.variants.lights import Lights
from tests.scanner.web.calls import new_game
from tests.scanner.web.phones import download, screen_of, tap, totals


def test_a_town_mixes_them_in_the_designer(phone):
    page = phone("towns")
    tap(page, "Make a new town")
    tap(page, "Extras", "tab")
    for variant in ("lights", "eggs", "cones"):
        page.get_by_label(f"This town has {variant}").check()
    tap(page, "Eggs on lot 3 of street 1: 1")
    tap(page, "Scoops on lot 10 of street 1: 0")
    page.get_by_label("The truck of street 1").select_option("right")
    tap(page, "Add a free box")
    page.get_by_label("Label of box 1").fill("Fines")
    page.get_by_label("A penalty").check()
    assert parse_template(download(page, "Download TOML")).rules.variants == (
        Lights(on=True),
        Eggs((((1, 3), 2),), ((1, 2),)),
        Cones((((1, 2), 1), ((1, 10), 1)), ("right", "left", "left")),
        FreeBoxes((FreeBox("Fines", penalty=True),)),
    )


def test_cones_and_a_free_box_are_entered_by_hand(phone, api):
    town = {"extends": "ice-cream", "lights": {}, "extras": [{"label": "Candy"}]}
    page = phone(f"{screen_of(new_game(api, template=town)[0])}/enter")
    page.get_by_role("button", name="Back one lot").wait_for()
    page.keyboard.type("234")
    for field in ("cone.1.1", "cone.1.3", "bonus.1"):
        page.locator(f'[data-key="{field}"]').click()
    page.get_by_label("Candy").fill("20")
    tap(page, "Score this sheet")
    lights, scoops, bonus, candy = 3, 1 + 2, 2, 20
    expect(totals(page)).to_have_text([str(lights + scoops + bonus + candy)])


def test_the_dealer_tells_the_table_that_a_bonus_is_won(phone, api):
    page = phone(f"{screen_of(new_game(api, template='ice-cream', deal='basic')[0])}/dealer")
    tap(page, "Turn the first cards")
    tap(page, re.compile("Last cone of street 2 reached"))
    expect(page.get_by_text("The bonus of street 2 is won").first).to_be_visible()
