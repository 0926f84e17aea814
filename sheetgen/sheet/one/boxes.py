"""The fields that players write in. They are drawn last, so that no artwork can reach into one.

The reader aligns on these outlines and was trained on them: keep their width and grey value.
"""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.parts import field_role
from templates.town.fields import field_kind

OUTLINE_WIDTH = 0.25
OUTLINE_GREY = 0.45
CORNER_RADIUS = 0.55
GUIDE_GREY = 0.79
GUIDE_WIDTH = 0.32
GUIDE_DOTS = (0, 1.0)


def draw_fields(easel: Easel) -> None:
    pen, palette = easel.pen, easel.palette
    guide = palette.tone("ink", GUIDE_GREY)
    for name in easel.page.layout.fields:
        box, kind = easel.field(name), field_kind(name)
        x, y = box.centre
        if kind in ("lot", "points", "box"):
            outline = palette.tone(field_role(name), OUTLINE_GREY)
            pen.rect(box, WHITE, outline, OUTLINE_WIDTH, radius=CORNER_RADIUS)
        elif kind == "fence":
            pen.line([(x, box.y + 0.9), (x, box.bottom - 0.3)], guide, GUIDE_WIDTH, dash=GUIDE_DOTS)
        elif kind == "used":
            reach = (box.w - 1.5) // GUIDE_DOTS[1] * GUIDE_DOTS[1] / 2
            pen.line([(x - reach, y), (x + reach + 0.1, y)], guide, GUIDE_WIDTH, dash=GUIDE_DOTS)
