"""Small things in full colour on roofs, drives and roads, where the base game has only pastels and grey."""

import cv2
import numpy as np

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, percentile
from scanner.vision.find.pad.grounds import PX_PER_MM, TO_HUE, Colours, Ground
from scanner.vision.find.pad.knowledge import knowledge
from templates.fields import field_kind
from templates.layouts.frame import Box
from templates.layouts.pad import pad_layout

ROOF_TO_ROAD = Box(-7, 9, 14, 17)  # from the middle of a back fence
TOWN_PX = 240
PEN_PX = 5
LEAST_TINT, OF_LAWNS_TINT = 0.25, 0.55
OTHER_HUE = 0.6  # radians
SQUARE_MM, LEAST_FILL, MOST_OBLONG = (8.5, 35), 0.6, 1.6
EACH = 2


def has_coloured_things(colours: Colours) -> bool:
    """Several of each of two colours. A pen's blots, or a highlighter's, are all of one."""
    hues = np.array(_things(colours))
    is_other = np.abs(np.angle(hues[:, None] / hues)) > OTHER_HUE
    is_repeated = (~is_other).sum(axis=1) >= EACH
    return bool(is_other[is_repeated][:, is_repeated].any())


def _things(colours: Colours) -> list[complex]:
    levels = cv2.LUT(cv2.medianBlur(colours.flat[:TOWN_PX], PEN_PX), LOG_BRIGHTNESS)
    tints = (levels - cv2.blur(colours.white[:TOWN_PX], (15, 15))) @ TO_HUE.astype(np.complex64)
    swatches = knowledge().swatches
    x, y = (swatches[swatches[:, 2] == Ground.LAWN, :2] * PX_PER_MM).astype(int).T
    lawns = tints[y.clip(max=TOWN_PX - 1), x]
    lawn = complex(percentile(lawns.real), percentile(lawns.imag))
    is_strong = np.abs(tints) > max(LEAST_TINT, OF_LAWNS_TINT * abs(lawn))
    is_odd = _roofs_to_roads(tints) & is_strong & (np.abs(np.angle(tints * lawn.conjugate())) > OTHER_HUE)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (PEN_PX, PEN_PX))
    solid = cv2.morphologyEx(is_odd.view(np.uint8), cv2.MORPH_OPEN, disc)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    return [
        complex(tints[labels == label].mean())
        for label, (_, _, width, height, area) in enumerate(stats.tolist())
        if SQUARE_MM[0] <= area / PX_PER_MM**2 <= SQUARE_MM[1]
        and area >= LEAST_FILL * width * height
        and max(width, height) <= MOST_OBLONG * min(width, height)
    ]


def _roofs_to_roads(like: Floats) -> Floats:
    mask = np.zeros(like.shape, bool)
    for field, back_fence in pad_layout().fields.items():
        if field_kind(field) == "used":
            left, top, width, height = (round(mm * PX_PER_MM) for mm in ROOF_TO_ROAD.moved(*back_fence.centre))
            mask[top : top + height, left : left + width] = True
    return mask
