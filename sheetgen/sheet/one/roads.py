"""The road below each street, with a sign to its park."""

from collections.abc import Sequence

from sheetgen.sheet.easel import Easel
from sheetgen.sheet.markings import CLEARANCE, SIGN_SIZE, draw_markings, middle_of
from sheetgen.sheet.one.ducklings import duck_boxes
from templates.layouts.frame import Box

KERB_HEIGHT = 0.6
SIGN_ICON = 3.4


def draw_road(easel: Easel, street: int, ground: Box) -> None:
    pen, palette = easel.pen, easel.palette
    area = easel.area(f"road.{street}")
    road = Box(ground.x, area.y + KERB_HEIGHT, ground.w, area.h - KERB_HEIGHT)
    if palette.mono:
        pen.rect(road, palette.tone("road", 0.96))
    else:
        pen.rect(road._replace(y=area.y), palette.tone("road", 0.95))
        pen.rect(road, palette.tone("road", 0.88))
    middle = middle_of(road)
    things = (*duck_boxes(easel), *easel.quiet_zones(), easel.area(f"parks.{street}"))
    busy = [box for box in things if box.overlaps(middle)]
    busy += _draw_park_sign(easel, middle, area.right, busy)
    draw_markings(easel, street, road, busy)


def _draw_park_sign(easel: Easel, road: Box, end: float, busy: Sequence[Box]) -> list[Box]:
    """Where the road meets the park, with as much as the ducks leave room for. Returns the room taken."""
    pen, text, y = easel.pen, easel.word("parks"), road.centre[1]
    icon = Box(end - SIGN_ICON - 0.8, road.y, SIGN_ICON, road.h)
    width = min(pen.fonts.width(text, SIGN_SIZE, "bold"), 12)
    words = Box(icon.x - width - 0.5, road.y, width, road.h)
    if any(box.overlaps(icon) for box in busy):
        return []
    easel.icon("park", *icon.centre, SIGN_ICON)
    if any(box.overlaps(words.grown(CLEARANCE)) for box in busy):
        return [icon]
    pen.text(text, words.x, y, SIGN_SIZE, easel.palette.dark("park", 0.33), weight="bold", fit=width)
    return [icon, words]
