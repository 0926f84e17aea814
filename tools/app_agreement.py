"""How often the built app gives the total and the verdict that the command gives, on simulated photos."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path
from typing import Any

import click
import httpx

import scanner
from tools.app_client import Evaluate, app_client
from tools.browsing import PHONE, launched
from tools.evaluation.cases import make_case
from tools.hosting import hosted
from tools.options import ROOT, data_option
from tools.simulator.evening import Simulator
from tools.webkit import webkit_tab

KEPT = ROOT / "build" / "agreement"
LEAST_SHARE = 0.99
_OURS = ("good", "good", "real-paper", "hard", "our-mistakes")
_PADS = ("pad-good", "pad-good", "pad-pencil", "pad-hard", "pad-mistakes")
# The sets, taken in turn, and the remainders by 4 of their photos that have the layout.
LAYOUTS = {"layout 3": (_OURS, (0, 1)), "layout 1": (_OURS, (2, 3)), "pad": (_PADS, (0, 1, 2, 3))}


def photos_of(simulator: Simulator, layout: str) -> Iterator[Path]:
    sets, remainders = LAYOUTS[layout]
    for turn, number in enumerate(number for number in count() if number % 4 in remainders):
        name = sets[turn % len(sets)]
        if not (file := KEPT / f"{name}-{number}.jpg").exists():
            KEPT.mkdir(parents=True, exist_ok=True)
            file.write_bytes(make_case(simulator, name, number).photo)
        yield file


def outcome(report: dict[str, Any]) -> list[tuple[int, str]]:
    return [(sheet["score"]["total"], sheet["verdict"]) for sheet in report["sheets"]]


def in_the_app(app: httpx.Client, photo: Path) -> dict[str, Any]:
    game = f"/api/games/{app.post('/api/games', json={}).json()['id']}"
    app.post(f"{game}/sheets", files={"files": (photo.name, photo.read_bytes())}).raise_for_status()
    report: dict[str, Any] = app.get(f"{game}/report.json").json()
    app.delete(game)
    return report


@contextmanager
def chromium_tab(url: str) -> Iterator[Evaluate]:
    with launched(shutil.which("chromium") or "chromium") as browser:
        page = browser.new_page(**PHONE)
        page.goto(url)
        yield page.evaluate


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=100, show_default=True, help="Of each layout.")
@click.option("--webkit", is_flag=True, help="In WebKitGTK, in place of Chromium. Run it under xvfb-run.")
def main(data: Path, photos: int, webkit: bool) -> None:
    simulator, is_missed = Simulator(data, "test"), False
    with hosted() as host, (webkit_tab if webkit else chromium_tab)(host.url) as tab, app_client(tab) as app:
        for layout in LAYOUTS:
            equal = read = 0
            for photo in islice(photos_of(simulator, layout), photos):
                ours, theirs = outcome(in_the_app(app, photo)), outcome(scanner.score(photo).to_json())
                equal, read = equal + (ours == theirs), read + bool(theirs)
                if ours != theirs:
                    click.echo(f"{photo.name}: {ours} in the app, and {theirs} by the command", err=True)
            click.echo(f"{layout:9} {equal} of {photos} equal; the command read {read}")
            is_missed |= equal < LEAST_SHARE * photos
    raise SystemExit(is_missed)


if __name__ == "__main__":
    main()
