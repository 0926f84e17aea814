"""Choose the keypoints that are found again in other views of the pad, and not confused with others."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.find.pad.locate import MOST_DIFFERING_BITS, keypoints, resized
from tools.pad.blank import SIDE_MM, blank_pad

SCALES_PX_PER_MM = np.geomspace(1.25, 3.3, 6)
SOURCE_PX_PER_MM = 6
CANDIDATES = 1500  # at each scale
KEPT = 330
VIEWS = 10
SAME_PLACE_PX = 4.0
REGION_MM = 40


def chosen_keypoints(data: Path, pad: str, mirrored: bool, rng: Generator) -> tuple[Floats, Floats]:
    blank = blank_pad(data, SOURCE_PX_PER_MM, pad)
    blank = cv2.flip(blank, 1) if mirrored else blank
    rows, descriptors = map(
        np.vstack, zip(*(_at_scale(blank, s, rng) for s in SCALES_PX_PER_MM), strict=True)
    )
    if mirrored:
        rows[:, 0] = SIDE_MM - rows[:, 0]
    return rows.astype(np.float16), descriptors


def _at_scale(blank: Pixels, px_per_mm: float, rng: Generator) -> tuple[Floats, Floats]:
    grey = resized(cv2.cvtColor(blank, cv2.COLOR_RGB2GRAY), px_per_mm / SOURCE_PX_PER_MM)
    known = keypoints(grey, CANDIDATES)
    places = (known.places + 0.5) * SIDE_MM / len(grey)
    merit = np.zeros(len(places))
    for _ in range(VIEWS):
        view, to_blank = _view(blank, px_per_mm, rng)
        seen = keypoints(view, 900)
        origins = (cv2.transform(seen.places[None], to_blank)[0] + 0.5) / SOURCE_PX_PER_MM
        for pair in cv2.BFMatcher(cv2.NORM_HAMMING).match(seen.descriptors, known.descriptors):
            if pair.distance <= MOST_DIFFERING_BITS:
                miss_px = np.hypot(*(origins[pair.queryIdx] - places[pair.trainIdx])) * px_per_mm
                merit[pair.trainIdx] += 1 if miss_px < SAME_PLACE_PX else -1
    # Every region gets its share, as any of them may be covered.
    regions = places // REGION_MM @ (1, SIDE_MM)
    rank = ((regions[:, None] == regions) & (merit[:, None] < merit)).sum(axis=1)
    best = np.argsort(0.25 * rank - merit, kind="stable")[:KEPT]
    return np.column_stack([places, known.angles, np.full(len(places), px_per_mm)])[best], known.descriptors[
        best
    ]


def _view(blank: Pixels, px_per_mm: float, rng: Generator) -> tuple[Pixels, Floats]:
    """Turned, tilted, in another grey and with noise, and the map from it back to the blank."""
    grey = cv2.transform(blank, rng.dirichlet((6, 12, 2))[None])
    grey = cv2.GaussianBlur(grey, (0, 0), rng.uniform(0.35, 0.8) * SOURCE_PX_PER_MM / px_per_mm)
    first, second = (cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] for angle in rng.uniform(0, 360, 2))
    stretch = np.diag(np.exp(rng.uniform(-0.17, 0.17, 2))) * SOURCE_PX_PER_MM / px_per_mm
    linear, side = first @ stretch @ second, round(1.5 * SIDE_MM * px_per_mm)
    to_blank = np.column_stack([linear, len(blank) / 2 - linear @ (side / 2, side / 2)])
    view = cv2.warpAffine(
        grey, to_blank, (side, side), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR, borderValue=(128,)
    )
    levels = 255 * (view / 255) ** rng.uniform(0.7, 1.4) + rng.normal(0, 2, view.shape)
    return levels.clip(0, 255).astype(np.uint8), to_blank
