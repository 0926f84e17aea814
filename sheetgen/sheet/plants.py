"""Trees and bushes. Each stands on the origin, within PLANT_WIDTH by PLANT_HEIGHT."""

from collections.abc import Callable
from typing import NamedTuple

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen

PLANT_WIDTH = 11.2
PLANT_HEIGHT = 20.0
_HEDGE_TOP = "M -3 .1 C -4.3 -1.4 -3 -3.2 -1.5 -2.5 C -1.2 -4.4 1.2 -4.4 1.5 -2.5 C 3 -3.2 4.3 -1.4 3 .1 Z"


class Shades(NamedTuple):
    leaf: Colour
    needle: Colour
    spring: Colour
    bark: Colour
    fruit: Colour
    sunny: Colour
    bright: Colour
    line: Colour

    @classmethod
    def of(cls, palette: Palette, darkest: float) -> "Shades":
        tree = palette["tree"]
        return cls(
            leaf=tree.with_grey(darkest + 0.05),
            needle=tree.mix(palette["pool"], 0.22).with_grey(darkest),
            spring=tree.mix(palette["yellow"], 0.35).with_grey(darkest + 0.1),
            bark=palette.tone("wood", darkest - 0.03),
            fruit=palette.tone("roof", darkest - 0.03),
            sunny=palette.tone("temp", darkest + 0.05),
            bright=palette.tone("accent", darkest - 0.08),
            line=palette.tone("muted", darkest - 0.12),
        )


def trunk(pen: Pen, shades: Shades, height: float) -> None:
    pen.polygon([(-0.65, 0), (-0.3, -height), (0.3, -height), (0.65, 0)], shades.bark)
    pen.line([(0, -height * 0.62), (-1.8, -height * 0.82)], shades.bark, 0.45)
    pen.line([(0, -height * 0.74), (1.5, -height * 0.92)], shades.bark, 0.45)


def oak(pen: Pen, shades: Shades) -> None:
    pen.circle(0, -16, 3.8, shades.leaf)
    for x, y in ((-2.4, -12.6), (2.4, -12.6), (-1.8, -9), (2, -9)):
        pen.circle(x, y, 3.2, shades.leaf)
    pen.path("M -2.4 -16.4 C -2.2 -17.6 -1.4 -18.3 -.4 -18.5", None, shades.leaf.mix(WHITE, 0.5), 0.5)
    trunk(pen, shades, 12)


def fir(pen: Pen, shades: Shades) -> None:
    pen.rect((-0.6, -3, 1.2, 3), shades.bark)
    for top, bottom, half in ((-11.5, -2.5, 5), (-16, -7.5, 4), (-19.8, -12.5, 3)):
        green = shades.needle.mix(WHITE, (5 - half) * 0.07)
        pen.polygon([(0, top), (half, bottom), (-half, bottom)], green, green, 0.4)


def apple(pen: Pen, shades: Shades) -> None:
    pen.circle(0, -10.5, 5.2, shades.spring)
    trunk(pen, shades, 10)
    for x, y in ((-3.2, -10.4), (-1.6, -13.2), (2.6, -12), (3, -8.6), (0.9, -14)):
        pen.circle(x, y, 0.6, shades.fruit)


def poplar(pen: Pen, shades: Shades) -> None:
    pen.path("M 0 -20 C 4 -17 5.5 -4 0 -4 C -5.5 -4 -4 -17 0 -20 Z", shades.spring)
    trunk(pen, shades, 11)


def bush(pen: Pen, shades: Shades) -> None:
    outline = "M -4.4 0 C -6.4 -2 -5 -5.4 -2.4 -4.6 C -2 -8 2 -8 2.4 -4.6 C 5 -5.4 6.4 -2 4.4 0 Z"
    pen.path(outline, shades.leaf)
    for x, y in ((-3.2, -2.6), (-0.4, -4.8), (0.4, -1.8), (3.2, -2.9)):
        pen.circle(x, y, 0.75, WHITE)
        pen.circle(x, y, 0.3, shades.fruit)


def hedge_top(pen: Pen, _palette: Palette, hedge: Colour) -> None:
    pen.path(_HEDGE_TOP, hedge)


Plant = Callable[[Pen, Shades], None]
