"""The duckling families, and where in a town they can be."""

import re
from collections.abc import Sequence
from dataclasses import replace

from templates.errors import Problem
from templates.files.node import Node
from templates.messages import Phrase
from templates.town import limits
from templates.town.model import FAMILIES, Duckling, Family, FamilyName, Place, Street

FAMILY_KEYS = ("parent", "between")
_PLACE = r"\s*([0-9]{1,2})\.([0-9]{1,2})\s*"


def place_text(place: Place) -> str:
    return f"{place[0]}.{place[1]}"


def _lot(place: Place) -> Phrase:
    return Phrase("template.lot", street=place[0], lot=place[1])


def duckling_id(family: FamilyName, number: int) -> str:
    return f"{family[0].upper()}{number}"


def read_families(
    node: Node, base: tuple[Family, ...], streets: Sequence[Street], notes: list[Problem]
) -> tuple[Family, ...]:
    """A family of the template's own must fit the town. An inherited one is cut down until it does."""
    if node.removed:
        return ()
    if node.value is True:
        raise node.error("template.ducklings_true")
    given = node.table(FAMILIES)
    inherited = {family.name: family for family in base}
    families: list[Family] = []
    for name in FAMILIES:
        if name not in given:
            continue
        family = None if given[name].removed else _read_family(name, given[name], inherited.get(name))
        if family != inherited.get(name):
            inherited.pop(name, None)
            if family:
                _check_family(family, given[name], streets, families)
                families.append(family)
    for family in inherited.values():
        if kept := _cut_down(family, streets, families, notes):
            families.append(kept)
    return tuple(sorted(families, key=lambda family: FAMILIES.index(family.name)))


def _read_family(name: FamilyName, node: Node, base: Family | None) -> Family:
    keys = node.table(FAMILY_KEYS, required=() if base else FAMILY_KEYS)
    family = base or Family(name, (0, 0), ())
    if "parent" in keys:
        found = re.fullmatch(_PLACE, keys["parent"].text("3.1"))
        if not found:
            raise keys["parent"].expected("template.a_lot")
        family = replace(family, parent=(int(found[1]), int(found[2])))
    if "between" in keys:
        items = keys["between"].items(limits.FAMILY_DUCKLINGS, "items.ducklings")
        ducklings = (Duckling(duckling_id(name, n), _read_lots(item)) for n, item in enumerate(items, 1))
        family = replace(family, ducklings=tuple(ducklings))
    return family


def _read_lots(node: Node) -> tuple[Place, Place]:
    found = re.fullmatch(f"{_PLACE}[-–—]{_PLACE}", node.text("3.1-3.2"))
    if not found:
        raise node.expected("template.two_lots")
    one, other = sorted([(int(found[1]), int(found[2])), (int(found[3]), int(found[4]))])
    return one, other


def _check_family(family: Family, node: Node, streets: Sequence[Street], others: list[Family]) -> None:
    if cause := _parent_fault(family, streets, others):
        raise node.child("parent").error("template.misplaced", cause=cause)
    for index, cause in _duckling_faults(family, streets, others).items():
        raise node.child("between").child(index + 1).error("template.misplaced", cause=cause)


def _cut_down(
    family: Family, streets: Sequence[Street], others: list[Family], notes: list[Problem]
) -> Family | None:
    if cause := _parent_fault(family, streets, others):
        notes.append(
            Problem(
                "template.dropped_family", about=f"ducklings.{family.name}", family=family.name, cause=cause
            )
        )
        return None
    faults = _duckling_faults(family, streets, others)
    if not faults:
        return family
    first, cause = next(iter(faults.items()))
    culprit = family.ducklings[first].id
    cut_off = [family.ducklings[index].id for index in faults if index != first]
    also = Phrase("template.cut_off", ducklings=cut_off) if cut_off else ""
    notes.append(
        Problem(
            "template.dropped_duckling",
            about=f"ducklings.{family.name}",
            family=family.name,
            duckling=culprit,
            cause=cause,
            also=also,
        )
    )
    kept = [duckling for index, duckling in enumerate(family.ducklings) if index not in faults]
    renumbered = tuple(Duckling(duckling_id(family.name, n), d.lots) for n, d in enumerate(kept, 1))
    return replace(family, ducklings=renumbered) if kept else None


def _parent_fault(family: Family, streets: Sequence[Street], others: list[Family]) -> Phrase | None:
    if any(other.parent == family.parent for other in others):
        return Phrase("template.parent_taken", lot=_lot(family.parent))
    return _missing(family.parent, streets)


def _duckling_faults(family: Family, streets: Sequence[Street], others: list[Family]) -> dict[int, Phrase]:
    """Why each impossible duckling is so, by its index. The misplaced come before those they cut off."""
    taken = {duckling.lots for other in others for duckling in other.ducklings}
    faults: dict[int, Phrase] = {}
    for index, duckling in enumerate(family.ducklings):
        one, other = duckling.lots
        if duckling.lots in taken:
            faults[index] = Phrase("template.place_taken", one=_lot(one), other=_lot(other))
        elif cause := _missing(one, streets) or _missing(other, streets) or _apart(one, other, streets):
            faults[index] = cause
        taken.add(duckling.lots)
    placed = {index: duckling for index, duckling in enumerate(family.ducklings) if index not in faults}
    reached = {family.parent}
    while joined := [index for index, duckling in placed.items() if reached.intersection(duckling.lots)]:
        reached.update(lot for index in joined for lot in placed.pop(index).lots)
    lost = Phrase("template.no_chain", family=family.name, lot=_lot(family.parent))
    return faults | dict.fromkeys(placed, lost)


def _missing(place: Place, streets: Sequence[Street]) -> Phrase | None:
    street, lot = place
    exists = 1 <= street <= len(streets) and 1 <= lot <= streets[street - 1].lots
    return None if exists else Phrase("template.no_lot", lot=_lot(place))


def _apart(one: Place, other: Place, streets: Sequence[Street]) -> Phrase | None:
    if other[0] != one[0] + 1:
        return (
            None
            if other == (one[0], one[1] + 1)
            else Phrase("template.not_neighbours", one=_lot(one), other=_lot(other))
        )
    below = (other[0], one[1] + streets[other[0] - 1].lots - streets[one[0] - 1].lots)
    if other == below:
        return None
    hint = Phrase("template.nothing_below") if _missing(below, streets) else place_text(below)
    return Phrase("template.not_above", one=_lot(one), other=_lot(other), below=hint)
