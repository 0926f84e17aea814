"""A whole document, laid over the template that it extends."""

from collections.abc import Mapping
from dataclasses import replace

from templates.errors import Problem
from templates.files.node import Node
from templates.town import limits
from templates.town.model import Look, Rules, Template, Temps, Tracks
from templates.town.toml.ducklings import read_families
from templates.town.toml.look import read_look
from templates.town.toml.plans import read_plans
from templates.town.toml.town import read_deck, read_streets, read_temps, read_tracks

_HEAD_KEYS = ("format", "extends", "title", "language")
_KEYS = (*_HEAD_KEYS, "streets", "tracks", "temps", "deck", "plans", "ducklings", "colours", "wording")
_OTHER_SPELLINGS = {"colors": "colours"}

NOTHING = Template(
    Rules((), Tracks((), ((),) * len(limits.ESTATE_SIZES), (), (), (), 0), Temps(0, (), 0, 0), (), ()),
    Look(),
    base="",
)
"""What the first built-in extends."""


def top_level(document: Node) -> dict[str, Node]:
    """The document's keys. The format is checked first, as a newer one may have keys unknown here."""
    keys = document.entries()
    if "format" in keys:
        _check_format(keys["format"])
    for spelling, key in _OTHER_SPELLINGS.items():
        if spelling in keys and key not in keys:
            keys[key] = keys.pop(spelling)
    document.holding(dict.fromkeys(keys)).table(_KEYS)
    _check_head(keys)
    return keys


def _check_head(keys: Mapping[str, Node]) -> None:
    """In TOML, a line added at the end of a file falls into the last table."""
    for section in keys.values():
        tables = section.value if isinstance(section.value, list) else [section.value]
        for key in _HEAD_KEYS:
            if any(isinstance(table, dict) and key in table for table in tables):
                raise section.child(key).error("template.move_up", key=key)


def _check_format(node: Node) -> None:
    if type(node.value) is int and node.value > limits.FORMAT:
        raise node.error("template.newer_format", newest=limits.FORMAT)
    if type(node.value) is not int or node.value < 1:
        raise node.expected("file.stored", text=limits.FORMAT)


def extend(base: Template, document: Node, keys: Mapping[str, Node]) -> Template:
    def section(key: str) -> Node:
        return keys.get(key, document.child(key, {}))

    inherited = base.rules
    notes: list[Problem] = []
    town = Rules(
        streets=read_streets(keys["streets"]) if "streets" in keys else inherited.streets,
        tracks=read_tracks(section("tracks"), inherited.tracks),
        temps=read_temps(section("temps"), inherited.temps),
        deck=read_deck(keys["deck"], inherited.deck) if "deck" in keys else inherited.deck,
        plans=(),
    )
    _check_house_numbers(town, section("deck"))
    families = read_families(section("ducklings"), inherited.families, town.streets, notes)
    town = replace(town, families=families)
    rules = replace(town, plans=read_plans(section("plans"), inherited.plans, town, notes))
    notes += _falling_tracks(rules)
    return Template(rules, read_look(keys, base.look), base.base, tuple(notes))


def _check_house_numbers(town: Rules, deck: Node) -> None:
    highest = town.house_numbers[-1]
    if highest not in limits.HOUSE_NUMBERS:
        raise deck.child(str(town.deck[-1].number)).error(
            "template.high_card", highest=highest, most=limits.HOUSE_NUMBERS[-1]
        )


def _falling_tracks(town: Rules) -> list[Problem]:
    """Legal, but more often a slip than a design."""
    return [
        Problem("template.falling", values=list(values))
        for values in town.valued_tracks.values()
        if values != tuple(sorted(values))
    ]
