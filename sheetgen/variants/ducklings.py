"""The duck families: ducklings on hedges and crossings, their footprints, and each parent in its nest."""

from collections.abc import Sequence
from functools import partial
from math import atan2, ceil, degrees, dist

from sheetgen.cards.plan_pictures import CELL, draw_counted, draw_streets, fitted
from sheetgen.cards.studio import Studio
from sheetgen.cards.variant import CardArt
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.icons import FINE, OUTLINE
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Point
from sheetgen.drawing.shapes import ShapePen
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.two.panels import draw_caption
from sheetgen.sheet.variant import Roof, SheetArt
from templates.layouts.frame import Box
from templates.layouts.two.board import CAPTION, PADDING
from templates.town.model import Place, Plan
from templates.variants.ducklings import (
    FAMILIES,
    PHASE_TAG,
    PHASES,
    ROUND_NOTE,
    Duckling,
    Ducklings,
    Family,
    FamilyName,
)

_PHASE_OF = dict(zip((FAMILIES[:1], FAMILIES[1:], FAMILIES), PHASES, strict=True))
DUCKLING_SIZE = 4.0
BLACK_GREY = 0.55  # light enough for a cross to show on it
TRAIL_RISE = 2.0  # above the eaves
STEP = 1.45  # from one footprint to the next
NEST_HEIGHT = 2.7
NEST_WORD_SIZE = 2.1

# In a square of 10 round the origin, facing right.
_DUCKLING = (
    "M -.4 -.2 C -1.9 -1.8 -.9 -4.5 1.4 -4.5 C 3.8 -4.5 4.5 -1.7 2.9 -.2 C 4.6 1.3 3.8 4.4 .4 4.4 L -.9 4.4 "
    "C -3.7 4.4 -4.8 2 -4.7 -.6 C -3.5 .4 -1.7 .5 -.4 -.2 Z"
)
# Sitting on the origin, facing right.
_PARENT = (
    "M 1.3 -1.9 C 1.9 -2.4 1.5 -2.9 1.5 -3.4 C 1.5 -4.9 3.7 -4.9 3.6 -3.4 C 3.6 -3 3 -2.8 3.2 -2.2 "
    "C 4.4 -1.2 4.2 .6 2.6 .6 L -2 .6 C -3.6 .4 -4.3 -1.2 -4.7 -2.8 C -3.6 -2.1 -3 -2.2 -2.2 -2.5 "
    "C -1 -2.9 .4 -2.5 1.3 -1.9 Z"
)
_NEST = "M -4.8 -2.8 C -2 -2.4 2 -2.4 4.8 -2.8 C 5.2 -.6 3.4 0 0 0 C -3.4 0 -5.2 -.6 -4.8 -2.8 Z"
_STRAW = (
    "M 5.3 -2.9 L 3.6 -2 M 5.3 -1.9 L 3.7 -2.4 M 5 -1.6 L 3.6 -1.2 M 4.7 -.7 L 3.7 -1.6 M 4.2 -.7 L 3 -.3"
)


class DucklingSheet(SheetArt[Ducklings]):
    reminder = "duckling_reminder"
    has_sign = True
    roof_roles = ("house", "agent", "bis")  # unlike both families

    def roof(self, easel: Easel, place: Place) -> Roof | None:
        """The houses on a family's way home wear its colour."""
        for family in self.variant.families:
            if any(place in duckling.lots for duckling in family.ducklings):
                return Roof(
                    family.name, 0.77 if family.name == "black" else 0.94 if easel.palette.mono else 0.88
                )
        return None

    def on_roads(self, easel: Easel) -> list[Box]:
        ducklings = [_box(easel, duckling).grown(1.2) for duckling in self.variant.all]
        return ducklings + [_nest(easel, family) for family in self.variant.families]

    def _phases(self) -> dict[int, tuple[FamilyName, ...]]:
        """Those that can come in this town, each with the families that it counts."""
        present = [family.name for family in self.variant.families]
        counted = {phase: tuple(n for n in names if n in present) for names, phase in _PHASE_OF.items()}
        return {phase: names for phase, names in counted.items() if names}

    def draw_sign(self, easel: Easel, board: Box) -> None:
        """What brings about each phase."""
        pen, palette = easel.pen, easel.palette
        for row, (phase, families) in enumerate(self._phases().items()):
            y = board.y + 2.7 + row * 3.9
            pen.text(str(phase), board.x + 1.3, y, 2.6, palette.ink, weight="black")
            room = board.w - 5.3 - 2.9 * len(families)
            pen.text(easel.word(f"phase{_PHASE_OF[families]}"), board.x + 3.7, y, 2.3, palette.ink, fit=room)
            for column, family in enumerate(reversed(families)):
                _draw_duckling(easel, family, board.right - 2.4 - 2.9 * column, y, 3)

    def draw_below_pools(self, easel: Easel) -> None:
        """From each duckling, footprints lead to both of its houses."""
        for family in self.variant.families:
            for duckling in family.ducklings:
                if duckling.on_road:
                    _draw_crossing(easel, duckling, family.name)
            for duckling in family.ducklings:
                _draw_footprints(easel, duckling, family.name)

    def draw_above_pools(self, easel: Easel) -> None:
        for family in self.variant.families:
            _draw_parent(easel, family)
            home_x = easel.lot(*family.parent).centre[0]
            for duckling in family.ducklings:
                x, y = _box(easel, duckling).centre
                _draw_duckling(easel, family.name, x, y, DUCKLING_SIZE, mirror=x > home_x)

    def draw_panel(self, easel: Easel) -> None:
        pen, palette = easel.pen, easel.palette
        for phase, families in self._phases().items():
            box, note = (
                easel.field(f"phase.{phase}"),
                easel.area(f"row.phase.{phase}")._replace(w=ROUND_NOTE - PADDING),
            )
            x, y = box.x - PHASE_TAG / 2 - 0.1, box.centre[1]
            size = 3.5 if len(families) == 1 else 2.9
            top = y - (len(families) * size + 2.8) / 2
            pen.text(
                str(phase), x, top + 1, 3.0, palette.dark("yellow", 0.35), weight="black", align="centre"
            )
            for row, family in enumerate(families):
                _draw_duckling(easel, family, x, top + 2.8 + (row + 0.5) * size, size)
            line = note.bottom - CAPTION - 0.8
            pen.line(
                [(note.x + 0.3, line), (note.right - 0.6, line)],
                palette.tone("yellow", 0.68),
                0.3,
                dash=(0, 0.7),
            )
            draw_caption(easel, "round", "yellow", note.centre[0] - 0.15, line + 1.4, note.w)


class DucklingCards(CardArt[Ducklings]):
    role = "pool"

    def draw_plan(self, studio: Studio, plan: Plan) -> None:
        names = [family.name for family in self.variant.families]
        if plan.kind == "family-ducklings":
            draw_counted(studio, plan.count, names)
        elif plan.kind == "street-ducklings":
            draw_streets(studio, [["house", names[0], "house", names[-1], "house"]] * plan.count)
        else:
            _draw_road_ducklings(studio, self.variant.families)


def _draw_duckling(
    easel: Easel, family: FamilyName, x: float, y: float, size: float, *, mirror: bool = False
) -> None:
    pen, palette = easel.pen, easel.palette
    line, body = _plumage(easel, family)

    def draw() -> None:
        pen.path(_DUCKLING, WHITE, WHITE, 1.9)
        pen.path(
            "M 3.3 -2.9 C 4.2 -2.5 4.8 -2.6 5.3 -2.6 C 5.1 -1.5 4.2 -1.2 3.2 -1.4 Z",
            palette.tone("beak", 0.62),
        )
        pen.path(_DUCKLING, body, line, 0.38)
        pen.path("M 1.1 -4.5 L .6 -5.2 M 1.6 -4.5 L 1.7 -5.3", None, line, 0.38)
        pen.path("M -2.3 1.7 C -1.8 3.2 .6 3.2 .9 1.5", None, WHITE if family == "black" else line, 0.36)
        if family == "black":
            pen.circle(2, -2.6, 0.75, WHITE)
        pen.circle(2.1, -2.6, 0.42, palette.tone("ink", 0.25))

    with pen.at(x, y, scale=size / 10, mirror=mirror):
        pen.stamp(("duckling", family), draw)


def _plumage(easel: Easel, family: FamilyName) -> tuple[Colour, Colour]:
    """Outline and body."""
    palette = easel.palette
    if family == "black":
        return palette.tone(family, BLACK_GREY - 0.1), palette.tone(family, BLACK_GREY)
    return palette.tone(family, 0.5), WHITE if palette.mono else palette.light(family, 0.83)


def _box(easel: Easel, duckling: Duckling) -> Box:
    return easel.field(duckling.field)


def _stop(easel: Easel, place: Place) -> Point:
    return easel.lot(*place).centre[0], easel.eaves(place[0]) - TRAIL_RISE


def _draw_crossing(easel: Easel, duckling: Duckling, family: FamilyName) -> None:
    """A path over the road and on to the roof beyond."""
    above, (x, y) = easel.lot(*duckling.lots[0]), _stop(easel, duckling.lots[1])
    colour = easel.palette.tone(family, 0.88 if family == "yellow" else 0.77)
    easel.pen.rect((x - 2.9, above.bottom, 5.8, y - above.bottom), colour)


def _draw_footprints(easel: Easel, duckling: Duckling, family: FamilyName) -> None:
    box, pen = _box(easel, duckling), easel.pen
    (x, y), (end_x, end_y) = (_stop(easel, place) for place in duckling.lots)
    y = box.centre[1] if duckling.on_road else y
    colour = WHITE if family == "black" else easel.palette.tone("beak", 0.66)
    steps, heading = round(dist((x, y), (end_x, end_y)) / STEP), degrees(atan2(end_y - y, end_x - x))
    for step in range(1, steps):
        spot = Box(x + (end_x - x) * step / steps, y + (end_y - y) * step / steps, 0, 0)
        if not box.overlaps(spot.grown(0.6)):
            with pen.at(spot.x, spot.y, turn=heading), pen.at(0, 0.4 if step % 2 else -0.4):
                pen.path("M -.4 0 L .35 -.42 .25 -.12 .5 0 .25 .12 .35 .42 Z", colour, colour, 0.08)


def _has_room_on_roof(easel: Easel, family: Family) -> bool:
    street, n = family.parent
    return n not in easel.rules.streets[street - 1].pools


def _nest(easel: Easel, family: Family) -> Box:
    """With the parent in it: on its roof or, if a pool is there, on the road by its door."""
    street, lot = family.parent[0], easel.lot(*family.parent)
    if _has_room_on_roof(easel, family):
        row, eaves = easel.area(f"street.{street}"), easel.eaves(street)
        height = min(7.2, eaves - row.y + 0.1)
        return Box(lot.centre[0] - 0.7 * height, eaves - height, 1.4 * height, height)
    road = easel.area(f"road.{street}")
    crossing = any(
        duck.on_road and duck.lots[0] == family.parent for duck in easel.rules.variant(Ducklings).all
    )
    width = 1.4 * (road.h - 0.3)
    return Box(lot.centre[0] - width / 2 - (width / 2 + 3.4) * crossing, road.y + 0.3, width, road.h - 0.3)


def _draw_parent(easel: Easel, family: Family) -> None:
    """Long-necked, twice a duckling's length, and in a nest that says so."""
    pen, palette, box = easel.pen, easel.palette, _nest(easel, family)
    line, body = _plumage(easel, family.name)
    home = easel.lot(*family.parent)
    rightwards = any(easel.lot(*place).x > home.x for duckling in family.ducklings for place in duckling.lots)
    with pen.at(box.centre[0], box.bottom, scale=box.h / 7.2):
        with pen.at(0, 0.1 - NEST_HEIGHT, mirror=not rightwards):
            pen.path(_PARENT, WHITE, WHITE, 0.8)
            pen.path("M 3.3 -3.9 L 5.1 -3.3 C 4.8 -2.8 4 -2.9 3.3 -3 Z", palette.tone("beak", 0.62))
            pen.path(_PARENT, body, line, 0.17)
            wing = "M -2.6 -1.5 C -1.8 -.1 .6 -.2 1 -1.2 M -1.6 -1.6 C -1 -.9 -.2 -.9 .2 -1.2"
            pen.path(wing, None, WHITE if family.name == "black" else line, 0.16)
            pen.circle(2.8, -3.7, 0.2, palette.tone("ink", 0.2))
        pen.path(_NEST, palette.tone("wood", 0.85), WHITE, 0.25)
        for side in (False, True):
            with pen.at(0, 0, mirror=side):
                pen.path(_STRAW, None, palette.tone("wood", 0.64), 0.17)
        colour, word = palette.tone("wood", 0.36), easel.word("parent")
        pen.text(word, 0, -NEST_HEIGHT / 2, NEST_WORD_SIZE, colour, weight="bold", align="centre", fit=6.6)


def _draw_road_ducklings(studio: Studio, families: Sequence[Family]) -> None:
    """Every duckling that sits between two streets, on the road between two rows of houses."""
    ducks = [family.name for family in families for d in family.ducklings if d.on_road]
    columns = max(3, min(len(ducks), 8))
    pitch, lanes = CELL + 1.5, ceil(len(ducks) / columns)
    width, road = columns * pitch + 2, lanes * pitch + 3
    with fitted(studio, width, road + 2 * pitch):
        studio.pen.rect(
            (0, pitch, width, road), studio.palette.wash("road", 0.86), studio.outline("road"), radius=2
        )
        for column in range(columns):
            for y in (pitch / 2, road + 1.5 * pitch):
                studio.icon("house", 1 + (column + 0.5) * pitch, y, CELL)
        for index, duck in enumerate(ducks):
            lane, column = divmod(index, columns)
            studio.icon(duck, 1 + (column + 0.5) * pitch, 1.5 + (lane + 1.5) * pitch, CELL)


def _duck_icon(family: FamilyName, pen: ShapePen, palette: Palette) -> None:
    """Plump and swimming, with a big round head."""
    line, body = palette.tone("yellow", 0.33), WHITE if palette.mono else palette.light("yellow", 0.82)
    if is_black := family == "black":
        line, body = palette.dark(family, 0.18), palette.dark(family, 0.3)
    pen.path("M 80 28 C 88 31 94 31 98 31 C 97 41 88 44 79 42 Z", palette.light("beak", 0.62), line, FINE)
    pen.path(
        "M 47 49 C 32 36 41 11 61 11 C 83 11 90 38 74 50 C 92 62 86 90 54 90 L 42 90 "
        "C 14 90 3 68 5 44 C 16 54 34 56 47 49 Z",
        body,
        line,
        OUTLINE,
    )
    pen.path("M 29 66 C 34 80 58 80 61 64", None, WHITE if is_black else line, FINE)
    if is_black:
        pen.circle(66, 29, 7, WHITE)
    pen.circle(67, 29, 4, palette.tone("yellow", 0.15))


ICONS = {"ducklings": partial(_duck_icon, "yellow")}
ICONS |= {str(name): partial(_duck_icon, name) for name in FAMILIES}
