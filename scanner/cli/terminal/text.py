"""Text that is safe to print, and columns that line up."""

import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Sequence
from typing import Any, TextIO

import click

GAP = "  "
_LONGEST_LINE = 110
_ASCII_STAND_INS = {"…": "...", "×": "x", "–": "-", "−": "-", "—": "-", "’": "'", "“": '"', "”": '"'}
_JOINER = "\u200d"


def plain(text: str, stream: TextIO | None = None) -> str:
    """One line with no control character, and only what the stream's encoding can show."""
    if text.isascii() and text.isprintable():
        return text
    encoding = getattr(stream or sys.stdout, "encoding", None) or "ascii"
    return "".join(_shown(char, encoding) for char in unicodedata.normalize("NFC", text))


def say(message: str) -> None:
    """A message for the user, on standard error."""
    click.echo(plain(message, sys.stderr), err=True)


def styled(text: str, **style: Any) -> str:
    return click.style(plain(text), **style)


def width(text: str) -> int:
    return sum(map(_columns, click.unstyle(text)))


def shortened(text: str, most: int) -> str:
    """The middle goes, because file names differ at their ends."""
    text = plain(text)
    return text if len(text) <= most else f"{text[: most // 2 - 1]}...{text[2 - most // 2 :]}"


def screen_width() -> int | None:
    """None where output goes to a file or a pipe."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def item(tag: str, text: str, **style: Any) -> str:
    """An indented line under a heading. It is wrapped only on a terminal, so that a log can be searched."""
    lead, screen = f"{GAP}{tag:<7}{GAP}", screen_width()
    room = max(20, min(screen, _LONGEST_LINE) - len(lead) - 1) if screen else sys.maxsize
    return click.style(lead, **style) + f"\n{' ' * len(lead)}".join(textwrap.wrap(plain(text), room))


def grid(rows: Sequence[Sequence[str]], left: Sequence[int]) -> list[str]:
    """Cells that are already safe, flush right but for the columns in `left`. The first row is ruled off."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    rule = [click.style("-" * size, dim=True) for size in widths]

    def padded(index: int, cell: str) -> str:
        space = " " * (widths[index] - width(cell))
        return cell + space if index in left else space + cell

    return [GAP.join(map(padded, range(len(row)), row)).rstrip() for row in (rows[0], rule, *rows[1:])]


def _shown(char: str, encoding: str) -> str:
    if char.isprintable() or char == _JOINER or unicodedata.category(char) == "Zs":
        try:
            char.encode(encoding)
        except UnicodeError:
            pass
        else:
            return char
    return _ASCII_STAND_INS.get(char) or ascii(char)[1:-1]


def _columns(char: str) -> int:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(char) in ("W", "F") else 1
