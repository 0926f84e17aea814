"""How long `scanner check --deal` takes on records, start-up included."""

import json
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import scanner
from scanner.play.engine import to_record
from scanner.rules.record_json import record_to_json
from templates import deal_to_json, load_template
from tools.bench.measuring import Figures, median_seconds
from tools.bots.games import play_match

SEEDS = (1, 2, 3)
TABLE, HALL = 8, 100


def timed(folder: Path, seed: int, players: int) -> tuple[float, float]:
    """As a command, and as a function call."""
    template = load_template("ducklings")
    match = play_match(template, seed, players, advanced=True)
    sheets, deal = folder / f"{seed}-{players}", folder / "deal.json"
    sheets.mkdir()
    deal.write_text(json.dumps(deal_to_json(match.deal)))
    for seat, board in enumerate(match.boards):
        record = replace(to_record(template, board), player=f"Player {seat}")
        (sheets / f"{seat}.json").write_text(json.dumps(record_to_json(record)))
    command = [sys.executable, "-m", "scanner", "check", str(sheets), "--deal", str(deal)]
    return (
        median_seconds(partial(subprocess.run, command, check=True, capture_output=True), 3),
        median_seconds(partial(scanner.check, sheets, deal=deal), 3),
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        tables, halls = (
            [
                sum(times) / len(SEEDS)
                for times in zip(*(timed(Path(folder), s, n) for s in SEEDS), strict=True)
            ]
            for n in (TABLE, HALL)
        )
    figures = Figures()
    figures.show(f"{TABLE} sheets", tables[0], "s", 1)
    figures.show(f"{HALL} sheets", halls[0], "s")
    figures.show(f"{HALL} sheets against {TABLE}", halls[0] / tables[0], "×", 15)
    figures.show("The same without start-up", halls[1] / tables[1], "×")
    figures.finish()


if __name__ == "__main__":
    main()
