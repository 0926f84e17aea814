"""Small things on drives and roads, where the base game has only pastels, grey and a few cars."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, percentile
from scanner.vision.find.pad.grounds import PX_PER_MM, TO_HUE, Colours, Ground
from scanner.vision.find.pad.knowledge import knowledge
from templates.layouts.frame import Box
from templates.layouts.pad import HOUSE_PITCH, pad_layout
from templates.town.fields import field_kind

ROOF_TO_ROAD = Box(-7, 9, 14, 17)  # from the middle of a back fence
NUMBERS_END_MM = 15.5  # below a back fence. Above it, a marker's digits make solid spots.
TOWN_PX = 240
PEN_PX = 5
LEAST_TINT, OF_LAWNS_TINT = 0.25, 0.55
OTHER_HUE = 0.6  # radians
SQUARE_MM, LEAST_FILL, MOST_OBLONG = (8.5, 35), 0.6, 1.6
MOST_AROUND = 0.35  # of its own area, in its own colour: more is where thick strokes cross
OF_EACH_COLOUR = 2
IN_ONE_PLACE, SAME_PLACE_MM = 4, 0.5
ROAD_DROP_MM, ROAD_PX = 23, slice(90, 350)  # below a back fence; along the houses
HOUSE_PX, NARROWEST_PX = round(HOUSE_PITCH * PX_PER_MM), 4
AROUND_PX, USUAL_RANK = 15, 12  # a road's own level is a little under the median around
LIGHTER_THAN_ROAD, MOST_CARS = 0.19, 7  # as a logarithm; stretches of one house


class _Thing(NamedTuple):
    tint: complex
    place: complex  # from the nearest back fence, in millimetres


def has_coloured_things(colours: Colours) -> bool:
    """Of two colours, or always in one place. A player's blots are of one colour, and lie anyhow."""
    tints, places = np.array(_things(colours), complex).reshape(-1, 2).T
    is_other = np.abs(np.angle(tints[:, None] / tints)) > OTHER_HUE
    is_repeated = (~is_other).sum(axis=1) >= OF_EACH_COLOUR
    in_one_place = (np.abs(places[:, None] - places) < SAME_PLACE_MM).sum(axis=1)
    return bool(is_other[is_repeated][:, is_repeated].any() or (in_one_place >= IN_ONE_PLACE).any())


def has_light_things_on_roads(colours: Colours) -> bool:
    """No pen makes a road lighter, and glare or a shadow changes more than a short stretch."""
    stretches = 0
    for row in {round((y + ROAD_DROP_MM) * PX_PER_MM) for _, y in _back_fences()}:
        road = LOG_BRIGHTNESS[colours.flat[row - 1 : row + 1, ROAD_PX]].mean(axis=0)
        padded = np.pad(road, ((AROUND_PX, AROUND_PX), (0, 0)), "reflect")
        usual = np.sort(sliding_window_view(padded, 2 * AROUND_PX + 1, axis=0))[..., USUAL_RANK]
        is_lighter = (road - usual).max(axis=1) > LIGHTER_THAN_ROAD
        starts = np.flatnonzero(sliding_window_view(is_lighter, NARROWEST_PX).all(axis=1))
        stretches += len(set((starts // HOUSE_PX).tolist()))
    return stretches > MOST_CARS


def _back_fences() -> list[tuple[float, float]]:
    return [box.centre for field, box in pad_layout().fields.items() if field_kind(field) == "used"]


def _things(colours: Colours) -> list[_Thing]:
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
    _, labels, stats, middles = cv2.connectedComponentsWithStats(solid)
    places = (middles @ (1, 1j))[:, None] / PX_PER_MM - np.array(_back_fences()) @ (1, 1j)
    nearest = np.abs(places - complex(*ROOF_TO_ROAD.centre)).argmin(axis=1)
    return [
        _Thing(tints[labels == label].mean(), places[label, nearest[label]])
        for label, (_, _, width, height, area) in enumerate(stats.tolist())
        if SQUARE_MM[0] <= area / PX_PER_MM**2 <= SQUARE_MM[1]
        and places[label, nearest[label]].imag > NUMBERS_END_MM
        and area >= LEAST_FILL * width * height
        and max(width, height) <= MOST_OBLONG * min(width, height)
        and _stands_alone(labels == label, tints * is_odd, disc)
    ]


def _stands_alone(inside: Floats, odd_tints: Floats, disc: Floats) -> bool:
    near = cv2.dilate(inside.view(np.uint8), disc)
    around = odd_tints[cv2.dilate(near, disc) > near]
    is_alike = (around != 0) & (np.abs(np.angle(around / odd_tints[inside].mean())) < OTHER_HUE)
    return bool(is_alike.sum() < MOST_AROUND * inside.sum())


def _roofs_to_roads(like: Floats) -> Floats:
    mask = np.zeros(like.shape, bool)
    for back_fence in _back_fences():
        left, top, width, height = (round(mm * PX_PER_MM) for mm in ROOF_TO_ROAD.moved(*back_fence))
        mask[top : top + height, left : left + width] = True
    return mask
