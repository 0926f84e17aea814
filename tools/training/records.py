"""Examples on disk: one record after another, so that a file can be read while it grows."""

from pathlib import Path

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.ink.views import MARK_SIZE, NUMBER_SIZE

# A crop is stored with a margin, so that it can be moved and stretched.
NUMBER_MARGIN, MARK_MARGIN = 1 / 8, 1 / 12


def _crop(size: tuple[int, int], margin: float) -> tuple[str, type[np.uint8], tuple[int, int, int]]:
    return "crop", np.uint8, (round(size[1] * (1 + margin)), round(size[0] * (1 + margin)), 4)


NUMBER = np.dtype([_crop(NUMBER_SIZE, NUMBER_MARGIN), ("look", np.int16)])
HAND = np.dtype([_crop(NUMBER_SIZE, 0), ("look", np.int16), ("sheet", np.int32)])
MARK = np.dtype([_crop(MARK_SIZE, MARK_MARGIN), ("look", np.int16), ("kind", np.int16)])


def append(file: Path, records: Floats) -> None:
    with file.open("ab") as stream:
        stream.write(records.tobytes())


def stored(file: Path, record: np.dtype[np.void]) -> Floats:
    return np.memmap(file, record, "r", shape=(file.stat().st_size // record.itemsize,))
