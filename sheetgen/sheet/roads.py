"""The road below each street, and what is written on it: its number, its park, the ducklings' reminder."""

from collections.abc import Sequence

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.ducklings import duck_boxes
from sheetgen.sheet.easel import Easel
from templates.layouts.frame import Box

KERB_HEIGHT = 0.6
SIGN_SIZE = 2.3
SIGN_ICON = 3.4
REMINDER_SIZE = 2.4
SMALLEST_ONE_LINE_REMINDER = 2.0
DASH_PITCH = 6.0
CLEARANCE = 1.5


def draw_road(easel: Easel, street: int, ground: Box) -> None:
    pen, palette = easel.pen, easel.palette
    area = easel.area(f"road.{street}")
    road = Box(ground.x, area.y + KERB_HEIGHT, ground.w, area.h - KERB_HEIGHT)
    if palette.mono:
        pen.rect(road, palette.tone("road", 0.96))
    else:
        pen.rect(road._replace(y=area.y), palette.tone("road", 0.95))
        pen.rect(road, palette.tone("road", 0.88))
    middle = road._replace(y=road.centre[1] - 1, h=2)
    things = (*duck_boxes(easel), *easel.quiet_zones(), easel.area(f"parks.{street}"))
    busy = [box for box in things if box.overlaps(middle)]
    busy += _draw_park_sign(easel, middle, area.right, busy)
    if easel.rules.families and street == easel.streets[-1]:  # no duckling is on the last road
        busy += _draw_street_name(easel, street, middle, busy)
        room = max(_stretches(road, busy), key=lambda stretch: stretch.w)
        _draw_reminder(easel, room)
    else:
        beside_houses = Box(area.x, middle.y, area.w, middle.h)
        busy += _draw_street_name(easel, street, beside_houses, busy)
        _draw_centre_line(easel, middle, busy)


def _draw_reminder(easel: Easel, room: Box) -> None:
    pen, text = easel.pen, easel.word("duckling_reminder")
    size = max(pen.fonts.fit(text, REMINDER_SIZE, room.w - 0.1), SMALLEST_ONE_LINE_REMINDER)
    pen.paragraph(text, room, size, easel.palette.ink, align="centre", middle=True)


def _stretches(road: Box, busy: Sequence[Box]) -> list[Box]:
    """The free parts of a road, from the left."""
    free, left = [], road.x + CLEARANCE
    for box in sorted([*busy, Box(road.right, road.y, 0, 0)]):
        right = min(box.x, road.right) - CLEARANCE
        if right > left:
            free.append(Box(left, road.y, right - left, road.h))
        left = max(left, box.right + CLEARANCE)
    return free


def _draw_street_name(easel: Easel, street: int, road: Box, busy: Sequence[Box]) -> list[Box]:
    """Findings name streets by number, so the sheet does too. Returns the room taken."""
    pen, text = easel.pen, f"{easel.word('street')} {street}"
    width = min(pen.fonts.width(text, SIGN_SIZE, "bold"), easel.lot(street, 1).w)
    for free in _stretches(road, busy):
        if free.w >= width:
            colour = easel.palette.dark("muted", 0.42)
            pen.text(text, free.x, free.centre[1], SIGN_SIZE, colour, weight="bold", fit=width)
            return [free._replace(w=width)]
    return []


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


def _draw_centre_line(easel: Easel, road: Box, busy: Sequence[Box]) -> None:
    paint = easel.palette.tone("road", 0.85) if easel.palette.mono else WHITE
    for step in range(int(road.w / DASH_PITCH) + 1):
        dash = Box(road.x + DASH_PITCH * (step + 0.25), road.centre[1] - 0.2, DASH_PITCH / 2, 0.4)
        if not any(dash.overlaps(box.grown(CLEARANCE)) for box in busy):
            easel.pen.rect(dash, paint, radius=0.2)
