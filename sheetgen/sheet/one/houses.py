"""Roofs, hedges, end fences and pools. All lie near fields, so all are light tints."""

from collections.abc import Callable

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.easel import TINT, Easel
from templates.layouts.frame import Box
from templates.layouts.one import HEDGE_WIDTH, POOL_SIZE

WALL_GREY = 0.965  # the plan line is drawn on the wall
EAVES = 0.7
TERRACE_HEIGHT = 2.3
ROOF_ROLES = ("house", "plan", "temp", "house", "agent", "wood", "bis")
_HEDGE = "M -2.4 0 C -3.4 -1.2 -2.4 -2.6 -1.2 -2.1 C -.9 -3.5 .9 -3.5 1.2 -2.1 C 2.4 -2.6 3.4 -1.2 2.4 0 Z"


def draw_houses(easel: Easel, street: int) -> None:
    rules = easel.rules.streets[street - 1]
    for n in range(1, rules.lots):
        _draw_hedge(easel, street, n)
    for n in range(1, rules.lots + 1):
        _draw_house(easel, street, n, flat=n in rules.pools)
    _draw_end_fence(easel, easel.lot(street, 1), -1)
    _draw_end_fence(easel, easel.lot(street, rules.lots), 1)


def draw_pools(easel: Easel, street: int) -> None:
    pen, palette = easel.pen, easel.palette
    for n in easel.rules.streets[street - 1].pools:
        pool = easel.field(f"pool.{street}.{n}")
        with pen.at(*pool.centre):
            pen.rect((-3.5, -1.4, 7, 3.5), palette.light("water", TINT).at_most(0.8), radius=0.9)
            for x, y in ((-2.5, -0.3), (-1.9, 0.9)):
                with pen.at(x, y):
                    pen.path("M 0 0 C .5 -.6 .8 .6 1.3 0 C 1.8 -.6 2.1 .6 2.6 0", None, WHITE, 0.28)
            rails = " ".join(
                f"M {x} .6 L {x} -1.4 C {x} -2.1 {x + 0.7} -2.1 {x + 0.7} -1.6" for x in (1.2, 2.2)
            )
            pen.path(
                f"{rails} M 1.2 -.8 L 2.2 -.8 M 1.2 -.1 L 2.2 -.1", None, palette.tone("pool", 0.42), 0.2
            )


def _draw_house(easel: Easel, street: int, n: int, *, flat: bool) -> None:
    pen, palette, lot = easel.pen, easel.palette, easel.lot(street, n)
    base = easel.eaves(street)
    role = ROOF_ROLES[(n + 3 * street) % len(ROOF_ROLES)]
    colour = palette.tone(role, 0.86 if palette.mono else TINT + 0.02)
    wall = Box(lot.x, base, lot.w, lot.y - base + 1)
    pen.rect(wall, palette.light("wall", WALL_GREY))
    half, height = lot.w / 2 + EAVES, min(6.2, base - easel.area(f"street.{street}").y - 0.7)
    on_trail = any((street, n) in duckling.lots for duckling in easel.rules.ducklings)
    with pen.at(lot.centre[0], base, mirror=(n + street) % 3 == 0):
        if flat:
            _terrace(pen, half, palette.tone("wood", 0.92 if palette.mono else 0.87))
            if not on_trail:
                _parasol(pen, POOL_SIZE[0] / 2 + 1.8, colour, palette.tone("wood", TINT))
        elif on_trail:
            _plain(pen, half, height, colour.at_least(0.93) if palette.mono else colour)
        else:
            _ROOFS[(2 * n + street) % len(_ROOFS)](pen, half, height, colour, palette.tone(role, TINT - 0.03))


def _terrace(pen: Pen, half: float, colour: Colour) -> None:
    """Pale and deep: a thin slab here would look like a plan line."""
    top = -TERRACE_HEIGHT
    pen.polygon([(-half, 0), (1.2 - half, top), (half - 1.2, top), (half, 0)], colour)


def _parasol(pen: Pen, x: float, colour: Colour, pole: Colour) -> None:
    with pen.at(x, -0.9, turn=6):
        pen.line([(0, 0), (0, -2.8)], pole, 0.22)
        pen.path("M -1.5 -2.5 C -1.3 -4.2 1.3 -4.2 1.5 -2.5 Z", colour.at_most(0.78))
        pen.path("M -.5 -2.5 C -.4 -4.2 .4 -4.2 .5 -2.5 Z", WHITE)


def _plain(pen: Pen, half: float, height: float, colour: Colour) -> None:
    """With no windows, which a ducklings' trail would half hide."""
    pen.polygon([(-half, 0), (-half * 0.5, -height * 0.88), (half * 0.5, -height * 0.88), (half, 0)], colour)


def _gable(pen: Pen, half: float, height: float, colour: Colour, trim: Colour) -> None:
    pen.rect((half * 0.42, -height * 0.85, 1.3, height * 0.6), trim)
    pen.polygon([(-half, 0), (0, -height), (half, 0)], colour)
    _window(pen, 0, -height * 0.38, colour)


def _hip(pen: Pen, half: float, height: float, colour: Colour, trim: Colour) -> None:
    top = -height * 0.76
    pen.rect((-half * 0.36, -height, 1.3, height * 0.4), trim)
    pen.polygon([(-half, 0), (-half * 0.55, top), (half * 0.55, top), (half, 0)], colour)
    for x in (-1.4, 1.4):
        _window(pen, x, top / 2, colour)


def _barn(pen: Pen, half: float, height: float, colour: Colour, trim: Colour) -> None:
    knee, bend = half * 0.62, -height * 0.62
    pen.polygon([(-half, 0), (-knee, bend), (0, -height), (knee, bend), (half, 0)], colour)
    for x in (-2.0, 0, 2.0):
        _window(pen, x, -height * 0.33, colour)


def _tiled(pen: Pen, half: float, height: float, colour: Colour, trim: Colour) -> None:
    top, ridge = -height * 0.78, half * 0.66
    pen.rect((half * 0.3, -height, 1.3, height * 0.4), trim)
    pen.polygon([(-half, 0), (-ridge, top), (ridge, top), (half, 0)], colour)
    for row, share in enumerate((0.75, 0.42)):
        tiles = int(2 * ridge / 1.6) - 1 + row
        for tile in range(tiles):
            with pen.at((tile - tiles / 2) * 1.6, top * share):
                pen.path("M 0 0 C .2 .9 1.4 .9 1.6 0", None, colour.mix(WHITE, 0.65), 0.2)


def _cross_gable(pen: Pen, half: float, height: float, colour: Colour, trim: Colour) -> None:
    top, peak = -height * 0.62, -half * 0.3
    pen.polygon([(-half * 0.4, 0), (-half * 0.4, top), (half * 0.68, top), (half, 0)], colour.mix(WHITE, 0.3))
    pen.polygon([(-half, 0), (peak, -height), (half * 0.4, 0)], colour)
    _window(pen, peak, -height * 0.35, colour)


def _window(pen: Pen, x: float, y: float, frame: Colour) -> None:
    with pen.at(x, y):
        pen.rect((-0.7, -0.75, 1.4, 1.5), WHITE, radius=0.15)
        pen.path("M 0 -.75 L 0 .75 M -.7 0 L .7 0", None, frame, 0.16)


_ROOFS: tuple[Callable[[Pen, float, float, Colour, Colour], None], ...] = (
    _gable,
    _hip,
    _barn,
    _tiled,
    _cross_gable,
)


def _draw_hedge(easel: Easel, street: int, n: int) -> None:
    """It peeps out behind the eaves. Below it, the gap stays clear for a fence."""
    green = easel.palette.tone("tree", 0.93 if easel.palette.mono else 0.83)
    with easel.pen.at(easel.lot(street, n).right + HEDGE_WIDTH / 2, easel.eaves(street)):
        easel.pen.path(_HEDGE, green)


def _draw_end_fence(easel: Easel, lot: Box, side: int) -> None:
    with easel.pen.at(lot.centre[0] + side * (lot.w / 2 + 0.78), lot.bottom):
        top = -lot.h - 0.6
        post = [(-0.4, 0), (-0.4, top), (0, top - 0.8), (0.4, top), (0.4, 0)]
        easel.pen.polygon(post, easel.palette.tone("wood", TINT - 0.03))
