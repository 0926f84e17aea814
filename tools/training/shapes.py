"""Find the space in which one person's digits are alike. Run it after every change to the number network.

python -m tools.training.shapes --examples build/examples

It is a linear discriminant analysis of the network's last features, on the sheets of `make hands`.
"""

import zlib
from collections import defaultdict
from pathlib import Path

import click
import numpy as np

from scanner.executor import finish
from scanner.vision.arrays import Floats
from scanner.vision.ink import networks
from scanner.vision.ink.looks import number_steps
from scanner.vision.ink.signs import SHAPES_FILE, SIGNS, ShapeSpace, sign_steps
from scanner.vision.ink.vocabulary import NUMBER_LOOKS
from tools.training.records import HAND, stored

AXES = 32
SHRINKAGE = 0.1
MOST_WEIGHT = 3  # or the 1s would decide everything


def features_by_hand(records: Floats) -> dict[tuple[int, str], Floats]:
    """For each sheet and sign, a row for each time that it is written."""
    found = defaultdict(list)
    for record, steps, features in zip(records, *finish(number_steps(list(records["crop"]))), strict=True):
        text, places = NUMBER_LOOKS[record["look"]], sign_steps(steps)
        for sign, place in zip(text, places, strict=True) if len(text) == len(places) else ():
            found[int(record["sheet"]), sign].append(features[place])
    return {key: np.array(rows, float) for key, rows in found.items() if key[1] in SIGNS}


def fitted(groups: dict[tuple[int, str], Floats]) -> ShapeSpace:
    usual = np.array(
        [np.vstack([rows for (_, s), rows in groups.items() if s == sign]).mean(0) for sign in SIGNS]
    )
    size = usual.shape[1]
    within, between, total = np.zeros((size, size)), np.zeros((size, size)), 0
    for (_, sign), rows in groups.items():
        if weight := min(len(rows) - 1, MOST_WEIGHT):
            scatter, quirk = np.cov(rows.T), rows.mean(axis=0) - usual[SIGNS.index(sign)]
            within += weight * scatter
            between += weight * (np.outer(quirk, quirk) - scatter / len(rows))
            total += weight
    within += SHRINKAGE * np.trace(within) / size * np.eye(size)
    whitening = np.linalg.inv(np.linalg.cholesky(within / total))
    variety, turn = np.linalg.eigh(whitening @ between @ whitening.T / total)
    axes = whitening.T @ turn[:, -AXES:]
    return ShapeSpace(*(part.astype(np.float32) for part in (axes, usual @ axes, variety[-AXES:].clip(1e-3))))


@click.command(help=__doc__)
@click.option("--examples", type=click.Path(exists=True, path_type=Path), required=True)
def main(examples: Path) -> None:
    space = fitted(features_by_hand(stored(examples / "hands.bin", HAND)))
    checksum = zlib.crc32((networks.MODELS / "numbers.onnx").read_bytes())
    np.savez(networks.MODELS / SHAPES_FILE, checksum=checksum, **space._asdict())


if __name__ == "__main__":
    main()
