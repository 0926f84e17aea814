"""Take the pictures of the web page and of an annotated sheet that the docs show.

With --all DIR, save every screen at phone and laptop size there instead, to look them over.
"""

import io
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from PIL import Image, ImageDraw
from playwright.sync_api import Page

import scanner
from scanner.annotation.page import annotated
from tools.browsing import LAPTOP, PHONE, launched
from tools.options import ROOT, SAMPLES
from tools.serving import served

IMAGES = ROOT / "docs" / "images"
SHOWN = ("ranking", "review", "dealer")
GAP_PX = 36
GROUND = "#e9f4d8"
CORRECTED_PHOTO = SAMPLES / "corrected.jpg"


def screens(page: Page, url: str) -> Iterator[str]:
    """Goes through an evening, and names each screen when it is ready."""

    def press(name: str, role: Any = "button") -> None:
        page.get_by_role(role, name=re.compile(f"^{name}")).first.click()

    page.goto(url)
    yield "home"
    press("Score a game", "link")
    page.get_by_label("Name of the game").fill("Friday night")
    yield "new-game"
    press("Start the game")
    yield "waiting"
    page.get_by_label("Choose photos").set_input_files(sorted((SAMPLES / "photos").iterdir()))
    page.locator(".player").nth(2).wait_for()
    for name in ("Ada", "Ben", "Cleo"):
        press(name, "link")
        press("Save name")
        press("‹ Ranking", "link")
    yield "ranking"
    page.goto(f"{url}#/new")
    press("Start the game")
    page.get_by_label("Choose photos").set_input_files(CORRECTED_PHOTO)
    page.locator(".doubt-card").first.wait_for()
    yield "review"
    press("Other")
    yield "editor"
    press("Cancel")
    press("‹ Ranking", "link")
    page.get_by_label("Choose photos").set_input_files(IMAGES / "cards-deck.png")
    page.get_by_text("could not be read").wait_for()
    yield "unreadable"
    press("Settings", "link")
    yield "settings"
    page.goto(f"{url}#/deal")
    press("Start dealing")
    press("Turn the first cards")
    yield "dealer"
    press("Print", "link")
    page.get_by_role("img", name="Preview of the page").wait_for()
    yield "print"
    press("Welcome To", "link")
    yield "past-games"


def take(device: dict[str, Any], whole: bool) -> dict[str, Image.Image]:
    pictures: dict[str, Image.Image] = {}
    with TemporaryDirectory() as folder, served(Path(folder, "data")) as server:  # noqa: SIM117
        with launched(shutil.which("chromium") or "chromium") as browser:
            page = browser.new_context(**device).new_page()
            for name in screens(page, f"{server.url}/"):
                page.wait_for_timeout(900)  # for pictures and fonts
                pictures[name] = Image.open(io.BytesIO(page.screenshot(full_page=whole)))
    return pictures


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
        for kind, device in (("phone", PHONE), ("laptop", LAPTOP)):
            for name, picture in take(device, whole=True).items():
                picture.save(folder / f"{kind}-{name}.png")
        return
    pictures = take({**PHONE, "device_scale_factor": 1.25}, whole=False)
    side_by_side([pictures[name] for name in SHOWN]).save(IMAGES / "web.png", optimize=True)
    with TemporaryDirectory() as scratch:
        report = scanner.score(scanner.read(CORRECTED_PHOTO, pictures=scratch))
        sheet = annotated(report, 0, CORRECTED_PHOTO.name)
    sheet.thumbnail((1400, 1400))
    sheet.save(IMAGES / "annotated.jpg", quality=85)


if __name__ == "__main__":
    main()
