"""A playtest's charts on paper. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from scanner.play.playtest.charts import Bar, Chart, Overview, overview
from scanner.play.playtest.results import PlaytestResults
from scanner.play.playtest.words import Words
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.flow import Strip, draw_down, paginate
from sheetgen.drawing.fonts import FontPath, Fonts
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import LINE_SPACING, Pen
from sheetgen.imposition import CARD_PAPERS
from templates.errors import UsageError
from templates.wording.languages import in_language

_MARGIN = 14.0
_HEADER = 19.0
_FOOTER = 8.0
_GUTTER = 9.0
_TEXT = 3.2
_SMALL = 2.6
_ROW = 5.0
_CHART_HEAD = 12.5
_CHART_GAP = 5.0
_HEADLINES = 23.0
_SPREAD = 46.0
_WARNING_INDENT = 9.0
_MOST_ROWS = 36  # of a chart on one page
_WIDE_CHARTS = ("plans",)


def playtest_pdf(
    playtest: PlaytestResults, paper: str, style: str, font: FontPath | None, language: str | None
) -> bytes:
    if paper not in CARD_PAPERS:
        raise UsageError("printing.playtest_paper", about="paper", papers=CARD_PAPERS, paper=paper)
    width, height = CARD_PAPERS[paper]
    words = Words(in_language(playtest.template, language))
    shown = overview(playtest, words)
    document = Document((width, height), f"{shown.title}: {words('title')}", font)
    artist = _Artist(shown, words, Palette.of(words.template.look, style), width - 2 * _MARGIN)
    room = height - 2 * _MARGIN - _FOOTER
    pages = paginate(artist.strips(document.fonts), room + _CHART_GAP - _HEADER)
    for number, strips in enumerate(pages, 1):
        with document.page() as pen, pen.at(_MARGIN, _MARGIN):
            artist.frame(pen, room + _FOOTER, f"{number}/{len(pages)}")
            draw_down(pen, pen, strips, _HEADER)
    return document.finish()


@dataclass(frozen=True)
class _Artist:
    shown: Overview
    words: Words
    palette: Palette
    width: float

    @property
    def muted(self) -> Colour:
        return self.palette.dark("muted", 0.42)

    def strips(self, fonts: Fonts) -> Iterator[Strip[Pen]]:
        for text in self.shown.warnings or [self.words("no_warnings")]:
            lines = fonts.wrap(text, _TEXT, self.width - _WARNING_INDENT - 3)
            height = len(lines) * _TEXT * LINE_SPACING + 4
            yield Strip(height + 1.2, partial(self._warning, lines=lines, height=height))
        yield Strip(_HEADLINES, self._headlines)
        yield Strip(_SPREAD, self._spread)
        lines = [line for text in self.shown.glossary for line in fonts.wrap(text, _SMALL, self.width)]
        yield Strip(len(lines) * _SMALL * LINE_SPACING + _CHART_GAP / 2, partial(self._glossary, lines=lines))
        narrow = [chart for chart in self.shown.charts if chart.key not in _WIDE_CHARTS]
        for columns in (_balanced(narrow[:2]), _balanced(narrow[2:])):
            yield Strip(max(map(_height, columns)), partial(self._side_by_side, columns=columns))
        for chart in self.shown.charts:
            for start in range(0, len(chart.bars) * (chart.key in _WIDE_CHARTS), _MOST_ROWS):
                part = replace(chart, bars=chart.bars[start : start + _MOST_ROWS])
                yield Strip(_height([part]), partial(self._chart, chart=part, width=self.width, label=0.46))

    def frame(self, pen: Pen, bottom: float, page: str) -> None:
        palette, shown, half = self.palette, self.shown, self.width / 2 - 7
        ground, ink = (WHITE, palette.ink) if palette.mono else (palette.dark("accent", 0.5), WHITE)
        pen.rect(
            (0, 0, self.width, _HEADER - 4), ground, palette.ink if palette.mono else None, 0.4, radius=3
        )
        pen.text(shown.title, 5, 7.4, 7.5, ink, weight="black", fit=half)
        pen.text(self.words("title"), self.width - 5, 5, 4.6, ink, weight="black", align="right", fit=half)
        pen.text(shown.setting, self.width - 5, 10.4, _TEXT, ink, align="right", fit=half)
        pen.text(shown.bots, 0, bottom, _SMALL, self.muted, fit=self.width - 12)
        pen.text(page, self.width, bottom, _SMALL, self.muted, align="right")
        if shown.built_in:
            self._tick(pen, 0.5, bottom - 4.2)
            legend = self.words("legend", name=shown.built_in)
            pen.text(legend, 2.5, bottom - 4.2, _SMALL, self.muted, fit=self.width - 3)

    def _warning(self, pen: Pen, lines: Sequence[str], height: float) -> None:
        role = "penalty" if self.shown.warnings else "park"
        pen.rect((0, 0, self.width, height), self.palette.wash(role), self.palette.tone(role, 0.8), radius=2)
        pen.circle(4.5, height / 2, 2.3, self.palette.dark(role, 0.45))
        if self.shown.warnings:
            pen.text("!", 4.5, height / 2, 3.8, WHITE, weight="black", align="centre")
        else:
            pen.line([(3.4, height / 2), (4.2, height / 2 + 0.9), (5.6, height / 2 - 0.9)], WHITE, 0.55)
        for row, line in enumerate(lines):
            pen.text(line, _WARNING_INDENT, 2 + (row + 0.5) * _TEXT * LINE_SPACING, _TEXT, self.palette.ink)

    def _glossary(self, pen: Pen, lines: Sequence[str]) -> None:
        for row, line in enumerate(lines):
            pen.text(line, 0, row * _SMALL * LINE_SPACING, _SMALL, self.muted)

    def _headlines(self, pen: Pen) -> None:
        pitch = self.width / len(self.shown.headlines)
        for index, (label, cell) in enumerate(self.shown.headlines.items()):
            x, room = (index + 0.5) * pitch, pitch - 4
            if index:
                pen.line([(index * pitch, 4), (index * pitch, 19)], self.palette.tone("muted", 0.85))
            pen.text(label, x, 5.5, _TEXT, self.muted, weight="bold", align="centre", fit=room)
            pen.text(cell.text, x, 11.7, 7, self.palette.ink, weight="black", align="centre", fit=room)
            if cell.built_in:
                usual = self.words("built_in", figure=cell.built_in)
                pen.text(usual, x, 17.4, _SMALL, self.muted, align="centre", fit=room)

    def _spread(self, pen: Pen) -> None:
        columns, base = self.shown.totals, _SPREAD - _CHART_GAP - 4
        self._heading(pen, self.words("chart_totals"), self.width)
        pitch, tall = self.width / len(columns), base - 10
        outline = []
        for index, column in enumerate(columns):
            left = index * pitch
            if column.height:
                box = (left + 0.4, base - column.height * tall, pitch - 0.8, column.height * tall)
                pen.rect(box, self.palette.tone("accent", 0.68))
            if column.built_in is not None:
                outline += [(x, base - column.built_in * tall) for x in (left, left + pitch)]
            if index % 2 == 0:
                start = self.words.number(column.start, 0)
                pen.text(start, left, base + 2.6, _SMALL, self.muted, align="centre" if index else "left")
        if outline:
            pen.line(outline, self.palette.ink, 0.35)
        pen.line([(0, base), (self.width, base)], self.muted, 0.25)

    def _side_by_side(self, pen: Pen, columns: Sequence[Sequence[Chart]]) -> None:
        width = (self.width - _GUTTER) / len(columns)
        for side, charts in enumerate(columns):
            for index, chart in enumerate(charts):
                with pen.at(side * (width + _GUTTER), _height(charts[:index])):
                    self._chart(pen, chart, width, label=0.32)

    def _heading(self, pen: Pen, title: str, width: float) -> None:
        pen.text(title, 0, 3.5, 4.4, self.palette.ink, weight="black", fit=width)
        pen.line([(0, 7), (width, 7)], self.palette.tone("muted", 0.8), 0.3)

    def _chart(self, pen: Pen, chart: Chart, width: float, label: float) -> None:
        """`label` is the share of the width that the labels take."""
        self._heading(pen, chart.title, width)
        cell_width, usual_width = (18.5, 9) if self.shown.built_in else (14, 0)
        rights = [width - cell_width * index for index in reversed(range(len(chart.columns)))]
        for right, heading in zip(rights, chart.columns, strict=True):
            pen.text(heading, right, 10, _SMALL, self.muted, weight="bold", align="right", fit=cell_width - 1)
        start = width * label
        for row, bar in enumerate(chart.bars):
            with pen.at(0, _CHART_HEAD + (row + 0.5) * _ROW):
                ink = self.palette.dark("penalty") if bar.warned else self.palette.ink
                if bar.warned:
                    pen.rect((-1, -_ROW / 2, width + 2, _ROW), self.palette.tone("penalty", 0.94), radius=1)
                pen.text(
                    bar.label, 0, 0, _TEXT, ink, weight="bold" if bar.warned else "regular", fit=start - 2
                )
                self._bar(pen, bar, start, rights[0] - cell_width - start - 2)
                for right, cell in zip(rights, bar.cells, strict=True):
                    pen.text(
                        cell.text, right - usual_width, 0, _TEXT, ink, weight="bold", align="right", fit=9
                    )
                    pen.text(cell.built_in or "", right, 0, _SMALL, self.muted, align="right", fit=8)

    def _bar(self, pen: Pen, bar: Bar, left: float, length: float) -> None:
        pen.rect((left, -1.5, length, 3), self.palette.tone("muted", 0.94), radius=0.8)
        if bar.length:
            colour = self.palette.light(bar.colour, 0.5).at_most(0.65 if self.palette.mono else 0.8)
            pen.rect((left, -1.5, bar.length * length, 3), colour, radius=0.8)
        if bar.built_in is not None:
            self._tick(pen, left + bar.built_in * length, 0)

    def _tick(self, pen: Pen, x: float, y: float) -> None:
        pen.line([(x, y - 1.8), (x, y + 1.8)], self.palette.ink, 0.45)


def _height(charts: Sequence[Chart]) -> float:
    return sum(_CHART_HEAD + len(chart.bars) * _ROW + _CHART_GAP for chart in charts)


def _balanced(charts: Sequence[Chart]) -> tuple[Sequence[Chart], Sequence[Chart]]:
    splits = ((charts[:count], charts[count:]) for count in range(1, len(charts) + 1))
    return min(splits, key=lambda sides: max(map(_height, sides)))
