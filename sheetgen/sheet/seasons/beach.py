"""A town by the sea. Its plants stand as those of `plants.py` do."""

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.drawing.shapes import star
from sheetgen.sheet.plants import Shades

_FROND = "M 0 0 C 1.4 -2.2 4.4 -1.9 5.6 1 C 3.8 -.2 2 -.4 0 0 Z"


def palm(pen: Pen, shades: Shades) -> None:
    pen.path("M -1.6 0 C -1.6 -5 -1 -11 -.2 -15 L .5 -15 C .1 -11 0 -5 .3 0 Z", shades.bark)
    for mirror in (False, True):
        for turn, colour in ((-48, shades.spring), (-8, shades.leaf), (36, shades.needle)):
            with pen.at(0.1, -15, mirror=mirror), pen.at(0, 0, turn=turn, scale=0.96):
                pen.path(_FROND, colour)
    for x in (-0.6, 0.7):
        pen.circle(x, -14.2, 0.7, shades.bark.at_most(shades.bark.grey - 0.08))


def sunshade(pen: Pen, shades: Shades) -> None:
    pen.circle(3, -1.9, 1.9, shades.fruit)
    pen.path("M 3 -3.8 C 1.6 -2.6 1.6 -1.2 3 0 C 3.6 -1.2 3.6 -2.6 3 -3.8 Z", WHITE)
    with pen.at(-1.4, 0, turn=8):
        pen.line([(0, 0), (0, -15.4)], shades.line, 0.4)
        pen.path("M -5.3 -10.4 C -4.6 -16.2 4.6 -16.2 5.3 -10.4 Z", shades.bright)
        pen.path("M -3.2 -10.4 C -2.8 -16.2 2.8 -16.2 3.2 -10.4 Z", WHITE)
        pen.path("M -1.1 -10.4 C -1 -16.2 1 -16.2 1.1 -10.4 Z", shades.bright)


def sandcastle(pen: Pen, shades: Shades) -> None:
    sand = shades.sunny.mix(shades.bark, 0.4).with_grey(shades.sunny.grey + 0.08)
    pen.line([(0, -7), (0, -10.6)], shades.line, 0.25)
    pen.polygon([(0, -10.6), (2.4, -9.8), (0, -9)], shades.bright)
    pen.rect((-4.6, -3, 9.2, 3), sand)
    for x, height in ((-3.5, 5), (0, 7.2), (3.5, 5)):
        with pen.at(x, -height):
            battlements = "M -1.3 0 L -.6 0 -.6 .7 -.3 .7 -.3 0 .3 0 .3 .7 .6 .7 .6 0 1.3 0"
            pen.path(f"{battlements} 1.5 {height} -1.5 {height} Z", sand)
    pen.path("M -.9 0 C -.9 -2.8 .9 -2.8 .9 0 Z", shades.bark)


def surfboard(pen: Pen, shades: Shades) -> None:
    for x, turn, colour in ((-1.9, -7, shades.fruit), (1.9, 8, shades.sunny)):
        with pen.at(x, 0, turn=turn):
            pen.path("M -1.3 0 C -2.6 -6 -1.8 -11 0 -14 C 1.8 -11 2.6 -6 1.3 0 Z", colour)
            pen.line([(0, -0.6), (0, -12.4)], WHITE, 0.5)


def dune_grass(pen: Pen, _palette: Palette, hedge: Colour) -> None:
    for turn in (-42, -20, 0, 20, 42):
        with pen.at(0, 0.2, turn=turn):
            pen.path("M -.4 0 C -.6 -1.6 -.3 -3 0 -4 C .3 -3 .6 -1.6 .4 0 Z", hedge)


def shell(pen: Pen, palette: Palette, kind: int) -> None:
    if kind:
        return pen.circle(0, 0, 0.2, palette.tone("wood", 0.84))
    return pen.polygon(star(5, 1.0, 0.42), palette.tone("accent", 0.88 if palette.mono else 0.83))
