"""What becomes of a pad on which one value is printed otherwise, and that value counts in the game."""

from collections import Counter
from pathlib import Path

import click
import numpy as np

import scanner
from templates.layouts.pad import PADS, pad_town
from tools.bench.lookalikes import PX_PER_MM, TIERS
from tools.evaluation.games import played_game
from tools.options import data_option
from tools.pad.blank import blank_pad
from tools.pad.lookalikes import Canvas, value_changed
from tools.simulator.evening import Simulator, as_it_fits
from tools.simulator.paper import pad_of
from tools.simulator.tiers import Tier, random_conditions


def outcome(simulator: Simulator, tier: Tier, number: int) -> str:
    rng, pad = np.random.default_rng([number, *tier.encode()]), PADS[number % len(PADS)]
    record = played_game(pad_town(pad), rng).records[0]
    canvas = Canvas(blank_pad(simulator.data, PX_PER_MM, pad).copy(), pad, rng)
    track = str(rng.choice(list(canvas.layout.values)))
    value_changed(canvas, track, record.crossed[track])
    blank = pad_of(canvas.picture, pad)
    photo = simulator.photo(blank, [as_it_fits(record, blank)], random_conditions(tier, rng), rng)
    if not (sheets := scanner.read(("photo.jpg", photo)).sheets):
        return "refused"
    return (
        "asked about" if any(doubt.field.startswith(f"{track}.") for doubt in sheets[0].doubts) else "passed"
    )


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=100, show_default=True, help="Good ones, and as many hard ones.")
def main(data: Path, photos: int) -> None:
    simulator = Simulator(data, "test")
    for tier in TIERS:
        counts = Counter(outcome(simulator, tier, number) for number in range(photos))
        click.echo(f"{tier}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common()))


if __name__ == "__main__":
    main()
