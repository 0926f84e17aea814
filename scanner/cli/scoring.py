"""`scanner read`, `score` and `check`."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from scanner import api
from scanner.cli import outputs
from scanner.cli.parameters import (
    OUTPUT_OPTIONS,
    READING_OPTIONS,
    RESULT_OPTIONS,
    SAVING_OPTIONS,
    CsvCommand,
    language_option,
    with_parameters,
)
from scanner.cli.terminal.progress import progress_bar
from scanner.cli.terminal.text import say, show
from scanner.intake.option_files import load_options
from scanner.results.option_list import OPTIONS
from scanner.results.report import Reading, Report
from scanner.vision.result import Engine
from sheetgen.output import make_folder, write_file
from sheetgen.replacing import OutputKind
from templates.errors import DISK_FULL, UnreadableError, UsageError
from templates.files.jsontext import format_json
from templates.messages import Phrase

STANDARD_STREAM = "-"
_CHECK_STATUS = {"legal": 0, "illegal": 1, "undecided": 4}

_INPUT_HELP = """
INPUT is a photo, a PDF, a record, a report saved with --save, a folder or zip of these, or - for standard
input. All sheets of one call are one table.

Exit status: 0 done, and for `check` legal; 1 `check` found an error; 2 wrong usage or a bad template; 3 an
input could not be read; 4 `check` is undecided.
"""


def _command(name: str, summary: str) -> click.Command:
    @click.command(name, cls=CsvCommand, help=f"{summary}\n{_INPUT_HELP}")
    @click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
    @click.option("--json", "as_json", is_flag=True, help="Write the report, and nothing else.")
    @with_parameters(*OUTPUT_OPTIONS, *RESULT_OPTIONS, *READING_OPTIONS, *SAVING_OPTIONS)
    @language_option
    def command(language: str | None, **arguments: Any) -> None:
        options = {key: arguments.pop(key) for key in OPTIONS}
        click.get_current_context().exit(Call(name, options, **arguments).run())

    return command


read = _command("read", "Show what is written on each sheet.")
score = _command("score", "Score and rank the sheets, with any findings.")
check = _command("check", "Say whether the game is legal, illegal or undecided.")


@dataclass(frozen=True)
class Call:
    """One run of a command that reads sheets. A subclass may read, score and show them in its own way."""

    name: str
    options: dict[str, Any]  # those that bear on the result
    inputs: tuple[str, ...]
    as_json: bool
    csv: tuple[str, ...]
    explain: bool
    template: str | None
    corrections: tuple[str, ...]
    review: bool
    annotate: str | None
    contribute: str | None
    engine: Engine | None
    save: str | None
    force: bool

    def run(self) -> int:
        """Returns the exit status. What is wrong with the options is found before any photo is read."""
        self._check_usage()
        options = load_options(self.options)
        with ExitStack() as cleanup:
            try:
                reading = self._read(self._picture_folder(cleanup))
            except OSError as error:
                if error.errno not in DISK_FULL:
                    raise
                raise UsageError("output.temporary_full") from None
            for entry in reading.unreadable:
                say(entry.note)
            if self.save and not self.force:
                outputs.check_read_whole(self.save, reading)
            report = self._reviewed(reading, options) if self.review else self._score(reading, options)
            for problem in report.problems:
                say(problem)
            if self.save and report.sheets:
                outputs.save_report(self.save, report)
            self._show(report)
            self._write_files(report)
        if report.unreadable:
            return UnreadableError.exit_status
        return _CHECK_STATUS[report.verdict] if self.name == "check" else 0

    def _reviewed(self, reading: Reading, options: dict[str, Any]) -> Report:
        from scanner.cli.terminal.review import offer_to_save, review

        answered = review(reading, lambda now: self._score(now, options))
        report = self._score(answered, options)
        if answered != reading and not self.save:
            offer_to_save(outputs.name_for_report(reading), lambda name: outputs.save_report(name, report))
        return report

    def _check_usage(self) -> None:
        if self.as_json and STANDARD_STREAM in self.csv:
            raise UsageError("output.json_and_csv")
        if self.review and (STANDARD_STREAM in self.inputs or not (sys.stdin and sys.stdin.isatty())):
            raise UsageError("option.no_terminal")
        if self.save == STANDARD_STREAM:
            raise UsageError("output.save_stream")
        taken = {Path(given).resolve() for given in (*self.inputs, *self._option_files)}
        for flag, name, _ in self._outputs:
            if Path(name).resolve() in taken:
                raise UsageError("output.is_input", flag=flag, name=name)
        files = [*self._outputs, *([("--save", self.save, outputs.REPORT)] if self.save else [])]
        targets = {Path(name).resolve() for _, name, _ in files}
        if len(targets) < len({(flag, name) for flag, name, _ in files}):
            raise UsageError("output.same_file")
        for _, name, kind in files:
            if not Path(name).resolve().parent.is_dir():
                raise UsageError("output.folder_missing", name=name)
            if Path(name).is_dir():
                raise UsageError("output.named_folder", name=name)
            kind.check(name, self.force)

    @property
    def _csv_files(self) -> list[str]:
        return [name for name in self.csv if name != STANDARD_STREAM]

    @property
    def _outputs(self) -> list[tuple[str, str, OutputKind]]:
        """Each file that is written and may be no input, between its flag and its kind."""
        return [("--csv", name, outputs.STANDINGS) for name in self._csv_files]

    @property
    def _option_files(self) -> list[str]:
        return [file for file in (self.template, self.options["deal"]) if file]

    @property
    def _folders(self) -> list[str]:
        return [folder for folder in (self.annotate, self.contribute) if folder is not None]

    def _picture_folder(self, cleanup: ExitStack) -> str | None:
        if not self._folders:
            return None
        from tempfile import TemporaryDirectory

        for folder in self._folders:
            make_folder(Path(folder))
        return cleanup.enter_context(TemporaryDirectory(prefix="scanner-"))

    def _read(self, pictures: str | None) -> Reading:
        own = [
            *self._option_files,
            *(name for _, name, _ in self._outputs),
            *filter(None, self._folders),
        ]  # a folder may hold them
        with progress_bar(Phrase("terminal.reading")) as progress:
            return self._read_inputs(
                engine=self.engine or api.ENGINES[0],
                corrections=self.corrections,
                pictures=pictures,
                skip=own,
                progress=progress,
            )

    def _read_inputs(self, **how: Any) -> Reading:
        return api.read(self.inputs, template=self.template, **how)

    def _score(self, reading: Reading, options: dict[str, Any]) -> Report:
        return api.score(reading, **options)

    def _lines(self, report: Report) -> Iterable[str]:
        from scanner.cli.terminal.records import read_lines
        from scanner.cli.terminal.scores import check_lines, score_lines

        lines = {"read": read_lines, "score": score_lines, "check": check_lines}[self.name]
        return lines(report, self.explain) if report.sheets else ()

    def _show(self, report: Report) -> None:
        if self.as_json:
            show(format_json(report.to_json()))
        elif STANDARD_STREAM in self.csv:
            show(report.to_csv().encode())
            if self.explain:
                say(Phrase("terminal.idle_explain"))
        elif text := "\n".join(self._lines(report)).rstrip():
            show(text)
        if not self.as_json and (self.name == "read" or STANDARD_STREAM in self.csv):
            for finding in report.findings:  # these outputs have no place for findings
                if finding.rule in ("duplicate", "town", "missing", "unseated", "foreign"):
                    say(Phrase("result.warning", cause=finding.problem))

    def _write_files(self, report: Report) -> None:
        for name in self._csv_files if report.sheets else ():
            write_file(name, report.to_csv().encode())
            say(Phrase("terminal.wrote", file=name, more=0))
        if self.annotate is not None and report.sheets:
            from scanner.annotation.files import lettering_note, write_annotations

            written = write_annotations(report, Path(self.annotate), self.force)
            say(Phrase("terminal.wrote", file=written[0], more=len(written) - 1))
            if note := lettering_note(report):
                say(note)
        if self.contribute is not None:
            from scanner.annotation.files import write_contributions

            for outcome in write_contributions(report, Path(self.contribute)):
                say(outcome)
