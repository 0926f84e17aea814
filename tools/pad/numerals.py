"""Choose points on each printed value that are inked, and points about it that are bare."""

from pathlib import Path

import cv2
import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.find.pad.numerals import printed_values
from tools.pad.blank import RENDERED_PX_PER_MM, blank_pad

POINTS = 24  # of each kind
BLUR_MM = 0.2  # the points must hold in a photo so soft
GAP_MM = 0.75  # from the numeral, at most


def chosen_numeral_points(data: Path) -> tuple[Floats, Floats]:
    grey = cv2.cvtColor(blank_pad(data, RENDERED_PX_PER_MM), cv2.COLOR_RGB2GRAY).astype(np.float32)
    strokes: list[Floats] = []
    gaps: list[Floats] = []
    for value in printed_values():
        half = np.array(
            (1.5, 1.9) if value.style == "park" else (2.3, 1.9) if value.style == "pale" else (2.2, 1.5)
        )
        (left, top), (right, bottom) = (
            np.rint((value.middle + side * half) * RENDERED_PX_PER_MM).astype(int) for side in (-1, 1)
        )
        patch = grey[top:bottom, left:right] * (-1 if value.style == "pale" else 1)
        full = np.percentile(patch, 2)
        ink = (patch < full + {"bold": 55, "park": 28, "pale": 45}[value.style]).astype(np.uint8)
        soft = cv2.GaussianBlur(patch, (0, 0), BLUR_MM * RENDERED_PX_PER_MM)
        away = cv2.distanceTransform(1 - ink, cv2.DIST_L2, 3) / RENDERED_PX_PER_MM
        near = (away > 0.1) & (away < GAP_MM)
        is_stroke = (ink > 0) & (soft <= np.percentile(soft[ink > 0], 55))
        is_gap = near & (soft >= np.percentile(soft[near], 22))
        for chosen, mask in ((strokes, is_stroke), (gaps, is_gap)):
            places = (np.argwhere(mask)[:, ::-1] + (left, top) + 0.5) / RENDERED_PX_PER_MM
            chosen.append(_far_apart(places) - value.middle)
    return np.array(strokes, np.float32), np.array(gaps, np.float32)


def _far_apart(places: Floats) -> Floats:
    chosen, distance = [0], np.full(len(places), np.inf)
    while len(chosen) < POINTS:
        distance = np.minimum(distance, np.hypot(*(places - places[chosen[-1]]).T))
        chosen.append(int(distance.argmax()))
    return places[chosen]
