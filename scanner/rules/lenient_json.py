"""The parts of a record's JSON as people type them: whatever is left out, or null, is empty."""

from collections.abc import Collection

from scanner.rules.values import read_number
from templates.errors import UsageError
from templates.files.node import Node

MAX_LIST_ITEMS = 200


def keys_of(node: Node, valid: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
    """Every valid key. One that is left out is null."""
    given = {} if node.value is None and not required else node.table(valid, required)
    return {key: given.get(key) or node.child(key) for key in valid}


def items_of(node: Node, noun: str, most: int = MAX_LIST_ITEMS) -> list[Node]:
    return [] if node.value is None else node.items(range(most + 1), noun)


def number_at(node: Node, least: int | None = None) -> int | None:
    try:
        number = read_number(node.value)
    except UsageError:
        raise node.expected("record.number") from None
    if number is not None and least is not None and number < least:
        raise node.expected("record.at_least", least=least)
    return number


def points_at(node: Node, count: int) -> tuple[int | None, ...]:
    points = [number_at(item, least=0) for item in items_of(node, "items.values", most=count)]
    return (*points, *[None] * (count - len(points)))
