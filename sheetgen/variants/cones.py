"""Cones: at the kerb by their houses, with a truck at each street's start and its bonus in the panel."""

from functools import partial

from sheetgen.cards.plan_pictures import draw_streets, draw_tagged_estates
from sheetgen.cards.studio import Studio
from sheetgen.cards.variant import CardArt
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.shapes import ShapePen
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.variant import SheetArt
from templates.layouts.frame import Box
from templates.town.model import Plan
from templates.variants.cones import Cones, cone_field

TRUCK = (7.4, 4.6)
CONE_CLEARANCE = 0.9
FLAVOURS = ("bis", "park", "wood")
# In a square of 10 round the origin: the middle of each scoop, by how many there are.
_SCOOPS = {1: ((0.0, -1.6),), 2: ((-1.5, -1.5), (1.5, -1.5)), 3: ((0.0, -3.3), (-1.7, -1.2), (1.7, -1.2))}


def _draw_cone(pen: ShapePen, palette: Palette, scoops: int, line_grey: float = 0.5) -> None:
    pen.polygon(
        [(-2.3, -0.4), (2.3, -0.4), (0, 5)], palette.tone("temp", 0.8), palette.tone("temp", line_grey), 0.4
    )
    pen.path("M -1.5 1.4 L .9 2.9 M 1.5 1.4 L -.9 2.9", None, palette.tone("temp", line_grey + 0.1), 0.28)
    for (x, y), role in zip(_SCOOPS[scoops], FLAVOURS, strict=False):
        fill = WHITE if palette.mono else palette.tone(role, 0.8)
        pen.circle(x, y, 2.4 if scoops == 1 else 1.85, fill, palette.tone(role, line_grey), 0.4)


def _draw_truck(pen: ShapePen, palette: Palette, line_grey: float = 0.5) -> None:
    """Within 16 by 10 round the origin, facing right."""
    line = palette.tone("pool", line_grey)
    pen.path("M -7.4 3 L -7.4 -3.6 3 -3.6 5.4 -.6 7.4 0 7.4 3 Z", WHITE, line, 0.5)
    pen.rect((-7.15, 1.2, 14.3, 1.5), palette.tone("bis", 0.78))
    pen.path("M 1.6 -2.6 L 2.6 -2.6 4.2 -.5 1.6 -.5 Z", palette.tone("water", 0.78))
    pen.rect((-5.8, -2.2, 6, 2.4), palette.tone("water", 0.85))
    for index in range(4):
        pen.circle(-5.05 + 1.5 * index, -2.3, 0.8, palette.tone("bis", 0.7 if index % 2 else 0.88))
    for x in (-4.2, 4.2):
        pen.circle(x, 3.2, 1.5, palette.tone("ink", line_grey + 0.05), WHITE, 0.4)
        pen.circle(x, 3.2, 0.55, WHITE)


def _draw_bonus(easel: Easel, box: Box) -> None:
    pen, palette = easel.pen, easel.palette
    with pen.at(*box.centre, scale=box.h / 4.6):
        pen.circle(0, 0, 2.2, WHITE)
        pen.text("+1", -0.55, 0, 2.2, palette.tone("bis", 0.5), weight="black", align="centre")
        with pen.at(1.25, 0, scale=0.24):
            _draw_cone(pen, palette, 1)


class ConeSheet(SheetArt[Cones]):
    has_sign = True

    def on_roads(self, easel: Easel) -> list[Box]:
        return [*self._cones(easel), *(box for box, _ in self._trucks(easel))]

    def draw_sign(self, easel: Easel, board: Box) -> None:
        """What a ring, a cross and the bonus mean."""
        pen, palette, x = easel.pen, easel.palette, board.x + 2.9
        ink = palette.tone("plan", 0.3)
        for row, key in enumerate(("cones_sold", "cones_passed", "cones_first")):
            y = board.y + 2.6 + row * 4
            pen.text(easel.word(key), x + 2.6, y, 2.2, palette.ink, fit=board.w - 6.4)
            if key == "cones_first":
                _draw_bonus(easel, Box(x - 1.9, y - 1.9, 3.8, 3.8))
                continue
            with pen.at(x, y, scale=0.29):
                _draw_cone(pen, palette, 1)
                if key == "cones_sold":
                    pen.circle(0, 0.3, 6.2, None, ink, 0.9)
                else:
                    pen.path("M -4 -4 L 4 4.4 M 4 -4 L -4 4.4", None, ink, 0.9)

    def draw_above_pools(self, easel: Easel) -> None:
        pen, palette = easel.pen, easel.palette
        for place, scoops in self.variant.lots:
            box = easel.field(cone_field(place))
            with pen.at(*box.centre, scale=box.h / 10.4):
                pen.stamp(("cone", scoops), partial(_draw_cone, pen, palette, scoops))
        for box, heading in self._trucks(easel):
            with pen.at(*box.centre, scale=box.w / 16, mirror=heading < 0):
                pen.stamp("truck", partial(_draw_truck, pen, palette))

    def draw_panel(self, easel: Easel) -> None:
        for street in self.variant.along:
            _draw_bonus(easel, easel.field(f"bonus.{street}"))

    def _cones(self, easel: Easel) -> list[Box]:
        return [easel.field(field).grown(CONE_CLEARANCE) for field in self.variant.cone_fields.values()]

    def _trucks(self, easel: Easel) -> list[tuple[Box, int]]:
        """With its heading. Each stands at its end of the road, and is smaller where a cone is near."""
        trucks, town = [], easel.area("town")
        things = [easel.field(spot.field).grown(0.2) for one in easel.rules.variants for spot in one.spots()]
        for street in self.variant.along:
            road = easel.area(f"road.{street}")
            things_here = [box for box in things if box.overlaps(road)]
            for heading in self.variant.headings(street):
                if heading > 0:
                    end = max(
                        town.x,
                        road.x - TRUCK[0] + 2,
                        *(
                            zone.right
                            for zone in easel.quiet_zones()
                            if zone.overlaps(road.moved(-TRUCK[0], 0))
                        ),
                    )
                    room = min(box.x for box in things_here) - end
                else:
                    end, room = road.right, road.right - max(box.right for box in things_here)
                if (width := min(TRUCK[0], room)) > TRUCK[1] / 2:
                    height = TRUCK[1] * width / TRUCK[0]
                    box = Box(
                        end if heading > 0 else end - width, road.centre[1] + 0.3 - height / 2, width, height
                    )
                    trucks.append((box, heading))
        return trucks


class ConeCards(CardArt[Cones]):
    def draw_plan(self, studio: Studio, plan: Plan) -> None:
        if plan.sizes:
            draw_tagged_estates(studio, plan, "cone")
        else:
            draw_streets(studio, [["truck", "cone", "cone", "cone"]] * plan.count)


def _cone(pen: ShapePen, palette: Palette) -> None:
    with pen.at(50, 51, scale=9.2):
        _draw_cone(pen, palette, 3, line_grey=0.27)


def _truck(pen: ShapePen, palette: Palette) -> None:
    with pen.at(50, 60, scale=6.5):
        _draw_truck(pen, palette, line_grey=0.27)


ICONS = {"cone": _cone, "truck": _truck}
