"""Make what the reader knows of each retail pad, from the publisher's blanks."""

from pathlib import Path

import click
import numpy as np

from scanner.vision.find.pad.align import COARSE, FINE
from scanner.vision.find.pad.knowledge import FOLDER, Knowledge
from templates.layouts.pad import PADS
from tools.options import data_option
from tools.pad.edges import chosen_edges
from tools.pad.keypoints import chosen_keypoints
from tools.pad.patches import chosen_patches


def learn(data: Path, pad: str) -> Knowledge:
    rng = np.random.default_rng(0)
    keypoints, descriptors = zip(
        *(chosen_keypoints(data, pad, mirrored, rng) for mirrored in (False, True)), strict=True
    )
    return Knowledge(
        np.array(keypoints),
        np.array(descriptors),
        chosen_edges(data, pad, COARSE, cell_mm=14, per_cell=22, spacing_mm=1.6),
        chosen_edges(data, pad, FINE, cell_mm=9, per_cell=16, spacing_mm=1.1),
        *chosen_patches(data, pad, np.random.default_rng(0)),
    )


@click.command(help=__doc__)
@data_option
@click.argument("pads", nargs=-1, type=click.Choice(PADS))
def main(data: Path, pads: tuple[str, ...]) -> None:
    for pad in pads or PADS:
        np.savez_compressed(FOLDER / f"{pad}.npz", **vars(learn(data, pad)))


if __name__ == "__main__":
    main()
