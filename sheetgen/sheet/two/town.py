"""The town: lawn and roads, with the houses, parks and whatever the variants add."""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.markings import draw_markings, middle_of
from sheetgen.sheet.scenery import clear_for_rule_codes, draw_grove, draw_scenery
from sheetgen.sheet.two.cards import RADIUS, draw_card
from sheetgen.sheet.two.houses import draw_houses, draw_pools
from sheetgen.sheet.variant import sheet_arts
from templates.layouts.frame import Box

KERB_HEIGHT = 0.55


def draw_town(easel: Easel) -> None:
    ground, park = easel.area("town"), easel.area("parks.1")
    if ground.right - park.right < RADIUS and park.y - ground.y < RADIUS:  # the parks are the town's edge
        ground = ground._replace(w=park.x - ground.x - 0.3)
    with easel.pen.clipped(ground, RADIUS):
        draw_scenery(easel, ground)
        for street in easel.streets:
            _draw_road(easel, street, ground)
        clear_for_rule_codes(easel, RADIUS)
    for street in easel.streets:
        _draw_park(easel, street)
        draw_houses(easel, street)
    for art in sheet_arts(easel.rules):
        art.draw_below_pools(easel)
    for street in easel.streets:
        draw_pools(easel, street)
    for art in sheet_arts(easel.rules):
        art.draw_above_pools(easel)


def _draw_road(easel: Easel, street: int, ground: Box) -> None:
    pen, palette = easel.pen, easel.palette
    area, park = easel.area(f"road.{street}"), easel.area(f"parks.{street}")
    road = Box(ground.x, area.y + KERB_HEIGHT, ground.w, area.h - KERB_HEIGHT)
    if not palette.mono:
        pen.rect(road._replace(y=area.y), WHITE)
    pen.rect(road, palette.tone("road", 0.96 if palette.mono else 0.87))
    things = (
        *(box for art in sheet_arts(easel.rules) for box in art.on_roads(easel)),
        *easel.quiet_zones(),
        park,
    )
    draw_markings(easel, street, road, [box for box in things if box.overlaps(middle_of(road))])


def _draw_park(easel: Easel, street: int) -> None:
    park, last = easel.area(f"parks.{street}"), easel.value_places(f"park.{street}")[-1]
    draw_card(easel, park, "park", easel.word("park"), "park")
    floor = park.bottom - 0.6
    if floor - last.bottom > 5:
        draw_grove(easel, Box(park.x + 1, last.bottom + 1, park.w - 2, floor - last.bottom - 1))
    else:
        draw_grove(easel, Box(last.right + 1, last.y, park.right - last.right - 1.5, floor - last.y))
