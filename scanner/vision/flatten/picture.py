"""A straightened sheet for people to look at."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels, percentile
from scanner.vision.flatten.lighting import evened_in_colour
from scanner.vision.flatten.surface import Surface
from templates.layouts.layout import Layout

WIDTH_PX, PAD_WIDTH_PX = 1800, 1500
LIGHT_WINDOW = 1 / 14  # of the width: enough to reach white paper from anywhere, so tints stay
LIGHT_MAP_PX = 98
PAD_LIGHT_WINDOW_PX = 15  # of that map: enough to reach a fence or the panel's paper
PAD_WHITE = 238
BRIGHTEST_PERCENT = 85


def straightened(rgb: Pixels, surface: Surface, layout: Layout) -> Pixels:
    if layout.version == "pad":
        return _gently_evened(surface.flatten(rgb, PAD_WIDTH_PX / layout.frame.size[0]))
    flat = surface.flatten(rgb, WIDTH_PX / layout.frame.size[0])
    return evened_in_colour(flat, round(WIDTH_PX * LIGHT_WINDOW))


def _gently_evened(flat: Pixels) -> Pixels:
    """The pad has little white to measure the light by, so only its broad changes are taken out."""
    small = cv2.resize(flat, (LIGHT_MAP_PX,) * 2, interpolation=cv2.INTER_AREA).astype(np.float32) + 1
    grey = small.mean(axis=2)
    brightest = cv2.dilate(grey, np.ones((PAD_LIGHT_WINDOW_PX,) * 2, np.uint8))
    light = cv2.GaussianBlur(brightest, (0, 0), PAD_LIGHT_WINDOW_PX / 2)
    shares = grey / light
    white = small[shares >= percentile(shares, BRIGHTEST_PERCENT)].mean(axis=0)
    coloured = (light[..., None] * np.sqrt(white / white.mean())).clip(1, 255).astype(np.uint8)
    return cv2.divide(flat, cv2.resize(coloured, flat.shape[1::-1]), scale=PAD_WHITE)
