"""A tournament of 200 players and 5 rounds: printed, ranked, and corrected on the page. For Linux."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from scanner.rules.record_json import record_to_json
from templates.tournament.file import load_tournament
from tools.bench.measuring import Figures, median_seconds
from tools.serving import served
from tools.tournament_games import played_sheets

ROUNDS = 5
SMALL, LARGE = 20, 200  # players


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    mib: float


def run(output: Path, *arguments: object) -> Cost:
    """As a process of its own, with its start."""
    start = time.perf_counter()
    with output.open("wb") as file:
        process = subprocess.Popen(
            [sys.executable, "-m", *map(str, arguments)], stdout=file, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(map(str, arguments))} failed.")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def print_and_rank(folder: Path, players: int) -> tuple[Cost, Cost]:
    (records := folder / "records").mkdir(parents=True)
    (roster := folder / "roster.txt").write_text("".join(f"Guest {n}\n" for n in range(1, players + 1)))
    printing = run(
        folder / "log", "sheetgen", "tournament", roster, "-o", folder, "--rounds", ROUNDS, "--seed", 1
    )
    for number, record in enumerate(played_sheets(load_tournament(folder / "tournament.json")).values()):
        (records / f"{number}.json").write_text(json.dumps(record_to_json(record)))
    ranking = run(
        folder / "report.json", "scanner", "tournament", folder / "tournament.json", records, "--json"
    )
    standings = json.loads((folder / "report.json").read_bytes())["standings"]
    if len(standings) != players or any(standing["provisional"] for standing in standings):
        raise click.ClickException("The standings of legal games are not final.")
    return printing, ranking


def correction_seconds(folder: Path) -> float:
    """From sending it to having the new standings."""
    with served(folder / "data") as server, server.client() as client:
        file = json.loads((folder / "tournament.json").read_bytes())
        game = f"/api/games/{client.post('/api/tournaments', json={'file': file}).json()['id']}"
        upload = {"files": ("report.json", (folder / "report.json").read_bytes())}
        sheets = iter(client.post(f"{game}/sheets", files=upload).json()["added"][::37])

        def correct() -> None:
            answer = client.patch(f"{game}/sheets/{next(sheets)}", json={"field": "lot.2.5", "value": "0"})
            answer.raise_for_status()
            if client.get(game).json()["final"]:
                raise click.ClickException("The correction left no mark on the standings.")

        return median_seconds(correct, 9)


@click.command(help=__doc__)
def main() -> None:
    figures = Figures()
    with TemporaryDirectory() as folder:
        _, small = print_and_rank(Path(folder, "small"), SMALL)
        printing, ranking = print_and_rank(Path(folder, "large"), LARGE)
        figures.show(
            f"Printing {LARGE * ROUNDS:,} sheets, the chart and the deals", printing.seconds, "s", 20
        )
        figures.show("  of processor time", printing.cpu_seconds, "s")
        figures.show("Ranking them, as records", ranking.seconds, "s", 10)
        figures.show("  of processor time", ranking.cpu_seconds, "s")
        figures.show("  most memory", ranking.mib, "MiB", 300)
        figures.show(f"  against {SMALL * ROUNDS} sheets", ranking.seconds / small.seconds, "x", 12)
        figures.show("One correction on the page", correction_seconds(Path(folder, "large")), "s", 0.3)
    figures.finish()


if __name__ == "__main__":
    main()
