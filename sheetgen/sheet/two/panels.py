"""The panels below the town, and the tags and captions that say what goes in each box."""

from sheetgen.drawing.colour import WHITE
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.parts import PART_ICONS, field_role, panel_badges
from sheetgen.sheet.two.cards import HEADING_SIZE, ICON_SIZE, band_of, draw_card, draw_ground, draw_heading
from sheetgen.sheet.variant import sheet_arts
from templates.layouts.frame import Box
from templates.layouts.two.board import BADGE, CAPTION, ESTATE_ROWS, STACKED
from templates.town.model import PLAN_SETS
from templates.town.variant import EXTRAS, TAG, variant_panels

CAPTION_SIZE = 2.0
CAPTION_GREY = 0.42
HELP_SIZE = 2.1
EMBLEM_SIZE = 4.6


def draw_panels(easel: Easel) -> None:
    of_variants = variant_panels(easel.rules)
    for name in easel.page.layout.areas:
        part = name.removeprefix("panel.")
        if part not in (name, "estates"):
            badges = panel_badges(easel.rules, part)
            (_, icon, role), heading = badges[0], " + ".join(easel.word(badge.word) for badge in badges)
            draw_card(easel, easel.area(name), role, heading, None if part in of_variants else icon)
            if f"track.{part}" in easel.rules.box_counts and part not in STACKED:
                _draw_emblem(easel, part)
    _draw_estates(easel)
    for n in PLAN_SETS:
        _draw_tag(easel, f"plan.{n}", n)
    for street in easel.streets:
        _draw_tag(easel, f"written.parks.{street}", street)
        if EXTRAS in of_variants:
            _draw_tag(easel, f"written.{EXTRAS}.{street}", street, of_variants[EXTRAS].lead)
    for art in sheet_arts(easel.rules):
        art.draw_panel(easel)


def _draw_emblem(easel: Easel, part: str) -> None:
    """The panel's picture once more, larger, if the track leaves the bottom right corner free."""
    panel, track = easel.area(f"panel.{part}"), f"track.{part}"
    corner = Box(panel.right - EMBLEM_SIZE - 1.6, panel.bottom - EMBLEM_SIZE - 1.6, EMBLEM_SIZE, EMBLEM_SIZE)
    taken = [easel.field(f"{track}.{n}").grown(2) for n in range(1, easel.rules.box_counts[track] + 1)]
    if track in easel.rules.valued_tracks:
        taken += easel.value_places(track)
    if not any(box.overlaps(corner) for box in taken):
        easel.icon(PART_ICONS[part], *corner.centre, EMBLEM_SIZE)


def _draw_tag(easel: Easel, field: str, number: int, lead: float = TAG) -> None:
    box, colour = easel.field(field), easel.palette.dark(field_role(easel.rules, field), 0.35)
    easel.pen.text(
        str(number), box.x - lead + TAG / 2 - 0.1, box.centre[1], 3.0, colour, weight="black", align="centre"
    )


def draw_caption(easel: Easel, word: str, role: str, x: float, y: float, width: float) -> None:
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
        draw_caption(
            easel, word, "agent", box.centre[0], box.y - CAPTION / 2 - 0.35 - easel.lift, box.w + 0.8
        )
