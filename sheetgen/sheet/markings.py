"""What is painted on a road: its number, its centre line, a variant's reminder."""

from collections.abc import Sequence

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.variant import sheet_arts
from templates.layouts.frame import Box

SIGN_SIZE = 2.3
REMINDER_SIZE = 2.4
SMALLEST_ONE_LINE_REMINDER = 2.0
LEAST_REMINDER_WIDTH = 0.4  # of the road
DASH_PITCH = 6.0
CLEARANCE = 1.5


def draw_markings(easel: Easel, street: int, road: Box, busy: list[Box]) -> None:
    """Wherever the road is not `busy`."""
    middle, area = middle_of(road), easel.area(f"road.{street}")
    reminder = next(filter(None, (art.reminder for art in sheet_arts(easel.rules))), "")
    has_room = any(stretch.w >= LEAST_REMINDER_WIDTH * road.w for stretch in _stretches(road, busy))
    if reminder and street == easel.streets[-1] and has_room:
        busy = busy + _draw_street_name(easel, street, middle, busy)
        _draw_reminder(
            easel, easel.word(reminder), max(_stretches(road, busy), key=lambda stretch: stretch.w)
        )
    else:
        beside_houses = middle._replace(x=area.x, w=area.w)
        _draw_centre_line(easel, middle, busy + _draw_street_name(easel, street, beside_houses, busy))


def middle_of(road: Box) -> Box:
    return road._replace(y=road.centre[1] - 1, h=2)


def _draw_reminder(easel: Easel, text: str, room: Box) -> None:
    pen = easel.pen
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


def _draw_centre_line(easel: Easel, road: Box, busy: Sequence[Box]) -> None:
    paint = easel.palette.tone("road", 0.85) if easel.palette.mono else WHITE
    for step in range(int(road.w / DASH_PITCH) + 1):
        dash = Box(road.x + DASH_PITCH * (step + 0.25), road.centre[1] - 0.2, DASH_PITCH / 2, 0.4)
        if not any(dash.overlaps(box.grown(CLEARANCE)) for box in busy):
            easel.pen.rect(dash, paint, radius=0.2)
