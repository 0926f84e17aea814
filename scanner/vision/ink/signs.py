"""The separate digits of a number, each with its shape, so that they can be compared with one another.

A shape is a point in a space in which one person's digits lie near each other: about 1 apart along each axis,
while different people's lie further apart. `tools.training.shapes` finds that space.
"""

from functools import cache
from itertools import groupby
from string import digits
from typing import NamedTuple

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.ink import networks
from scanner.vision.ink.spelling import ALPHABET, GAP
from templates.town.fields import BIS

SIGNS = digits + BIS
SHAPES_FILE = "shapes.npz"


class ShapeSpace(NamedTuple):
    axes: Floats  # the number network's features × axes
    usual: Floats  # SIGNS × axes: how each is written on average
    variety: Floats  # for each axis, the variance between people


@cache
def shape_space() -> ShapeSpace:
    with np.load(networks.MODELS / SHAPES_FILE) as arrays:
        return ShapeSpace(*(arrays[name] for name in ShapeSpace._fields))


def sign_steps(steps: Floats) -> list[int]:
    """`steps` is steps × symbols. For each symbol that they spell, the step that shows it best."""
    gaps = steps[:, ALPHABET.index(GAP)]
    symbols = np.where(gaps > 0.5, -1, steps[:, 1:].argmax(axis=1))
    runs = groupby(range(len(steps)), symbols.__getitem__)
    return [min(run, key=gaps.__getitem__) for symbol, run in runs if symbol >= 0]
