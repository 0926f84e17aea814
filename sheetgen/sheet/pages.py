"""Sheets on pages: one drawing of the blank sheet, stamped for each copy, with a name on top."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypedDict, Unpack

from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath, one_line
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet import two
from sheetgen.sheet.codes import draw_grid
from sheetgen.sheet.easel import Easel
from templates.errors import UsageError
from templates.layouts.codes.holder import Seat, holder_codes
from templates.layouts.codes.qr import qr_grid
from templates.layouts.frame import Box
from templates.layouts.page import PageLayout, page_layout
from templates.layouts.registry import DEFAULT_LAYOUT
from templates.messages import Phrase
from templates.town.loader import TemplateSource
from templates.wording.languages import in_language

MAX_SHEETS = 5000
MAX_TEXT_LETTERS = 200


@dataclass(frozen=True)
class SheetFor:
    """What sets one sheet apart from the others in a file."""

    name: str = ""
    label: str = ""
    seat: Seat | None = None
    printed_name: str = ""  # where the font lacks the name, which its code still holds


class Artwork(Protocol):
    def draw_blank(self, easel: Easel) -> None:
        """All that every sheet of a file has."""

    def draw_holder(self, bands: Easel, title: str, label: str, name: str, codes: Sequence[Box]) -> None:
        """The words in the header, clear of this sheet's own codes."""


ARTWORK: dict[int, Artwork] = {2: two, 3: two}
"""The layouts that still print."""


class SheetOptions(TypedDict, total=False):
    paper: str
    per_page: int
    style: str
    font: FontPath | None
    layout: int | None
    language: str | None


def sheet_pdf(
    template: TemplateSource,
    *,
    copies: int = 1,
    title: str | None = None,
    label: str | None = None,
    players: Sequence[str] = (),
    **options: Unpack[SheetOptions],
) -> bytes:
    """Score sheets as the bytes of a PDF. Raises UsageError, or TemplateError if the town does not fit.

    There are `copies` blank sheets or, with `players`, `copies` rounds of one named sheet for each.
    A blank sheet fills up a last page that would be half empty.
    """
    sheets = [SheetFor(name, label or "") for name in _names(players, copies)]
    return sheets_pdf(template, sheets, title=title, **options)


def sheets_pdf(
    template: TemplateSource,
    sheets: Sequence[SheetFor],
    *,
    paper: str = "a4",
    per_page: int = 1,
    style: str = "color",
    title: str | None = None,
    font: FontPath | None = None,
    layout: int | None = None,
    language: str | None = None,
) -> bytes:
    """One sheet for each of `sheets`, in their order."""
    _check_count(len(sheets))
    if layout is not None and layout not in ARTWORK:
        raise UsageError("printing.old_layout", about="layout", layout=layout, default=DEFAULT_LAYOUT)
    template = in_language(template, language)
    page = page_layout(template, paper, per_page, layout)
    palette = Palette.of(template.look, style)
    title = _checked(Phrase("printing.the_title"), template.look.title if title is None else title)
    sheets = [*sheets, *[SheetFor(label=sheets[-1].label)] * (-len(sheets) % per_page)]
    document = Document(page.page_size, title, font)
    for first in range(0, len(sheets), per_page):
        with document.page() as pen:
            easel = Easel(pen, palette, template, page, page.layout.scale)
            for origin, sheet in zip(page.origins, sheets[first : first + per_page], strict=True):
                with pen.at(*origin):
                    _draw_sheet(easel, ARTWORK[page.version], title, sheet)
            if per_page > 1:
                pen.stamp("cut line", partial(_draw_cut_line, pen, palette, page))
    return document.finish()


def _names(players: Sequence[str], copies: int) -> list[str]:
    """The name on each sheet, empty for a blank one."""
    names = [players] if isinstance(players, str) else list(players) or [""]
    if not isinstance(copies, int) or copies < 1:
        raise UsageError("printing.no_copies")
    _check_count(copies * len(names))
    return names * copies


def _check_count(sheets: int) -> None:
    if not sheets:
        raise UsageError("printing.no_sheets")
    if sheets > MAX_SHEETS:
        raise UsageError("printing.too_many_sheets", most=MAX_SHEETS)


def _checked(what: Phrase, text: object) -> str:
    if not isinstance(text, str):
        raise UsageError("printing.not_text", what=what, type=type(text).__name__)
    if len(text) > MAX_TEXT_LETTERS:
        raise UsageError("printing.long_text", what=what, count=len(text), most=MAX_TEXT_LETTERS)
    return one_line(text)


def _draw_sheet(easel: Easel, artwork: Artwork, title: str, sheet: SheetFor) -> None:
    pen, bands = easel.pen, easel.for_bands()
    name, label = (
        _checked(Phrase("printing.the_name"), sheet.name),
        _checked(Phrase("printing.the_label"), sheet.label),
    )

    def draw_own() -> None:
        codes = list(zip(easel.page.frame.holder_codes, holder_codes(name, sheet.seat), strict=False))
        with bands.magnified():
            artwork.draw_holder(
                bands, title, label, sheet.printed_name or name, [bands.in_units(box) for box, _ in codes]
            )
        for box, payload in codes:
            draw_grid(pen, qr_grid(payload), box)

    pen.stamp("blank", partial(artwork.draw_blank, easel))
    if sheet.seat:  # no two are alike
        draw_own()
    else:
        pen.stamp(sheet, draw_own)


def _draw_cut_line(pen: Pen, palette: Palette, page: PageLayout) -> None:
    width, height = page.page_size
    grey = palette.tone("ink", 0.55).mono()
    x = 24 if page.frame.margins[1] > 3.5 else 29  # where the sheets lie close, past the corner's code
    with pen.at(0, height / 2):
        pen.line([(0, 0), (width, 0)], grey, 0.15, dash=(1.5, 1.5))
        for side in (-1, 1):  # the two halves of a pair of scissors
            pen.circle(x, side * 0.95, 0.65, None, grey, 0.25)
            pen.line([(x + 0.6, side * 0.7), (x + 4.6, -side * 1.0)], grey, 0.3)
