"""Our own pictures of the effects and the parts of the score. Each is drawn in a square of 100 by 100."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.shapes import ShapePen, star
from templates.town.variant import VARIANTS

Icon = str
"""A key of `all_icons()`."""
Painter = Callable[[ShapePen, Palette], None]

_SIDE = 100
OUTLINE = 4.5
FINE = 3.2


def draw_icon(
    pen: ShapePen, palette: Palette, icon: Icon, x: float, y: float, size: float, *, mirror: bool = False
) -> None:
    """Centred on x, y in a square of side `size`. It wants a white or pale ground."""
    with pen.at(x, y, scale=size / _SIDE, mirror=mirror), pen.at(-_SIDE / 2, -_SIDE / 2):
        pen.stamp(("icon", icon, palette), lambda: (_ICONS.get(icon) or all_icons()[icon])(pen, palette))


def inks(palette: Palette, role: str) -> tuple[Colour, Colour, Colour]:
    """Outline, body and highlight."""
    return palette.tone(role, 0.27), palette.tone(role, 0.68), palette.tone(role, 0.9)


def _surveyor(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "surveyor")
    for top in (38, 66):
        pen.rect((4, top, 92, 11), body, line, OUTLINE, radius=2)
    for x in (22, 50, 78):
        pen.polygon([(x - 9, 91), (x - 9, 24), (x, 9), (x + 9, 24), (x + 9, 91)], light, line, OUTLINE)
        for y in (43.5, 71.5):
            pen.circle(x, y, 2, line)


def _agent(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "agent")
    pen.path("M 5 91 L 5 59 30 36 55 59 55 91 Z", light, line, OUTLINE)
    pen.rect((22, 67, 16, 24), body, line, OUTLINE)
    pen.path("M 65 91 L 65 39 51 39 74 7 97 39 83 39 83 91 Z", body, line, OUTLINE)


def _park(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "park")
    pen.line([(76, 74), (76, 92)], line, 6)
    pen.path("M 76 24 L 91 52 85 52 97 77 55 77 67 52 61 52 Z", light, line, OUTLINE)
    with pen.at(-5, 4, scale=0.9):
        _crown(pen, line, body, OUTLINE / 0.9)
    pen.line([(10, 93), (92, 93)], line, OUTLINE)


def _tree(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "park")
    _crown(pen, line, body, OUTLINE)


def _crown(pen: ShapePen, line: Colour, body: Colour, width: float) -> None:
    crown = "M 30 70 C 8 70 5 42 22 35 C 18 14 38 2 50 9 C 62 2 82 14 78 35 C 95 42 92 70 70 70 Z"
    pen.path(crown, body, line, width)
    pen.line([(50, 96), (50, 42)], line, width * 1.4)
    pen.path("M 50 61 L 37 49 M 50 54 L 61 43", None, line, width)


def _pool(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "pool")
    waves = "M 5 56 C 15 48 25 48 35 56 C 45 64 55 64 65 56 C 75 48 85 48 95 56"
    pen.path(f"{waves} L 95 80 C 95 87 90 92 83 92 L 17 92 C 10 92 5 87 5 80 Z", body, line, OUTLINE)
    pen.path("M 16 79 C 22 74 28 74 34 79 M 66 79 C 72 74 78 74 84 79", None, WHITE, OUTLINE)
    for x in (36, 62):
        pen.path(f"M {x} 68 L {x} 21 C {x} 6 {x + 17} 6 {x + 17} 20", None, line, 5.5)
    pen.path("M 36 30 L 62 30 M 36 45 L 62 45", None, line, OUTLINE)


def _temp(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "temp")
    pen.path("M 13 68 C 13 13 87 13 87 68 Z", body, line, OUTLINE)
    pen.rect((40, 18, 20, 36), light, line, OUTLINE, radius=5)
    pen.path("M 28 46 L 28 56 M 72 46 L 72 56", None, line, FINE)
    pen.rect((3, 66, 94, 14), light, line, OUTLINE, radius=7)


def _bis(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "bis")
    for left, fill, pane in ((4, light, body), (50, body, light)):
        with pen.at(left, 0):
            pen.path("M 0 85 L 0 42 23 15 46 42 46 85 Z", fill, line, OUTLINE)
            pen.rect((15, 60, 16, 25), pane, line, OUTLINE)
            pen.circle(23, 43, 4, line)


def _roundabout(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "roundabout")
    pen.circle(50, 50, 44, light, line, OUTLINE)
    pen.circle(50, 50, 11, body, line, OUTLINE)
    for turn in (0, 120, 240):
        with pen.at(50, 50, turn=turn):
            pen.path("M 24 -14 C 19 -23 10 -28 0 -28", None, line, 5.5)
            pen.polygon([(1, -36), (-12, -26), (3, -19)], line)


def _refusal(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "refusal")
    pen.path("M 17 6 L 63 6 83 26 83 94 17 94 Z", light, line, OUTLINE)
    pen.path("M 63 6 L 63 26 83 26 Z", body, line, OUTLINE)
    pen.path("M 29 22 L 51 22 M 29 34 L 51 34", None, line, FINE)
    pen.path("M 36 50 L 64 78 M 64 50 L 36 78", None, palette.tone("refusal", 0.4), 10)


def _house(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "house")
    pen.rect((67, 15, 12, 24), WHITE, line, OUTLINE)
    pen.rect((16, 48, 68, 43), WHITE, line, OUTLINE)
    pen.path("M 4 50 L 50 9 96 50 Z", body, line, OUTLINE)
    pen.rect((28, 63, 17, 28), body, line, OUTLINE)
    pen.rect((57, 63, 15, 14), None, line, FINE)


def _plan(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "plan")
    for left, rise, fill in ((5, -9, light), (35, 9, body), (65, -9, light)):
        top, bottom = 17.5 - rise / 2, 82.5 - rise / 2
        corners = [(left, top), (left + 30, top + rise), (left + 30, bottom + rise), (left, bottom)]
        pen.polygon(corners, fill, line, OUTLINE)
    pen.path("M 16 68 C 30 40 52 72 70 46", None, line, OUTLINE, dash=(0, 9))
    pen.path("M 74 28 L 86 40 M 86 28 L 74 40", None, line, OUTLINE)


def _cards(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "plan")
    for turn, fill in ((-20, body), (0, light), (20, WHITE)):
        with pen.at(50, 104, turn=turn):
            pen.rect((-21, -88, 42, 64), fill, line, OUTLINE, radius=6)
    with pen.at(50, 104, turn=20):
        pen.path("M -10 -44 L -10 -58 0 -68 10 -58 10 -44 Z", body, line, FINE)


def _shuffle(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "plan")
    for start, end in ((74, 26), (26, 74)):
        way = f"M 8 {start} L 20 {start} C 46 {start} 46 {end} 72 {end}"
        pen.path(way, None, line, 8 + 2 * FINE)
        pen.path(f"M 71 {end - 17} L 96 {end} 71 {end + 17} Z", body, line, FINE)
        pen.path(way, None, body, 8)


def _pencil(pen: ShapePen, palette: Palette) -> None:
    line, body, light = inks(palette, "accent")
    with pen.at(50, 50, turn=45):
        pen.rect((-12, -52, 24, 14), light, line, OUTLINE, radius=4)
        pen.rect((-12, -38, 24, 64), body, line, OUTLINE)
        pen.polygon([(-12, 26), (12, 26), (0, 54)], WHITE, line, OUTLINE)
        pen.polygon([(-4, 44), (4, 44), (0, 54)], line)


def _flag(pen: ShapePen, palette: Palette) -> None:
    line, _, _ = inks(palette, "ink")
    pen.rect((18, 12, 72, 48), WHITE)
    for row in range(3):
        for column in range(row % 2, 4, 2):
            pen.rect((18 + 18 * column, 12 + 16 * row, 18, 16), line)
    pen.rect((18, 12, 72, 48), None, line, OUTLINE)
    pen.line([(17, 7), (17, 94)], line, 6.5)


def _star(pen: ShapePen, palette: Palette) -> None:
    line, body, _ = inks(palette, "yellow")
    with pen.at(50, 54):
        pen.polygon(star(5, 48, 22), body.at_least(0.82), line, OUTLINE)


_ICONS: Mapping[Icon, Painter] = {
    "surveyor": _surveyor,
    "agent": _agent,
    "park": _park,
    "pool": _pool,
    "temp": _temp,
    "bis": _bis,
    "roundabout": _roundabout,
    "refusal": _refusal,
    "house": _house,
    "tree": _tree,
    "plan": _plan,
    "cards": _cards,
    "shuffle": _shuffle,
    "star": _star,
    "pencil": _pencil,
    "flag": _flag,
    "extras": _star,
}


@cache
def all_icons() -> Mapping[Icon, Painter]:
    """With the `ICONS` of each variant's module."""
    modules = (import_module(f"sheetgen.variants.{name}") for name in VARIANTS)
    return {**_ICONS, **{icon: paint for module in modules for icon, paint in module.ICONS.items()}}
