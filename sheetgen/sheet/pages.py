"""Sheets on pages: one drawing of the blank sheet, stamped for each copy, with a name on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath, printable
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.bands import draw_header, draw_player, draw_sums
from sheetgen.sheet.boxes import draw_fields
from sheetgen.sheet.codes import draw_codes
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.panels import draw_panels
from sheetgen.sheet.town import draw_town
from templates.errors import UsageError
from templates.layouts.codes.holder import Seat
from templates.layouts.page import PageLayout, page_layout
from templates.layouts.registry import DEFAULT_LAYOUT
from templates.model import Template

MAX_SHEETS = 5000
MAX_TEXT_LETTERS = 200


@dataclass(frozen=True)
class SheetFor:
    """What sets one sheet apart from the others in a file."""

    name: str = ""
    label: str = ""
    seat: Seat | None = None


def sheet_pdf(
    template: Template,
    *,
    paper: str = "a4",
    per_page: int = 1,
    copies: int = 1,
    style: str = "color",
    title: str | None = None,
    label: str | None = None,
    players: Sequence[str] = (),
    font: FontPath | None = None,
    layout: int = DEFAULT_LAYOUT,
) -> bytes:
    """Score sheets as the bytes of a PDF. Raises UsageError, or TemplateError if the town does not fit.

    There are `copies` blank sheets or, with `players`, `copies` rounds of one named sheet for each.
    A blank sheet fills up a last page that would be half empty.
    """
    sheets = [SheetFor(name, label or "") for name in _names(players, copies)]
    return sheets_pdf(
        template, sheets, paper=paper, per_page=per_page, style=style, title=title, font=font, layout=layout
    )


def sheets_pdf(
    template: Template,
    sheets: Sequence[SheetFor],
    *,
    paper: str = "a4",
    per_page: int = 1,
    style: str = "color",
    title: str | None = None,
    font: FontPath | None = None,
    layout: int = DEFAULT_LAYOUT,
) -> bytes:
    """One sheet for each of `sheets`, in their order. Layout 1 has no room for seats, and leaves them out."""
    page = page_layout(template, paper, per_page, layout)
    palette = Palette.of(template.look, style)
    title = _checked("The title", template.look.title if title is None else title)
    sheets = [*sheets, *[SheetFor(label=sheets[-1].label)] * (-len(sheets) % per_page)]
    document = Document(page.page_size, title, font)
    for first in range(0, len(sheets), per_page):
        with document.page() as pen:
            easel = Easel(pen, palette, template, page, page.layout.scale)
            for origin, sheet in zip(page.origins, sheets[first : first + per_page], strict=True):
                label = _checked("The label", sheet.label)
                with pen.at(*origin):
                    pen.stamp(("sheet", label), partial(_draw_blank, easel, title, label))
                    if name := _checked("A player's name", sheet.name):
                        draw_player(easel, name)
            if per_page > 1:
                pen.stamp("cut line", partial(_draw_cut_line, pen, palette, page))
    return document.finish()


def _names(players: Sequence[str], copies: int) -> list[str]:
    """The name on each sheet, empty for a blank one."""
    names = [players] if isinstance(players, str) else list(players) or [""]
    if copies < 1:
        raise UsageError("The number of copies must be 1 or more.")
    if copies * len(names) > MAX_SHEETS:
        raise UsageError(f"One file holds at most {MAX_SHEETS} sheets. Ask for fewer, or print it twice.")
    return names * copies


def _checked(what: str, text: str) -> str:
    if len(text) > MAX_TEXT_LETTERS:
        raise UsageError(f"{what} has {len(text)} letters. Shorten it to {MAX_TEXT_LETTERS} or fewer.")
    return printable(text)


def _draw_blank(easel: Easel, title: str, label: str) -> None:
    with easel.magnified():
        draw_town(easel)
        draw_panels(easel)
    with easel.for_bands().magnified() as bands:
        draw_header(bands, title, label)
        draw_sums(bands)
    draw_codes(easel.pen, easel.page)
    with easel.magnified():
        draw_fields(easel)


def _draw_cut_line(pen: Pen, palette: Palette, page: PageLayout) -> None:
    width, height = page.page_size
    grey = palette.tone("ink", 0.55).mono()
    with pen.at(0, height / 2):
        pen.line([(0, 0), (width, 0)], grey, 0.15, dash=(1.5, 1.5))
        for side in (-1, 1):  # the two halves of a pair of scissors
            pen.circle(24, side * 0.95, 0.65, None, grey, 0.25)
            pen.line([(24.6, side * 0.7), (28.6, -side * 1.0)], grey, 0.3)
