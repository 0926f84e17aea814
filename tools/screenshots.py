"""Take the pictures of the web page and of an annotated sheet that the docs show.

With --all DIR, save every screen at 320 pixels and at a laptop's size there instead, to look them over.
"""

import io
import json
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import click
import httpx
from PIL import Image, ImageDraw
from playwright.sync_api import Page

import scanner
from scanner.annotation.page import annotated
from scanner.play.engine import apply_move, start_match, to_record
from scanner.play.strategists import Strategist, strategies_for, view_of
from scanner.rules.record_json import record_to_json
from templates.dealing.shuffle import deal_game
from templates.town.loader import load_template
from templates.town.model import Mode
from tools.browsing import LAPTOP, PHONE, SMALL_PHONE, launched
from tools.options import ROOT, SAMPLES
from tools.serving import served

IMAGES = ROOT / "docs" / "images"
ROWS = {
    "web": ("ranking", "explanation", "expert", "entry"),
    "regulars": ("share", "record", "par", "french"),
}
GAP_PX = 36
GROUND = "#e9f4d8"
CORRECTED_PHOTO = SAMPLES / "corrected.jpg"
EVENINGS = 12
PEOPLE = ("Ada", "Ben", "Cleo")


def press(page: Page, name: str, role: Any = "button") -> None:
    page.get_by_role(role, name=re.compile(f"^{name}")).first.click()


def scoring(page: Page, api: httpx.Client) -> Iterator[str]:
    yield "home"
    press(page, "Score a game", "link")
    page.get_by_label("Name of the game").fill("Friday night")
    yield "new-game"
    press(page, "Start the game")
    yield "waiting"
    page.get_by_label("Choose photos").set_input_files(sorted((SAMPLES / "photos").iterdir()))
    page.locator(".player").nth(2).wait_for()
    game = f"/api/games/{page.url.rpartition('/')[2]}"
    read = api.get(f"{game}/report.json").json()["sheets"]
    for sheet, photo in zip(api.get(game).json()["sheets"], read, strict=True):
        name = Path(photo["source"]).stem.capitalize()
        api.patch(f"{game}/sheets/{sheet['id']}", json={"field": "name", "value": name})
    page.reload()
    yield "ranking"
    press(page, "Share")
    yield "share"
    press(page, "Close")
    press(page, "Cleo", "link")
    page.locator("[data-kind=estate] button").first.click()
    page.locator("[data-kind=estate] >> nth=0").evaluate(
        "(part) => scrollBy(0, part.getBoundingClientRect().top - 0.5 * innerHeight)"
    )
    yield "explanation"
    press(page, "‹ Ranking", "link")
    page.get_by_label("Choose photos").set_input_files(IMAGES / "cards-deck.png")
    page.get_by_text("could not be read").first.wait_for()
    yield "unreadable"
    press(page, "Dismiss")
    press(page, "History", "link")
    yield "history"
    press(page, "Settings", "link")
    yield "settings"


def correcting(page: Page, api: httpx.Client) -> Iterator[str]:
    saved = scanner.score(SAMPLES / "records" / "ben.json").to_json()
    value = saved["sheets"][0]["record"]["streets"][0]["lots"][1]
    saved["sheets"][0]["doubts"] = [
        {"field": "lot.1.2", "value": value, "alternatives": ["", "15"], "confidence": 0.6}
    ]
    open_game(page, api, "", title="Lunch break")
    file: Any = {"name": "ben.json", "mimeType": "application/json", "buffer": json.dumps(saved).encode()}
    page.get_by_label("Choose photos").set_input_files(file)
    page.locator(".doubt-card").first.wait_for()
    yield "doubt"
    page.get_by_label("Language").select_option("fr")
    yield "french"
    page.get_by_label("Langue").select_option("en")
    press(page, "Other")
    yield "editor"
    page.get_by_role("dialog").get_by_role("button", name="14", exact=True).click()
    page.get_by_label("Replace with a file").set_input_files(SAMPLES / "records" / "ada.json")
    page.get_by_text("Keep the old one").wait_for()
    yield "retake"
    press(page, "Keep the old one")
    open_game(page, api, "/enter", template="ducklings")
    page.get_by_role("button", name="Back one lot").wait_for()
    page.keyboard.type("23f44b6o579 3f5")
    yield "entry"


def dealing(page: Page, api: httpx.Client) -> Iterator[str]:
    game = open_game(page, api, "/dealer", deal="basic")
    play(api, game, "next", "next", "claim")
    page.get_by_role("button", name="Reshuffle").wait_for()
    yield "dealer"
    options = {"mode": "expert", "players": len(PEOPLE)}
    game = open_game(page, api, "/dealer", title="Expert night", deal="basic", people=PEOPLE, options=options)
    yield "seats"
    press(page, "Ada")
    press(page, "Turn the first cards")
    page.locator("button.playing-card").first.click()
    play(api, game, "pass", seat=1)
    page.reload()
    yield "expert"
    game = open_game(page, api, "/dealer", template="ducklings", deal="basic", options={"mode": "aaa"})
    while not api.get(game).json()["dealer"]["variants"][0]["facts"]:
        play(api, game, "next", "pass")
    page.reload()
    yield "aaa"
    api.post(f"{game}/sheets/typed", json={"values": {"name": "Ada", "lot.1.1": "3"}})
    api.patch(game, json={"options": {"aaa_points": 40}})
    press(page, "Ranking", "link")
    yield "aaa-ranking"


def regulars(page: Page, api: httpx.Client) -> Iterator[str]:
    """Bots play Dora's evenings."""
    for seed in range(EVENINGS):
        add_bot_game(api, open_game(page, api, ""), "standard", ("Dora", "Emil", "Fay"), seed)
    page.goto(f"{api.base_url}/#/players/dora")
    page.locator(".series").wait_for()
    yield "record"
    for seed in range(2):
        solo = open_game(page, api, "", title="Sunday solo", options={"mode": "solo"})
        add_bot_game(api, solo, "solo", ("Dora",), seed)
    page.reload()
    page.locator(".par svg").wait_for()
    page.locator(".player").evaluate("(card) => card.scrollIntoView()")
    yield "par"


def add_bot_game(api: httpx.Client, game: str, mode: Mode, names: Sequence[str], seed: int) -> None:
    template, random = load_template("classic"), Random(seed)
    rules = template.rules
    match = start_match(rules, deal_game(rules, mode, seed, len(names)), len(names))
    bots = [Strategist(random.choice(strategies_for(rules)), rules, random) for _ in names]
    while not match.over:
        match = apply_move(match, bots[match.seat].choose(view_of(match, match.boards)))
    records = [
        {**record_to_json(to_record(template, board)), "player": name}
        for name, board in zip(names, match.boards, strict=True)
    ]
    api.post(f"{game}/sheets", files={"files": ("table.json", json.dumps(records))}).raise_for_status()


def printing(page: Page, _: httpx.Client) -> Iterator[str]:
    press(page, "Print", "link")
    page.get_by_role("img", name="Preview of the page").wait_for()
    yield "print"
    press(page, "Welcome To", "link")
    yield "past-games"


def open_game(page: Page, api: httpx.Client, screen: str, **settings: object) -> str:
    game = api.post("/api/games", json=settings).json()["id"]
    page.goto(f"{api.base_url}/#/game/{game}{screen}")
    page.reload()
    return f"/api/games/{game}"


def play(api: httpx.Client, game: str, *actions: str, **details: int) -> None:
    for action in actions:
        dealer = api.get(game).json()["dealer"]
        move = {
            "action": action,
            "step": dealer["step"],
            "round": dealer["round"],
            "plan": dealer["plans"][0]["id"],
            **details,
        }
        api.post(f"{game}/dealer", json=move).raise_for_status()


def take(device: Mapping[str, Any], whole: bool) -> Iterator[tuple[str, Image.Image]]:
    """Goes through an evening. Each of its parts names a screen when that is ready."""
    with (
        TemporaryDirectory() as folder,
        served(Path(folder, "data")) as server,
        server.client() as api,
        launched(shutil.which("chromium") or "chromium") as browser,
    ):
        page = browser.new_context(**device).new_page()
        page.set_default_timeout(60_000)
        page.goto(server.url)
        for part in (scoring, correcting, dealing, regulars, printing):
            for name in part(page, api):
                page.wait_for_function("() => document.querySelector('main:not([inert]) h1') && busy.hidden")
                page.wait_for_timeout(900)  # for pictures and fonts
                in_place = name in ("explanation", "editor", "share")
                yield name, Image.open(io.BytesIO(page.screenshot(full_page=whole and not in_place)))


def side_by_side(pictures: list[Image.Image]) -> Image.Image:
    width, height = pictures[0].size
    row = Image.new("RGB", (len(pictures) * (width + GAP_PX) + GAP_PX, height + 2 * GAP_PX), GROUND)
    for index, picture in enumerate(pictures):
        left = GAP_PX + index * (width + GAP_PX)
        outline = (left - 10, GAP_PX - 10, left + width + 9, GAP_PX + height + 9)
        ImageDraw.Draw(row).rounded_rectangle(outline, 18, "#23313f")
        row.paste(picture, (left, GAP_PX))
    return row


@click.command(help=__doc__)
@click.option("--all", "folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path | None) -> None:
    if folder:
        for kind, device in (("phone", SMALL_PHONE), ("laptop", LAPTOP)):
            for name, picture in take(device, whole=True):
                picture.save(folder / f"{kind}-{name}.png")
        return
    pictures = dict(take({**PHONE, "device_scale_factor": 1.25}, whole=False))
    for row, names in ROWS.items():
        side_by_side([pictures[name] for name in names]).save(IMAGES / f"{row}.png", optimize=True)
    with TemporaryDirectory() as scratch:
        report = scanner.score(
            scanner.read((CORRECTED_PHOTO.name, CORRECTED_PHOTO.read_bytes()), pictures=scratch)
        )
        sheet = annotated(report, 0, "Dora")
    sheet.thumbnail((1400, 1400))
    sheet.save(IMAGES / "annotated.jpg", quality=85)


if __name__ == "__main__":
    main()
