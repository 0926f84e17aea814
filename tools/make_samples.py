"""Make the photos and records in samples/: one simulated game, by writers kept out of training."""

from dataclasses import replace
from pathlib import Path

import click
import numpy as np

from scanner.rules.editing import with_field
from scanner.rules.record import Record
from scanner.rules.record_json import record_to_json
from templates.files.jsontext import format_json
from templates.town.loader import load_template
from tools.bots.games import play_table
from tools.options import SAMPLES, data_option
from tools.simulator.evening import Simulator, as_it_fits, with_sums
from tools.simulator.paper import our_blank
from tools.simulator.pens import INK_COLOURS
from tools.simulator.tiers import random_conditions

TURNS_DEGREES = {"Ada": 3, "Ben": -5, "Cleo": 94}
SEED = 1
LONG_SIDE_PX = 2000
INKS = (0, 2, 4, 1)  # blue, black, red, and blue again


def photo_of(
    simulator: Simulator, record: Record, seat: int, turn: float, habits: tuple[str, ...] = ()
) -> bytes:
    rng = np.random.default_rng([SEED, seat])
    conditions = random_conditions("good", rng)
    shot = replace(conditions.shot, long_side_px=LONG_SIDE_PX, jpeg_quality=80, turn_degrees=turn)
    blank = our_blank(record.template, players=(record.player,))
    pen = replace(conditions.pen, colour=INK_COLOURS[INKS[seat]])
    return simulator.photo(blank, [record], replace(conditions, shot=shot, pen=pen, habits=habits), rng)


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    simulator = Simulator(data, "test")
    records = play_table(load_template("classic"), SEED, len(TURNS_DEGREES), advanced=True)
    records[0] = as_it_fits(
        with_sums(records, working=True)[0], our_blank(records[0].template)
    )  # one player adds up by hand as well
    for seat, (player, turn) in enumerate(TURNS_DEGREES.items()):
        record = replace(records[seat], player=player)
        photo = photo_of(simulator, record, seat, turn)
        (SAMPLES / "photos" / f"{player.lower()}.jpg").write_bytes(photo)
        (SAMPLES / "records" / f"{player.lower()}.json").write_text(
            format_json(record_to_json(record)) + "\n"
        )
    # From another game: a sheet with second thoughts and a number out of order.
    (other,) = play_table(load_template("classic"), SEED + 1, advanced=True)
    faulty = with_field(replace(other, player="Dora"), "lot.3.2", "8")
    photo = photo_of(simulator, faulty, len(records), 2, ("rewritten",))
    (SAMPLES / "corrected.jpg").write_bytes(photo)


if __name__ == "__main__":
    main()
