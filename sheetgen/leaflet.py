"""The rules on both sides of one sheet, with a worked example. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from functools import partial

from sheetgen.cards.reminders import column_height, draw_column
from sheetgen.cards.studio import Studio
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.document import Document
from sheetgen.drawing.flow import Strip, draw_down
from sheetgen.drawing.fonts import FontPath, Fonts, shrinking
from sheetgen.drawing.palette import Palette
from sheetgen.imposition import CARD_PAPERS
from templates.errors import UsageError
from templates.layouts.frame import Box
from templates.town.loader import DEFAULT, TemplateSource
from templates.town.model import Reminder
from templates.wording.example import Example, worked_example
from templates.wording.languages import in_language
from templates.wording.rulebook import Chapter, rulebook

_MARGIN = 14.0
_HEADER = 22.0
_GUTTER = 8.0
_LARGEST_TEXT = 4.3
_CHAPTER_HEAD = 2.9  # text sizes
_GAP = 0.45  # text sizes, more than on a card
_EXAMPLE_HEAD, _STREET, _STEP = 11.0, 27.0, 6.4
_WIDEST_LOT = 16.0
_ROLES = {
    "start": "plan",
    "round": "surveyor",
    "effects": "park",
    "scoring": "agent",
    "end": "plan",
    "modes": "muted",
}

Column = list[Strip[Studio]]


def rules_pdf(
    template: TemplateSource = DEFAULT,
    *,
    paper: str = "a4",
    style: str = "color",
    font: FontPath | None = None,
    language: str | None = None,
) -> bytes:
    """A town's rules on two pages, as the bytes of a PDF. Raises UsageError."""
    template = in_language(template, language)
    if paper not in CARD_PAPERS:
        raise UsageError("printing.rules_paper", about="paper", papers=list(CARD_PAPERS), paper=paper)
    look, example = template.look, worked_example(template)
    width, height = (length - 2 * _MARGIN for length in CARD_PAPERS[paper])
    document = Document(CARD_PAPERS[paper], f"{look.title}: {look.word('rules')}", font)
    example_height = _EXAMPLE_HEAD + _STREET + _STEP * (len(example.steps) + 1) + 3
    column_width, back = (width - _GUTTER) / 2, height - example_height - 4
    rooms = [height - _HEADER] * 2 + [back] * 2
    for size in shrinking(_LARGEST_TEXT, 0.98):
        if columns := _flowed(list(_strips(rulebook(template), document.fonts, column_width, size)), rooms):
            break
    for top, pair in ((_HEADER, columns[:2]), (0, columns[2:])):
        with document.page() as pen, pen.at(_MARGIN, _MARGIN):
            studio = Studio(pen, Palette.of(look, style), template)
            for index, column in enumerate(pair):
                with pen.at(index * (column_width + _GUTTER), 0):
                    draw_down(pen, studio, column, top)
            if top:
                _draw_header(studio, width)
            else:
                with pen.at(0, height - example_height):
                    _draw_example(studio, example, width, example_height)
    return document.finish()


def _strips(chapters: Sequence[Chapter], fonts: Fonts, width: float, size: float) -> Iterator[Strip[Studio]]:
    """A chapter's heading is one strip with its first rule, so that no column ends with it."""

    def draw(studio: Studio, chapter: Chapter | None, rule: Reminder, box: Box) -> None:
        if chapter:
            role, bar = _ROLES.get(chapter.key, "pool"), Box(0, 0.5 * size, width, box.y - 0.9 * size)
            studio.pen.rect(bar, studio.bold(role), studio.outline(role), 0.4, radius=2)
            studio.pen.text(
                chapter.heading, 3, bar.centre[1], 1.25 * size, studio.on_bold, weight="black", fit=width - 6
            )
        draw_column(studio, [rule], box, size)

    for chapter in chapters:
        for index, rule in enumerate(chapter.rules):
            height = column_height(fonts, [rule], width, size) + _GAP * size
            box = Box(0, 0 if index else _CHAPTER_HEAD * size, width, height)
            yield Strip(box.bottom, partial(draw, chapter=None if index else chapter, rule=rule, box=box))


def _flowed(strips: Column, rooms: Sequence[float]) -> list[Column]:
    """Empty if they do not fit."""
    columns: list[Column] = []
    for room in rooms:
        columns.append([])
        while strips and (room := room - strips[0].height) >= 0:
            columns[-1].append(strips.pop(0))
    return [] if strips else columns


def _draw_header(studio: Studio, width: float) -> None:
    pen, half, middle = studio.pen, width / 2 - 8, (_HEADER - 4) / 2
    pen.rect((0, 0, width, _HEADER - 4), studio.bold("accent"), studio.outline("accent"), 0.4, radius=3)
    pen.text(studio.word("rules"), 6, middle, 10, studio.on_bold, weight="black", fit=half)
    pen.text(
        studio.template.look.title,
        width - 6,
        middle,
        6,
        studio.on_bold,
        weight="bold",
        align="right",
        fit=half,
    )


def _draw_example(studio: Studio, example: Example, width: float, height: float) -> None:
    pen, palette = studio.pen, studio.palette
    pen.rect((0, 0, width, height), palette.wash("paper", 0.97), palette.tone("muted", 0.75), 0.3, radius=3)
    title = studio.word("example", street=example.street)
    pen.text(title, 5, 6, 5, palette.ink, weight="black", fit=width - 10)
    pitch = min(_WIDEST_LOT, (width - 12) / len(example.lots))
    with pen.at((width - pitch * len(example.lots)) / 2, _EXAMPLE_HEAD):
        _draw_street(studio, example, pitch)
    rows = [*example.steps, (None, example.sum, example.total)]
    for row, (icon, text, points) in enumerate(rows):
        y = _EXAMPLE_HEAD + _STREET + (row + 0.5) * _STEP
        if icon:
            studio.icon(icon, 8, y, 5.2)
        else:
            pen.line([(13, y - _STEP / 2), (width - 5, y - _STEP / 2)], palette.ink, 0.3)
        pen.text(text, 13, y, 3.7, palette.ink, weight="regular" if icon else "black", fit=width - 32)
        pen.text(str(points).replace("-", "−"), width - 6, y, 4.4, palette.ink, weight="black", align="right")


def _draw_street(studio: Studio, example: Example, pitch: float) -> None:
    pen, palette, eaves, ground = studio.pen, studio.palette, 10.0, 21.0
    ink, line = palette.dark("plan", 0.3), palette.tone("muted", 0.55)
    pen.rect((-2, ground, pitch * len(example.lots) + 4, 2.2), palette.tone("road", 0.8), radius=1)
    for lot, written in enumerate(example.lots, 1):
        left, middle, right = (lot - 1) * pitch + 1.5, (lot - 0.5) * pitch, lot * pitch - 1.5
        if lot in example.pools:
            studio.icon("pool", middle, eaves - 4.2, 6)
        else:
            pen.polygon(
                [(left - 0.5, eaves), (middle, 3.5), (right + 0.5, eaves)], palette.tone("house", 0.8), line
            )
        if lot == example.circled:
            pen.circle(middle, eaves - 4.2, 4.5, None, ink, 0.6)
        pen.rect((left, eaves, right - left, ground - eaves), WHITE, line, 0.3)
        pen.text(
            written, middle, (eaves + ground) / 2, 7.5, ink, weight="bold", align="centre", fit=pitch - 4
        )
    for fence in (0, *example.fences, len(example.lots)):
        colour = ink if fence in example.fences else palette.tone("wood", 0.55)
        pen.line([(fence * pitch, 5), (fence * pitch, ground)], colour, 1.0)
