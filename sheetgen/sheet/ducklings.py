"""The duck families: a trail from house to house, the ducklings on it, and each parent in its nest."""

from math import atan2, degrees, dist

from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.pen import Point
from sheetgen.sheet.easel import TINT, Easel
from sheetgen.sheet.houses import roof_base
from templates.model import Duckling, Family, Place
from templates.paper import Box

TRAIL_WIDTH = 1.9
TRAIL_RISE = 1.9  # above the eaves
STEP = 1.5
DUCKLING_SIZE = 4.2
PARENT_SIZE = 5.8


def draw_trails(easel: Easel) -> None:
    pen, palette = easel.pen, easel.palette
    for family in easel.rules.families:
        trails = [_trail(easel, duckling) for duckling in family.ducklings]
        colour = palette.tone(family.name, 0.88 if family.name == "yellow" else TINT + 0.02)
        for stroke, width in ((WHITE, TRAIL_WIDTH + 0.6), (colour, TRAIL_WIDTH)):
            for trail in trails:
                pen.line(trail, stroke, width)
        for duckling, trail in zip(family.ducklings, trails, strict=True):
            _draw_footprints(easel, family, trail, easel.field(f"duckling.{duckling.id}"))


def draw_ducks(easel: Easel) -> None:
    for family in easel.rules.families:
        home_x = easel.lot(*family.parent).centre[0]
        for duckling in family.ducklings:
            x, y = easel.field(f"duckling.{duckling.id}").centre
            easel.icon(family.name, x, y, DUCKLING_SIZE, mirror=x > home_x)
        _draw_parent(easel, family)


def _stop(easel: Easel, place: Place) -> Point:
    """Where the trail calls at a house."""
    return easel.lot(*place).centre[0], roof_base(easel, *place) - TRAIL_RISE


def _trail(easel: Easel, duckling: Duckling) -> list[Point]:
    first, second = duckling.lots
    if not duckling.on_road:
        return [_stop(easel, first), _stop(easel, second)]
    above = easel.lot(*first)
    return [(above.centre[0], above.bottom), _stop(easel, second)]


def _draw_footprints(easel: Easel, family: Family, trail: list[Point], duckling: Box) -> None:
    (x, y), (end_x, end_y) = trail
    length = dist(*trail)
    colour = easel.palette.tone("beak" if family.name == "yellow" else "black", 0.55)
    steps = round(length / STEP)
    for step in range(1, steps):
        at = Box(x + (end_x - x) * step / steps, y + (end_y - y) * step / steps, 0, 0)
        if not duckling.overlaps(at.grown(0.2)):
            with easel.pen.at(at.x, at.y, turn=degrees(atan2(end_y - y, end_x - x))):
                with easel.pen.at(0, 0.35 if step % 2 else -0.35):
                    easel.pen.path("M -.35 0 L .4 0 M .3 -.32 L -.1 0 .3 .32", None, colour, 0.14)


def _draw_parent(easel: Easel, family: Family) -> None:
    street, n = family.parent
    lot = easel.lot(street, n)
    x, floor, size = lot.centre[0], roof_base(easel, street, n) - 0.2, PARENT_SIZE
    if n in easel.rules.streets[street - 1].pools:  # the roof is taken, so it waits at the door
        x, floor, size = lot.x + 1.2, lot.bottom + 4.9, 4.4
    rightwards = any(easel.lot(*place).x > lot.x for duckling in family.ducklings for place in duckling.lots)
    with easel.pen.at(x, floor, scale=size / PARENT_SIZE):
        easel.icon(family.name, 0, -3.2, PARENT_SIZE, mirror=not rightwards)
        straw = easel.palette.tone("wood", TINT)
        easel.pen.path("M -3.2 -1.5 L 3.2 -1.5 C 3 -.2 2 0 0 0 C -2 0 -3 -.2 -3.2 -1.5 Z", straw, WHITE, 0.2)
        twigs = "M -2.5 -1.1 L -1 -.5 M -1.4 -1.1 L .1 -.5 M 1.3 -1.1 L -.2 -.5 M 2.5 -1.1 L 1 -.5"
        easel.pen.path(twigs, None, easel.palette.tone("wood", 0.5), 0.15)
