"""A street's houses, pools and hedges. All lie near fields, so all are light tints."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.easel import TINT, Easel
from sheetgen.sheet.seasons import season_of
from sheetgen.sheet.two.fences import draw_end_fence, draw_fence_place, draw_plan_line_place, hedge_colour
from sheetgen.sheet.variant import Roof, sheet_arts
from templates.layouts.frame import Box

EAVES = 0.6
TALLEST_ROOF = 6.2
WALL_GREY = 0.91
SNOW_DEPTH = 0.9
_GREY_WATER = 0.7  # darker than any roof, but pencil must show; and an outline would be read as a circle
_WAVE = "M 0 0 C .5 -.6 .8 .6 1.3 0 C 1.8 -.6 2.1 .6 2.6 0"
_POOL = (
    "M -3.5 .3 C -3.5 -1.5 -2 -1.9 -.8 -1.5 C .2 -1.1 .8 -1.8 2 -1.7 C 4 -1.4 4 1.9 1.6 1.9 "
    "L -1.8 1.9 C -3 1.9 -3.5 1.2 -3.5 .3 Z"
)


class Paint(NamedTuple):
    lit: Colour
    shade: Colour
    wall: Colour


def draw_houses(easel: Easel, street: int) -> None:
    lots, eaves = easel.rules.streets[street - 1].lots, easel.eaves(street)
    for n in range(1, lots):
        left, right = easel.lot(street, n), easel.lot(street, n + 1)
        gap = Box(left.right, eaves, right.x - left.right, left.bottom - eaves)
        with easel.pen.at(gap.centre[0], eaves, scale=0.85 + 0.12 * ((n * n + street) % 3)):
            season_of(easel).hedge_top(
                easel.pen, easel.palette, hedge_colour(easel).at_least(0.92 * easel.palette.mono)
            )
        draw_fence_place(easel, gap)
    for n in range(1, lots + 1):
        _draw_house(easel, street, n)
    draw_end_fence(easel, easel.lot(street, 1), -1)
    draw_end_fence(easel, easel.lot(street, lots), 1)


def draw_pools(easel: Easel, street: int) -> None:
    pen, palette = easel.pen, easel.palette
    for n in easel.rules.streets[street - 1].pools:
        with pen.at(*easel.field(f"pool.{street}.{n}").centre):
            pen.path(_POOL, WHITE, WHITE, 0.7)
            pen.path(_POOL, palette.tone("water", _GREY_WATER if palette.mono else TINT))
            for x, y in ((-2.6, -0.1), (-1.9, 0.95)):
                with pen.at(x, y):
                    pen.path(_WAVE, None, WHITE, 0.45 if palette.mono else 0.26)
            rails = " ".join(
                f"M {x} .4 L {x} -1.4 C {x} -2.1 {x + 0.7} -2.1 {x + 0.7} -1.7" for x in (1.3, 2.2)
            )
            pen.path(
                f"{rails} M 1.3 -.9 L 2.2 -.9 M 1.3 -.2 L 2.2 -.2",
                None,
                palette.tone("pool", 0.3 if palette.mono else 0.52),
                0.2,
            )


def _plain_roof(easel: Easel, street: int, n: int) -> Roof | None:
    return next(filter(None, (art.roof(easel, (street, n)) for art in sheet_arts(easel.rules))), None)


def _paint(easel: Easel, street: int, n: int) -> Paint:
    palette = easel.palette
    roles = next(
        filter(None, (art.roof_roles for art in sheet_arts(easel.rules))), season_of(easel).roof_roles
    )
    has_pool = n in easel.rules.streets[street - 1].pools
    usual = Roof("wood" if has_pool else roles[(n + 3 * street) % len(roles)], 0.87 if palette.mono else 0.77)
    role, lit = _plain_roof(easel, street, n) or usual
    return Paint(palette.tone(role, lit), palette.tone(role, lit - 0.06), palette.tone(role, WALL_GREY))


def _draw_house(easel: Easel, street: int, n: int) -> None:
    pen, lot, eaves, season = easel.pen, easel.lot(street, n), easel.eaves(street), season_of(easel)
    paint, is_plain = _paint(easel, street, n), _plain_roof(easel, street, n) is not None
    wall = Box(lot.x, eaves, lot.w, lot.y - eaves + 1)
    draw_plan_line_place(easel, wall, easel.field(f"used.{street}.{n}"), paint.wall)
    half, height = lot.w / 2 + EAVES, min(TALLEST_ROOF, eaves - easel.area(f"street.{street}").y - 0.6)
    with pen.at(lot.centre[0], eaves):
        if n in easel.rules.streets[street - 1].pools:
            _terrace(pen, half, paint)
            if not (is_plain or season.has_snow):
                _parasol(pen, 1.3 - half, easel.palette.tone("house", TINT))
            return
        roof = _hip if is_plain else _ROOFS[(2 * n + street) % len(_ROOFS)]
        if season.has_snow:
            _under_snow(easel, partial(roof, pen, half, height - SNOW_DEPTH / 2), paint)
        else:
            roof(pen, half, height, paint)


def _under_snow(easel: Easel, roof: Callable[[Paint], None], paint: Paint) -> None:
    """The same roof in white, a little higher, shows along all its upper edges."""
    if easel.palette.mono:
        with easel.pen.at(0, -SNOW_DEPTH - 0.25):
            roof(Paint(*[paint.shade] * 3))
    with easel.pen.at(0, -SNOW_DEPTH):
        roof(Paint(WHITE, WHITE, WHITE))
    roof(paint)


def _slopes(pen: Pen, right_half: list[tuple[float, float]], paint: Paint) -> None:
    """A roof from its eaves up to the middle, lit from the left."""
    pen.polygon([*right_half, *((-x, y) for x, y in reversed(right_half))], paint.lit)
    pen.polygon([(0, 0), *right_half], paint.shade)


def _chimney(pen: Pen, x: float, top: float, paint: Paint) -> None:
    pen.rect((x - 0.6, top, 1.2, -top - 0.5), paint.shade)
    pen.rect((x - 0.85, top, 1.7, 0.55), paint.shade, radius=0.2)


def _window(pen: Pen, x: float, y: float, paint: Paint, radius: float = 0.2) -> None:
    with pen.at(x, y):
        pen.rect((-0.85, -0.85, 1.7, 1.7), WHITE, radius=radius)
        pen.path("M 0 -.85 L 0 .85 M -.85 0 L .85 0", None, paint.shade, 0.18)


def _dormer(pen: Pen, x: float, y: float, paint: Paint) -> None:
    with pen.at(x, y):
        pen.polygon([(-1.1, 1), (-1.1, -0.6), (0, -1.6), (1.1, -0.6), (1.1, 1)], paint.wall)
        with pen.at(0, 0.1, scale=0.72):
            _window(pen, 0, 0, paint)


def _gable(pen: Pen, half: float, height: float, paint: Paint) -> None:
    _chimney(pen, half * 0.5, -height * 0.88, paint)
    _slopes(pen, [(half, 0), (0, -height)], paint)
    pen.polygon([(1.9 - half, 0.05), (0, 1.45 - height), (half - 1.9, 0.05)], paint.wall)
    pen.circle(0, -height * 0.3, 1.05, paint.shade)
    _window(pen, 0, -height * 0.3, paint, radius=0.85)


def _hip(pen: Pen, half: float, height: float, paint: Paint) -> None:
    top, ridge = -height * 0.8, half * 0.5
    pen.polygon([(-half, 0), (-ridge, top), (ridge, top), (half, 0)], paint.lit)
    pen.polygon([(half * 0.66, 0), (ridge, top), (half, 0)], paint.shade)


def _mansard(pen: Pen, half: float, height: float, paint: Paint) -> None:
    _chimney(pen, -half * 0.3, -height, paint)
    _hip(pen, half, height, paint)
    for x in (-2.1, 1.5):
        _dormer(pen, x, -height * 0.34, paint)


def _barn(pen: Pen, half: float, height: float, paint: Paint) -> None:
    _slopes(pen, [(half, 0), (half * 0.64, -height * 0.64), (0, -height)], paint)
    for x in (-2.3, 0, 2.3):
        _window(pen, x, -height * 0.33, paint)


def _tiled(pen: Pen, half: float, height: float, paint: Paint) -> None:
    _chimney(pen, half * 0.25, -height, paint)
    _hip(pen, half, height, paint)
    for tiles, share in ((4, 0.62), (5, 0.34)):
        for tile in range(tiles):
            with pen.at((tile - tiles / 2) * 1.5 - 0.3, -height * share):
                pen.path("M 0 0 C .2 .9 1.3 .9 1.5 0", None, paint.wall, 0.22)


def _cross_gable(pen: Pen, half: float, height: float, paint: Paint) -> None:
    top, peak = -height * 0.66, -half * 0.3
    _chimney(pen, half * 0.45, -height * 0.92, paint)
    pen.polygon([(peak, 0), (peak, top), (half * 0.7, top), (half, 0)], paint.shade)
    pen.polygon([(-half, 0), (peak, -height), (half * 0.4, 0)], paint.lit)
    _window(pen, peak, -height * 0.32, paint)


def _terrace(pen: Pen, half: float, paint: Paint) -> None:
    """Pale and deep: a thin slab here would look like a plan line."""
    pen.polygon([(-half, 0), (1.3 - half, -3.4), (half - 1.3, -3.4), (half, 0)], paint.lit.at_least(0.86))


def _parasol(pen: Pen, x: float, colour: Colour) -> None:
    with pen.at(x, -0.8, turn=-8):
        pen.line([(0, 0), (0, -2.8)], colour, 0.24)
        pen.path("M -1.5 -2.5 C -1.3 -4.3 1.3 -4.3 1.5 -2.5 Z", colour)
        pen.path("M -.5 -2.5 C -.4 -4.3 .4 -4.3 .5 -2.5 Z", WHITE)


_ROOFS: tuple[Callable[[Pen, float, float, Paint], None], ...] = (
    _gable,
    _mansard,
    _barn,
    _tiled,
    _cross_gable,
)
