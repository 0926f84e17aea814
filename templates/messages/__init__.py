"""What is said to users, as data. A phrase is put into words only where it is shown.

The code `file.empty` is the key `empty` in `file.toml` of each language's folder. Its text is a `str.format`
string, and also knows:

    {Name}                the argument `name`, with a capital first letter
    {name:and}            a list, joined as `grammar.toml` says
    {name:@track}         an id, as the table `track` of `word.toml` has it; another style may follow a colon
    {name:typed}          a user's text, made short and safe
    {name:plain}          a phrase in a page's words, wherever it is shown
    {name:spaced}         after a space, unless it is empty
    {name:# box|# boxes}  the singular or the plural, by a number or a list's length; # is the number
    {name:a box|boxes|none}  the same, with a form of its own for 0
    <<a||b>> and <<a>>    `a` in a terminal, and `b` or nothing on a page, which has no flags or field ids
"""

import re
from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import Any, Literal

from templates.messages.language import ENGLISH, SPOKEN, catalogue, grammar, language, speaking

Reader = Literal["terminal", "page"]

QUOTED_CHARACTERS = 40

_BY_READER = re.compile(r"<<(.*?)(?:\|\|(.*?))?>>")


class Translations(dict[str, str]):
    """One text, by language. It has English at least."""


class Phrase:
    """A code and its arguments: numbers, users' text, translations, other phrases, and lists of these."""

    def __init__(self, code: str, /, **arguments: Any) -> None:
        self.code = code
        self.arguments = arguments

    def words(self, reader: Reader = "terminal") -> str:
        return "".join(
            literal + (self._filled(name, style or "", conversion, reader) if name else "")
            for literal, name, style, conversion in _pieces(self.code, reader, language())
        )

    def in_every_language(self) -> dict[str, str]:
        """A page's words, to be stored: unlike a code, they hold whatever a later catalogue has."""
        words = {}
        for code in SPOKEN:
            with speaking(code):
                words[code] = self.words("page")
        return words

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
def _pieces(code: str, reader: Reader, spoken: str) -> list[tuple[str, str | None, str | None, str | None]]:
    topic, key = code.split(".")
    text = catalogue(spoken, topic)[key]
    return list(Formatter().parse(_BY_READER.sub(r"\1" if reader == "terminal" else r"\2", text)))


def _styled(value: Any, style: str, reader: Reader) -> str:
    if style.startswith("@"):
        table, _, style = style[1:].partition(":")
        value = catalogue(language(), "word")[table].get(value, value)
    joiners: Mapping[str, tuple[str, str]] = grammar()["joiners"]
    if style in joiners:
        between, before_last = joiners[style]
        items = [text for item in value if (text := _styled(item, "", reader))]
        return before_last.join(filter(None, [between.join(items[:-1]), *items[-1:]]))
    if "|" in style:
        return _counted(value if isinstance(value, int) else len(value), *style.split("|"))
    if isinstance(value, Phrase):
        value = value.words("page" if style == "plain" else reader)
    elif isinstance(value, Translations):
        value = value.get(language(), value[ENGLISH])
    if style == "typed":
        return printable(str(value))
    if style == "spaced":
        return f" {value}" if value else ""
    if isinstance(value, int | float) and style:
        return _number(value, style)
    return "" if value is None else format(value, "" if style == "plain" else style)


def _counted(count: int, singular: str, plural: str, for_none: str | None = None) -> str:
    if not count and for_none is not None:
        return for_none
    form = singular if count in grammar()["singular"] else plural
    return form.replace("#", _number(count, ",") if count else grammar()["zero"])


def _number(number: float, style: str) -> str:
    return format(number, style).translate({ord(","): grammar()["thousands"], ord("."): grammar()["decimal"]})
