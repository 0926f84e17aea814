"""The key: little houses, filled in by hand, that show the four things which players draw."""

from collections.abc import Sequence

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.two.boxes import OUTLINE_GREY
from sheetgen.sheet.two.cards import MONO_EDGE_GREY, RADIUS
from sheetgen.sheet.two.fences import draw_fence_place
from templates.layouts.frame import Box

CAPTION_SIZE = 2.1
PICTURE_HEIGHT = 8.0
LOT = (4.6, 3.9)
GAP = 1.5
PEN_WIDTH = 0.34

# Strokes round the middle of a lot.
_WRITING = {
    "3": "M -.7 -.9 C .9 -1.9 1.1 -.2 -.1 -.1 C 1.3 -.1 .9 1.9 -.8 1",
    "5": "M .8 -1.25 L -.4 -1.15 -.6 -.1 C 1.2 -.7 1.1 1.9 -.8 1",
    "7": "M -.8 -1.1 L .8 -1.2 -.1 1.25",
    "7b": "M -1.6 -1.1 L -.1 -1.2 -.95 1.25 M .55 -.8 L .45 1.15 C 1.9 1.4 1.8 -.4 .5 .35",
    "8": "M .6 -.9 C 0 -1.8 -1.4 -.8 0 0 C 1.6 1.2 -1.7 2 -.5 .4 L .6 -.8",
    "O": "M .2 -1.35 C -1.9 -1.4 -1.8 1.4 0 1.35 C 1.8 1.3 1.8 -1.3 -.1 -1.3 M -.1 0 L .1 -.1 .1 .1 Z",
}
_FENCE = "M .08 -2.7 C -.1 -1 .1 .6 -.04 2"
_PLAN_LINE = "M -5.2 -2.55 C -2 -2.8 2 -2.45 5.2 -2.7"


def draw_key(bands: Easel) -> None:
    pen, palette, area = bands.pen, bands.palette, bands.area("key")
    edge = palette.tone("ink", MONO_EDGE_GREY) if palette.mono else None
    pen.rect(area, palette.wash("grass", 0.95), edge, 0.15, radius=RADIUS)
    side = (LOT[0] + GAP) / 2
    examples: dict[str, tuple[Sequence[str], Sequence[tuple[float, str]]]] = {
        "key_fence": (("3", "5"), [(0, _FENCE)]),
        "key_bis": (("7", "7b"), []),
        "roundabout": (("O",), [(-side, _FENCE), (side, _FENCE)]),
        "key_plan": (("5", "8"), [(0, _PLAN_LINE)]),
    }
    width = (area.w - 0.8) / len(examples)
    for index, (word, (numbers, lines)) in enumerate(examples.items()):
        cell = Box(
            area.x + 0.4 + index * width, area.y + PICTURE_HEIGHT, width, area.h - PICTURE_HEIGHT - 0.2
        )
        with pen.at(cell.centre[0], cell.y - LOT[1] / 2 - 0.2):
            _draw_example(bands, numbers, lines)
        pen.paragraph(
            bands.word(word), cell.grown(-0.15), CAPTION_SIZE, palette.ink, align="centre", middle=True
        )


def _draw_example(bands: Easel, numbers: Sequence[str], lines: Sequence[tuple[float, str]]) -> None:
    pen, palette = bands.pen, bands.palette
    (width, height), pitch = LOT, LOT[0] + GAP
    centres = [(n - (len(numbers) - 1) / 2) * pitch for n in range(len(numbers))]
    for x in [0] if len(numbers) > 1 else [-pitch / 2, pitch / 2]:
        with pen.at(x, 0, scale=0.5):
            draw_fence_place(bands, Box(-GAP, -height - 1.6, 2 * GAP, 2 * height + 1.6))
    strokes = [*lines]
    for x, number in zip(centres, numbers, strict=True):
        with pen.at(x, -height / 2):
            pen.rect((-width / 2, -1.3, width, 2), palette.tone("house", 0.9))
            roof = palette.tone("house", 0.82 if palette.mono else 0.72)
            pen.polygon([(-width / 2 - 0.3, -1.3), (0, -3.0), (width / 2 + 0.3, -1.3)], roof, roof, 0.2)
            pen.rect(
                (-width / 2, 0, width, height), WHITE, palette.tone("ink", OUTLINE_GREY), 0.15, radius=0.3
            )
        strokes.append((x, _WRITING[number]))
    for x, stroke in strokes:
        with pen.at(x, 0):
            pen.path(stroke, None, palette.tone("plan", 0.12 if palette.mono else 0.26), PEN_WIDTH)
