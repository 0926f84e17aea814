"""What the pages for the wall share: their paper, banner and foot."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.icons import draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen, Rect
from sheetgen.imposition import CARD_PAPERS
from sheetgen.tournament.names import printed_names
from templates.tournament.model import Tournament
from templates.wording.languages import in_language

MARGIN = 14.0
_BANNER, _GAP, _FOOT = 30.0, 7.0, 15.0
_STREET: tuple[Literal["house", "tree"], ...] = ("tree", "house", "house", "tree", "house", "tree", "tree")
_STREET_PITCH = 9.0
_BOLD_GREY = 0.55  # the lightest ground on which white words stand out


def wall_paper(paper: str) -> str:
    """Half-size sheets still get a full-size chart and deals."""
    return paper if paper in CARD_PAPERS else "a4"


class Poster:
    """Each page is drawn in a box of `width` by `height`, whose top left is the origin."""

    def __init__(
        self, tournament: Tournament, paper: str, style: str, font: FontPath | None, language: str | None
    ) -> None:
        look = in_language(tournament.template, language or tournament.language).look
        self.look, self.word = look, look.word
        self.palette = Palette.of(look, style)
        self._title = tournament.title
        page_width, page_height = CARD_PAPERS[wall_paper(paper)]
        self._document = Document((page_width, page_height), tournament.title, font)
        self.names = printed_names(tournament.players, self._document.fonts)
        self.width = page_width - 2 * MARGIN
        self.height = page_height - 2 * MARGIN - _BANNER - _GAP - _FOOT

    @property
    def muted(self) -> Colour:
        return self.palette.dark("muted", 0.45)

    @property
    def on_bold(self) -> Colour:
        return self.palette.ink if self.palette.mono else WHITE

    def bold(self, pen: Pen, rect: Rect, role: str, radius: float) -> None:
        """A ground for words in `on_bold`. Mono only outlines it, to save ink."""
        colour = self.palette.dark(role, _BOLD_GREY)
        fill, outline = (WHITE, colour) if self.palette.mono else (colour, None)
        pen.rect(rect, fill, outline, 0.5, radius=radius)

    def stripe(self, pen: Pen, rect: Rect, shaded: bool) -> None:
        """The ground of a row, which leads the eye along it."""
        left, top, width, _ = rect
        if self.palette.mono:
            pen.line([(left, top), (left + width, top)], self.palette.tone("muted", 0.7))
        elif shaded:
            pen.rect(rect, self.palette.wash("plan", 0.95), radius=1.6)

    @contextmanager
    def page(self, heading: str, aside: str, number: int, pages: int) -> Iterator[Pen]:
        with self._document.page() as pen, pen.at(MARGIN, MARGIN):
            self.bold(pen, (0, 0, self.width, _BANNER), "accent", 5)
            pen.text(self._title, 8, 11, 12.5, self.on_bold, weight="black", fit=self.width - 16)
            half = self.width / 2 - 10
            pen.text(heading, 8, 22.5, 6.4, self.on_bold, weight="bold", fit=half)
            pen.text(aside, self.width - 8, 22.7, 5, self.on_bold, align="right", fit=half)
            with pen.at(0, _BANNER + _GAP):
                with pen.at(0, self.height + _FOOT):
                    pen.stamp("street", lambda: self._draw_street(pen))
                    if pages > 1:
                        pen.text(f"{number}/{pages}", self.width / 2, -4, 3.6, self.muted, align="centre")
                yield pen

    def finish(self) -> bytes:
        return self._document.finish()

    def _draw_street(self, pen: Pen) -> None:
        for index, icon in enumerate(_STREET):
            x = 5 + index * _STREET_PITCH
            for centre in (x, self.width - x):
                draw_icon(pen, self.palette, icon, centre, -4.6, 8.6)
        pen.line([(0, 0), (self.width, 0)], self.palette.tone("park", 0.7), 1.2)


def evenly(count: int, most: int) -> list[range]:
    """As few pages of at most `most` rows as hold `count`, with no stray rows on the last."""
    pages = max(1, -(-count // most))
    rows = max(1, -(-count // pages))
    return [range(page * rows, min(count, (page + 1) * rows)) for page in range(pages)]
