"""The town: lawn and parks, with the roads, houses, scenery and ducklings on them."""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.codes import CODE_QUIET_ZONE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.one.ducklings import draw_ducks, draw_trails
from sheetgen.sheet.one.houses import draw_houses, draw_pools
from sheetgen.sheet.one.panels import CORNER_RADIUS
from sheetgen.sheet.one.roads import draw_road
from sheetgen.sheet.scenery import clear_for_rule_codes, draw_grove, draw_scenery
from templates.layouts.frame import Box

LAWN_GREY = 0.95  # fences are drawn on the lawn, so it is nearly white
GROUND_RADIUS = 1.8
PARK_BORDER = 0.3


def draw_town(easel: Easel) -> None:
    town, code = easel.area("town"), easel.in_units(easel.page.frame.identity_codes[0])
    top = max(town.y, code.bottom + CODE_QUIET_ZONE)
    parks = easel.area("parks.1")
    # Where parks fill the town's whole right edge, the ground ends beneath them.
    edged = town.right - parks.right < GROUND_RADIUS and parks.y - top < GROUND_RADIUS
    right = parks.centre[0] if edged else town.right + PARK_BORDER
    ground = Box(town.x, top, right - town.x, town.bottom - top)
    with easel.pen.clipped(ground, GROUND_RADIUS):
        draw_scenery(easel, ground, easel.palette.wash("grass", LAWN_GREY), easel.icon)
        for street in easel.streets:
            draw_road(easel, street, ground)
        clear_for_rule_codes(easel, GROUND_RADIUS)
    for street in easel.streets:
        _draw_park(easel, street)
        draw_houses(easel, street)
    draw_trails(easel)
    for street in easel.streets:
        draw_pools(easel, street)
    draw_ducks(easel)


def _draw_park(easel: Easel, street: int) -> None:
    pen, palette = easel.pen, easel.palette
    area = easel.area(f"parks.{street}")
    lawn = Box(area.x - PARK_BORDER, area.y + 0.1, area.w + 2 * PARK_BORDER, area.h - 0.2)
    if palette.mono:
        pen.rect(lawn, WHITE, palette.tone("park", 0.82), 0.15, radius=CORNER_RADIUS)
    else:
        pen.rect(lawn, palette.tone("park", 0.88), WHITE, 0.25, radius=CORNER_RADIUS)
    places = easel.value_places(f"park.{street}")
    floor = easel.field(f"written.parks.{street}").y - 0.7
    if floor - places[-1].bottom > 5:  # the track has one row, and the second is free
        draw_grove(
            easel, Box(area.x + 0.5, places[-1].bottom + 0.7, area.w - 1, floor - places[-1].bottom - 0.7)
        )
    else:
        left, top = places[-1].right + 0.5, places[-1].y - 1.7
        draw_grove(easel, Box(left, top, area.right - left - 0.3, floor - top))
