"""The colours of a pad, as far as a photo can tell them.

Light and presses change every colour, so each is judged against the white or grey beside it. A pen only
takes light away, so what is lighter than the known print was not written by a player.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import cv2
import numpy as np

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, Pixels, percentile
from scanner.vision.find.pad.coverage import BURNT_OUT
from scanner.vision.find.pad.knowledge import knowledge
from templates.layouts.frame import Box

PX_PER_MM = 2.0
PEN_PX = 3  # a stroke that is thinner is wiped off
WHITE_WITHIN_PX = 29  # a fence or a roof is always so near
TO_HUE = np.exp(2j * np.pi * np.arange(3) / 3)  # from RGB to a complex number, whose angle is the hue
RED, GREEN, BLUE = range(3)
SAME_COLOUR, SAME_PASTEL = 0.08, 0.17  # in the logarithm of each channel
CLEAR_OF_MM = 3.0
# A shady point is lit if it is this much less shaded than the others: in one channel, or in all.
COLOURED, WHITENED = 0.5, 0.38
LEAST_TINT = 0.12
LEAST_SHADE = 0.2
BESIDE_NUMERAL_MM = 1.9  # from its middle, and still in its box


class Ground(IntEnum):
    LAWN = 0
    ROOF = 1
    PAPER = 2
    TEAL = 3
    RED = 4


@dataclass(frozen=True, eq=False)
class Colours:
    flat: Pixels  # RGB, at PX_PER_MM

    @cached_property
    def levels(self) -> Floats:
        wiped = cv2.morphologyEx(self.flat, cv2.MORPH_CLOSE, np.ones((PEN_PX, PEN_PX), np.uint8))
        return cv2.LUT(wiped, LOG_BRIGHTNESS)

    @cached_property
    def white(self) -> Floats:
        """The level of the lightest nearby, in each channel."""
        white = cv2.dilate(cv2.blur(self.flat, (2, 2)), np.ones((WHITE_WITHIN_PX, WHITE_WITHIN_PX), np.uint8))
        return cv2.LUT(white, LOG_BRIGHTNESS)

    @cached_property
    def shade(self) -> Floats:
        return np.asarray(self.white - cv2.LUT(cv2.blur(self.flat, (3, 3)), LOG_BRIGHTNESS))

    def tint(self, ground: Ground, neutral: Ground, part: Box) -> complex:
        """One ground's colour against another's, as a multiple of the known. Its angle is a turn of hue."""
        known = knowledge()
        swatches = known.swatches[lie_in(part, known.swatches)]
        hues = [_at(self.levels, swatches[swatches[:, 2] == kind]) @ TO_HUE for kind in (ground, neutral)]
        first, second = (complex(percentile(hue.real), percentile(hue.imag)) for hue in hues)
        printed = LOG_BRIGHTNESS[known.ground_colours[[ground, neutral]]] @ TO_HUE
        return complex((first - second) / (printed[0] - printed[1]))

    def is_bare_panel(self, places: Floats) -> bool:
        """Whether these places have just the colour of the panel around them."""
        nearest = _panel_near(places, 7)
        own, theirs = (_quantile(_at(self.levels, points), 0.5) for points in (places, nearest))
        return bool(np.abs(own - theirs).max() < SAME_COLOUR and not _is_burnt_out(own))

    def is_lighter_than_panel(self, places: Floats) -> bool:
        """Than its bare paper, in every channel."""
        swatches = knowledge().swatches
        paper = _quantile(_at(self.levels, swatches[swatches[:, 2] == Ground.PAPER]), 0.5)
        return bool((_quantile(_at(self.levels, places), 0.5) > paper).all())

    def is_like_roof(self, box: Box, roof: Box) -> bool:
        """Whether most of the box has the colour of that roof, whatever is written on the roof."""
        own, theirs = (
            _quantile(_within(self.levels, b).reshape(-1, 3), share) for b, share in ((box, 0.3), (roof, 0.7))
        )
        return bool(np.abs(own - theirs).max() < SAME_PASTEL and not _is_burnt_out(own))

    def box_lightness(self, value: Box) -> float:
        """How much lighter than the teal panel it is on both sides of a printed value."""
        panel = _quantile(
            _at(self.levels, _panel_near(np.array([value.centre]), 16)), 0.8
        )  # ink only darkens
        sides = (value.centre + np.array([(-BESIDE_NUMERAL_MM, 0), (BESIDE_NUMERAL_MM, 0)])) * PX_PER_MM - 0.5
        red = np.ascontiguousarray(self.levels[..., RED])
        return float(min(cv2.getRectSubPix(red, (1, 5), side).mean() for side in sides.tolist()) - panel[RED])

    def shade_in(self, box: Box, channel: int) -> float:
        return percentile(_within(self.shade, box)[..., channel])

    def lit_points(self) -> Floats:
        """The places in the town that should be green or grey, and are white or brightly coloured."""
        lit, known = [], knowledge().shady_points
        for channel in (RED, BLUE):
            points = known[known[:, 2] == channel]
            shade = _at(self.shade, points)
            usual = np.array([percentile(column, 25) for column in shade.T])
            is_coloured = (shade[:, channel] < COLOURED * usual[channel]) & (
                shade[:, GREEN] - shade[:, channel] > LEAST_TINT
            )
            is_white = (shade < WHITENED * usual).all(axis=1) & (usual[GREEN] > LEAST_SHADE)
            lit.append(points[is_coloured | is_white, :2])
        return np.vstack(lit)

    def blueness(self, box: Box) -> float:
        return percentile(_within(self.levels, box) @ np.array([-1, 0, 1]))


def lie_in(box: Box, places: Floats) -> Floats:
    x, y = places[:, 0], places[:, 1]
    return np.asarray((x > box.x) & (x < box.right) & (y > box.y) & (y < box.bottom))


def _panel_near(places: Floats, count: int) -> Floats:
    swatches = knowledge().swatches
    swatches = swatches[swatches[:, 2] >= Ground.TEAL]
    distances = np.hypot(*(swatches[:, None, :2] - places).T).min(axis=0)
    return np.asarray(swatches[np.argsort(np.where(distances > CLEAR_OF_MM, distances, np.inf))[:count]])


def _quantile(colours: Floats, share: float) -> Floats:
    return np.asarray(np.sort(colours, axis=0)[int(len(colours) * share)])


def _is_burnt_out(levels: Floats) -> bool:
    return bool(levels.min() > LOG_BRIGHTNESS[BURNT_OUT])


def _within(chart: Floats, box: Box) -> Floats:
    left, top, width, height = (round(mm * PX_PER_MM) for mm in box)
    return chart[top : top + height, left : left + width]


def _at(chart: Floats, places: Floats) -> Floats:
    x, y = (places[:, :2] * PX_PER_MM).astype(int).T
    return np.asarray(chart[y, x])
