"""The report and the standings as files."""

import csv
import io
import re
from itertools import count
from pathlib import Path

from scanner.cli.terminal.text import say
from scanner.results.report import CSV_COLUMNS, Reading, Report
from sheetgen.output import write_file
from sheetgen.replacing import OutputKind
from templates.errors import UsageError
from templates.files.jsontext import format_json, parse_json
from templates.messages import Phrase

_REPORT_KEYS = {"format", "game", "sheets", "findings", "unreadable"}
_HEADINGS = re.compile(
    rf"(overall_rank,table,)?{','.join(CSV_COLUMNS)}(,aaa_total,winner)?(,extras)?"
    r"|rank,player,(round_\d+,)+total,provisional,tie(,rulings)?"
)


def _is_report(data: bytes) -> bool:
    report = parse_json(data)
    return isinstance(report, dict) and report.keys() >= _REPORT_KEYS


def _are_standings(data: bytes) -> bool:
    """With no column or remark added."""
    headings, *rows = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    return bool(_HEADINGS.fullmatch(",".join(headings))) and all(len(row) == len(headings) for row in rows)


REPORT = OutputKind(Phrase("output.our_report"), _is_report)
STANDINGS = OutputKind(Phrase("output.our_standings"), _are_standings)


def save_report(name: str, report: Report) -> None:
    write_file(name, f"{format_json(report.to_json())}\n".encode())
    say(Phrase("terminal.wrote", file=name, more=0))


def check_read_whole(name: str, reading: Reading) -> None:
    """Raises UsageError if a report is about to replace an input that has a sheet which it would lack."""
    if any(Path(entry.source).resolve() == Path(name).resolve() for entry in reading.unreadable):
        raise UsageError("output.partly_read", name=name)


def name_for_report(reading: Reading) -> str:
    """The one saved report among the inputs, if it was read whole. Else a new file in the working folder."""
    reports = {name for name, _ in reading.saved_options} - {entry.source for entry in reading.unreadable}
    if len(reading.saved_options) == 1 and any(REPORT.describes(Path(name)) for name in reports):
        return reports.pop()
    names = ("report.json" if number == 1 else f"report-{number}.json" for number in count(1))
    return next(name for name in names if not Path(name).exists())
