"""Eggs: pale ones inside their lots, for the loops of a number to go round, and a table of their points."""

from sheetgen.cards.plan_pictures import draw_streets, draw_tagged_estates
from sheetgen.cards.studio import Studio
from sheetgen.cards.variant import CardArt
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.icons import FINE, OUTLINE, inks
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.shapes import ShapePen
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.variant import SheetArt
from templates.layouts.frame import Box
from templates.layouts.two.places import HEADING
from templates.town.model import Plan
from templates.variants.eggs import Eggs

EGG_HEIGHT, PAIR_HEIGHT = 4.2, 3.4
SHELL_ROLES = ("bis", "pool", "temp", "agent")
SHELL_GREY = 0.89  # with no outline, so that no egg is taken for a written 0
# In a square of 10 round the origin.
_SHELL = "M 0 -5 C 2.2 -5 3.8 -1.6 3.8 1 3.8 3.6 2.2 5 0 5 -2.2 5 -3.8 3.6 -3.8 1 -3.8 -1.6 -2.2 -5 0 -5 Z"
_ZIGZAG = "M -3.4 .6 L -2.2 -.6 -1.1 .8 0 -.6 1.1 .8 2.2 -.6 3.4 .6"


def egg_places(lot: Box, count: int) -> list[Box]:
    """One above the other, as the loops of an 8 are."""
    (x, y), height = lot.centre, EGG_HEIGHT if count == 1 else PAIR_HEIGHT
    middles = (y + (index - (count - 1) / 2) * (height + 0.5) for index in range(count))
    return [Box(x - 0.38 * height, middle - height / 2, 0.76 * height, height) for middle in middles]


def _draw_egg(pen: ShapePen, place: Box, shell: Colour) -> None:
    with pen.at(*place.centre, scale=place.h / 10):
        pen.path(_SHELL, shell)
        pen.path(_ZIGZAG, None, WHITE, 0.7)
        for x, y in ((-1.5, 2.9), (1.5, 2.9), (0, -2.7)):
            pen.circle(x, y, 0.55, WHITE)


class EggSheet(SheetArt[Eggs]):
    reminder = "eggs_reminder"
    has_sign = True

    def draw_sign(self, easel: Easel, board: Box) -> None:
        """What each number collects."""
        for count, numbers in enumerate(("6, 9, 16", "0, 8, 10"), 1):
            y = board.y + board.h * (0.42 * count - 0.13)
            easel.pen.text(numbers, board.x + 1.8, y, 3.4, easel.palette.ink, weight="black")
            for egg in range(count):
                easel.icon("egg", board.right - 6.2 + 3.3 * egg, y, 4)

    def draw_panel(self, easel: Easel) -> None:
        pen, palette, panel = easel.pen, easel.palette, easel.area("panel.eggs")
        pitch = (panel.h - HEADING - 0.8) / max(len(self.variant.points), 4)
        height, left = min(pitch - 0.5, 6.4), panel.centre[0] - 3.1
        for row, (count, points) in enumerate(self.variant.points):
            y = panel.y + HEADING + (row + 0.5) * pitch
            with pen.at(left, y, scale=height / 10):
                pen.path(_SHELL, WHITE, palette.tone(SHELL_ROLES[row % len(SHELL_ROLES)], 0.55), 0.55)
                pen.text(str(count), 0, 0.7, 4.8, palette.ink, weight="bold", align="centre")
            with pen.at(left + 4.3, y + 0.35):
                pen.path("M -1.5 0 L 0 0 M -.5 -.5 L 0 0 -.5 .5", None, palette.tone("muted", 0.5), 0.22)
            pen.text(str(points), left + 4.7, y + 0.35, 3.2, palette.dark("yellow", 0.3), weight="black")

    def draw_in_boxes(self, easel: Easel) -> None:
        for index, (place, count) in enumerate(self.variant.lots):
            role = SHELL_ROLES[index % len(SHELL_ROLES)]
            for egg in egg_places(easel.lot(*place), count):
                _draw_egg(easel.pen, egg, easel.palette.tone(role, SHELL_GREY))


class EggCards(CardArt[Eggs]):
    def draw_plan(self, studio: Studio, plan: Plan) -> None:
        if plan.sizes:
            draw_tagged_estates(studio, plan, "egg")
        else:
            draw_streets(studio, [["egg"] * 3], number=plan.street)


def _egg(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "bis")
    with pen.at(50, 50, scale=9.2):
        pen.path(_SHELL, light.mix(body, 0.4), line, OUTLINE / 9.2)
        pen.path(_ZIGZAG, None, line, FINE / 9.2 * 1.3)
        for x, y in ((-1.5, 2.9), (1.5, 2.9), (0, -2.7)):
            pen.circle(x, y, 0.7, WHITE)


ICONS = {"egg": _egg}
