"""The header (title, name, city plans) and the line of sums."""

from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.lettering import ONE_LINE_SHRINK, draw_words
from sheetgen.sheet.one.panels import HEADING_GREY, draw_heading
from sheetgen.sheet.parts import PART_ICONS, field_role, sign_before, sum_heading
from templates.layouts.frame import Box
from templates.layouts.one import HEADING
from templates.town.model import PLAN_SETS

TITLE_SIZE = 8.0
LABEL_SIZE = 3.0
NAME_SIZE = 6.0
CARD_BORDER = 0.4
SIGN_SIZE = 3.7
SIGN_OFFSET = 1.7  # from the middle of a sign to the box after it


def draw_header(easel: Easel) -> None:
    name = easel.field("name")
    easel.pen.text(
        easel.word("name"), name.x, name.y - HEADING / 2, 2.5, easel.palette.ink, weight="bold", fit=name.w
    )
    rule = [(name.x, name.bottom + 0.2), (name.right, name.bottom + 0.2)]
    easel.pen.line(rule, easel.palette.tone("ink", 0.72), 0.25)
    for n in PLAN_SETS:
        _draw_card(easel, f"plan.{n}", f"{easel.word('plan')} {n}", "plan")


def draw_player(easel: Easel, player: str) -> None:
    name = easel.field("name")
    draw_words(
        easel, player, Box(name.x + 1, name.y + 0.5, name.w - 2, name.h - 1), NAME_SIZE, "ink", heavy=False
    )


def draw_sums(easel: Easel) -> None:
    parts = easel.rules.score_parts
    for part in (*parts, "total"):
        field = f"written.{part}"
        _draw_card(easel, field, sum_heading(easel, part), PART_ICONS.get(part))
        if part != parts[0]:
            sign = sign_before(part)
            box = easel.field(field)
            x, y = box.x - SIGN_OFFSET, box.centre[1]
            easel.pen.text(sign, x, y, SIGN_SIZE, easel.palette.ink, weight="bold", align="centre")


def _draw_card(easel: Easel, field: str, heading: str, icon: Icon | None) -> None:
    """A coloured mount for one box of points."""
    box, role = easel.field(field).grown(CARD_BORDER), field_role(field)
    top = box.y + CARD_BORDER - HEADING
    card = Box(box.x, top, box.w, box.bottom - top)
    easel.pen.rect(card, easel.palette.tone(role, 0.9 if easel.palette.mono else HEADING_GREY), radius=0.9)
    draw_heading(easel, card._replace(h=HEADING - 0.1), heading, role, icon)


def draw_title(easel: Easel, title: str, label: str) -> None:
    pen, palette, area = easel.pen, easel.palette, easel.area("title")
    area = area._replace(x=area.x + 0.5, w=area.w - 1.5)
    if label:
        width = pen.fonts.width(label, LABEL_SIZE, "bold") + 3
        height = 4.2 if width * ONE_LINE_SHRINK < area.w - 3 else 6.0
        tag = Box(area.x, area.bottom - height - 0.2, min(width, area.w), height)
        pen.rect(tag, palette.tone("accent", 0.9), radius=1.2)
        room = Box(tag.x + 1.4, tag.y + 0.2, tag.w - 2.8, tag.h - 0.4)
        draw_words(easel, label, room, LABEL_SIZE, "ink", heavy=False)
        area = area._replace(h=area.h - height - 0.6)
    draw_words(easel, title, area, min(TITLE_SIZE, area.h * 0.8), "accent", heavy=True)
