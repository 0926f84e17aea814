"""A value of a JSON or TOML document that knows its own place, so that every mistake can name it."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple, TypeVar

from templates.errors import CompanionError, Problem, TemplateError
from templates.files.text import suggestion, valid_text
from templates.messages import Phrase, printable

Choice = TypeVar("Choice", bound=str)
KeyPath = tuple[str | int, ...]
"""Keys, and positions in lists from 1."""

_TYPED_NUMBER = re.compile(r"(-?[0-9]{1,100})(?:\.0*)?")


class Mistake(Problem):
    """What is wrong at one place of a document. `about` spells the place, as in `streets[2].pools[1]`."""

    def __init__(self, path: KeyPath, cause: Phrase, document: object) -> None:
        key = "".join(f"[{step}]" if isinstance(step, int) else f".{printable(step)}" for step in path)
        super().__init__(
            "value.at", key.removeprefix("."), key=key.removeprefix(".") or document, cause=cause
        )
        self.path, self.cause = path, cause


class Node(NamedTuple):
    value: object
    path: KeyPath = ()
    raises: type[CompanionError] = TemplateError
    document: object = Phrase("template.whole")  # what to call the place if the path is empty

    def holding(self, value: object) -> "Node":
        return Node(value, *self[1:])

    def child(self, step: str | int, value: object = None) -> "Node":
        return Node(value, (*self.path, step), *self[2:])

    @property
    def removed(self) -> bool:
        """`false` takes away something inherited."""
        return self.value is False

    def error(self, code: str | Phrase, /, **arguments: Any) -> CompanionError:
        cause = code if isinstance(code, Phrase) else Phrase(code, **arguments)
        return self.raises(Mistake(self.path, cause, self.document))

    def expected(self, code: str, /, **arguments: Any) -> CompanionError:
        return self.error("value.expected", wanted=Phrase(code, **arguments), found=_describe(self.value))

    def entries(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.expected("value.table")
        return {str(key): self.child(str(key), value) for key, value in self.value.items()}

    def table(self, valid: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        entries = self.entries()
        for key, node in entries.items():
            if key not in valid:
                raise node.error("value.unknown_key", suggestion=suggestion(key, valid))
        for key in required:
            if key not in entries:
                raise self.error("value.missing_key", key=key)
        return entries

    def given(self, valid: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        """As `table`, where null stands for an optional key that is left out."""
        entries = self.table(valid, required).items()
        return {key: node for key, node in entries if node.value is not None or key in required}

    def check_format(self, newest: int) -> None:
        """Call this first, as a newer file may have keys that this release does not know."""
        version = self.entries().get("format")
        if version and version.value not in (None, "") and version.whole(range(1, 1000)) > newest:
            raise version.error("value.newer_format", newest=newest)

    def items(self, lengths: range, noun: str = "items.values") -> list["Node"]:
        """`noun` is the code of what the list holds."""
        if not isinstance(self.value, list):
            raise self.expected("value.list", items=Phrase(noun))
        if len(self.value) not in lengths:
            raise self.error("value.length", span=span(lengths), items=Phrase(noun), count=len(self.value))
        return [self.child(number, value) for number, value in enumerate(self.value, 1)]

    def integer(self, allowed: range) -> int:
        if type(self.value) is not int or self.value not in allowed:
            raise self.expected("value.whole_between", least=allowed[0], most=allowed[-1])
        return self.value

    def whole(self, allowed: range) -> int:
        """As `integer`, but also "8" and 8.0, as some editors save it."""
        typed = isinstance(self.value, str | float) and _TYPED_NUMBER.fullmatch(str(self.value).strip())
        return (self.holding(int(typed[1])) if typed else self).integer(allowed)

    def integers(self, lengths: range, allowed: range, noun: str = "items.values") -> tuple[int, ...]:
        return tuple(item.integer(allowed) for item in self.items(lengths, noun))

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.expected("value.boolean")
        return self.value

    def text(self, example: str = "") -> str:
        if isinstance(self.value, str):
            return self.value
        if example:
            raise self.expected("value.text_such_as", example=example)
        raise self.expected("value.text")

    def name(self, example: str = "") -> str:
        """As `text`, but also a number whose quotes were left out. It is safe for any output."""
        return str(self.value) if type(self.value) is int else valid_text(self.text(example))

    def choice(self, valid: Collection[Choice]) -> Choice:
        text = self.text()
        for option in valid:
            if option == text:
                return option
        raise self.error("value.unknown", text=text, suggestion=suggestion(text, valid))

    def lowered(self) -> "Node":
        """Understand " Park"."""
        return self.holding(self.value.strip().lower()) if isinstance(self.value, str) else self


def span(allowed: range) -> Phrase | int:
    return allowed[0] if len(allowed) == 1 else Phrase("value.span", least=allowed[0], most=allowed[-1])


def _describe(value: object) -> Phrase | str:
    match value:
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return Phrase("value.found_huge")
        case str():
            return Phrase("value.found_text", text=value)
        case list():
            return Phrase("value.found_list")
        case dict():
            return Phrase("value.found_table")
        case None:
            return Phrase("value.found_null")
    return printable(str(value))
