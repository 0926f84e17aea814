"""A whole document, laid over the template that it extends."""

from collections.abc import Mapping
from dataclasses import replace

from templates.errors import Problem
from templates.files.node import Node
from templates.town import limits
from templates.town.model import Look, Rules, Template, Temps, Tracks
from templates.town.toml.look import read_look
from templates.town.toml.plans import read_plans
from templates.town.toml.town import read_deck, read_streets, read_temps, read_tracks
from templates.town.variant import Variant, variant_classes

_HEAD_KEYS = ("format", "extends", "title", "language", "scenery")
_SECTIONS = ("streets", "tracks", "temps", "deck", "plans", "colours", "wording")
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
    variant_keys = [kind.key for kind in variant_classes()]
    document.holding(dict.fromkeys(keys)).table([*_HEAD_KEYS, *_SECTIONS, *variant_keys])
    _check_head(keys, variant_keys)
    return keys


def _check_head(keys: Mapping[str, Node], variant_keys: list[str]) -> None:
    """In TOML, a line added at the end of a file falls into the last table."""
    for section in keys.values():
        tables = section.value if isinstance(section.value, list) else [section.value]
        for table in (table for table in tables if isinstance(table, dict)):
            switches = [key for key in variant_keys if isinstance(table.get(key), bool)]
            if key := next((key for key in (*_HEAD_KEYS, *switches) if key in table), None):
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
    variants = [
        _read_variant(inherited.variant(kind), keys.get(kind.key), town, notes) for kind in variant_classes()
    ]
    town = replace(town, variants=tuple(filter(None, variants)))
    rules = replace(town, plans=read_plans(section("plans"), inherited.plans, town, notes))
    notes += _falling_tracks(rules)
    return Template(rules, read_look(keys, base.look), base.base, tuple(notes))


def _read_variant(inherited: Variant, node: Node | None, town: Rules, notes: list[Problem]) -> Variant | None:
    if node is None:
        return inherited.fitted(town.streets, notes)
    return None if node.removed else inherited.changed(node, town.streets, notes)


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
