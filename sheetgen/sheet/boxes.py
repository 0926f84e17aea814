"""The fields that players write in. They are drawn last, so that no artwork can reach into one.

The reader aligns on these outlines and was trained on them: keep their width and grey value.
"""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from templates.fields import field_kind

OUTLINE_WIDTH = 0.25
OUTLINE_GREY = 0.45
CORNER_RADIUS = 0.55
GUIDE_GREY = 0.79
GUIDE_WIDTH = 0.32
GUIDE_DOTS = (0, 1.0)

# By the first part of a field's id that is listed.
ROLES = {
    "lot": "ink",
    "total": "ink",
    "plan": "plan",
    "plans": "plan",
    "park": "park",
    "parks": "park",
    "pools": "pool",
    "temps": "temp",
    "estate": "agent",
    "estates": "agent",
    "count": "agent",
    "phase": "yellow",
    "ducklings": "yellow",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}


def role_of(name: str) -> str:
    """The colour of a field, a track or a part of the score."""
    parts = (part.rstrip("0123456789") for part in name.split("."))
    return next(ROLES[part] for part in parts if part in ROLES)


def draw_fields(easel: Easel) -> None:
    pen, palette = easel.pen, easel.palette
    guide = palette.tone("ink", GUIDE_GREY)
    for name in easel.page.layout.fields:
        box, kind = easel.field(name), field_kind(name)
        x, y = box.centre
        if kind in ("lot", "points", "box"):
            outline = palette.tone(role_of(name), OUTLINE_GREY)
            pen.rect(box, WHITE, outline, OUTLINE_WIDTH, radius=CORNER_RADIUS)
        elif kind == "fence":
            pen.line([(x, box.y + 0.9), (x, box.bottom - 0.3)], guide, GUIDE_WIDTH, dash=GUIDE_DOTS)
        elif kind == "used":
            reach = (box.w - 1.5) // GUIDE_DOTS[1] * GUIDE_DOTS[1] / 2
            pen.line([(x - reach, y), (x + reach + 0.1, y)], guide, GUIDE_WIDTH, dash=GUIDE_DOTS)
