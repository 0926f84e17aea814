"""A playtest as text."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from scanner.cli.terminal.text import plain
from scanner.play.playtest.charts import Cell, Chart, Overview, overview
from scanner.play.playtest.report import Playtest
from scanner.play.playtest.words import Words
from templates.messages import Phrase

_BAR_CELLS = 16
_PIPED_WIDTH = 110


def playtest_text(playtest: Playtest) -> str:
    words = Words.spoken(playtest.template)
    shown = overview(playtest, words)
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    console.begin_capture()
    console.print(_text(f"{shown.title}: {shown.setting}", "bold"))
    console.print(_text(shown.bots))
    if shown.built_in:
        console.print(_text(str(Phrase("terminal.in_brackets", town=shown.built_in)), "dim"))
    for table in (_headlines(shown), _totals(shown, words), *map(_chart, shown.charts)):
        console.print()
        console.print(table)
    console.print()
    console.print(*(_text(line, "dim") for line in shown.glossary), sep="\n", end="\n\n")
    # Last, where the eye lands. Unwrapped, so that a log can be searched.
    for warning in shown.warnings:
        console.print(_text(str(Phrase("result.warning", cause=warning)), "yellow"), soft_wrap=True)
    if not shown.warnings:
        console.print(_text(words("no_warnings"), "green"), soft_wrap=True)
    return "\n".join(line.rstrip() for line in console.end_capture().splitlines())


def _text(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


def _table(title: str) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD if plain("─") == "─" else None,
        show_edge=False,
        pad_edge=False,
        padding=(0, 0, 0, 1),
    )
    table.add_column(_text(title))
    return table


def _cell(cell: Cell) -> Text:
    return _text(cell.text) + _text(f" {f'({cell.built_in})':>6}" if cell.built_in else "", "dim")


def _bar(length: float) -> Text:
    return Text(("■" if plain("■") == "■" else "#") * round(length * _BAR_CELLS), "cyan")


def _headlines(shown: Overview) -> Table:
    table = Table.grid(padding=(0, 2))
    for label, cell in shown.headlines.items():
        table.add_row(
            _text(label),
            _text(cell.text, "bold"),
            _text(f"({cell.built_in})" if cell.built_in else "", "dim"),
        )
    return table


def _totals(shown: Overview, words: Words) -> Table:
    table = _table(words("chart_totals"))
    table.add_column()
    if shown.built_in:
        table.add_column(_text(f"({shown.built_in})"))
    for column in shown.totals:
        bars = [_bar(height) for height in (column.height, column.built_in) if height is not None]
        table.add_row(
            _text(str(Phrase("terminal.from_total", total=f"{words.number(column.start, 0):>4}"))), *bars
        )
    return table


def _chart(chart: Chart) -> Table:
    table = _table(chart.title)
    for heading in chart.columns:
        table.add_column(_text(heading), justify="right", no_wrap=True)
    table.add_column()
    for bar in chart.bars:
        # A figure that the built-in town lacks keeps its place in the column.
        gap = Text(
            " " * 7 * (bar.built_in is None and any(other.built_in is not None for other in chart.bars))
        )
        cells = (_cell(cell) + gap for cell in bar.cells)
        table.add_row(_text(bar.label, "yellow" if bar.warned else ""), *cells, _bar(bar.length))
    return table
