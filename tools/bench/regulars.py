"""Years of evenings: the first screen and a record with 2,000 stored games, and par for a solo game."""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import httpx
from playwright.sync_api import Browser

from tools.bench.measuring import Figures, median_seconds
from tools.browsing import PHONE, launched
from tools.options import SAMPLES
from tools.serving import served

GAMES = 2000
RECORDS = sorted((SAMPLES / "records").iterdir())


def add_game(client: httpx.Client, records: list[Path], **settings: object) -> str:
    game = f"/api/games/{client.post('/api/games', json=settings).json()['id']}"
    if files := [("files", (record.name, record.read_bytes())) for record in records]:
        client.post(f"{game}/sheets", files=files).raise_for_status()
    return game


def opening_seconds(browser: Browser, address: str, selector: str) -> float:
    """From an empty tab with nothing in its cache."""
    with browser.new_context(**PHONE) as phone:
        page, start = phone.new_page(), time.perf_counter()
        page.goto(address, wait_until="commit")
        # A locator would look only every half second.
        page.wait_for_function("(wanted) => document.querySelector(wanted)", arg=selector)
        return time.perf_counter() - start


def par_seconds(client: httpx.Client, town: str) -> float:
    game = add_game(client, [], template=town, deal="advanced", options={"mode": "solo"})
    dealer = client.get(game).json()["dealer"]
    client.post(f"{game}/dealer", json={"action": "next", "step": dealer["step"], "round": dealer["round"]})
    return median_seconds(lambda: client.get(f"{game}/par").raise_for_status(), 1)


def count_all(client: httpx.Client) -> None:
    while client.get("/api/players").json()["uncounted"]:
        pass


@click.command(help=__doc__)
def main() -> None:
    figures = Figures()
    with TemporaryDirectory() as folder:
        data = Path(folder, "data")
        with served(data) as server, server.client(60) as client:
            for _ in range(GAMES):
                add_game(client, RECORDS)
        with (
            served(data) as server,
            server.client(60) as client,
            launched(shutil.which("chromium") or "chromium") as browser,
        ):
            figures.show(
                "Counting all games, once after an upgrade", median_seconds(lambda: count_all(client), 1), "s"
            )
            for name, screen, selector in (
                ("first screen", "", ".games li"),
                ("record", "players/ben", ".series"),
            ):
                times = sorted(
                    opening_seconds(browser, f"{server.url}/#/{screen}", selector) for _ in range(5)
                )
                figures.show(f"The {name}, with {GAMES} games", times[2], "s", 1)
            for town in ("classic", "ducklings"):
                figures.show(f"Par in {town}", par_seconds(client, town), "s", 3)
    figures.finish()


if __name__ == "__main__":
    main()
