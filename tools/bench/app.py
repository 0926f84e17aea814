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

from tools.bench.measuring import Figures, median_seconds
from tools.bench.photos import large_photos
from tools.bench.reader import scoring
from tools.devtools import Tab, plain_tab
from tools.hosting import APP, hosted
from tools.options import data_option

PHOTOS = 20
SETTLED_AFTER = 5
FIRST_SCORE = ("page", "python", "reader")
CHOOSER = "input[multiple]"
RANKING = f"document.querySelector('{CHOOSER}')"
# From when a file is chosen until its row joins the ranking.
STOPWATCH = """void (window.stopwatch = new Promise((done) => addEventListener("change", () => {
  window.isAnswering = false;
  const rows = () => document.querySelectorAll(".player").length;
  const [start, before] = [performance.now(), rows()];
  const watcher = new MutationObserver(() => {
    // The photos repeat, so one game takes some for retakes.
    const another = [...document.querySelectorAll("button")].find((one) => /as another/.test(one.innerText));
    if (another && !window.isAnswering) window.isAnswering = setTimeout(() => another.click(), 500);
    if (rows() <= before && !document.querySelector(".review")) return;
    watcher.disconnect();
    done((performance.now() - start) / 1000);
  });
  watcher.observe(document.body, { childList: true, subtree: true });
}, { once: true, capture: true })))"""


class Run(NamedTuple):
    seconds: list[float]
    peak_mb: float
    own_peak_mb: float  # without Chromium's own files, which all tabs share
    resting_mb: list[float]  # private memory, after each photo


def command_seconds(photos: Sequence[Path]) -> float:
    """With no Tesseract to read names, as the app has none."""
    core = min(os.sched_getaffinity(0))
    command = [shutil.which("taskset") or "taskset", "-c", str(core), *scoring(photos)]
    return median_seconds(
        lambda: subprocess.run(command, check=True, capture_output=True, env={"PATH": ""}), 3
    )


def first_score_mb() -> float:
    listing = re.search(r'id="release">(.*)</script>', (APP / "index.html").read_text("utf-8"))
    assert listing
    files = [APP / file["url"] for file in json.loads(listing[1])["files"] if file["part"] in FIRST_SCORE]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in (*files, *APP.glob("*.*"))) / 1e6


def start_game(tab: Tab) -> None:
    tab.evaluate("location.hash = '#/new'")
    tab.wait_for("document.querySelector('form .primary')")
    tab.evaluate("document.querySelector('form .primary').click()")
    tab.wait_for(RANKING)


def in_the_app(photos: Sequence[Path], in_one_game: bool) -> Run:
    """From a first visit, whose download the tab has to bear too."""
    with hosted() as host, TemporaryDirectory() as profile, plain_tab(Path(profile)) as tab:
        tab.ask("Page.navigate", url=host.url)
        tab.wait_for("document.querySelector('.app-strip')?.hidden")
        seconds, resting = [], []
        for number, photo in enumerate(photos):
            if not (in_one_game and number):
                start_game(tab)
            tab.evaluate(STOPWATCH)
            tab.choose(CHOOSER, photo)
            seconds.append(tab.evaluate("stopwatch"))
            time.sleep(1)
            tab.evaluate(
                "location.hash = location.hash.split('/sheet/')[0]"
            )  # one with questions opens by itself
            tab.wait_for(RANKING)
            resting.append(tab.megabytes("RssAnon"))
        return Run(seconds, peak := tab.megabytes("VmHWM"), peak - tab.megabytes("RssFile"), resting)


@click.command(help=__doc__)
@data_option
@click.option("--pad", is_flag=True, help="Photos of the retail pad, in place of our sheets.")
def main(data: Path, pad: bool) -> None:
    photos, figures = list(islice(cycle(large_photos(data, pad)), PHOTOS)), Figures()
    first = command_seconds(photos[:1])
    further = (command_seconds(photos) - first) / (PHOTOS - 1)
    # The command scores each photo alone. One ranking of them all is the harder test of memory.
    run, together = in_the_app(photos, False), in_the_app(photos, True)
    ours = statistics.mean(run.seconds[1:])
    figures.show("Downloaded for the first score, gzipped", first_score_mb(), "MB", 25)
    figures.show("The first photo, loading the reader included", run.seconds[0], "s")
    figures.show("  against the command, start-up included", run.seconds[0] / first, "×", 5)
    figures.show("Each further photo, until it is in the ranking", ours, "s")
    figures.show("  against the command", ours / further, "×", 5)
    for name, one in (("a game each", run), ("one game", together)):
        settled, last = one.resting_mb[SETTLED_AFTER : 2 * SETTLED_AFTER], one.resting_mb[-SETTLED_AFTER:]
        figures.show(f"The peak of the tab's process, {name}", one.peak_mb, "MB", 550)
        figures.show("  without Chromium's own code", one.own_peak_mb, "MB", 550)
        figures.show("  private memory, at rest after photos 6 to 10", statistics.mean(settled), "MB")
        figures.show("  and after photos 16 to 20", statistics.mean(last), "MB")
    figures.finish()


if __name__ == "__main__":
    main()
