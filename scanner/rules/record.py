"""One filled-in sheet, legal or not, and its JSON."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from scanner.rules.values import Lot, read_lot, read_number
from templates.errors import UnreadableError, UsageError
from templates.files.node import Node
from templates.messages import Phrase
from templates.town.fields import parse_field, record_field_ids
from templates.town.loader import DEFAULT, template_at, template_from_json, template_to_json
from templates.town.model import PHASES, PLAN_SETS, Rules, Street, Template

RECORD_FORMAT = 1
MAX_NAME_CHARACTERS = 1000
MAX_LIST_ITEMS = 200

_KEYS = ("format", "template", "player", "round", "streets", "tracks", "plans", "ducklings", "written")
_STREET_KEYS = ("lots", "fences", "pools", "used", "parks")
_TRACK_KEYS = ("pools", "temps", "estates", "bis", "roundabouts", "refusals")


@dataclass(frozen=True)
class Row:
    """What is written along one street. The sets hold lot numbers, which count from 1."""

    lots: tuple[Lot, ...]
    fences: frozenset[int] = frozenset()  # after these lots
    pools: frozenset[int] = frozenset()  # circled
    used: frozenset[int] = frozenset()  # with a plan line

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Records key several caches, and a corrected one shares its other rows."""
        return hash((tuple(lot.number or 0 for lot in self.lots), self.fences))


@dataclass(frozen=True)
class Record:
    template: Template
    streets: tuple[Row, ...]
    crossed: Mapping[str, int] = field(hash=False)  # boxes, for every track of `Rules.box_counts`
    player: str = ""
    plans: tuple[int | None, ...] = (None,) * len(PLAN_SETS)
    circled: frozenset[str] = frozenset()  # duckling ids
    phases: tuple[int | None, ...] = (None,) * len(PHASES)
    written: Mapping[str, int] = field(default_factory=dict, hash=False)  # by field id less "written."
    round: int | None = None  # of a tournament

    @property
    def rules(self) -> Rules:
        return self.template.rules

    @property
    def is_blank(self) -> bool:
        return self == blank_record(self.template, self.player)


def blank_record(template: Template, player: str = "") -> Record:
    rows = tuple(Row((Lot(),) * street.lots) for street in template.rules.streets)
    return Record(template, rows, dict.fromkeys(template.rules.box_counts, 0), player)


def record_to_json(record: Record) -> dict[str, object]:
    estates = [record.crossed[track] for track in _estate_tracks(record.rules)]
    circled = [duckling.id for duckling in record.rules.ducklings if duckling.id in record.circled]
    ducklings = {"ducklings": {"circled": circled, "phases": list(record.phases)}}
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
        **(ducklings if record.rules.families else {}),
        "written": dict(record.written),
    }


def record_from_json(value: object, town: Template | None = None) -> Record:
    """Raises UnreadableError if it is no record, or does not fit. `town` is for one that names none."""
    return record_at(Node(value, ("record",), UnreadableError), town)


def record_at(node: Node, town: Template | None = None) -> Record:
    node.check_format(RECORD_FORMAT)
    keys = _keys(node, _KEYS, required=("streets",))
    named = keys["template"]
    template = (town or template_from_json(DEFAULT)) if named.value is None else template_at(named)
    rules = template.rules
    count = len(rules.streets)
    streets = [
        _keys(street, _STREET_KEYS, required=("lots",))
        for street in keys["streets"].items(range(count, count + 1), "items.town_streets")
    ]
    counts = [*((f"park.{n}", street["parks"]) for n, street in enumerate(streets, 1)), *_tracks(keys, rules)]
    record = Record(
        template,
        streets=tuple(map(_read_row, streets, rules.streets, range(1, count + 1))),
        crossed={track: _read_count(entry, rules.box_counts[track]) for track, entry in counts},
        player=_read_name(keys["player"]),
        plans=tuple(points or None for points in _read_points(keys["plans"], len(PLAN_SETS))),
        written=_read_written(keys["written"], rules),
        round=_number(keys["round"], least=0),
    )
    return _with_ducklings(record, keys["ducklings"])


def _estate_tracks(rules: Rules) -> list[str]:
    return [f"track.estate{size}" for size in range(1, len(rules.tracks.estates) + 1)]


def _keys(node: Node, valid: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
    """Every valid key. One that is left out is null."""
    given = {} if node.value is None and not required else node.table(valid, required)
    return {key: given.get(key) or node.child(key) for key in valid}


def _items(node: Node, noun: str, most: int = MAX_LIST_ITEMS) -> list[Node]:
    return [] if node.value is None else node.items(range(most + 1), noun)


def _number(node: Node, least: int | None = None) -> int | None:
    try:
        number = read_number(node.value)
    except UsageError:
        raise node.expected("record.number") from None
    if number is not None and least is not None and number < least:
        raise node.expected("record.at_least", least=least)
    return number


def _read_name(node: Node) -> str:
    name = "" if node.value is None else node.name("Ada")
    if len(name) > MAX_NAME_CHARACTERS:
        raise node.error("record.long_name", most=MAX_NAME_CHARACTERS, count=len(name))
    return name


def _read_row(keys: dict[str, Node], street: Street, number: int) -> Row:
    entries = _items(keys["lots"], "items.lots")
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
    for item in _items(node, "items.lot_numbers"):
        if (lot := _number(item)) is None:
            continue
        if lot not in allowed:
            raise item.error("record.wrong_lot", lot=lot, reason=reason)
        lots.add(lot)
    return frozenset(lots)


def _tracks(keys: dict[str, Node], rules: Rules) -> Iterator[tuple[str, Node]]:
    tracks = _keys(keys["tracks"], _TRACK_KEYS)
    estates = tracks.pop("estates")
    yield from ((f"track.{key}", node) for key, node in tracks.items())
    names = _estate_tracks(rules)
    if estates.value in (None, []):
        estates = estates.holding([0] * len(names))
    yield from zip(
        names, estates.items(range(len(names), len(names) + 1), "items.estate_counts"), strict=True
    )


def _read_count(node: Node, boxes: int) -> int:
    count = _number(node, least=0) or 0
    if count > boxes:
        raise node.error("record.box_count", count=count, boxes=boxes)
    return count


def _read_points(node: Node, count: int) -> tuple[int | None, ...]:
    points = [_number(item, least=0) for item in _items(node, "items.values", most=count)]
    return (*points, *[None] * (count - len(points)))


def _read_written(node: Node, rules: Rules) -> dict[str, int]:
    if not node.value and isinstance(node.value, dict | None):
        return {}
    sums = [field.key for field in map(parse_field, record_field_ids(rules)) if field.group == "written"]
    # Every report's score has the key "ducklings", so it may be copied from there in any town.
    entries = node.table([*dict.fromkeys([*sums, "ducklings"])]).items()
    return {key: number for key, entry in entries if (number := _number(entry)) is not None}


def _with_ducklings(record: Record, node: Node) -> Record:
    keys = _keys(node, ("circled", "phases"))
    items = _items(keys["circled"], "items.ducklings")
    phases = _read_points(keys["phases"], len(PHASES))
    ids = [duckling.id for duckling in record.rules.ducklings]
    if not ids:
        if items or any(phases):
            raise node.error("record.no_ducklings")
        return record
    circled = set()
    for item in items:
        if (name := item.text(ids[0]).strip().upper()) not in ids:
            raise item.error("record.no_duckling", name=name, ducklings=ids)
        circled.add(name)
    return replace(record, circled=frozenset(circled), phases=phases)
