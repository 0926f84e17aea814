"""Where a fence or a plan's line may be drawn, and the fences that a street's ends have already.

The guides are white on a tint. Ink only ever darkens paper, so no blur or shadow turns one into a pen line.
"""

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.sheet.easel import Easel
from templates.layouts.frame import Box

HEDGE_GREY = 0.81
DASH = (1.0, 1.5)
DASH_PITCH = 2.3


def hedge_colour(easel: Easel) -> Colour:
    palette = easel.palette
    return palette["tree"].mix(palette["yellow"], 0.2).with_grey(HEDGE_GREY)


def draw_fence_place(easel: Easel, gap: Box) -> None:
    """A hedge with a line of white dashes down it."""
    easel.pen.rect(gap, hedge_colour(easel))
    count, (width, height) = round(gap.h / DASH_PITCH), DASH
    for n in range(count):
        y = gap.y + (n + 0.5) * (gap.h - 0.2) / count
        easel.pen.rect((gap.centre[0] - width / 2, y - height / 2, width, height), WHITE, radius=0.3)


def draw_plan_line_place(easel: Easel, wall: Box, line: Box, colour: Colour) -> None:
    """The wall under the eaves, with a row of white dots."""
    easel.pen.rect(wall, colour)
    reach, (x, y) = (line.w - 1.6) // 1.2 * 0.6, line.centre
    easel.pen.line([(x - reach, y + 0.1), (x + reach + 0.1, y + 0.1)], WHITE, 0.55, dash=(0, 1.2))


def draw_end_fence(easel: Easel, lot: Box, side: int) -> None:
    """On the left of the lot if `side` is −1, on its right if 1."""
    pen, wood = easel.pen, easel.palette.tone("wood", 0.66)
    with pen.at(lot.centre[0] + side * (lot.w / 2 + 0.8), lot.bottom):
        top = -lot.h - 0.6
        pen.polygon([(-0.42, 0), (-0.42, top), (0, top - 0.9), (0.42, top), (0.42, 0)], wood)
