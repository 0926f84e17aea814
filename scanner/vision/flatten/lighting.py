"""Take the light out of a picture, leaving print and ink on white."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.flatten.surface import halved

PAPER_BRIGHTNESS = 0.95  # of the brightest nearby
BLACK_PERCENT = 1.0  # of a sheet, at least, is markers and codes
BLACK = 25
PALEST_BLACK = 200
DIMMEST_LIGHT = 16
EVEN_WHITE = 235  # leaves room for what is brighter than its surroundings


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


def evened_in_colour(picture: Pixels, window_px: int) -> Pixels:
    """In place, for people to look at. One white balance serves the whole picture, so that tints stay."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    light = cv2.resize(np.maximum(paper_brightness(halved(grey), window_px // 2), 1), grey.shape[::-1])
    shares = grey[::8, ::8] / light[::8, ::8]
    is_paper = shares >= PAPER_BRIGHTNESS
    white = np.median(picture[::8, ::8][is_paper], axis=0) + 1 if is_paper.any() else np.ones(3)
    gains = (255 * white.mean() / white).tolist()
    darkest = np.clip(255 * np.percentile(shares, BLACK_PERCENT), BLACK, PALEST_BLACK)
    contrast = np.interp(np.arange(256), (0, darkest, 255), (0, BLACK, 255)).astype(np.uint8)
    for channel, gain in enumerate(gains):
        picture[..., channel] = cv2.LUT(cv2.divide(picture[..., channel], light, scale=gain), contrast)
    return picture


def evened_by_channel(picture: Pixels, window_px: int) -> Pixels:
    """For the networks. A coloured shadow or a press's cast goes too, and with it any wide tint."""
    side = window_px // 4 | 1
    light = cv2.morphologyEx(halved(halved(picture)), cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return cv2.divide(
        picture, cv2.resize(np.maximum(light, DIMMEST_LIGHT), picture.shape[1::-1]), scale=EVEN_WHITE
    )
