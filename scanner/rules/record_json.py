"""A record's JSON."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from scanner.rules.lenient_json import items_of, keys_of, number_at, points_at
from scanner.rules.record import MAX_NAME_CHARACTERS, Record, Row
from scanner.rules.values import Lot, read_lot
from scanner.rules.variant import rules_of, variant_rules
from templates.errors import UnreadableError, UsageError
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.fields import parse_field, record_field_ids
from templates.town.loader import DEFAULT, template_at, template_from_json, template_to_json
from templates.town.model import PLAN_SETS, Rules, Street, Template
from templates.town.variant import variant_classes

RECORD_FORMAT = 1

_KEYS = ("format", "template", "player", "round", "streets", "tracks", "plans", "written")
_STREET_KEYS = ("lots", "fences", "pools", "used", "parks")
_TRACK_KEYS = ("pools", "temps", "estates", "bis", "roundabouts", "refusals")


def record_to_json(record: Record) -> dict[str, object]:
    estates = [record.crossed[track] for track in _estate_tracks(record.rules)]
    return {
        "format": RECORD_FORMAT,
        "template": template_to_json(record.template),
        "player": record.player,
        **({} if record.round is None else {"round": record.round}),
        "streets": [
            {
                "lots": [str(lot) for lot in row.lots],
                "fences": sorted(row.fences),
                "pools": sorted(row.pools),
                "used": sorted(row.used),
                "parks": record.crossed[f"park.{number}"],
            }
            for number, row in enumerate(record.streets, 1)
        ],
        "tracks": {
            key: estates if key == "estates" else record.crossed[f"track.{key}"] for key in _TRACK_KEYS
        },
        "plans": list(record.plans),
        **{own.variant.key: own.to_json(record) for own in variant_rules(record.rules) if own.variant.groups},
        "written": dict(record.written),
    }


def record_from_json(value: object, town: Template | None = None) -> Record:
    """Raises UnreadableError if it is no record, or does not fit. `town` is for one that names none."""
    return record_at(Node(value, ("record",), UnreadableError), town)


def record_at(node: Node, town: Template | None = None) -> Record:
    node.check_format(RECORD_FORMAT)
    with_fields = [kind for kind in variant_classes() if kind.groups]
    keys = keys_of(node, (*_KEYS, *(kind.key for kind in with_fields)), required=("streets",))
    named = keys["template"]
    template = (town or template_from_json(DEFAULT)) if named.value is None else template_at(named)
    rules = template.rules
    count = len(rules.streets)
    streets = [
        keys_of(street, _STREET_KEYS, required=("lots",))
        for street in keys["streets"].items(range(count, count + 1), "items.town_streets")
    ]
    counts = [*((f"park.{n}", street["parks"]) for n, street in enumerate(streets, 1)), *_tracks(keys, rules)]
    record = Record(
        template,
        streets=tuple(map(_read_row, streets, rules.streets, range(1, count + 1))),
        crossed={track: _read_count(entry, rules.box_counts[track]) for track, entry in counts},
        player=_read_name(keys["player"]),
        plans=tuple(points or None for points in points_at(keys["plans"], len(PLAN_SETS))),
        written=_read_written(keys["written"], rules),
        round=number_at(keys["round"], least=0),
    )
    for kind in with_fields:
        if keys[kind.key].value is not None:
            marks, points = rules_of(rules.variant(kind)).from_json(keys[kind.key])
            record = replace(record, marks=record.marks | marks, points={**record.points, **points})
    return record


def _estate_tracks(rules: Rules) -> list[str]:
    return [f"track.estate{size}" for size in range(1, len(rules.tracks.estates) + 1)]


def _read_name(node: Node) -> str:
    name = "" if node.value is None else node.name("Ada")
    if len(name) > MAX_NAME_CHARACTERS:
        raise node.error("record.long_name", most=MAX_NAME_CHARACTERS, count=len(name))
    return name


def _read_row(keys: dict[str, Node], street: Street, number: int) -> Row:
    entries = items_of(keys["lots"], "items.lots")
    if entries and len(entries) != street.lots:
        raise keys["lots"].error("record.lot_count", street=number, lots=street.lots, count=len(entries))
    size = Phrase("record.lots", street=number, lots=street.lots)
    pools = Phrase("record.pools" if street.pools else "record.no_pools", street=number, lots=street.pools)
    return Row(
        lots=tuple(map(_read_lot, entries)) or (Lot(),) * street.lots,
        fences=_read_lots(keys["fences"], range(street.lots + 1), size) - {0, street.lots},
        pools=_read_lots(keys["pools"], street.pools, pools),
        used=_read_lots(keys["used"], range(1, street.lots + 1), size),
    )


def _read_lot(node: Node) -> Lot:
    try:
        return read_lot(node.value)
    except UsageError:
        raise node.expected("record.lot") from None


def _read_lots(node: Node, allowed: Collection[int], reason: Phrase) -> frozenset[int]:
    lots = set()
    for item in items_of(node, "items.lot_numbers"):
        if (lot := number_at(item)) is None:
            continue
        if lot not in allowed:
            raise item.error("record.wrong_lot", lot=lot, reason=reason)
        lots.add(lot)
    return frozenset(lots)


def _tracks(keys: dict[str, Node], rules: Rules) -> Iterator[tuple[str, Node]]:
    tracks = keys_of(keys["tracks"], _TRACK_KEYS)
    estates = tracks.pop("estates")
    yield from ((f"track.{key}", node) for key, node in tracks.items())
    names = _estate_tracks(rules)
    if estates.value in (None, []):
        estates = estates.holding([0] * len(names))
    yield from zip(
        names, estates.items(range(len(names), len(names) + 1), "items.estate_counts"), strict=True
    )


def _read_count(node: Node, boxes: int) -> int:
    count = number_at(node, least=0) or 0
    if count > boxes:
        raise node.error("record.box_count", count=count, boxes=boxes)
    return count


def _read_written(node: Node, rules: Rules) -> dict[str, int]:
    if not node.value and isinstance(node.value, dict | None):
        return {}
    sums = [field.key for field in map(parse_field, record_field_ids(rules)) if field.group == "written"]
    # Every report's score has all parts, so they may be copied from there in any town.
    entries = node.table([*dict.fromkeys([*sums, *(kind.part for kind in variant_classes())])]).items()
    return {key: number for key, entry in entries if (number := number_at(entry)) is not None}
