"""A town in the snow. Its plants stand as those of `plants.py` do."""

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.drawing.shapes import star
from sheetgen.sheet.plants import Shades, hedge_top

_TIERS = ((-11.0, -2.5, 5.0), (-15.0, -7.2, 4.0), (-18.2, -11.8, 2.9))  # top, bottom and half the width


def fir(pen: Pen, shades: Shades) -> None:
    pen.rect((-0.6, -3, 1.2, 3), shades.bark)
    for top, bottom, half in _TIERS:
        pen.polygon([(0, top), (half, bottom), (-half, bottom)], shades.needle, shades.needle, 0.4)
        with pen.at(0, bottom, scale=half / 5):
            hem = (
                "M -5.2 0 L -4.1 -1.9 C -3 -.6 -2 -2.4 -.8 -1.3 C .6 -.3 1.6 -2.4 2.8 -1.3 L 4.1 -1.9 5.2 0 Z"
            )
            pen.path(hem, WHITE, shades.needle.at_least(0.8), 0.2)


def festive_fir(pen: Pen, shades: Shades) -> None:
    fir(pen, shades)
    for index, (x, y) in enumerate(((-2, -5.2), (1.6, -5.6), (-0.6, -9.8), (1.5, -9.4), (0.1, -14.2))):
        pen.circle(x, y, 0.7, (shades.bright, shades.sunny.at_least(0.82))[index % 2])
    with pen.at(0, -18.3):
        pen.polygon(star(5, 1.8, 0.8), shades.sunny.at_least(0.78))


def snowman(pen: Pen, shades: Shades) -> None:
    for side in (-1, 1):
        pen.line([(side * 2.6, -9), (side * 5.2, -11.4)], shades.bark, 0.4)
    for y, radius in ((-3.9, 3.9), (-8.9, 3.0), (-13.2, 2.4)):
        pen.circle(0, y, radius, WHITE, shades.line.at_least(0.72), 0.25)
    pen.rect((-2.3, -11.6, 4.6, 1.2), shades.bright, radius=0.6)
    pen.rect((0.7, -11.2, 1.2, 3.4), shades.bright, radius=0.4)
    pen.rect((-2.7, -15.5, 5.4, 0.7), shades.line, radius=0.3)
    pen.rect((-1.7, -18.2, 3.4, 3), shades.line, radius=0.3)
    pen.polygon([(0, -13.3), (2.6, -12.7), (0, -12.4)], shades.sunny)
    for x, y in ((-0.8, -13.9), (0.9, -13.9), (-0.3, -8.8), (-0.3, -7.2), (0, -4.2)):
        pen.circle(x, y, 0.32, shades.line)


def presents(pen: Pen, shades: Shades) -> None:
    for x, side, colour in ((-2.2, 5.6, shades.bright), (3, 4, shades.needle)):
        pen.rect((x - side / 2, -side, side, side), colour, radius=0.4)
        pen.path(
            f"M {x} 0 L {x} {-side} M {x - side / 2} {-side / 2} L {x + side / 2} {-side / 2}",
            None,
            WHITE,
            0.6,
        )
        for bow in (-1, 1):
            pen.circle(x + 0.85 * bow, -side - 0.6, 0.7, None, shades.sunny, 0.4)


def drift(pen: Pen, palette: Palette, hedge: Colour) -> None:
    with pen.at(0, 0, scale=0.6):
        hedge_top(pen, palette, hedge if palette.mono else WHITE)


def flake(pen: Pen, palette: Palette, kind: int) -> None:
    colour = palette.tone("ink", 0.85) if palette.mono else WHITE
    if kind:
        return pen.circle(0, 0, 0.3, colour)
    return pen.path("M -1 0 L 1 0 M -.5 -.87 L .5 .87 M -.5 .87 L .5 -.87", None, colour, 0.22)
