"""Make what the reader knows of the retail pad, from the publisher's blank."""

from pathlib import Path

import click
import numpy as np

from scanner.vision.find.pad.align import COARSE, FINE
from scanner.vision.find.pad.knowledge import FILE, Knowledge
from tools.options import data_option
from tools.pad.edges import chosen_edges
from tools.pad.grounds import chosen_shady_points, chosen_swatches
from tools.pad.keypoints import chosen_keypoints
from tools.pad.numerals import chosen_numeral_points


def learn(data: Path) -> Knowledge:
    rng = np.random.default_rng(0)
    keypoints, descriptors = zip(
        *(chosen_keypoints(data, mirrored, rng) for mirrored in (False, True)), strict=True
    )
    return Knowledge(
        np.array(keypoints),
        np.array(descriptors),
        chosen_edges(data, COARSE, cell_mm=14, per_cell=22, spacing_mm=1.6),
        chosen_edges(data, FINE, cell_mm=9, per_cell=16, spacing_mm=1.1),
        *chosen_numeral_points(data),
        *chosen_swatches(data),
        chosen_shady_points(data),
    )


@click.command(help=__doc__)
@data_option
def main(data: Path) -> None:
    np.savez_compressed(FILE, **vars(learn(data)))


if __name__ == "__main__":
    main()
