"""Take the light out of a picture, leaving print and ink on white."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.surface import halved


def paper_brightness(picture: Pixels, window_px: int) -> Pixels:
    """The picture with all that is darker than its surroundings, and narrower than the window, filled in.

    A closing keeps the edge of a hard shadow where it is. A blur would leave a dark rim that reads as ink.
    """
    small = halved(picture)
    side = window_px // 2 | 1
    closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return cv2.resize(closed, picture.shape[1::-1])


def evened(picture: Pixels, window_px: int) -> Pixels:
    return cv2.divide(picture, np.maximum(paper_brightness(picture, window_px), 1), scale=255)
