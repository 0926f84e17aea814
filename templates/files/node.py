"""A value of a document that knows its own key, so that every mistake can name it."""

from collections.abc import Collection
from typing import NamedTuple, TypeVar

from templates.errors import CompanionError, TemplateError
from templates.files.text import nearest_key, printable

Choice = TypeVar("Choice", bound=str)
_KEYS_WORTH_LISTING = 12


class TemplateMistake(TemplateError):
    """What is wrong at one key, such as `streets[2].pools[1]`. Lists count from 1."""

    def __init__(self, key: str, cause: str) -> None:
        super().__init__(f"{key or 'the template'}: {cause}", about=key)
        self.key, self.cause = key, cause

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.key, self.cause)


class Node(NamedTuple):
    value: object
    key: str = ""
    raises: type[CompanionError] | None = None  # for a document that is no template

    def holding(self, value: object) -> "Node":
        return self._replace(value=value)

    def child(self, key: str, value: object = None) -> "Node":
        return Node(value, f"{self.key}.{printable(key)}" if self.key else printable(key), self.raises)

    @property
    def removed(self) -> bool:
        """`false` takes away something inherited."""
        return self.value is False

    def error(self, cause: str) -> CompanionError:
        return self.raises(f"{self.key}: {cause}") if self.raises else TemplateMistake(self.key, cause)

    def expected(self, what: str) -> CompanionError:
        return self.error(f"must be {what}, not {_describe(self.value)}.")

    def entries(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.expected("a table of keys and values")
        return {str(key): self.child(str(key), value) for key, value in self.value.items()}

    def table(self, valid: Collection[str], required: Collection[str] = ()) -> dict[str, "Node"]:
        entries = self.entries()
        for key, node in entries.items():
            if key not in valid:
                raise node.error(f"unknown key. {suggestion(key, valid)}")
        for key in required:
            if key not in entries:
                raise self.error(f"the key '{key}' is missing.")
        return entries

    def items(self, lengths: range, what: str) -> list["Node"]:
        if not isinstance(self.value, list):
            raise self.expected(f"a list of {what}")
        if len(self.value) not in lengths:
            raise self.error(f"must have {span(lengths)} {what}, not {len(self.value)}.")
        return [
            Node(value, f"{self.key}[{number}]", self.raises) for number, value in enumerate(self.value, 1)
        ]

    def integer(self, allowed: range) -> int:
        if type(self.value) is not int or self.value not in allowed:
            raise self.expected(f"a whole number from {allowed[0]} to {allowed[-1]}")
        return self.value

    def integers(self, lengths: range, allowed: range, what: str = "values") -> tuple[int, ...]:
        return tuple(item.integer(allowed) for item in self.items(lengths, what))

    def boolean(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.expected("true or false")
        return self.value

    def text(self, example: str = "") -> str:
        if not isinstance(self.value, str):
            raise self.expected(f'text in quotes, such as "{example}"' if example else "text in quotes")
        return self.value

    def choice(self, valid: Collection[Choice]) -> Choice:
        text = self.text()
        for option in valid:
            if option == text:
                return option
        raise self.error(f"'{printable(text)}' is unknown. {suggestion(text, valid)}")


def suggestion(typed: str, valid: Collection[str]) -> str:
    listed = f" Valid here: {', '.join(valid)}." if 1 < len(valid) <= _KEYS_WORTH_LISTING else ""
    return f"Did you mean '{nearest_key(typed, valid)}'?{listed}"


def span(allowed: range) -> str:
    return str(allowed[0]) if len(allowed) == 1 else f"{allowed[0]} to {allowed[-1]}"


def _describe(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "a huge number"
        case str():
            return f'the text "{printable(value)}"'
        case list():
            return "a list"
        case dict():
            return "a table"
        case None:
            return "null"
    return printable(str(value))
