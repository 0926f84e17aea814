"""The score panels: tracks with their values, the estates' working, and the duckling phases."""

from sheetgen.drawing.icons import Icon
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.parts import PART_ICONS, PHASE_FAMILIES, ROLES, track_role
from templates.layouts.frame import Box
from templates.layouts.one import HEADING, ICON_WIDTH, SIGN
from templates.town.fields import parse_track
from templates.town.model import PENALTIES

HEADING_GREY = 0.82
HEADING_SIZE = 2.3
HEADING_ICON = 2.5
SMALLEST_HEADING = 1.9  # an icon gives way to a heading that would be smaller than this
VALUE_SIZE = 2.3
LAST_VALUE_SIZE = 2.7
EMBLEM_SIZE = 5.2
CORNER_RADIUS = 1.2


def draw_panels(easel: Easel) -> None:
    for name in easel.page.layout.areas:
        if name.startswith("panel."):
            _draw_panel(easel, name.removeprefix("panel."))
    for track in easel.rules.valued_tracks:
        _draw_values(easel, track)
    for size in range(1, len(easel.rules.tracks.estates) + 1):
        _draw_estate_row(easel, size)
    if easel.rules.families:
        _draw_phases(easel)


def draw_heading(easel: Easel, band: Box, text: str, role: str, icon: Icon | None) -> None:
    pen, y = easel.pen, band.centre[1]
    room, lead = band.w - 1.2, HEADING_ICON + 0.6
    if icon is None or pen.fonts.fit(text, HEADING_SIZE, room - lead, "bold") < SMALLEST_HEADING:
        icon, lead = None, 0
    width = lead + min(room - lead, pen.fonts.width(text, HEADING_SIZE, "bold"))
    left = band.centre[0] - width / 2
    if icon:
        easel.icon(icon, left + HEADING_ICON / 2, y, HEADING_ICON)
    pen.text(
        text, left + lead, y, HEADING_SIZE, easel.palette.dark(role, 0.22), weight="bold", fit=room - lead
    )


def _draw_panel(easel: Easel, part: str) -> None:
    pen, palette, role = easel.pen, easel.palette, ROLES[part]
    panel = easel.area(f"panel.{part}")
    floor = min((zone.y - 0.1 for zone in easel.quiet_zones() if zone.overlaps(panel)), default=panel.bottom)
    panel = panel._replace(h=floor - panel.y)
    band = panel._replace(h=HEADING - 0.25)
    edge = palette.tone(role, HEADING_GREY)
    pen.rect(panel, palette.wash(role, 0.95), radius=CORNER_RADIUS)
    with pen.clipped(panel, CORNER_RADIUS):
        pen.rect(band, palette.tone(role, 0.9) if palette.mono else edge)
    if palette.mono:
        pen.rect(panel, None, edge, 0.15, radius=CORNER_RADIUS)
    draw_heading(easel, band, easel.word(part), role, PART_ICONS[part])
    if f"track.{part}" in easel.rules.box_counts and panel.h > 4 * EMBLEM_SIZE:
        _draw_emblem(easel, part, panel)


def _draw_emblem(easel: Easel, part: str, panel: Box) -> None:
    """The panel's icon once more, larger, if the track leaves the bottom right corner free."""
    corner = Box(panel.right - EMBLEM_SIZE - 1.6, panel.bottom - EMBLEM_SIZE - 1.2, EMBLEM_SIZE, EMBLEM_SIZE)
    track = f"track.{part}"
    taken = [easel.field(f"{track}.{n}") for n in range(1, easel.rules.box_counts[track] + 1)]
    if track in easel.rules.valued_tracks:
        taken += easel.value_places(track)
    if not any(box.overlaps(corner.grown(1)) for box in taken):
        easel.icon(PART_ICONS[part], *corner.centre, EMBLEM_SIZE)


def _draw_values(easel: Easel, track: str) -> None:
    pen, role = easel.pen, track_role(track)
    colour = easel.palette.dark(role, 0.25)
    penalty = parse_track(track).key in PENALTIES
    texts = [f"−{value}" if penalty and value else str(value) for value in easel.rules.valued_tracks[track]]
    *places, last = easel.value_places(track)
    for text, place in zip(texts, places, strict=False):
        x, y = place.centre
        pen.text(text, x, y + 0.1, VALUE_SIZE, colour, weight="bold", align="centre", fit=place.w)
    room = last.w + (0.5 if penalty else 0)
    pen.text(texts[-1], *last.centre, LAST_VALUE_SIZE, colour, weight="black", align="centre", fit=room)


def _draw_estate_row(easel: Easel, size: int) -> None:
    """Reads as: size, value × how many = points."""
    pen, palette = easel.pen, easel.palette
    ink, tint = palette.dark("agent", 0.25), palette.tone("agent", HEADING_GREY)
    count, points = easel.field(f"written.count.{size}"), easel.field(f"written.estates.{size}")
    last = easel.value_places(f"track.estate{size}")[-1]
    y = last.centre[1]
    with pen.at(easel.area(f"estate-icon.{size}").x + ICON_WIDTH / 2 - 0.05, y):
        pen.path("M -1.6 2 L -1.6 -1.4 0 -3 1.6 -1.4 1.6 2 Z", tint, tint, 0.3)
        pen.text(str(size), 0, 0.1, 3.2, ink, weight="black", align="centre", fit=3)
    if count.x - SIGN - last.right > 2:
        leader = [(last.right + 0.5, y), (count.x - SIGN - 0.2, y)]
        pen.line(leader, palette.tone("agent", 0.75), 0.3, dash=(0, 0.9))
    for sign, box in (("×", count), ("=", points)):
        pen.text(sign, box.x - SIGN / 2, y, 2.6, ink, weight="bold", align="centre")


def _draw_phases(easel: Easel) -> None:
    for phase, families in PHASE_FAMILIES.items():
        box = easel.field(f"phase.{phase}")
        x, y = box.x - ICON_WIDTH / 2 - 0.4, box.centre[1]
        size = 3.8 if len(families) == 1 else 2.9
        top = y - (len(families) * size + 2.4) / 2
        easel.pen.text(str(phase), x, top + 1, 2.6, easel.palette.ink, weight="black", align="centre")
        for row, family in enumerate(families):
            easel.icon(family, x, top + 2.4 + (row + 0.5) * size, size)
