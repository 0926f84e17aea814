"""Make samples/photos and samples/records: one simulated game, in the hands of writers kept out of training."""

import json
from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from scanner.rules.record import record_to_json
from templates.loader import load_template
from tools.games import play_table
from tools.options import SAMPLES, data_option
from tools.simulator.evening import Simulator, with_sums
from tools.simulator.paper import Print
from tools.simulator.player import Mess
from tools.simulator.tiers import random_conditions

PLAYERS = ("Ada", "Ben", "Cleo")
SEED = 1
LONG_SIDE_PX = 2000


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    template, simulator = load_template("classic"), Simulator(data, "test")
    records = play_table(template, SEED, len(PLAYERS), advanced=True)
    records[0] = with_sums(records, working=True)[0]  # one player adds up by hand as well
    for folder in ("photos", "records"):
        (SAMPLES / folder).mkdir(exist_ok=True)
    for seat, (player, record) in enumerate(zip(PLAYERS, records, strict=True)):
        rng = np.random.default_rng([SEED, seat])
        conditions = random_conditions("good", rng)
        shot = replace(
            conditions.shot, long_side_px=LONG_SIDE_PX, jpeg_quality=80, turn_degrees=(3, -5, 94)[seat]
        )
        photo = simulator.photo(
            Print(template, players=(player,)), [record], replace(conditions, shot=shot), Mess(), rng
        )
        (SAMPLES / "photos" / f"{player.lower()}.jpg").write_bytes(photo)
        text = json.dumps(record_to_json(replace(record, player=player)), indent=1)
        (SAMPLES / "records" / f"{player.lower()}.json").write_text(text + "\n")


if __name__ == "__main__":
    main()
