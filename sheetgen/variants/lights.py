"""Lights: a dotted swag between each two roofs, for players to draw their strings along."""

from sheetgen.cards.plan_pictures import CELL, POST, draw_estates, draw_tagged_estates, fitted
from sheetgen.cards.studio import Studio
from sheetgen.cards.variant import CardArt
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.icons import OUTLINE, inks
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.shapes import Point, ShapePen
from sheetgen.sheet.easel import TINT, Easel
from sheetgen.sheet.variant import SheetArt
from templates.layouts.frame import Box
from templates.town.model import Plan
from templates.town.variant import EXTRAS, TAG
from templates.variants.lights import Lights

HOOK_INSET, HOOK_RISE, SAG = 2.6, 3.5, 1.5  # from a lot's side, and above the eaves
BULB_ROLES = ("penalty", "yellow", "park", "pool")


def swag(start: Point, end: Point, sag: float, steps: int) -> list[Point]:
    shares = (step / steps for step in range(steps + 1))
    return [(start[0] + (end[0] - start[0]) * t, start[1] + 4 * sag * t * (1 - t)) for t in shares]


def _draw_string(pen: ShapePen, palette: Palette, start: Point, end: Point, sag: float, bulb: float) -> None:
    pen.line(swag(start, end, sag, 12), palette.tone("ink", 0.35), bulb / 4)
    for index, (x, y) in enumerate(
        swag(start, end, sag, max(3, round((end[0] - start[0]) / bulb / 2.4)))[1:-1]
    ):
        role = BULB_ROLES[(index + round(start[0])) % len(BULB_ROLES)]
        pen.circle(
            x, y + bulb * 0.7, bulb * 0.8, palette.light(role, 0.6), palette.tone(role, 0.35), bulb / 6
        )


class LightSheet(SheetArt[Lights]):
    reminder = "lights_reminder"
    has_sign = True

    def draw_sign(self, easel: Easel, board: Box) -> None:
        """A string of three, worth 3."""
        pen, palette, middle = easel.pen, easel.palette, board.centre[0]
        pitch, top = 5.2, board.y + 4.9
        for index, number in enumerate((4, 5, 6, 9)):
            with pen.at(middle + (index - 1.5) * pitch, top):
                pen.polygon([(-2.3, 0), (0, -2.6), (2.3, 0)], palette.tone("house", TINT))
                pen.rect((-2, 0, 4, 3.8), WHITE, palette.tone("ink", 0.6), 0.15)
                pen.text(str(number), 0, 1.9, 3.2, palette.ink, weight="bold", align="centre")
        for left in (middle - 1.5 * pitch, middle - 0.5 * pitch):
            _draw_string(pen, palette, (left, top - 2.8), (left + pitch, top - 2.8), 0.9, 0.55)
        text = f"{easel.word('lights_sign')}: 3"
        pen.text(text, middle, board.bottom - 2.3, 2.3, palette.ink, align="centre", fit=board.w - 2)

    def draw_below_pools(self, easel: Easel) -> None:
        colour = easel.palette.tone("temp", TINT)
        for street in easel.streets:
            y = easel.eaves(street) - HOOK_RISE
            for n in range(1, easel.rules.streets[street - 1].lots):
                ends = (
                    (easel.lot(street, n).right - HOOK_INSET, y),
                    (easel.lot(street, n + 1).x + HOOK_INSET, y),
                )
                easel.pen.line(swag(*ends, SAG, 12), WHITE, 0.9)
                for step, point in enumerate(swag(*ends, SAG, 8)):
                    easel.pen.circle(*point, 0.22 if step % 8 else 0.42, colour)

    def draw_panel(self, easel: Easel) -> None:
        for street in easel.streets:
            box = easel.field(f"written.{EXTRAS}.{street}")
            easel.icon("bulb", box.x - TAG / 2 - 0.1, box.centre[1] + 3.2, 2.8)


class LightCards(CardArt[Lights]):
    role = "penalty"

    def draw_plan(self, studio: Studio, plan: Plan) -> None:
        def draw_strings(houses: int, left: float = POST, y: float = 0.6) -> None:
            for x in (left + (house + 0.5) * CELL for house in range(houses - 1)):
                _draw_string(studio.pen, studio.palette, (x, y), (x + CELL, y), 1.4, 1.05)

        if plan.kind == "dark-estates":
            draw_tagged_estates(studio, plan, "bulb")
        elif plan.kind == "lit-estates":
            draw_estates(studio, plan.sizes, draw_strings)
        else:
            with fitted(studio, 5 * CELL, 20):
                for house, label in enumerate(("1", "2", "3", "…", str(studio.rules.streets[0].lots))):
                    studio.icon("house", (house + 0.5) * CELL, 6.2, CELL)
                    studio.pen.text(
                        label, (house + 0.5) * CELL, 16, 7, studio.palette.ink, weight="black", align="centre"
                    )
                draw_strings(5, 0, 1.6)


def _bulb(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "yellow")
    pen.path("M 4 8 C 30 22 70 22 96 8", None, palette.tone("ink", 0.27), OUTLINE)
    pen.path("M 38 34 C 12 52 30 84 50 97 C 70 84 88 52 62 34 Z", body.at_least(0.84), line, OUTLINE)
    pen.rect((38, 16, 24, 19), palette.tone("park", 0.6), palette.tone("park", 0.27), OUTLINE, radius=3)
    pen.path("M 41 49 C 36 57 38 66 42 73", None, WHITE, OUTLINE)


ICONS = {"bulb": _bulb}
