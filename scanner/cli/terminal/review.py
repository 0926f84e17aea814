"""Asking about each doubt that matters."""

import sys
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from scanner.cli.terminal.text import plain, say
from scanner.results.report import Reading, Report
from scanner.results.sheet import Sheet, labels
from scanner.results.wording import doubt_text
from scanner.rules.doubt import Doubt
from templates.errors import UsageError
from templates.messages import Phrase
from templates.town.fields import MARK_KINDS, MARKED, UNMARKED, field_kind

_SKIP, _STOP = "?", "q"


class _Stopped(Exception):
    """The answers given so far are kept."""


def review(reading: Reading, score: Callable[[Reading], Report]) -> Reading:
    """The sheets are scored again after each answer, which may settle other questions or raise new ones."""
    report = score(reading)
    count = sum(len(sheet.questions) for sheet in report.sheets)
    if not count:
        say(Phrase("terminal.no_doubts"))
        return reading
    say(Phrase("terminal.review", count=count))
    say(Phrase("terminal.review_keys", skip=_SKIP, stop=_STOP))
    sheets, names = list(reading.sheets), labels(reading.sheets)
    asked: set[tuple[int, str]] = set()
    with suppress(_Stopped):
        while waiting := _waiting(report, asked):
            index, doubt = waiting[0]
            asked.add((index, doubt.field))
            sheets[index] = _ask(names[index], sheets[index], doubt)
            report = score(replace(reading, sheets=tuple(sheets)))
    say("")
    return replace(reading, sheets=tuple(sheets))


def _waiting(report: Report, asked: set[tuple[int, str]]) -> list[tuple[int, Doubt]]:
    questions = ((index, doubt) for index, sheet in enumerate(report.sheets) for doubt in sheet.questions)
    waiting = [(index, doubt) for index, doubt in questions if (index, doubt.field) not in asked]
    return sorted(waiting, key=lambda question: not question[1].decides)


def offer_to_save(name: str, save: Callable[[str], None]) -> None:
    """Only a no loses the answers. The end of the input and Ctrl-C do not."""
    while True:
        try:
            answer = _prompt(str(Phrase("terminal.save_answers", name=name)))
        except _Stopped:
            say("")
            return save(name)
        if answer.lower() in ("n", "no", str(Phrase("terminal.no"))):
            return None
        try:
            if answer.lower().endswith(".json") and answer != name:
                if Path(answer).exists():
                    raise UsageError("output.name_taken", name=answer)
                name = answer
            return save(name)
        except UsageError as error:
            say(f"  {error}")


def _ask(name: str, sheet: Sheet, doubt: Doubt) -> Sheet:
    say("")
    say(f"{name}, {doubt_text(doubt)}")
    while (answer := _answer(doubt)) != _SKIP:
        try:
            return sheet.corrected(doubt.field, answer or doubt.value)
        except UsageError as error:
            say(f"  {error}")
    return sheet


def _answer(doubt: Doubt) -> str:
    kind = field_kind(doubt.field)
    forms = Phrase(f"terminal.type_{'mark' if kind in MARK_KINDS else 'lot' if kind == 'lot' else 'points'}")
    marks = {str(Phrase("terminal.yes")): MARKED, str(Phrase("terminal.no")): UNMARKED}
    shown = next((word for word, mark in marks.items() if mark == doubt.value), doubt.value)
    answer = _prompt(f"  {forms} [{shown or '-'}]: ")
    return next((mark for word, mark in marks.items() if _unaccented(word) == _unaccented(answer)), answer)


def _unaccented(word: str) -> bytes:
    return unicodedata.normalize("NFD", word.lower()).encode("ascii", "ignore")


def _prompt(text: str) -> str:
    click.echo(plain(text, sys.stderr), nl=False, err=True)
    try:
        line = sys.stdin.buffer.readline().decode(errors="replace")
    except KeyboardInterrupt:
        raise _Stopped from None
    if not line or line.strip().lower() == _STOP:
        raise _Stopped
    return line.strip()
