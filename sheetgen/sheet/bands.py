"""The header (title, name, city plans) and the line of sums."""

from sheetgen.drawing.fonts import Weight
from sheetgen.drawing.icons import Icon
from sheetgen.sheet.boxes import role_of
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.panels import HEADING_GREY, PART_ICONS, draw_heading
from templates.layouts.frame import Box
from templates.layouts.one import HEADING
from templates.model import PENALTIES, PLAN_SETS

TITLE_SIZE = 8.0
LABEL_SIZE = 3.0
NAME_SIZE = 6.0
ONE_LINE_SHRINK = 0.6  # a text that would shrink to less than this share of its size is wrapped instead
CARD_BORDER = 0.4
SIGN_SIZE = 3.7
SIGN_OFFSET = 1.7  # from the middle of a sign to the box after it


def draw_header(easel: Easel, title: str, label: str) -> None:
    _draw_title(easel, title, label)
    name = easel.field("name")
    easel.pen.text(
        easel.word("name"), name.x, name.y - HEADING / 2, 2.5, easel.palette.ink, weight="bold", fit=name.w
    )
    rule = [(name.x, name.bottom + 0.2), (name.right, name.bottom + 0.2)]
    easel.pen.line(rule, easel.palette.tone("ink", 0.72), 0.25)
    for n in PLAN_SETS:
        _draw_card(easel, f"plan.{n}", f"{easel.word('plan')} {n}", "plan")


def draw_player(easel: Easel, player: str) -> None:
    with easel.for_bands().magnified() as bands:
        name = bands.field("name")
        room = Box(name.x + 1, name.y + 0.5, name.w - 2, name.h - 1)
        _draw_words(bands, player, room, NAME_SIZE, "ink", heavy=False)


def draw_sums(easel: Easel) -> None:
    parts = easel.rules.score_parts
    for part in (*parts, "total"):
        field = f"written.{part}"
        _draw_card(easel, field, _sum_heading(easel, part), PART_ICONS.get(part))
        if part != parts[0]:
            sign = "=" if part == "total" else "−" if part in PENALTIES else "+"
            box = easel.field(field)
            x, y = box.x - SIGN_OFFSET, box.centre[1]
            easel.pen.text(sign, x, y, SIGN_SIZE, easel.palette.ink, weight="bold", align="centre")


def _sum_heading(easel: Easel, part: str) -> str:
    places = easel.rules.temps.places
    if part == "temps" and places:
        return f"{easel.word(part)} {'/'.join(map(str, places))}"
    return easel.word(part)


def _draw_card(easel: Easel, field: str, heading: str, icon: Icon | None) -> None:
    """A coloured mount for one box of points."""
    box, role = easel.field(field).grown(CARD_BORDER), role_of(field)
    top = box.y + CARD_BORDER - HEADING
    card = Box(box.x, top, box.w, box.bottom - top)
    easel.pen.rect(card, easel.palette.tone(role, 0.9 if easel.palette.mono else HEADING_GREY), radius=0.9)
    draw_heading(easel, card._replace(h=HEADING - 0.1), heading, role, icon)


def _draw_title(easel: Easel, title: str, label: str) -> None:
    pen, palette, area = easel.pen, easel.palette, easel.area("title")
    area = area._replace(x=area.x + 0.5, w=area.w - 1.5)
    if label:
        width = pen.fonts.width(label, LABEL_SIZE, "bold") + 3
        height = 4.2 if width * ONE_LINE_SHRINK < area.w - 3 else 6.0
        tag = Box(area.x, area.bottom - height - 0.2, min(width, area.w), height)
        pen.rect(tag, palette.tone("accent", 0.9), radius=1.2)
        room = Box(tag.x + 1.4, tag.y + 0.2, tag.w - 2.8, tag.h - 0.4)
        _draw_words(easel, label, room, LABEL_SIZE, "ink", heavy=False)
        area = area._replace(h=area.h - height - 0.6)
    _draw_words(easel, title, area, min(TITLE_SIZE, area.h * 0.8), "accent", heavy=True)


def _draw_words(easel: Easel, text: str, room: Box, size: float, role: str, *, heavy: bool) -> None:
    """On one line if it stays large, else on several."""
    pen = easel.pen
    weight: Weight = "black" if heavy else "bold"
    colour = easel.palette.dark(role, 0.45 if heavy and not easel.palette.mono else 0.25)
    if pen.fonts.fit(text, size, room.w, weight) >= size * ONE_LINE_SHRINK or " " not in text:
        pen.text(text, room.x, room.centre[1], size, colour, weight=weight, fit=room.w)
    else:
        pen.paragraph(text, room, size, colour, weight=weight, middle=True)
