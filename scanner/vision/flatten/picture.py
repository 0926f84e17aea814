"""A straightened sheet for people to look at."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels, percentile
from scanner.vision.flatten.lighting import evened_in_colour
from scanner.vision.flatten.surface import Surface
from templates.layouts.layout import Layout

WIDTH_PX, PAD_WIDTH_PX, LEAST_WIDTH_PX = 1800, 1500, 1200
LIGHT_WINDOW = 1 / 14  # of the width: enough to reach white paper from anywhere, so tints stay
LIGHT_MAP_PX = 98
PAD_LIGHT_WINDOW_PX = 15  # of that map: enough to reach a fence or the panel's paper
PAD_WHITE = 238
BRIGHTEST_PERCENT = 85


def straightened(rgb: Pixels, surface: Surface, layout: Layout) -> Pixels:
    """No finer than the photo, as that would only cost time and storage."""
    is_pad, width_mm = layout.version == "pad", layout.frame.size[0]
    in_photo_px = surface.px_per_unit() / surface.frame.unit * width_mm
    width_px = round(np.clip(in_photo_px, LEAST_WIDTH_PX, PAD_WIDTH_PX if is_pad else WIDTH_PX))
    flat = surface.flatten(rgb, width_px / width_mm)
    return _gently_evened(flat) if is_pad else evened_in_colour(flat, round(width_px * LIGHT_WINDOW))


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
