"""Construction cards: a house with its number, and the effect behind it."""

from sheetgen.cards.studio import GROUND, LINE_MM, MIDDLE, SAFE, Studio
from sheetgen.drawing.colour import WHITE
from templates.layouts.frame import Box
from templates.town.model import Card, Effect
from templates.wording.phrases import effect_help

READ_UPSIDE_DOWN = (6, 9)
_HORIZON = 69.0
_WALL = Box(10.5, 40, 37, 36)
_CLOUD = "M -6 1.5 C -9 1.5 -8.5 -2.5 -5 -2 C -4.5 -6 1.5 -6 2 -2.2 C 6.5 -3.5 8.5 1.5 5 1.5 Z"
_BUSH = "M -4.4 0 C -6.4 -2 -5 -5.4 -2.4 -4.6 C -2 -8 2 -8 2.4 -4.6 C 5 -5.4 6.4 -2 4.4 0 Z"


def draw_number_side(studio: Studio, card: Card) -> None:
    pen, ink = studio.pen, studio.palette.ink
    pen.stamp(("number side", card.effect), lambda: _draw_scene(studio, card.effect))
    underlined = card.number in READ_UPSIDE_DOWN
    y = 55.5 if underlined else 57.5
    pen.text(str(card.number), MIDDLE, y, 29.5, ink, weight="black", align="centre", fit=_WALL.w - 4)
    if underlined:
        pen.rect((MIDDLE - 7.5, 68.2, 15, 2.6), ink, radius=1.3)


def draw_effect_side(studio: Studio, effect: Effect) -> None:
    def draw() -> None:
        studio.sunburst(effect, 30)
        studio.medallion(effect, 30, 21)
        studio.icon(effect, MIDDLE, 29.5, 26)
        studio.headline(studio.word(effect), 59, 9, studio.on_bold)
        panel = Box(SAFE.x + 1, 67, SAFE.w - 2, 14.5)
        studio.panel(panel, effect)
        studio.caption(effect_help(studio.template, effect), panel.grown(-2), 3.2)

    studio.pen.stamp(("effect side", effect), draw)


def _draw_scene(studio: Studio, effect: Effect) -> None:
    with studio.pen.clipped(GROUND):
        _draw_landscape(studio)
        _draw_house(studio, effect)
        _draw_garden(studio, effect)
    _draw_corner(studio, effect)


def _draw_landscape(studio: Studio) -> None:
    pen, palette = studio.pen, studio.palette
    pen.rect(GROUND, palette.wash("water", 0.92))
    faint = palette.tone("ink", 0.7) if palette.mono else None
    for x, y, scale in ((51, 23, 0.8), (5, 31, 0.62)):
        with pen.at(x, y, scale=scale, mirror=x < MIDDLE):
            pen.path(_CLOUD, WHITE, faint, 0.3)
    if not palette.mono:
        hills = "M -3 58 C 8 50 20 54 30 60 C 42 54 52 51 61 55 L 61 91 -3 91 Z"
        pen.path(hills, palette["grass"].mix(palette["water"], 0.35).with_grey(0.86))
        pen.rect((GROUND.x, _HORIZON, GROUND.w, GROUND.bottom - _HORIZON), palette.tone("tree", 0.78))
    picket = palette.tone("muted", 0.62)
    for rail in (64, 67.5):
        pen.rect((GROUND.x, rail, GROUND.w, 1.1), WHITE, picket)
    for step in range(-10, 11):
        with pen.at(MIDDLE + step * 3.05, 0):
            pen.polygon([(-1, 70.5), (-1, 62), (0, 60.6), (1, 62), (1, 70.5)], WHITE, picket)


def _draw_house(studio: Studio, effect: Effect) -> None:
    pen, palette = studio.pen, studio.palette
    line, roof = studio.line(effect), studio.bold(effect)
    wall = WHITE if palette.mono else palette.light("wall", 0.9).mix(WHITE, 0.55)
    gable = [(_WALL.x, _WALL.bottom), (_WALL.x, 39), (MIDDLE, 25), (_WALL.right, 39)]
    pen.rect((39, 25, 4.6, 10), palette.tone(effect, 0.85), line, LINE_MM)
    pen.rect((38.2, 23.6, 6.2, 1.8), roof, line, LINE_MM, radius=0.5)
    pen.polygon([*gable, (_WALL.right, _WALL.bottom)], wall, line, LINE_MM)
    pen.polygon([(_WALL.x, 42), *gable[1:], (_WALL.right, 42)], palette.wash(effect, 0.87), line, 0.3)
    for y in (39.6, 37.2, 34.8, 32.4):
        half = min(_WALL.w / 2, (y - 25) * 1.32) - 0.4
        pen.line([(MIDDLE - half, y), (MIDDLE + half, y)], palette.tone(effect, 0.76), 0.2)
    eaves = [(5.2, 39.6), (MIDDLE, 21.2), (52.8, 39.6), (50.4, 42.8), (MIDDLE, 26.4), (7.6, 42.8)]
    pen.polygon(eaves, roof, line, LINE_MM)
    pen.circle(MIDDLE, 35, 3.3, WHITE if palette.mono else palette.light("yellow", 0.9), line, LINE_MM)
    pen.path(f"M {MIDDLE - 3.3} 35 L {MIDDLE + 3.3} 35 M {MIDDLE} 31.7 L {MIDDLE} 38.3", None, line, 0.3)
    pen.rect((_WALL.x - 1, _WALL.bottom - 1.6, _WALL.w + 2, 2.2), roof, line, LINE_MM, radius=0.5)


def _draw_garden(studio: Studio, effect: Effect) -> None:
    pen, palette = studio.pen, studio.palette
    stone = WHITE if palette.mono else palette.light("wall", 0.9)
    for y, half in ((78.2, 4.6), (82.2, 5.6), (86.6, 6.6)):
        pen.rect((MIDDLE - half, y, 2 * half, half / 2), stone, palette.tone("tree", 0.6), 0.25, radius=2)
    for x, y, scale in ((9, 78.4, 1), (15.4, 79, 0.62), (49, 78.4, 1), (42.6, 79, 0.62)):
        with pen.at(x, y, scale=scale):
            pen.path(_BUSH, palette.wash("tree", 0.6) or WHITE, studio.line("tree"), 0.35 / scale)
            for dx, dy in ((-3.2, -2.6), (-0.3, -4.9), (0.4, -1.8), (3.2, -2.9)):
                pen.circle(dx, dy, 0.8, WHITE, studio.outline(effect))
                pen.circle(dx, dy, 0.32, palette[effect])


def _draw_corner(studio: Studio, effect: Effect) -> None:
    pen, radius = studio.pen, 7.2
    x = y = SAFE.x + radius + 0.4
    pen.circle(x, y, radius, WHITE, studio.palette.dark(effect, 0.5), 0.8)
    studio.icon(effect, x, y - 0.15, 9.4)
    left = x + radius + 2
    colour = studio.palette.dark(effect)
    # Without the label it would be taken for the effect that goes with this number.
    pen.text(
        studio.word("next_effect"),
        left,
        y - 4.4,
        3.1,
        studio.palette.ink,
        weight="bold",
        fit=SAFE.right - left,
    )
    pen.text(studio.word(effect), left, y + 0.2, 4.8, colour, weight="black", fit=SAFE.right - left)
