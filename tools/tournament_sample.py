"""Make samples/tournament: a small event that bots played, as records and as simulated photos."""

import shutil
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from scanner.rules.record_json import record_to_json
from sheetgen.tournament.planning import plan_tournament
from sheetgen.tournament.prints import printers
from templates.files.jsontext import format_json
from templates.tournament.file import tournament_text
from templates.tournament.model import SHEETS, TOURNAMENT_FILE, Tournament
from tools.options import SAMPLES, data_option
from tools.simulator.evening import Simulator
from tools.simulator.paper import our_blank
from tools.simulator.tiers import random_conditions
from tools.tournament_games import played_sheets

FOLDER = SAMPLES / "tournament"
SEED = 1
HANDS_SEED = 4  # with some others, a digit is drawn that its data set has mislabelled
LONG_SIDE_PX, JPEG_QUALITY = 1800, 75


def photos_of(
    tournament: Tournament, sheets: bytes, simulator: Simulator, seed: int
) -> Iterator[tuple[str, bytes]]:
    """Every printed sheet, filled in and photographed. The files' names are shuffled, and tell nothing."""
    records = list(played_sheets(tournament).values())
    blank = replace(our_blank(tournament.template), pdf=sheets)
    numbers = np.random.default_rng(seed).permutation(len(records))
    for page, record in enumerate(records):
        rng = np.random.default_rng([seed, page])
        conditions = random_conditions("good", rng)
        shot = replace(conditions.shot, long_side_px=LONG_SIDE_PX, jpeg_quality=JPEG_QUALITY)
        unnamed = replace(record, player="")  # the name is printed already
        photo = simulator.photo(replace(blank, index=page), [unnamed], replace(conditions, shot=shot), rng)
        yield f"IMG_{101 + numbers[page]:04}.jpg", photo


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    roster = (FOLDER / "roster.csv").read_bytes()
    tournament = plan_tournament(roster, rounds=2, table_size=2, seed=SEED, title="Winter cup")
    (FOLDER / TOURNAMENT_FILE).write_text(tournament_text(tournament), encoding="utf-8")
    records = list(map(record_to_json, played_sheets(tournament).values()))
    (FOLDER / "records.json").write_text(format_json(records) + "\n")
    shutil.rmtree(FOLDER / "photos", ignore_errors=True)
    (FOLDER / "photos").mkdir()
    for name, photo in photos_of(
        tournament, printers(tournament)[SHEETS](), Simulator(data, "test"), HANDS_SEED
    ):
        (FOLDER / "photos" / name).write_bytes(photo)


if __name__ == "__main__":
    main()
