"""Lots as a template names them: "2.4" is street 2, lot 4."""

import re
from collections.abc import Iterator, Sequence

from templates.errors import Problem
from templates.files.bits import BitReader, BitWriter
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.model import Place, Street

PLACE = r"\s*([0-9]{1,2})\.([0-9]{1,2})\s*"

Counts = tuple[tuple[Place, int], ...]
"""How many of something each lot has, in reading order. Those with none are left out."""


def place_text(place: Place) -> str:
    return f"{place[0]}.{place[1]}"


def lot_named(place: Place) -> Phrase:
    return Phrase("template.lot", street=place[0], lot=place[1])


def read_place(node: Node) -> Place:
    if found := re.fullmatch(PLACE, node.text("3.1")):
        return int(found[1]), int(found[2])
    raise node.expected("template.a_lot")


def missing_lot(place: Place, streets: Sequence[Street]) -> Phrase | None:
    street, lot = place
    exists = 1 <= street <= len(streets) and 1 <= lot <= streets[street - 1].lots
    return None if exists else Phrase("template.no_lot", lot=lot_named(place))


def all_lots(streets: Sequence[Street]) -> list[Place]:
    return [(number, lot) for number, street in enumerate(streets, 1) for lot in range(1, street.lots + 1)]


def read_counts(node: Node, most: int, streets: Sequence[Street]) -> Counts:
    """A table such as { "1.3" = 2 }, with something on at least one lot."""
    counts: dict[Place, int] = {}
    for key, entry in _by_lot(node):
        place = read_place(entry.holding(key))
        if cause := missing_lot(place, streets):
            raise entry.error("template.misplaced", cause=cause)
        if place in counts:
            raise entry.error("template.lot_twice", lot=lot_named(place))
        counts[place] = 0 if entry.removed else entry.integer(range(most + 1))
    if not any(counts.values()):
        raise node.error("template.no_lots")
    return tuple(sorted((place, count) for place, count in counts.items() if count))


def _by_lot(node: Node) -> Iterator[tuple[str, Node]]:
    """Without its quotes, TOML takes 1.3 for the key 3 of a table 1."""
    for key, entry in node.entries().items():
        if isinstance(entry.value, dict):
            yield from ((f"{key}.{lot}", inner) for lot, inner in entry.entries().items())
        else:
            yield key, entry


def counts_document(counts: Counts) -> dict[str, int]:
    return {place_text(place): count for place, count in counts}


def fitted_counts(counts: Counts, streets: Sequence[Street], key: str, notes: list[Problem]) -> Counts:
    if gone := [place_text(place) for place, _ in counts if missing_lot(place, streets)]:
        notes.append(Problem("template.dropped_lots", about=key, key=key, lots=gone))
    return tuple((place, count) for place, count in counts if not missing_lot(place, streets))


def pack_counts(bits: BitWriter, counts: Counts, streets: Sequence[Street]) -> None:
    by_lot = dict(counts)
    for place in all_lots(streets):
        bits.small(by_lot.get(place, 0))


def unpack_counts(bits: BitReader, streets: Sequence[Street]) -> Counts:
    return tuple((place, count) for place in all_lots(streets) if (count := bits.small()))
