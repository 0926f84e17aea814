"""The boxes that players write in, with the tracks' values. They come last, so no artwork reaches into one.

The reader aligns on these outlines and was trained on them: keep their width and grey values.
"""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.parts import field_role, track_role
from sheetgen.sheet.variant import sheet_arts
from templates.town.fields import field_kind

OUTLINE_WIDTH = 0.25
OUTLINE_GREY = 0.47
RADIUS_BY_KIND = {"lot": 0.45, "box": 0.8, "points": 1.0}
VALUE_GREY = 0.52  # any pen shows over it
VALUE_SIZE = 2.8
LAST_VALUE_SIZE = 3.0


def draw_boxes(easel: Easel) -> None:
    for name in easel.page.layout.fields:
        if radius := RADIUS_BY_KIND.get(field_kind(name)):
            outline = easel.palette.tone(field_role(easel.rules, name), OUTLINE_GREY)
            easel.pen.rect(easel.field(name), WHITE, outline, OUTLINE_WIDTH, radius=radius)
    for track in easel.rules.valued_tracks:
        _draw_values(easel, track)
    for art in sheet_arts(easel.rules):
        art.draw_in_boxes(easel)


def _draw_values(easel: Easel, track: str) -> None:
    pen, palette, role = easel.pen, easel.palette, track_role(track)
    *boxed, (value, last) = zip(easel.rules.valued_tracks[track], easel.value_places(track), strict=True)
    colour = palette.dark(role, 0.3)
    pen.text(str(value), *last.centre, LAST_VALUE_SIZE, colour, weight="black", align="centre", fit=last.w)
    colour = palette.tone(role, VALUE_GREY)
    for value, box in boxed:
        pen.text(str(value), *box.centre, VALUE_SIZE, colour, weight="bold", align="centre", fit=box.w - 1.1)
