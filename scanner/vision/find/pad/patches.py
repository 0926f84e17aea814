"""A pad in small patches, and how each point of a patch differs from the known print.

Levels are logarithms, so that light adds to them. A colour is complex: its angle is the hue.
"""

from functools import cache

import cv2
import numpy as np

from scanner.vision.arrays import LOG_BRIGHTNESS, Floats, Pixels, percentile
from scanner.vision.find.pad.knowledge import Knowledge

PX_PER_MM = 6
SOFT_MM = 0.5
BLURS = np.array([0, 0.25, 0.5, 0.7], np.float32)  # shares of that softness. A blurred 9 is much like an 8.
WIDEST_STROKE_MM = 2.2
SLIP_PX = 2  # how far a patch may lie from where alignment put it
NEIGHBOURS = 9
REACHES_MM = (1, 9, 21)  # a thumb, a pencil or glare takes away the edges of a wide area
MOST_TURN_OF_HUE = np.radians(30)  # by a press, a light and a camera together
LIT_PERCENT = 65  # ink takes light away from the rest of a patch
INKED_PERCENT = 4  # of the points in fields: the darkest tell the colour of the pen
BURNT_OUT, PALE, MOST_BURNT_OUT = 248, 215, 0.2  # levels in the photo and in the print, and a share
LEAST_CONTRAST = 0.15

_SLIPS = np.mgrid[-SLIP_PX : SLIP_PX + 1, -SLIP_PX : SLIP_PX + 1].reshape(2, -1)
_AROUND = np.mgrid[-1:2, -1:2].reshape(2, -1)
_HUES = np.exp(2j * np.pi * np.arange(3) / 3).astype(np.complex64)


def levels_at(flat: Pixels, x: Floats, y: Floats) -> Pixels:
    """Red, green and blue; the grey when blurred; and the grey without its thin, dark strokes."""
    grey, side = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), round(WIDEST_STROKE_MM * PX_PER_MM) | 1
    soft = cv2.GaussianBlur(grey, (0, 0), SOFT_MM * PX_PER_MM)
    closed = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    return np.dstack([flat[y, x], soft[y, x], closed[y, x]])


def differences(flat: Pixels, edges_seen: Floats, known: Knowledge) -> Floats:
    """By patch, point and feature. `edges_seen` is a map of the known edges that the picture has."""
    grey = cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY)
    light, colour, soft, closed = _parts(known.levels)
    x, y, likeness = _slipped(grey, known.points, light)
    seen_light, seen_colour, seen_soft, seen_closed = _parts(levels_at(flat, x, y))

    # How this press and camera render the print is fitted within patches, where the light is one.
    terms = np.dstack([light, (light - light.mean()) ** 2, colour.real, colour.imag, soft - light])
    weights = _fitted(_centred(terms), _centred(seen_light))
    expected, contrast = terms @ weights, max(float(weights[0]), LEAST_CONTRAST)
    gain, cast = _fitted(_centred(np.dstack([colour, light])), _centred(seen_colour))
    gain = abs(gain) * np.exp(1j * np.clip(np.angle(gain), -MOST_TURN_OF_HUE, MOST_TURN_OF_HUE))
    excess, tinge = seen_light - expected, seen_colour - gain * colour - cast * light
    shade = np.sort(excess, axis=1)[:, excess.shape[1] * LIT_PERCENT // 100]
    lighting = np.column_stack([shade, _median(tinge.real), _median(tinge.imag)])
    lit = expected + shade[:, None]
    darkening, tinge = lit - seen_light, tinge - (lighting[:, 1:] @ (1, 1j))[:, None]
    inked = (known.roles > 0) & (darkening >= percentile(darkening[known.roles > 0], 100 - INKED_PERCENT))
    ink_hue = tinge[inked].sum() / darkening[inked].sum()
    nearby = LOG_BRIGHTNESS[grey[y[..., None] + _AROUND[0], x[..., None] + _AROUND[1]]]

    relative = [
        darkening,
        np.abs(tinge - ink_hue * darkening),
        (tinge * ink_hue.conjugate()).real,
        darkening[inked].mean(),
        nearby.min(axis=2) - lit,
        nearby.max(axis=2) - lit,
        seen_soft - seen_light,
        seen_closed - seen_light,
        _centred(seen_closed) - contrast * _centred(closed),
        _centred(expected),
        tinge.real,
        tinge.imag,
        *(lighting - _median(lighting[_neighbours(known)])).T[..., None],
        *(lighting - _median(lighting[None])).T[..., None],
        percentile(np.abs(darkening)),
    ]
    absolute = [
        *(light, colour.real, colour.imag, soft - light, closed - light, known.roles, y / len(flat)),
        *(seen_light, np.abs(seen_colour), likeness[:, None]),
        *(cv2.blur(edges_seen, (side, side))[y // PX_PER_MM, x // PX_PER_MM] for side in REACHES_MM),
        *(contrast, abs(gain), weights[-1] / contrast),
    ]
    features = np.broadcast_arrays(*(np.arcsinh(3 * part / contrast) for part in relative), *absolute)
    return np.stack(features, axis=2, dtype=np.float32)


def misfits(grey: Pixels, points: Floats, levels: Pixels) -> Floats:
    """For each patch, 1 less its correlation with the picture at those points, however blurred that is."""
    light, _, soft, _ = _parts(levels)
    blurred = light[..., None] + (soft - light)[..., None] * BLURS
    return np.asarray(1 - _correlations(grey[_slips(points)], blurred).max(axis=(1, 2)))


def burnt_out(flat: Pixels, known: Knowledge) -> Floats:
    """For each patch, whether glare has left too little of it to compare."""
    x, y = np.moveaxis(known.points, 2, 0)
    is_lost = (flat[y, x].min(axis=2) > BURNT_OUT) & (known.levels[..., :3].min(axis=2) < PALE)
    return np.asarray(is_lost.mean(axis=1) > MOST_BURNT_OUT)


def _parts(levels: Pixels) -> tuple[Floats, Floats, Floats, Floats]:
    logs = LOG_BRIGHTNESS[levels]
    grey = cv2.cvtColor(np.ascontiguousarray(levels[..., :3]), cv2.COLOR_RGB2GRAY)
    return cv2.LUT(grey, LOG_BRIGHTNESS), logs[..., :3] @ _HUES, logs[..., 3], logs[..., 4]


def _slipped(grey: Pixels, points: Floats, light: Floats) -> tuple[Floats, Floats, Floats]:
    """Each patch's points where they are most like the print, and their correlation with it there."""
    y, x = _slips(points)
    likeness = _correlations(grey[y, x], light[..., None])[..., 0]
    patches, best = np.arange(len(points)), likeness.argmax(axis=1)
    return x[patches, best], y[patches, best], likeness[patches, best]


def _slips(points: Floats) -> tuple[Floats, Floats]:
    """Rows and columns, by patch, slip and point."""
    return points[:, None, :, 1] + _SLIPS[1, :, None], points[:, None, :, 0] + _SLIPS[0, :, None]


def _correlations(grey: Pixels, lights: Floats) -> Floats:
    """By patch, slip and blur. `grey` is by patch, slip and point, and `lights` by patch, point and blur."""
    seen, known = LOG_BRIGHTNESS[grey], _centred(lights)
    seen -= seen.mean(axis=2, keepdims=True)
    spreads = (seen**2).sum(axis=2, keepdims=True) * (known**2).sum(axis=1, keepdims=True)
    return np.asarray(seen @ known / np.sqrt(spreads + 1e-4))


def _centred(values: Floats) -> Floats:
    return np.asarray(values - values.mean(axis=1, keepdims=True))


def _median(values: Floats) -> Floats:
    return np.sort(values, axis=1)[:, values.shape[1] // 2]


def _fitted(terms: Floats, target: Floats) -> Floats:
    """Least squares, in which the patches that fit badly count little: they hold ink, or other print."""
    trust = np.ones(len(target))
    for _ in range(3):
        weighted = (terms.conj() * trust[:, None, None]).reshape(target.size, -1).T
        weights = np.linalg.solve(weighted @ terms.reshape(target.size, -1), weighted @ target.ravel())
        errors = (np.abs(target - terms @ weights) ** 2).mean(axis=1)
        trust = 1 / (errors + percentile(errors) + 1e-6) ** 2
    return weights


@cache
def _neighbours(known: Knowledge) -> Floats:
    middles = known.points.mean(axis=1) @ (1, 1j)
    return np.asarray(np.abs(middles - middles[:, None]).argsort(axis=1)[:, :NEIGHBOURS])
