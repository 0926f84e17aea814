"""`scanner tournament`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import click

from scanner.cli.parameters import (
    OUTPUT_OPTIONS,
    READING_OPTIONS,
    SAVING_OPTIONS,
    CsvCommand,
    language_option,
    with_parameters,
)
from scanner.cli.scoring import STANDARD_STREAM, Call
from scanner.cli.terminal.text import say
from scanner.cli.terminal.tournament import tournament_lines
from scanner.results.report import Reading, Report
from scanner.results.tournament.compiling import compile_tournament
from scanner.results.tournament.report import TournamentReport
from scanner.tournament import own_files, read_for
from sheetgen.cli.options import card_paper_option, font_option, style_option
from sheetgen.output import write_file
from sheetgen.replacing import PDF, OutputKind
from templates.errors import UsageError
from templates.messages import Phrase
from templates.tournament.file import load_tournament
from templates.tournament.model import Tournament

_PRINTING = ("paper", "style", "font", "language")
_, *_OTHER_READING_OPTIONS = READING_OPTIONS  # but --template, as the town is in the tournament's file


@click.command("tournament", cls=CsvCommand)
@click.argument("file")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--json", "as_json", is_flag=True, help="Write the report with the standings, and nothing else."
)
@click.option("--pdf", metavar="FILE.pdf", help="Write the standings for the wall.")
@with_parameters(*OUTPUT_OPTIONS, *_OTHER_READING_OPTIONS, *SAVING_OPTIONS)
@card_paper_option
@style_option
@language_option
@font_option
@click.pass_context
def command(context: click.Context, /, file: str, **arguments: Any) -> None:
    """Seat the sheets of a tournament, and give its standings.

    FILE is the tournament.json that `sheetgen tournament` wrote. INPUT is a photo, a PDF, a record, a report
    saved with --save, or a folder or zip of these, in any order. Seat a sheet that has no code with
    --set SHEET:name=Ada and --set SHEET:round=2, and set one aside with --set SHEET:round=0.

    Exit status: 0 done; 2 wrong usage or a mistake in FILE; 3 an input could not be read.
    """
    printing = {key: arguments.pop(key) for key in _PRINTING}
    if arguments["pdf"] == STANDARD_STREAM:
        raise UsageError("output.pdf_stream")
    for key in _PRINTING[:-1]:
        if (
            not arguments["pdf"]
            and context.get_parameter_source(key) is click.core.ParameterSource.COMMANDLINE
        ):
            say(Phrase("terminal.needs_pdf", option=key))
    call = _TournamentCall(
        "tournament",
        {},
        template=None,
        file=file,
        tournament=load_tournament(file),
        printing=printing,
        **arguments,
    )
    context.exit(call.run())


@dataclass(frozen=True)
class _TournamentCall(Call):
    file: str
    tournament: Tournament
    pdf: str | None
    printing: dict[str, Any]

    @property
    def _outputs(self) -> list[tuple[str, str, OutputKind]]:
        return [*super()._outputs, *([("--pdf", self.pdf, PDF)] if self.pdf else [])]

    @property
    def _option_files(self) -> list[str]:
        return [self.file]

    def _read_inputs(self, **how: Any) -> Reading:
        how["skip"] = [*how["skip"], *own_files(self.file)]
        return read_for(self.tournament, self.inputs, **how)

    def _score(self, reading: Reading, options: dict[str, Any]) -> Report:
        return compile_tournament(self.tournament, reading)

    def _lines(self, report: Report) -> Iterable[str]:
        assert isinstance(report, TournamentReport)
        return tournament_lines(report, self.explain)

    def _write_files(self, report: Report) -> None:
        assert isinstance(report, TournamentReport)
        super()._write_files(report)
        if self.pdf:
            write_file(self.pdf, report.to_pdf(**self.printing))
            say(Phrase("terminal.wrote", file=self.pdf, more=0))
