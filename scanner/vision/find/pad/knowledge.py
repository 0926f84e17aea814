"""What is known of each pad's artwork: scattered points and what holds at them, never a picture.

`python -m tools.pad.learn` makes the files from the publisher's blanks. Places are in millimetres.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from scanner.vision.arrays import Floats

FOLDER = Path(__file__).parent / "known"


@dataclass(frozen=True, eq=False)
class Knowledge:
    # The first axis of these two is for the pad as it is, and its mirror image.
    keypoints: Floats  # x, y, the angle in radians, and the pixels to a millimetre at which it was seen
    descriptors: Floats
    # By cell of a grid: x and y in pixels, and the direction in which the print gets lighter there.
    coarse_edges: Floats
    fine_edges: Floats
    # By patch and point, for the comparison.
    points: Floats  # x and y in pixels
    levels: Floats
    roles: Floats  # whether it is in a field, or in a printed value


@cache
def knowledge(pad: str) -> Knowledge:
    with np.load(FOLDER / f"{pad}.npz") as arrays:
        return Knowledge(**arrays)
