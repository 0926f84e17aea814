"""The panels below the town, and the tags and captions that say what goes in each box."""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.parts import PART_ICONS, PHASE_FAMILIES, ROLES, field_role
from sheetgen.sheet.two.cards import HEADING_SIZE, ICON_SIZE, band_of, draw_card, draw_ground, draw_heading
from sheetgen.sheet.two.ducks import draw_duckling
from templates.layouts.frame import Box
from templates.layouts.two.board import BADGE, CAPTION, ESTATE_ROWS, PHASE_TAG, STACKED, TAG
from templates.town.model import PLAN_SETS

CAPTION_SIZE = 2.0
CAPTION_GREY = 0.42
HELP_SIZE = 2.1
EMBLEM_SIZE = 4.6


def draw_panels(easel: Easel) -> None:
    for name in easel.page.layout.areas:
        part = name.removeprefix("panel.")
        if part not in (name, "estates"):
            icon = None if part == "ducklings" else PART_ICONS[part]
            draw_card(easel, easel.area(name), ROLES[part], easel.word(part), icon)
            if f"track.{part}" in easel.rules.box_counts and part not in STACKED:
                _draw_emblem(easel, part)
    _draw_estates(easel)
    for n in PLAN_SETS:
        _draw_tag(easel, f"plan.{n}", n)
    for street in easel.streets:
        _draw_tag(easel, f"written.parks.{street}", street)
    if easel.rules.families:
        _draw_phases(easel)


def _draw_emblem(easel: Easel, part: str) -> None:
    """The panel's picture once more, larger, if the track leaves the bottom right corner free."""
    panel, track = easel.area(f"panel.{part}"), f"track.{part}"
    corner = Box(panel.right - EMBLEM_SIZE - 1.6, panel.bottom - EMBLEM_SIZE - 1.6, EMBLEM_SIZE, EMBLEM_SIZE)
    taken = [easel.field(f"{track}.{n}").grown(2) for n in range(1, easel.rules.box_counts[track] + 1)]
    if track in easel.rules.valued_tracks:
        taken += easel.value_places(track)
    if not any(box.overlaps(corner) for box in taken):
        easel.icon(PART_ICONS[part], *corner.centre, EMBLEM_SIZE)


def _draw_tag(easel: Easel, field: str, number: int) -> None:
    box, colour = easel.field(field), easel.palette.dark(field_role(field), 0.35)
    easel.pen.text(
        str(number), box.x - TAG / 2 - 0.1, box.centre[1], 3.0, colour, weight="black", align="centre"
    )


def _draw_caption(easel: Easel, word: str, role: str, x: float, y: float, width: float) -> None:
    colour = easel.palette.dark(role, CAPTION_GREY)
    easel.pen.text(easel.word(word), x, y, CAPTION_SIZE, colour, align="centre", fit=width)


def _draw_estates(easel: Easel) -> None:
    pen, palette, panel = easel.pen, easel.palette, easel.area("panel.estates")
    draw_ground(easel, panel, "agent")
    title = easel.word("estates")
    width = min(pen.fonts.width(title, HEADING_SIZE, "bold") + ICON_SIZE + 4, panel.w / 3)
    draw_heading(easel, panel._replace(w=width), "agent", title, "agent")
    x, y, colour = panel.right - 1.6, band_of(panel).centre[1], palette.dark("agent", 0.2)
    pen.text(easel.word("track_help"), x, y, HELP_SIZE, colour, align="right", fit=panel.w - width - 3)
    rule = palette.tone("agent", 0.85) if palette.mono else WHITE
    for size in range(1, len(easel.rules.tracks.estates) + 1):
        cell = easel.area(f"estate.{size}")
        if (size - 1) % ESTATE_ROWS:
            pen.line([(cell.x, cell.y), (cell.right, cell.y)], rule, 0.3)
        if size > ESTATE_ROWS:
            pen.line([(cell.x, cell.y), (cell.x, cell.bottom)], rule, 0.3)
        _draw_estate(easel, size, cell)


def _draw_estate(easel: Easel, size: int, cell: Box) -> None:
    pen, palette = easel.pen, easel.palette
    y, colour = easel.value_places(f"track.estate{size}")[0].centre[1], palette.tone("agent", 0.45)
    with pen.at(cell.x + 0.6 + BADGE / 2, y):
        pen.path("M -1.55 1.9 L -1.55 -.5 -2 -.5 0 -2.2 2 -.5 1.55 -.5 1.55 1.9 Z", colour, colour, 0.25)
        pen.text(str(size), 0, 0.4, 3.1, WHITE, weight="black", align="centre")
    for word, field in (("estate_count", f"written.count.{size}"), ("points", f"written.estates.{size}")):
        box = easel.field(field)
        _draw_caption(easel, word, "agent", box.centre[0], box.y - CAPTION / 2 - 0.35, box.w + 0.8)


def _draw_phases(easel: Easel) -> None:
    pen, palette = easel.pen, easel.palette
    for phase, families in PHASE_FAMILIES.items():
        box, note = easel.field(f"phase.{phase}"), easel.area(f"round.{phase}")
        x, y = box.x - PHASE_TAG / 2 - 0.1, box.centre[1]
        size = 3.5 if len(families) == 1 else 2.9
        top = y - (len(families) * size + 2.8) / 2
        pen.text(str(phase), x, top + 1, 3.0, palette.dark("yellow", 0.35), weight="black", align="centre")
        for row, family in enumerate(families):
            draw_duckling(easel, family, x, top + 2.8 + (row + 0.5) * size, size)
        line = note.bottom - CAPTION - 0.8
        pen.line(
            [(note.x + 0.3, line), (note.right - 0.6, line)], palette.tone("yellow", 0.68), 0.3, dash=(0, 0.7)
        )
        _draw_caption(easel, "round", "yellow", note.centre[0] - 0.15, line + 1.4, note.w)
