"""The duck families: a trail from house to house, the ducklings on it, and each parent in its nest."""

from math import atan2, degrees, dist

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Point
from sheetgen.sheet.easel import TINT, Easel
from templates.layouts.frame import Box
from templates.town.model import Duckling, Family, FamilyName, Place

TRAIL_WIDTH = 1.7
TRAIL_CASING = 0.22
TRAIL_RISE = 2.0  # above the eaves
STEP = 1.4  # from one footprint to the next
DUCKLING_SIZE = 4.2
PARENT_SIZE = 5.7
PARENT_SIZE_ON_ROAD = 4.6


def duck_boxes(easel: Easel) -> list[Box]:
    rules = easel.rules
    ducklings = [easel.field(f"duckling.{duckling.id}") for duckling in rules.ducklings]
    return ducklings + [_parent_box(easel, family) for family in rules.families]


def draw_trails(easel: Easel) -> None:
    """Each duckling's trail runs from one of its houses to the other, so a family's trails join up."""
    for family in easel.rules.families:
        trails = [_trail(easel, duckling) for duckling in family.ducklings]
        casing, colour = _trail_colours(easel.palette, family.name)
        for stroke, width in ((casing, TRAIL_WIDTH + 2 * TRAIL_CASING), (colour, TRAIL_WIDTH)):
            for trail in trails:
                easel.pen.line(trail, stroke, width)
        prints = easel.palette.tone("beak" if family.name == "yellow" else "black", 0.55)
        for duckling, trail in zip(family.ducklings, trails, strict=True):
            _draw_footprints(easel, trail, easel.field(f"duckling.{duckling.id}"), prints)
        for street, n in sorted({place for duckling in family.ducklings for place in duckling.lots}):
            if n not in easel.rules.streets[street - 1].pools:
                _draw_stop(easel, (street, n), prints)


def draw_ducks(easel: Easel) -> None:
    for family in easel.rules.families:
        home_x = easel.lot(*family.parent).centre[0]
        for duckling in family.ducklings:
            x, y = easel.field(f"duckling.{duckling.id}").centre
            easel.icon(family.name, x, y, DUCKLING_SIZE, mirror=x > home_x)
        _draw_parent(easel, family)


def _trail_colours(palette: Palette, family: FamilyName) -> tuple[Colour, Colour]:
    """Its edge and its middle."""
    if family == "black":
        return WHITE, palette.tone(family, TINT + 0.05)
    return (palette.tone(family, TINT), WHITE) if palette.mono else (WHITE, palette.tone(family, 0.88))


def _stop(easel: Easel, place: Place) -> Point:
    return easel.lot(*place).centre[0], easel.eaves(place[0]) - TRAIL_RISE


def _trail(easel: Easel, duckling: Duckling) -> tuple[Point, Point]:
    first, second = duckling.lots
    above = easel.lot(*first)
    start = (above.centre[0], above.bottom) if duckling.on_road else _stop(easel, first)
    return start, _stop(easel, second)


def _draw_stop(easel: Easel, place: Place, colour: Colour) -> None:
    """An arrow from the trail down to the house at which it calls."""
    with easel.pen.at(*_stop(easel, place)):
        easel.pen.polygon([(-1.15, -0.7), (1.15, -0.7), (0, 1.2)], colour.at_least(TINT - 0.04), WHITE, 0.25)


def _draw_footprints(easel: Easel, trail: tuple[Point, Point], duckling: Box, colour: Colour) -> None:
    (x, y), (end_x, end_y) = trail
    steps = round(dist(*trail) / STEP)
    heading = degrees(atan2(end_y - y, end_x - x))
    for step in range(1, steps):
        spot = Box(x + (end_x - x) * step / steps, y + (end_y - y) * step / steps, 0, 0)
        if not duckling.overlaps(spot.grown(0.1)):
            with easel.pen.at(spot.x, spot.y, turn=heading), easel.pen.at(0, 0.3 if step % 2 else -0.3):
                easel.pen.path("M -.35 0 L .4 0 M .3 -.32 L -.1 0 .3 .32", None, colour, 0.13)


def _parent_box(easel: Easel, family: Family) -> Box:
    """On its roof or, if a pool is there, on the road by its door."""
    street, n = family.parent
    lot = easel.lot(street, n)
    if n not in easel.rules.streets[street - 1].pools:
        size = PARENT_SIZE
        return Box(lot.centre[0] - size / 2, easel.eaves(street) - size, size, size)
    size = PARENT_SIZE_ON_ROAD
    crossing = any(duck.on_road and duck.lots[0] == family.parent for duck in easel.rules.ducklings)
    top = easel.area(f"road.{street}").centre[1] - size / 2 + 0.15
    return Box(lot.centre[0] - size / 2 - (size + 0.8) * crossing, top, size, size)


def _draw_parent(easel: Easel, family: Family) -> None:
    pen, box, home = easel.pen, _parent_box(easel, family), easel.lot(*family.parent)
    rightwards = any(easel.lot(*place).x > home.x for duckling in family.ducklings for place in duckling.lots)
    with pen.at(box.centre[0], box.bottom, scale=box.h / PARENT_SIZE):
        easel.icon(family.name, 0, -3.0, PARENT_SIZE, mirror=not rightwards)
        nest = "M -3.1 -1.4 L 3.1 -1.4 C 2.9 -.2 2 0 0 0 C -2 0 -2.9 -.2 -3.1 -1.4 Z"
        pen.path(nest, easel.palette.tone("wood", TINT), WHITE, 0.2)
        twigs = "M -2.4 -1.05 L -1 -.5 M -1.4 -1.05 L .1 -.5 M 1.3 -1.05 L -.2 -.5 M 2.4 -1.05 L 1 -.5"
        pen.path(twigs, None, easel.palette.tone("wood", 0.5), 0.15)
