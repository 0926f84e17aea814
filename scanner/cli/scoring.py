"""What `scanner read`, `score` and `check` do with their arguments."""

import sys
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, Self

import click

from scanner import api
from scanner.cli.terminal.progress import progress_bar
from scanner.cli.terminal.text import say
from scanner.intake.option_files import load_options
from scanner.results.report import Reading, Report
from templates.errors import UnreadableError, UsageError
from templates.jsontext import format_json

STANDARD_STREAM = "-"
FOUND_ERRORS = 1


@dataclass(frozen=True)
class Command:
    name: str
    options: dict[str, Any]  # those that bear on the result
    inputs: tuple[str, ...]
    as_json: bool
    csv: str | None
    template: str | None
    corrections: tuple[str, ...]
    review: bool
    annotate: str | None
    engine: Literal["builtin", "tesseract"]

    @classmethod
    def of(cls, name: str, arguments: dict[str, Any]) -> Self:
        own = {part.name: arguments.pop(part.name) for part in fields(cls) if part.name in arguments}
        return cls(name, arguments, **own)

    def run(self) -> int:
        """Returns the exit status. What is wrong with the options is found before any photo is read."""
        self._check_usage()
        options = load_options(self.options)
        with ExitStack() as cleanup:
            reading = self._read(self._picture_folder(cleanup))
            for entry in reading.unreadable:
                say(f"{entry.source}: {entry.message}")
            report = api.score(reading, **options)
            if self.review:
                from scanner.cli.terminal.review import review

                report = api.score(review(reading), **options)
            self._show(report)
            self._write_files(report)
        if report.unreadable:
            return UnreadableError.exit_status
        return FOUND_ERRORS if self.name == "check" and report.errors else 0

    def _check_usage(self) -> None:
        if self.as_json and self.csv == STANDARD_STREAM:
            raise UsageError(
                "--json and --csv cannot share standard output. Name a file: --csv standings.csv."
            )
        if self.review and (STANDARD_STREAM in self.inputs or not (sys.stdin and sys.stdin.isatty())):
            raise UsageError("--review needs a terminal to ask on. In a script, correct with --set.")
        if self.csv not in (None, STANDARD_STREAM):
            target = Path(self.csv).resolve()
            if any(Path(given).resolve() == target for given in (*self.inputs, *self._option_files)):
                raise UsageError(f"--csv would write over {self.csv}, which is an input. Give another name.")
            if not target.parent.is_dir():
                raise UsageError(f"Cannot write {self.csv}: its folder does not exist. Make it first.")

    @property
    def _option_files(self) -> list[str]:
        return [file for file in (self.template, self.options["deal"]) if file]

    def _picture_folder(self, cleanup: ExitStack) -> str | None:
        if self.annotate is None:
            return None
        from tempfile import TemporaryDirectory

        api.make_folder(Path(self.annotate))
        return cleanup.enter_context(TemporaryDirectory(prefix="scanner-"))

    def _read(self, pictures: str | None) -> Reading:
        # A folder may hold this call's own files, even the one that its output is being sent to.
        own = [*self._option_files, *filter(None, [self.csv, self.annotate]), "/dev/stdout"]
        with progress_bar() as progress:
            return api.read(
                self.inputs,
                template=self.template,
                engine=self.engine,
                corrections=self.corrections,
                pictures=pictures,
                skip=own,
                progress=progress,
            )

    def _show(self, report: Report) -> None:
        for note in report.notes:
            say(note)
        if self.as_json:
            click.echo(format_json(report.to_json()))
        elif self.csv == STANDARD_STREAM:
            click.echo(report.to_csv().encode(), nl=False)
        elif report.sheets:
            from scanner.cli.terminal.records import read_lines
            from scanner.cli.terminal.scores import check_lines, score_lines

            lines = {"read": read_lines, "score": score_lines, "check": check_lines}[self.name](report)
            click.echo("\n".join(lines).rstrip())
        if self.name == "read" or self.csv == STANDARD_STREAM:
            for finding in report.findings:
                if finding.rule == "duplicate":
                    say(f"Warning: {finding.message}")

    def _write_files(self, report: Report) -> None:
        if self.csv not in (None, STANDARD_STREAM) and report.sheets:
            from sheetgen.output import write_file

            write_file(self.csv, report.to_csv().encode())
            say(f"Wrote {self.csv}")
        if self.annotate is not None and report.sheets:
            from scanner.annotation.files import write_annotations

            written = write_annotations(report, Path(self.annotate))
            say(f"Wrote {written[0]}" + (f" and {len(written) - 1} more" if len(written) > 1 else ""))
