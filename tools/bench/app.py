"""The built app in Chromium, on 12-megapixel photos, beside the command on one core. For Linux."""

import gzip
import json
import os
import re
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from playwright.sync_api import BrowserContext, sync_playwright

from tools.bench.measuring import Figures, median_seconds
from tools.bench.photos import large_photos
from tools.bench.reader import scoring
from tools.browsing import CHROMIUM_OPTIONS, PHONE
from tools.hosting import APP, hosted
from tools.options import data_option

PHOTOS = 20
SETTLED_AFTER = 5
FIRST_SCORE = ("page", "python", "reader")
# From the page's own clock: when a file is chosen, and when its row joins the ranking.
STOPWATCH = """() => {
  window.moments = [];
  addEventListener("change", () => moments.push(performance.now()), true);
  new MutationObserver(() => {
    if (2 * document.querySelectorAll(".player").length > moments.length) moments.push(performance.now());
  }).observe(document.body, { childList: true, subtree: true });
}"""


class Run(NamedTuple):
    start_seconds: float
    seconds: list[float]
    resting_mb: list[float]  # after each photo
    peaks_mb: list[float]  # so far


def command_seconds(photos: Sequence[Path]) -> float:
    """With no Tesseract to read names, as the app has none."""
    core = min(os.sched_getaffinity(0))
    command = [shutil.which("taskset") or "taskset", "-c", str(core), *scoring(photos)]
    return median_seconds(lambda: subprocess.run(command, check=True, capture_output=True, env={"PATH": ""}), 3)


def first_score_mb() -> float:
    listing = re.search(r'id="release">(.*)</script>', (APP / "index.html").read_text("utf-8"))
    assert listing
    files = [APP / file["url"] for file in json.loads(listing[1])["files"] if file["part"] in FIRST_SCORE]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in (*files, *APP.glob("*.*"))) / 1e6


def tab_mb(context: BrowserContext, measure: str) -> float:
    """Of the largest renderer, which holds the page and its worker. The program's own code is counted too."""
    assert context.browser
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{one['id']}/status").read_text() for one in processes if one["type"] == "renderer")
    return max(int(status.partition(f"{measure}:")[2].split()[0]) for status in statuses) * 1024 / 1e6


def in_the_app(photos: Sequence[Path]) -> Run:
    with hosted() as host, TemporaryDirectory() as profile, sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS, **PHONE
        )
        page = context.pages[0]
        page.goto(f"{host.url}#/new")
        page.get_by_role("button", name="Start the game").click()
        page.locator(".app-strip").wait_for(state="hidden")
        page.get_by_label("Choose photos").wait_for(state="attached")
        page.reload()
        page.get_by_label("Choose photos").wait_for(state="attached")
        run = Run(page.evaluate("performance.now() / 1000"), [], [], [])
        page.evaluate(STOPWATCH)
        for number, photo in enumerate(photos):
            page.get_by_label("Choose photos").set_input_files(photo)
            page.wait_for_function("(count) => moments.length >= count", arg=2 * number + 2, polling=200)
            run.seconds.append(page.evaluate("(moments.at(-1) - moments.at(-2)) / 1000"))
            time.sleep(1)
            if "/sheet/" in page.url:  # one with questions opens by itself
                page.go_back()
                page.get_by_label("Choose photos").wait_for(state="attached")
            run.resting_mb.append(tab_mb(context, "VmRSS"))
            run.peaks_mb.append(tab_mb(context, "VmHWM"))
        context.close()
    return run


@click.command(help=__doc__)
@data_option
@click.option("--pad", is_flag=True, help="Photos of the retail pad, in place of our sheets.")
def main(data: Path, pad: bool) -> None:
    photos, figures = list(islice(cycle(large_photos(data, pad)), PHOTOS)), Figures()
    first = command_seconds(photos[:1])
    further = (command_seconds(photos) - first) / (PHOTOS - 1)
    run = in_the_app(photos)
    ours = statistics.mean(run.seconds[1:])
    figures.show("Downloaded for the first score, gzipped", first_score_mb(), "MB", 25)
    figures.show("Opening a game, once it is installed", run.start_seconds, "s")
    figures.show("The first photo, loading the reader included", run.seconds[0], "s")
    figures.show("  against the command, start-up included", run.seconds[0] / first, "×", 5)
    figures.show("Each further photo, until it is in the ranking", ours, "s")
    figures.show("  against the command", ours / further, "×", 5)
    figures.show(f"The tab's peak over {PHOTOS} photos", run.peaks_mb[-1], "MB", 550)
    figures.show(f"  and over the first {SETTLED_AFTER}", run.peaks_mb[SETTLED_AFTER - 1], "MB")
    click.echo("The tab after each photo, in MB: " + " ".join(f"{size:.0f}" for size in run.resting_mb))
    figures.finish()


if __name__ == "__main__":
    main()
