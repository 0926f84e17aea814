"""How many simulated photos are refused: of true pads, of one that is made unknown, and of lookalikes."""

from pathlib import Path
from unittest.mock import patch

import click
import numpy as np

from scanner.vision.load.pictures import load_pages
from templates.errors import UnreadableError
from templates.layouts.pad import PADS
from tools.bench.finding import first_sheet
from tools.options import data_option
from tools.pad.blank import blank_pad
from tools.pad.lookalikes import LOOKALIKES, lookalike
from tools.pad.photos import played_on
from tools.simulator.evening import Simulator
from tools.simulator.tiers import Tier, random_conditions

PX_PER_MM = 9
TRUE_PAD, UNKNOWN_PAD = "the pad itself", "an unknown pad"
KINDS = (TRUE_PAD, UNKNOWN_PAD, *LOOKALIKES)
TIERS: tuple[Tier, ...] = ("good", "hard")


def is_refused(simulator: Simulator, kind: str, tier: Tier, number: int) -> bool:
    """The pads take turns."""
    rng = np.random.default_rng([number, *kind.encode(), *tier.encode()])
    pads = [pad for pad in PADS if (kind, pad) != ("snow", "winter")]
    pad = pads[number % len(pads)]
    picture = blank_pad(simulator.data, PX_PER_MM, pad)
    picture = lookalike(picture, kind, rng, pad) if kind in LOOKALIKES else picture
    photo = played_on(simulator, picture, pad, random_conditions(tier, rng), rng)
    known = [other for other in PADS if kind != UNKNOWN_PAD or other != pad]
    with patch("scanner.vision.find.pad.locate.PADS", known):
        return isinstance(first_sheet(load_pages(photo)[0]), UnreadableError)


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=8, show_default=True, help="Of each kind, good and hard.")
@click.argument("kinds", nargs=-1, type=click.Choice(KINDS))
def main(data: Path, photos: int, kinds: tuple[str, ...]) -> None:
    simulator = Simulator(data, "test")
    for kind in kinds or KINDS:
        counts = {tier: sum(is_refused(simulator, kind, tier, n) for n in range(photos)) for tier in TIERS}
        click.echo(f"{kind:26}" + "   ".join(f"{tier}: {n} of {photos}" for tier, n in counts.items()))


if __name__ == "__main__":
    main()
