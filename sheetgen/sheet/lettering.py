"""Titles, labels and names, which may be of any length."""

from sheetgen.drawing.fonts import Weight
from sheetgen.sheet.easel import Easel
from templates.layouts.frame import Box

ONE_LINE_SHRINK = 0.6  # a text that would shrink to less than this share of its size is wrapped instead


def draw_words(easel: Easel, text: str, room: Box, size: float, role: str, *, heavy: bool) -> None:
    """On one line if it stays large, else on several."""
    pen = easel.pen
    weight: Weight = "black" if heavy else "bold"
    colour = easel.palette.dark(role, 0.45 if heavy and not easel.palette.mono else 0.25)
    if pen.fonts.fit(text, size, room.w, weight) >= size * ONE_LINE_SHRINK or " " not in text:
        pen.text(text, room.x, room.centre[1], size, colour, weight=weight, fit=room.w)
    else:
        pen.paragraph(text, room, size, colour, weight=weight, middle=True)
