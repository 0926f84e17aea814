"""What is known of the pad's artwork: scattered points and what holds at them, never a picture.

`python -m tools.pad.learn` makes the file from the publisher's blank. Places are in millimetres.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scanner.vision.arrays import Floats

FILE = Path(__file__).parent / "knowledge.npz"


@dataclass(frozen=True, eq=False)
class Knowledge:
    # The first axis of these two is for the pad as it is, and its mirror image.
    keypoints: Floats  # x, y, the angle in radians, and the pixels to a millimetre at which it was seen
    descriptors: Floats
    # By cell of a grid: x and y in pixels, and the direction in which the print gets lighter there.
    coarse_edges: Floats
    fine_edges: Floats
    strokes: Floats  # by printed value: points on its numeral
    gaps: Floats  # and points in and beside the numeral that are bare
    swatches: Floats  # x, y and the kind of ground, where it is plain
    ground_colours: Floats  # RGB, by kind
    shady_points: Floats  # x, y and a channel in which the town is far from white there


@cache
def knowledge() -> Knowledge:
    with np.load(FILE) as arrays:
        return Knowledge(**arrays)
