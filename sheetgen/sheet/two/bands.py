"""The title and the name above the town, and the line of sums below the panels."""

from collections.abc import Sequence

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.lettering import ONE_LINE_SHRINK, draw_words
from sheetgen.sheet.parts import part_badge, sign_before, sum_heading
from sheetgen.sheet.two.cards import RADIUS, band_colour, draw_heading
from templates.layouts.frame import Box
from templates.layouts.two.bands import BAND_HEIGHT, CLEARANCE, MOUNT, SIGN

TITLE_SIZE = 8.6
LABEL_SIZE = 3.8
LABEL_PADDING = 1.3
NAME_SIZE = 6.0
SIGN_SIZE = 4.2


def draw_holder(bands: Easel, title: str, label: str, name: str, codes: Sequence[Box]) -> None:
    area = bands.area("title")
    left, right = area.x + 1, min((code.x - CLEARANCE for code in codes), default=area.right - 1)
    room = area._replace(x=left, w=right - left, h=area.h - 0.6)
    if label:
        room = room._replace(h=_draw_label(bands, label, room).y - room.y - 0.4)
    draw_words(bands, title, room, min(TITLE_SIZE, room.h * 0.85), "accent", heavy=True)
    draw_words(bands, name, bands.field("name").grown(-1.2), NAME_SIZE, "ink", heavy=False)


def draw_name_card(bands: Easel) -> None:
    _draw_mount(bands, "name", "plan", bands.word("name"))
    bands.pen.rect(bands.field("name"), WHITE, radius=RADIUS - MOUNT)


def draw_sums(bands: Easel) -> None:
    for index, part in enumerate((*bands.rules.score_parts, "total")):
        field = f"written.{part}"
        _, icon, role = part_badge(bands.rules, part)
        _draw_mount(bands, field, "accent" if part == "total" else role, sum_heading(bands, part), icon)
        if index:
            box = bands.field(field)
            x, y = box.x - MOUNT - SIGN / 2, box.centre[1]
            bands.pen.text(
                sign_before(part), x, y, SIGN_SIZE, bands.palette.ink, weight="bold", align="centre"
            )


def _draw_mount(bands: Easel, field: str, role: str, heading: str, icon: str = "") -> None:
    box = bands.field(field).grown(MOUNT)
    card = box._replace(y=box.bottom - BAND_HEIGHT, h=BAND_HEIGHT)
    bands.pen.rect(card, band_colour(bands, role), radius=RADIUS)
    draw_heading(bands, card.moved(0, -0.15 - bands.lift), role, heading, icon or None)


def _draw_label(bands: Easel, label: str, room: Box) -> Box:
    """At the foot of the room. Returns what it took."""
    width = bands.pen.fonts.width(label, LABEL_SIZE, "bold") + 2 * LABEL_PADDING
    height = 4.8 if width * ONE_LINE_SHRINK < room.w - 2 * LABEL_PADDING else 6.2
    tag = Box(room.x, room.bottom - height, min(width, room.w), height)
    bands.pen.rect(tag, bands.palette.tone("accent", 0.9), radius=RADIUS)
    inside = Box(tag.x + LABEL_PADDING, tag.y + 0.2, tag.w - 2 * LABEL_PADDING, tag.h - 0.4)
    draw_words(bands, label, inside, LABEL_SIZE, "ink", heavy=False)
    return tag
