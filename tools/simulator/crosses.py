"""Real people's crosses, lifted off the boxes of scanned forms. They are for measuring only."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from templates.layouts.frame import Box
from tools.simulator.hands import Split, Stroke, smoothed, writer_split

PRINTED_BOX = Box(9, 8, 23, 23)  # in the picture of the empty one
MOST_SHIFT_PX = 5
INKED = 70
ENLARGEMENT = 3
LEAST_INK_IN_BOX = 0.1  # a few of the boxes are all but empty
LEAST_CROSSES = 6  # of one form


class Crosses:
    def __init__(self, folder: Path, split: Split) -> None:
        arrays = np.load(folder / "handwriting" / "crosses.npz")
        self._empty = arrays["empty"]
        forms: dict[str, list[Pixels]] = defaultdict(list)
        for image, form in zip(arrays["images"], arrays["writers"].tolist(), strict=True):
            if writer_split("crosses", form) == split:
                forms[form].append(image)
        self.forms = {form: images for form, images in sorted(forms.items()) if len(images) >= LEAST_CROSSES}

    def outlines(self, person: int, box: Box, rng: Generator) -> list[Stroke]:
        """One of a person's crosses, lying on `box` as it lay on its own. Empty if they have no clear one."""
        images = list(self.forms.values())[person % len(self.forms)]
        for index in rng.permutation(len(images)):
            if outlines := self._lifted(images[index]):
                return [outline * (box.w, box.h) + (box.x, box.y) for outline in outlines]
        return []

    def _lifted(self, image: Pixels) -> list[Stroke]:
        """In shares of the printed box."""
        padded = np.pad(image, MOST_SHIFT_PX)
        left, top = cv2.minMaxLoc(cv2.matchTemplate(padded, self._empty, cv2.TM_CCORR))[3]
        frame = np.zeros_like(padded)
        frame[top : top + len(image), left : left + len(image)] = self._empty
        is_print = cv2.dilate(frame, np.ones((3, 3), np.uint8)) > INKED
        # Where a stroke crosses the printed line, the ink on either side bridges it.
        bridged = cv2.inpaint(padded, is_print.view(np.uint8), 2, cv2.INPAINT_NS)
        ink = cv2.resize(bridged, None, fx=ENLARGEMENT, fy=ENLARGEMENT, interpolation=cv2.INTER_CUBIC) > INKED
        x, y, width, height = (int(length * ENLARGEMENT) for length in PRINTED_BOX.moved(left, top))
        if ink[y : y + height, x : x + width].mean() < LEAST_INK_IN_BOX:
            return []
        contours, _ = cv2.findContours(ink.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        return [(smoothed(one[:, 0].astype(float)) - (x, y)) / (width, height) for one in contours]


@cache
def load_crosses(folder: Path, split: Split) -> Crosses:
    return Crosses(folder, split)
