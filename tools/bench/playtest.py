"""The speed of `scanner playtest` and the strength of its bots, or the soundness of its warnings."""

import json
import subprocess
import sys
import time
from typing import Any

import click

from scanner.cores import usable_cores
from scanner.play.playtest.running import playtest
from templates import parse_template
from tools.bench.measuring import Figures

MOST_SECONDS = 30
LEAST_MEAN = 85
OWN_TOWN = "samples/templates/riverside.toml"
TABLES = ((1, 50), (2, 5), (3, 50), (4, 1), (4, 200), (6, 20), (8, 50))  # players and games

BROKEN_TOWNS = {
    "plans.1Z = { kind = 'temps', count = 11, first = 12, later = 6 }": ("never-met", "1Z"),
    "plans.2Z = { kind = 'estates', sizes = [6, 6, 6, 6, 5, 4], first = 15, later = 9 }": ("never-met", "2Z"),
    "plans.3Z = { kind = 'estates', sizes = [2], first = 3, later = 2 }": ("always-met", "3Z"),
    "plans.1Z = { kind = 'temps', count = 1, first = 2, later = 1 }": ("always-met", "1Z"),
    "plans.1D = { first = 30, later = 15 }": ("pays-too-much", "1D"),
    "plans.3B = { first = 2, later = 1 }": ("pays-too-little", "3B"),
    "tracks.bis = [0, 20, 40, 60, 80, 99]": ("unused-track", "track.bis"),
    "tracks.roundabouts = [0, 25, 60]": ("unused-track", "track.roundabouts"),
    "tracks.pools = [0, 0, 0, 0, 0, 1, 1, 1, 2, 2]": ("unused-track", "track.pools"),
    "tracks.estate6 = [6, 6, 6, 6, 6]": ("unused-track", "track.estate6"),
    "tracks.pools = [0, 12, 24, 36, 48, 60, 72, 84, 96, 99]": ("dominant-strategy", "pools"),
    "tracks.estate1 = [8, 15]": ("dominant-strategy", "estates"),
    "temps.places = [50, 4, 1]": ("dominant-strategy", "temps"),
}
"""The classic town with one line changed, and the warning that it should get."""


def timed(town: str) -> tuple[float, dict[str, Any]]:
    start = time.perf_counter()
    command = [sys.executable, "-m", "scanner", "playtest", town, "--json"]
    report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return time.perf_counter() - start, report


def measure_speed(figures: Figures) -> None:
    seconds, classic = timed("classic")
    figures.show("200 games of four, classic", seconds, "s", MOST_SECONDS)
    figures.show("The same for a town of one's own, beside classic", timed(OWN_TOWN)[0], "s", MOST_SECONDS)
    figures.show("The bots' mean total", classic["totals"]["mean"], "")
    figures.show(f"Points short of {LEAST_MEAN}", max(LEAST_MEAN - classic["totals"]["mean"], 0), "", 0)
    figures.show("Reports that differ on one core", playtest("classic").to_json() != classic, "", 0)


def measure_warnings(figures: Figures) -> None:
    false_warnings = missed = 0
    for town in ("classic", "ducklings"):
        for seed, (players, games) in enumerate(TABLES):
            report = playtest(town, games=games, players=players, seed=seed, workers=usable_cores())
            false_warnings += len(report.warnings)
    for seed, (line, flaw) in enumerate(BROKEN_TOWNS.items()):
        report = playtest(parse_template(line.encode()), games=20, seed=seed, workers=usable_cores())
        found = [(each.kind, each.subject) for each in report.flaws]
        missed += flaw not in found
        click.echo(f"{line}\n    {found}")
    figures.show(f"Warnings for the built-in towns, in {2 * len(TABLES)} playtests", false_warnings, "", 0)
    figures.show(f"Flaws missed, of {len(BROKEN_TOWNS)}", missed, "", 0)


@click.command(help=__doc__)
@click.option("--warnings", is_flag=True, help="Takes some minutes.")
def main(warnings: bool) -> None:
    figures = Figures()
    (measure_warnings if warnings else measure_speed)(figures)
    figures.finish()


if __name__ == "__main__":
    main()
