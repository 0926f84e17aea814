"""Whether the values printed on the tracks are the base game's.

A player's cross can hide the gaps in a numeral, but it cannot rub out its strokes. So a value is another if
some of its known strokes are bare while others are there. It takes a sharp photo to tell an 8 from a 6.
"""

from functools import cache
from typing import Literal, NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, Pixels, percentile
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.flatten.surface import Surface
from templates.layouts.pad import pad_layout
from templates.town.fields import parse_track

SLIPS_MM = np.stack(np.meshgrid(*[np.linspace(-0.3, 0.3, 5)] * 2), axis=-1).reshape(-1, 2)
POINTS_JUDGED = 4  # the faintest and the darkest of a numeral
PRESENT = 0.7  # of a usual stroke's darkness; a numeral with nothing so dark is covered or in glare
# How much lighter than a usual stroke its faintest must be, to be sure by one value and by two.
BARE = {"bold": (0.84, 0.78), "park": (0.78, 0.66), "pale": (0.8, 0.72)}
LEAST_BARER = 0.25  # than the sheet's other values, which blur fades alike
PARK_DARKNESS = 0.22  # of bold, at most; more than that is a pen's
PARK_INK = 2.2  # times a park's own darkness


Style = Literal["bold", "park", "pale"]  # black, green on a bush, or light on a tree


class PrintedValue(NamedTuple):
    middle: Floats
    style: Style


@cache
def printed_values() -> list[PrintedValue]:
    values = []
    for track, places in pad_layout().values.items():
        for place in places:
            is_last, is_park = place == places[-1], parse_track(track).group == "park"
            style: Style = "bold" if not is_park else "pale" if is_last else "park"
            values.append(PrintedValue(np.array(place.centre), style))
    return values


def has_other_values(grey: Pixels, surface: Surface, is_clear: Floats) -> bool:
    """`is_clear` says for each of `printed_values` whether it can be seen and lies where it should."""
    known, styles = knowledge(), np.array([value.style for value in printed_values()])
    strokes, gaps = (_sampled(grey, surface, points) for points in (known.strokes, known.gaps))
    ground = np.sort(gaps, axis=2)[..., -POINTS_JUDGED, None]
    darkness = np.sort(ground - strokes, axis=2)
    mean = darkness.mean(axis=2).max(axis=1)
    bold = percentile(mean[styles == "bold"])
    usual = {
        "bold": bold,
        "park": min(percentile(mean[styles == "park"], 25), PARK_DARKNESS * bold),
        "pale": percentile(mean[styles == "pale"]),
    }
    for style, (alone, in_pairs) in BARE.items():
        chosen = styles == style
        shares = darkness[chosen] / max(usual[style], 0.02)
        faintest, darkest = (
            ends.mean(axis=2).max(axis=1)
            for ends in (shares[..., :POINTS_JUDGED], shares[..., -POINTS_JUDGED:])
        )
        is_judged = is_clear[chosen] & (darkest > PRESENT)
        if style == "park":  # so faint that a camera's sharpening rubs it out beside a pen's stroke
            ink = (ground - np.minimum(strokes, gaps))[chosen, len(SLIPS_MM) // 2].max(axis=1)
            is_judged &= ink < PARK_INK * usual[style]
        bareness = 1 - faintest / darkest.clip(PRESENT, 1)
        bareness = bareness[is_judged & (bareness > percentile(bareness, 30) + LEAST_BARER)]
        if (bareness > alone).any() or (bareness > in_pairs).sum() > 1:
            return True
    return False


def _sampled(grey: Pixels, surface: Surface, offsets: Floats) -> Floats:
    """The logarithm of brightness by value, slip and point; negated for a pale numeral."""
    middles = np.array([value.middle for value in printed_values()])
    origin, right, down = (surface.to_picture(middles + step) for step in ((0, 0), (1, 0), (0, 1)))
    slipped = (offsets[:, None] + SLIPS_MM[:, None]).reshape(len(middles), -1, 2)
    where = slipped @ np.stack([right - origin, down - origin], axis=1) + origin[:, None]
    levels = LOG_BRIGHTNESS[
        np.asarray(cv2.remap(grey, where.astype(np.float32), None, cv2.INTER_LINEAR), np.uint8)
    ]
    signs = np.array([-1 if value.style == "pale" else 1 for value in printed_values()])
    return np.asarray(levels.reshape(len(middles), len(SLIPS_MM), -1) * signs[:, None, None])
