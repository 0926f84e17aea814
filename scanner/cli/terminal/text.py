"""Text that is safe to print, and columns that line up. rich is imported only when something is laid out."""

import io
import os
import shutil
import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TextIO

import click

from templates.errors import UsageError

GAP = "  "
_LONGEST_LINE = 110
_ASCII_STAND_INS = {"…": "...", "×": "x", "–": "-", "−": "-", "—": "-", "’": "'", "“": '"', "”": '"'}
_JOINER = "\u200d"


def plain(words: object, stream: TextIO | None = None) -> str:
    """One line with no control character, and only what the stream's encoding can show."""
    text = str(words)
    if text.isascii() and text.isprintable():
        return text
    encoding = getattr(stream or sys.stdout, "encoding", None) or "ascii"
    return "".join(_shown(char, encoding) for char in unicodedata.normalize("NFC", text))


def say(message: object) -> None:
    """A message for the user, on standard error."""
    click.echo(plain(message, sys.stderr), err=True)


def show(result: str | bytes) -> None:
    """A result, on standard output. Text gets a line end. Raises UsageError, as on a full disk."""
    try:
        click.echo(result, nl=isinstance(result, str))
    except OSError as error:
        with suppress(OSError, ValueError):  # else Python tries the same bytes again as it exits
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            raise UsageError("output.stream_failed", reason=error.strerror) from None


def styled(text: object, **style: Any) -> str:
    return click.style(plain(text), **style)


def width(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(click.unstyle(text))


def shortened(text: str, most: int) -> str:
    """The middle goes, because file names differ at their ends."""
    text = plain(text)
    return text if len(text) <= most else f"{text[: most // 2 - 1]}...{text[2 - most // 2 :]}"


def screen_width() -> int | None:
    """None where output goes to a file or a pipe."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def item(tag: object, text: object, *, columns: int = 7, **style: Any) -> str:
    """An indented line under a heading. It is wrapped only on a terminal, so that a log can be searched."""
    lead = f"{GAP}{plain(tag):<{columns}}{GAP}"
    return click.style(lead, **style) + f"\n{' ' * len(lead)}".join(wrapped(text, len(lead)))


def wrapped(text: object, indent: int = 0) -> list[str]:
    from rich.console import Console
    from rich.text import Text

    if not (screen := screen_width()):
        return [plain(text)]
    room = max(20, min(screen, _LONGEST_LINE) - indent - 1)
    return [line.plain.rstrip() for line in Text(plain(text)).wrap(Console(width=room), room)]


def grid(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[str]:
    """Cells that are already safe, flush right but for the columns in `left`. The first row is ruled off."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    table = Table.grid(padding=(0, len(GAP)))
    for index, size in enumerate(widths):
        table.add_column(justify="left" if index in left else "right", width=size, no_wrap=True)
    for row in (rows[0], [click.style("-" * size, dim=True) for size in widths], *rows[1:]):
        table.add_row(*map(Text.from_ansi, row))
    # The styles are always written out: click drops them where there is no terminal.
    drawn, room = io.StringIO(), sum(widths) + len(GAP) * len(widths)
    Console(file=drawn, width=room, color_system="standard", legacy_windows=False).print(table)
    return [line.rstrip() for line in drawn.getvalue().splitlines()]


def _shown(char: str, encoding: str) -> str:
    if char.isprintable() or char == _JOINER or unicodedata.category(char) == "Zs":
        try:
            char.encode(encoding)
        except UnicodeError:
            pass
        else:
            return char
    return _ASCII_STAND_INS.get(char) or ascii(char)[1:-1]
