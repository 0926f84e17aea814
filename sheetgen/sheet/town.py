"""The town: lawn, roads and parks, with the houses, scenery and ducklings on them."""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.ducklings import draw_ducks, draw_trails
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.houses import draw_houses, draw_pools
from sheetgen.sheet.panels import CORNER_RADIUS
from sheetgen.sheet.scenery import draw_scenery
from templates.paper import Box

LAWN_GREY = 0.95  # fences are drawn on the lawn, so it is nearly white
GROUND_RADIUS = 1.8
KERB_HEIGHT = 0.6
REMINDER_SIZE = 2.4


def draw_town(easel: Easel) -> None:
    town = easel.area("town")
    top = max(town.y, easel.in_units(easel.page.layout.frame.identity_codes[0]).bottom + 1.5)
    ground = Box(town.x, top, town.w, town.bottom - top)
    streets = range(1, len(easel.rules.streets) + 1)
    with easel.pen.clipped(ground, GROUND_RADIUS):
        easel.pen.rect(ground, easel.palette.wash("grass", LAWN_GREY))
        draw_scenery(easel, ground)
        for street in streets:
            _draw_road(easel, street, ground)
    for street in streets:
        _draw_park(easel, street)
        draw_houses(easel, street)
    draw_trails(easel)
    for street in streets:
        draw_pools(easel, street)
    draw_ducks(easel)


def _draw_road(easel: Easel, street: int, ground: Box) -> None:
    pen, palette = easel.pen, easel.palette
    area = easel.area(f"road.{street}")
    road = Box(ground.x, area.y, ground.w, area.h)
    if palette.mono:
        pen.line(
            [(road.x, road.bottom - 0.1), (road.right, road.bottom - 0.1)], palette.tone("road", 0.8), 0.2
        )
    else:
        pen.rect(road, palette.tone("road", 0.94))
        pen.rect(Box(road.x, road.y + KERB_HEIGHT, road.w, road.h - KERB_HEIGHT), palette.tone("road", 0.87))
    y = road.centre[1] + KERB_HEIGHT / 2
    sign = _draw_street_name(easel, street, y)
    if easel.rules.families and street == len(easel.rules.streets):
        _draw_reminder(easel, Box(sign.right + 2, road.y + 1, area.right - sign.right - 3, road.h - 1.3))
        return
    paint = palette.tone("road", 0.86) if palette.mono else WHITE
    busy = [sign, *(easel.field(f"duckling.{duckling.id}") for duckling in easel.rules.ducklings)]
    for step in range(int(road.w / 6) + 1):
        dash = Box(road.x + 1.5 + 6 * step, y - 0.2, 3, 0.4)
        if not any(dash.overlaps(box.grown(1.5)) for box in busy if box.y < y < box.bottom):
            pen.rect(dash, paint, radius=0.2)


def _draw_street_name(easel: Easel, street: int, y: float) -> Box:
    """Findings name streets by number, so the sheet does too."""
    pen, text = easel.pen, f"{easel.word('street')} {street}"
    first = easel.lot(street, 1)
    left, room = first.x, first.w
    if any(duckling.on_road and duckling.lots[0] == (street, 1) for duckling in easel.rules.ducklings) or any(
        family.parent == (street, 1) and 1 in easel.rules.streets[street - 1].pools
        for family in easel.rules.families
    ):
        return Box(left, y, 0, 0)
    width = pen.text(text, left + 0.3, y, 2.3, easel.palette.dark("muted", 0.45), weight="bold", fit=room)
    return Box(left, y - 1, width, 2)


def _draw_reminder(easel: Easel, room: Box) -> None:
    text = easel.word("duckling_reminder")
    easel.pen.paragraph(text, room, REMINDER_SIZE, easel.palette.ink, align="centre", middle=True)


def _draw_park(easel: Easel, street: int) -> None:
    pen, palette = easel.pen, easel.palette
    area = easel.area(f"parks.{street}")
    lawn = Box(area.x - 0.2, area.y + 0.1, area.w + 0.5, area.h - 0.2)
    if palette.mono:
        pen.rect(lawn, WHITE, palette.tone("park", 0.82), 0.15, radius=CORNER_RADIUS)
    else:
        pen.rect(lawn, palette.tone("park", 0.86), radius=CORNER_RADIUS)
    road = easel.area(f"road.{street}")
    easel.icon("park", lawn.x - 2.3, road.centre[1] + 0.3, 3.6)
