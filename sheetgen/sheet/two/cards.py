"""The rounded card with a heading, on which panels, parks, sums and the name all stand."""

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from templates.layouts.frame import Box
from templates.layouts.two.places import HEADING

RADIUS = 1.4
BAND_GREY = 0.8
BODY_GREY = 0.935
MONO_BAND_GREY = 0.88
MONO_EDGE_GREY = 0.78
HEADING_SIZE = 2.3
ICON_SIZE = 2.7
SMALLEST_BESIDE_ICON = 2.1  # the icon gives way to a heading that would be smaller than this


def draw_card(easel: Easel, card: Box, role: str, heading: str, icon: Icon | None = None) -> None:
    draw_ground(easel, card, role)
    draw_heading(easel, card, role, heading, icon)


def draw_ground(easel: Easel, card: Box, role: str) -> None:
    pen, palette = easel.pen, easel.palette
    pen.rect(card, palette.wash(role, BODY_GREY) or WHITE, radius=RADIUS)
    with pen.clipped(card, RADIUS):
        pen.rect(band_of(card), band_colour(easel, role))
    if palette.mono:
        pen.rect(card, None, palette.tone(role, MONO_EDGE_GREY), 0.15, radius=RADIUS)


def band_colour(easel: Easel, role: str) -> Colour:
    return easel.palette.tone(role, MONO_BAND_GREY if easel.palette.mono else BAND_GREY)


def band_of(card: Box) -> Box:
    return card._replace(h=HEADING - 0.3)


def draw_heading(easel: Easel, card: Box, role: str, text: str, icon: Icon | None) -> None:
    pen, (x, y) = easel.pen, band_of(card).centre
    room, lead = card.w - 1.2, ICON_SIZE + 0.5
    if icon is None or pen.fonts.fit(text, HEADING_SIZE, room - lead, "bold") < SMALLEST_BESIDE_ICON:
        icon, lead = None, 0
    left = x - (lead + min(room - lead, pen.fonts.width(text, HEADING_SIZE, "bold"))) / 2
    if icon:
        easel.icon(icon, left + ICON_SIZE / 2, y, ICON_SIZE)
    pen.text(
        text, left + lead, y, HEADING_SIZE, easel.palette.dark(role, 0.2), weight="bold", fit=room - lead
    )
