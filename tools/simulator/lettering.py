"""Numbers put together from one person's characters."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from templates.layouts.frame import Box
from templates.town.fields import BIS
from tools.simulator.gestures import line
from tools.simulator.hands import DIGITS, Glyph, Hand, Stroke

WIDEST_DIGIT = 1.05  # of its height; some data sets stretch their characters to a square


@dataclass(frozen=True)
class Manner:
    """How one person sets their characters. Lengths are shares of a digit's height."""

    slant: float
    stretch: float
    spacing: float
    joins: bool
    bis_letters: str
    bis_size: float
    bis_rise: float  # 0 stands on the line, 1 hangs from the top
    foot_on_one: bool = False
    continental: bool = False  # gives a 1 a long upstroke, and a 7 a bar
    leading_zero: bool = False
    slashed_zero: bool = False
    unsteadiness: float = 0.015
    unevenness: float = 0.08  # of the characters' heights
    haste: float = 0.0  # how far a stroke may stop short, or trail on
    oddness: float = 0.0  # the chance of each oddity that other people's digits have, and the data lacks


def random_manner(rng: Generator) -> Manner:
    letters = str(rng.choice(["b", "B", "bis"], p=[0.55, 0.25, 0.2]))
    return Manner(
        slant=rng.normal(0.04, 0.11),
        stretch=rng.uniform(0.72, 1.1),
        spacing=rng.uniform(-0.03, 0.27),
        joins=rng.random() < 0.12,
        bis_letters=letters,
        bis_size=rng.uniform(0.45, 0.8) if letters == "bis" else rng.uniform(0.5, 1.0),
        bis_rise=float(rng.choice([0.0, 0.5, 1.0, -0.3], p=[0.66, 0.1, 0.17, 0.07])),
    )


@dataclass(frozen=True)
class Word:
    glyphs: tuple[Glyph, ...]

    @cached_property
    def box(self) -> Box:
        points = np.vstack([stroke for glyph in self.glyphs for stroke in glyph.strokes])
        return Box(*points.min(axis=0), *np.ptp(points, axis=0))

    def placed(self, centre: tuple[float, float], size: tuple[float, float], angle: float = 0.0) -> "Word":
        """Scaled by `size`, turned, and centred."""
        turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        middle = self.box.centre
        return Word(
            tuple(
                Glyph(
                    tuple(((stroke - middle) * size) @ turn + centre for stroke in glyph.strokes),
                    glyph.outlined,
                )
                for glyph in self.glyphs
            )
        )


def spell(text: str, hand: Hand, manner: Manner, rng: Generator) -> Word:
    """`text` is a field's value, such as `14b` or `-3`."""
    glyphs: list[Glyph] = []
    pen_x = 0.0
    if manner.leading_zero and len(text.removesuffix(BIS)) == 1:
        text = f"0{text}"
    for character in text.replace(BIS, manner.bis_letters):
        strokes, outlined = _character(character, hand, manner, rng)
        left = min(stroke[:, 0].min() for stroke in strokes)
        strokes = [stroke + np.array([pen_x - left, 0]) for stroke in strokes]
        if manner.joins and glyphs and character in DIGITS and not outlined:
            start, end = glyphs[-1].strokes[-1][-1], strokes[0][0]
            if np.hypot(*(end - start)) < 0.55:
                strokes.insert(0, line((start[0], start[1]), (end[0], end[1]), rng, 0.03))
        glyphs.append(Glyph(tuple(strokes), outlined))
        gap = manner.spacing + rng.normal(0, 0.04)
        is_narrow = glyphs[-1].width - pen_x < 0.25
        pen_x = glyphs[-1].width + (max(gap, 0.14) if is_narrow or text[:2] == "11" else gap)
    shear = np.array([[1, 0], [-manner.slant, 1]])
    return Word(tuple(Glyph(tuple(stroke @ shear for stroke in g.strokes), g.outlined) for g in glyphs))


def _character(character: str, hand: Hand, manner: Manner, rng: Generator) -> tuple[list[Stroke], bool]:
    if character == "-":
        return [line((0, 0.5), (rng.uniform(0.25, 0.5), rng.normal(0.5, 0.04)), rng, 0.01)], False
    if character == "+":
        return [line((0, 0.5), (0.5, 0.5), rng, 0.01), line((0.25, 0.25), (0.25, 0.75), rng, 0.01)], False
    glyph = hand.glyph(character, rng)
    strokes = list(glyph.strokes)
    if manner.haste and not glyph.outlined:
        strokes = [_hasty(stroke, manner.haste, rng) for stroke in strokes]
    if character == "1" and manner.foot_on_one and not glyph.outlined:
        strokes += _serifs(glyph, rng)
    elif character in "17" and manner.continental and not glyph.outlined:
        strokes += _upstroke(glyph, rng) if character == "1" else _bar(glyph, rng)
    elif character == "0" and manner.slashed_zero and not glyph.outlined:
        strokes.append(
            line((glyph.width * rng.uniform(0.8, 1.1), 0), (rng.uniform(-0.1, 0.15), 1), rng, 0.02)
        )
    if manner.oddness and character in DIGITS:
        strokes = _odd(character, strokes, glyph, manner.oddness, rng)
    height, top = rng.uniform(1 - manner.unevenness, 1 + manner.unevenness), rng.normal(0, 0.04)
    if character not in DIGITS:
        letter = manner.bis_size * {"i": 0.75, "s": 0.55}.get(character, 1.0)
        height, top = height * letter, top + 1 - letter - manner.bis_rise * (1 - manner.bis_size)
    widest = {"i": 0.4, "b": 0.75, "B": 0.8}.get(character, WIDEST_DIGIT)
    narrowing = min(1.0, widest / max(glyph.width, 1e-6))
    size = np.array([height * manner.stretch * narrowing, height])
    return [
        stroke * size + np.array([0, top]) for stroke in _unsteady(strokes, glyph, manner, rng)
    ], glyph.outlined


def _unsteady(strokes: list[Stroke], glyph: Glyph, manner: Manner, rng: Generator) -> list[Stroke]:
    """A recorded character is used many times, but nobody writes it the same way twice."""
    amount = manner.unsteadiness
    waves, phases, sway = rng.normal(0, 3, (2, 2)), rng.uniform(0, 2 * np.pi, 2), rng.normal(0, amount, 2)
    lean = np.eye(2) + rng.normal(0, 1.3 * amount, (2, 2))
    # The edges of a scan belong together, but separate pen strokes each land a little off.
    slips = rng.normal(0, 0 if glyph.outlined else amount / 2, (len(strokes), 2))
    return [
        (stroke - 0.5) @ lean + 0.5 + sway * np.sin(stroke @ waves + phases) + slip
        for stroke, slip in zip(strokes, slips, strict=True)
    ]


def _hasty(stroke: Stroke, haste: float, rng: Generator) -> Stroke:
    """Loops stay open, and the pen leaves a hook as it lands or lifts."""
    if len(stroke) < 8 or np.hypot(*(stroke[0] - stroke[-1])) < 0.04:  # a thinned scan has no ends
        return stroke
    for _ in range(2):
        if rng.random() < 0.5:
            stroke = stroke[int(len(stroke) * rng.uniform(0, haste)) :]
        else:
            stroke = np.vstack([stroke[0] + rng.normal(0, haste, 2), stroke])
        stroke = stroke[::-1]
    return stroke


def _odd(digit: str, strokes: list[Stroke], glyph: Glyph, chance: float, rng: Generator) -> list[Stroke]:
    """A tail, a flick or a looped bar, a pen that skips, a waist or a head out of proportion."""
    points = np.vstack(strokes)
    x, y = points[points[:, 1].argmax()]
    if digit == "9" and not glyph.outlined and x > glyph.width / 2 and rng.random() < chance:
        turn = np.linspace(0, rng.uniform(0.4, 0.9) * np.pi, 12)
        reach = rng.uniform((0.12, 0.04), (0.35, 0.16))
        strokes = [*strokes, np.column_stack([np.cos(turn) - 1, np.sin(turn)]) * reach + (x, y)]
    if digit == "7" and not glyph.outlined and rng.random() < chance / 2 and (bar := _bar(glyph, rng)):
        strokes = [*strokes, *bar, line((x, y), (bar[0][0, 0], bar[0][0, 1]), rng, 0.04)]
    if digit in "0148" and not glyph.outlined and rng.random() < chance * 0.7:
        # The pen leaves a loop at its top, and a stem at its foot.
        start, rise = (
            (points[(points @ (0.5, -1)).argmax()], 0.04) if digit in "08" else (np.array([x, y]), 0.12)
        )
        along = np.linspace(0, 1, 10)
        flick = np.column_stack([along * rng.uniform(0.12, 0.45), -(along**2) * rng.normal(rise, 0.07)])
        strokes = [*strokes, start + flick]
    if not glyph.outlined and len(points) > 40 and rng.random() < chance / 2:
        skip, radius = points[rng.integers(len(points))], rng.uniform(0.04, 0.13)
        pieces = (
            piece
            for stroke in strokes
            for piece in np.split(stroke, np.flatnonzero(np.hypot(*(stroke - skip).T) < radius))
        )
        strokes = [piece for piece in pieces if len(piece) > 2] or strokes
    waist, taper, bend = rng.normal(0, (0.07, 0.3, 0.07)) * (rng.random(3) < 2 * chance)

    def warped(x: Stroke, y: Stroke) -> Stroke:
        arch = np.sin(np.pi * y.clip(0, 1))
        across = (x - glyph.width / 2) * np.exp(taper * 2 * (y - 0.5)) + bend * arch
        return np.column_stack([across + glyph.width / 2, y + waist * arch])

    return [warped(*stroke.T) for stroke in strokes]


def _serifs(one: Glyph, rng: Generator) -> list[Stroke]:
    """The foot and flag that many give a 1, but few writers in the data do."""
    points = np.vstack(one.strokes)
    if one.width > 0.4:
        return []
    foot, head, half = points[points[:, 1].argmax()], points[points[:, 1].argmin()], rng.uniform(0.18, 0.45)
    left = half * (rng.uniform(0, 0.4) if rng.random() < 0.3 else 1)  # some never lift the pen
    strokes = [
        line((foot[0] - left, rng.normal(1, 0.03)), (foot[0] + half, rng.normal(0.98, 0.04)), rng, 0.02)
    ]
    if rng.random() < 0.8:
        strokes.append(
            line((head[0], 0), (head[0] - rng.uniform(0.12, 0.35), rng.uniform(0.1, 0.35)), rng, 0.02)
        )
    return strokes


def _upstroke(one: Glyph, rng: Generator) -> list[Stroke]:
    if one.width > 0.3:
        return []
    points = np.vstack(one.strokes)
    head, drop = points[points[:, 1].argmin()], rng.uniform(0.3, 0.85)
    return [line((head[0], 0), (head[0] - rng.uniform(0.25, 0.6), drop), rng, 0.035)]


def _bar(seven: Glyph, rng: Generator) -> list[Stroke]:
    points, y = np.vstack(seven.strokes), rng.uniform(0.45, 0.62)
    waist = points[np.abs(points[:, 1] - y) < 0.12, 0]
    if not len(waist) or np.ptp(waist) > 0.22:  # it has one already
        return []
    left, right = waist.mean() + rng.uniform(0.14, 0.36, 2) * (-1, 1)
    return [line((left, y + rng.normal(0.02, 0.03)), (right, y + rng.normal(-0.02, 0.03)), rng, 0.015)]
