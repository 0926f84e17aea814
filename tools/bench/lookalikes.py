"""How many simulated photos of each kind of lookalike of the pad are refused."""

from pathlib import Path

import click
import numpy as np

from scanner.vision.load.pictures import load_pages
from templates.errors import UnreadableError
from templates.layouts.pad import PAD_TOWN
from templates.town.loader import built_in
from tools.bench.finding import first_sheet
from tools.evaluation.games import played_game
from tools.options import data_option
from tools.pad.blank import as_blank, blank_pad
from tools.pad.lookalikes import LOOKALIKES, lookalike
from tools.simulator.evening import Simulator, as_it_fits
from tools.simulator.tiers import Tier, random_conditions

PX_PER_MM = 9
TRUE_PAD = "the pad itself"
TIERS: tuple[Tier, ...] = ("good", "hard")


def is_refused(simulator: Simulator, kind: str, tier: Tier, number: int) -> bool:
    rng, picture = (
        np.random.default_rng([number, *kind.encode(), *tier.encode()]),
        blank_pad(simulator.data, PX_PER_MM),
    )
    blank = as_blank(picture if kind == TRUE_PAD else lookalike(picture, kind, rng))
    record = as_it_fits(played_game(built_in(PAD_TOWN), rng).records[0], blank)
    photo = simulator.photo(blank, [record], random_conditions(tier, rng), rng)
    return isinstance(first_sheet(load_pages(photo)[0]), UnreadableError)


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=5, show_default=True, help="Of each kind, good and hard.")
@click.argument("kinds", nargs=-1, type=click.Choice([TRUE_PAD, *LOOKALIKES]))
def main(data: Path, photos: int, kinds: tuple[str, ...]) -> None:
    simulator = Simulator(data, "test")
    for kind in kinds or (TRUE_PAD, *LOOKALIKES):
        counts = {tier: sum(is_refused(simulator, kind, tier, n) for n in range(photos)) for tier in TIERS}
        click.echo(f"{kind:26}" + "   ".join(f"{tier}: {n} of {photos}" for tier, n in counts.items()))


if __name__ == "__main__":
    main()
