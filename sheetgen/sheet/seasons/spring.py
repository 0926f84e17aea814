"""A town in spring. Its plants stand as those of `plants.py` do."""

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.drawing.shapes import star
from sheetgen.sheet.plants import Shades, hedge_top, trunk


def blossom(pen: Pen, shades: Shades) -> None:
    pink = shades.fruit.with_grey(shades.fruit.grey + 0.17)
    for x, y, radius in (
        (0, -15.4, 3.8),
        (-2.6, -12.4, 3),
        (2.6, -12.6, 3),
        (-1.4, -9.8, 2.6),
        (1.8, -9.8, 2.6),
    ):
        pen.circle(x, y, radius, pink)
    trunk(pen, shades, 11.5)
    for x, y in (
        (-1.6, -16.6),
        (1.4, -17),
        (0.2, -14),
        (-3.6, -12.8),
        (3.6, -13.2),
        (-2.4, -9.2),
        (2.8, -9.4),
    ):
        pen.circle(x, y, 0.62, WHITE)
        pen.circle(x, y, 0.22, shades.fruit)


def hare(pen: Pen, shades: Shades) -> None:
    fur, pink = shades.bark.with_grey(shades.bark.grey + 0.12), shades.fruit.at_least(0.85)
    for x, turn in ((0.4, -16), (2.0, 10)):
        with pen.at(x, -11.6, turn=turn):
            pen.path("M 0 0 C -1.9 -2 -1.3 -7 0 -7.2 C 1.3 -7 1.9 -2 0 0 Z", fur)
            pen.path("M 0 -1.4 C -.8 -2.6 -.6 -5.6 0 -5.9 C .6 -5.6 .8 -2.6 0 -1.4 Z", pink)
    pen.circle(-4.1, -1.9, 1.4, WHITE, fur, 0.25)
    pen.path("M -3.6 0 C -5 -4 -3 -8.4 .6 -8.6 C 3.4 -8 3.6 -3 3 -1.2 C 4.4 -1.2 4.6 0 3.6 0 Z", fur)
    pen.path("M -1.2 -9.6 C -1.4 -13 3 -13.4 4.6 -9.6 C 5 -7.2 -1 -6 -1.2 -9.6 Z", fur)
    pen.path("M -2 -3.8 C 0 -4.6 1.2 -2.6 .4 -.8", None, shades.bark, 0.3)
    pen.circle(2.3, -10.2, 0.4, shades.line.at_most(0.45))
    pen.circle(4.5, -9.3, 0.4, shades.fruit)


def tulips(pen: Pen, shades: Shades) -> None:
    for x, height, colour in ((-3.4, 8, shades.sunny), (0, 11, shades.fruit), (3.4, 7, shades.bright)):
        with pen.at(x, 0):
            pen.line([(0, 0), (0, -height)], shades.leaf, 0.45)
            pen.path("M 0 0 C -2 -1 -2.2 -3.4 -1.9 -5 C -.6 -3.6 0 -2 0 0 Z", shades.leaf)
        with pen.at(x, -height):
            pen.path("M -1.6 -3.2 L -.7 -2.1 0 -3.5 .7 -2.1 1.6 -3.2 C 2.2 1.1 -2.2 1.1 -1.6 -3.2 Z", colour)


def chick(pen: Pen, shades: Shades) -> None:
    down = shades.sunny.mix(shades.spring, 0.25).at_least(0.8)
    pen.circle(0, -6.6, 3.2, down)
    pen.polygon([(2.8, -7.6), (4.6, -6.9), (2.8, -6.2)], shades.sunny)
    pen.circle(1.4, -7.7, 0.4, shades.line.at_most(0.45))
    pen.path("M -.3 -9.7 L -.9 -10.8 M .2 -9.7 L .5 -10.9", None, down, 0.4)
    shell = "M -4 -5.4 L -2.6 -4 -1.3 -5.4 0 -4 1.3 -5.4 2.6 -4 4 -5.4 C 4.6 1.8 -4.6 1.8 -4 -5.4 Z"
    pen.path(shell, WHITE, shades.line.at_least(0.72), 0.25)


def flowering_hedge(pen: Pen, palette: Palette, hedge: Colour) -> None:
    hedge_top(pen, palette, hedge)
    for x, y, role in ((-1.2, -1.7, "yellow"), (0, -2.9, "house"), (1.1, -1.5, "house")):
        pen.circle(x, y, 0.55, WHITE)
        pen.circle(x, y, 0.25, palette.tone(role, 0.76))


def daisy(pen: Pen, palette: Palette, kind: int) -> None:
    petals = palette.tone("ink", 0.9) if palette.mono else WHITE if kind else palette.tone("house", 0.84)
    for x, y in star(5, 0.48, 0)[::2]:
        pen.circle(x, y, 0.34, petals)
    pen.circle(0, 0, 0.28, palette.tone("yellow", 0.8))
