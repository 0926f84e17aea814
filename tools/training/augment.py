"""Show the network each crop a little differently every time."""

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels

WARP_GRID = (3, 4)
STROKE = np.ones((2, 2), np.uint8)


def varied(crops: Pixels, are_numbers: bool, rng: Generator) -> Pixels:
    count, height, width = crops.shape
    middle = np.array([width - 1, height - 1], np.float32) / 2
    pixels = np.dstack(np.meshgrid(np.arange(width), np.arange(height))).astype(np.float32) - middle
    # A mark's meaning lies in where it is, so it may move less.
    stretch, shift, warp = (0.05, 1.6, 0.9) if are_numbers else (0.025, 0.6, 0.3)
    affine = np.dstack(
        [np.eye(2) + rng.normal(0, stretch, (count, 2, 2)), middle + rng.normal(0, shift, (count, 2))]
    )
    warps = rng.normal(0, warp, (count, *WARP_GRID, 2)).astype(np.float32)
    levels = np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.15, (count, 1))) * np.exp(
        rng.normal(0, 0.18, (count, 1))
    )
    tables = np.minimum(levels * 255, 255).astype(np.uint8)
    result = np.empty_like(crops)
    for index, choice in enumerate(rng.uniform(size=len(crops))):
        where = cv2.transform(pixels, affine[index]) + cv2.resize(
            warps[index], (width, height), interpolation=cv2.INTER_CUBIC
        )
        crop = cv2.remap(crops[index], where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        if choice < 0.08:
            crop = cv2.dilate(crop, STROKE)
        elif choice < 0.16:
            crop = cv2.addWeighted(crop, 2, cv2.blur(crop, (3, 3)), -1, 0)
        if not are_numbers and rng.random() < 0.25:
            crop = crop[:, ::-1].copy()
        result[index] = cv2.LUT(crop, tables[index])
    return result
