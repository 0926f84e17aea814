"""What is said to users, as data. A phrase is put into words only where it is shown.

The code `file.empty` is the key `empty` in `en/file.toml`. Its text is a `str.format` string, and also knows:

    {Name}                the argument `name`, with a capital first letter
    {name:and}            a list, joined as `_JOINERS` says
    {name:typed}          a user's text, made short and safe
    {name:plain}          a phrase in a page's words, wherever it is shown
    {name:spaced}         after a space, unless it is empty
    {name:# box|# boxes}  the singular or the plural, by a number or a list's length; # is the number, or "no"
    <<a||b>> and <<a>>    `a` in a terminal, and `b` or nothing on a page, which has no flags or field ids
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal

Reader = Literal["terminal", "page"]

CATALOGUE = Path(__file__).parent / "en"
QUOTED_CHARACTERS = 40

_BY_READER = re.compile(r"<<(.*?)(?:\|\|(.*?))?>>")
_JOINERS = {  # between the items, and before the last
    "and": (", ", " and "),
    "or": (", ", " or "),
    "either": (" or ", " or "),
    "both": (" and ", " and "),
    "clauses": (", and ", ", and "),
    "commas": (", ", ", "),
    "semicolons": ("; ", "; "),
    "sentences": (" ", " "),
}


class Phrase:
    """A code and its arguments: numbers, users' text, other phrases, and lists of these."""

    def __init__(self, code: str, /, **arguments: Any) -> None:
        self.code = code
        self.arguments = arguments

    def words(self, reader: Reader = "terminal") -> str:
        return "".join(
            literal + (self._filled(name, style or "", conversion, reader) if name else "")
            for literal, name, style, conversion in _pieces(self.code, reader)
        )

    def _filled(self, name: str, style: str, conversion: str | None, reader: Reader) -> str:
        value = self.arguments[name.lower()]
        text = _styled(repr(value) if conversion else value, style, reader)
        return text[:1].upper() + text[1:] if name[0].isupper() else text

    def __str__(self) -> str:
        return self.words()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.code!r}, {self.arguments!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and (self.code, self.arguments) == (other.code, other.arguments)

    def __hash__(self) -> int:
        return hash(self.code)


def printable(text: str) -> str:
    """A user's text made short, and safe for one line of a terminal."""
    cut = text if len(text) <= QUOTED_CHARACTERS else text[:QUOTED_CHARACTERS] + "…"
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in cut)


@cache
def _topic(name: str) -> Mapping[str, str]:
    return tomllib.loads((CATALOGUE / f"{name}.toml").read_text(encoding="utf-8"))


@cache
def _pieces(code: str, reader: Reader) -> list[tuple[str, str | None, str | None, str | None]]:
    topic, key = code.split(".")
    return list(
        Formatter().parse(_BY_READER.sub(r"\1" if reader == "terminal" else r"\2", _topic(topic)[key]))
    )


def _styled(value: Any, style: str, reader: Reader) -> str:
    if style in _JOINERS:
        between, before_last = _JOINERS[style]
        items = [text for item in value if (text := _styled(item, "", reader))]
        return before_last.join(filter(None, [between.join(items[:-1]), *items[-1:]]))
    if "|" in style:
        count = value if isinstance(value, int) else len(value)
        return style.split("|")[count != 1].replace("#", f"{count:,}" if count else "no")
    if isinstance(value, Phrase):
        value = value.words("page" if style == "plain" else reader)
    if style == "typed":
        return printable(str(value))
    if style == "spaced":
        return f" {value}" if value else ""
    return "" if value is None else format(value, "" if style == "plain" else style)
