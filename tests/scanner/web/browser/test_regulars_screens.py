"""A result passed on, and players picked and merged."""

import io
import json
import re
from urllib.parse import parse_qs, urlsplit

from PIL import Image
from playwright.sync_api import expect

from tests.scanner.web.calls import BEN, correct, id_of, new_game
from tests.scanner.web.phones import control, download, screen_of, tap
from tests.scanner.web.test_regulars import TABLE


def test_a_result_is_shared_and_its_players_are_picked_and_merged(phone, api):
    game, sheets = new_game(api, *TABLE, title="Shared & done")
    correct(api, sheets[1], "name", "Benedikt")
    page = phone(screen_of(game))
    tap(page, "Share")
    assert Image.open(io.BytesIO(download(page, "Save the picture"))).width >= 1000
    link = urlsplit(control(page, "Log it in BG Stats", "link").get_attribute("href"))
    play = json.loads(parse_qs(link.query)["data"][0])
    assert (play["sourcePlayId"], play["game"]["bggId"]) == (id_of(game), 233867)
    assert [(one["name"], one["score"], one["winner"]) for one in play["players"]] == [
        ("Benedikt", 72, True),
        ("Cleo", 68, False),
        ("Ada", 38, False),
    ]

    solo, (own,) = new_game(api, BEN, options={"mode": "solo"})
    correct(api, own, "name", "Benedickt")
    page.goto(page.url.partition("#")[0] + f"#/{screen_of(solo)}")
    expect(page.get_by_text(re.compile(r"Better than \d+ of 30 bots"))).to_be_visible()
    page.goto(page.url.partition("#")[0] + "#/players/benedickt")
    page.get_by_label("Name", exact=True).fill("Benedikt")
    tap(page, "Save name")
    tap(page, "Merge")
    expect(page.locator(".series")).to_have_count(2)
    page.goto(page.url.partition("#")[0] + "#/new")
    tap(page, "Benedikt")
    expect(page.get_by_label("Players' names")).to_have_value(re.compile(r"Benedikt\s*"))
