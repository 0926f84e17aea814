"""Streets, tracks, temps and the deck."""

from collections import Counter
from dataclasses import replace

from templates.files.node import Node, span
from templates.town import limits
from templates.town.model import EFFECTS, Card, Street, Temps, Track, Tracks

INHERIT = "inherit"
ESTATE_KEYS = tuple(f"estate{size}" for size in limits.ESTATE_SIZES)
STREET_KEYS = ("lots", "pools", "parks")
TRACK_KEYS = ("pools", "estates", *ESTATE_KEYS, "bis", "roundabouts", "refusals", "temps")
TEMP_KEYS = ("shift", "places", "solo_needed", "solo_points")
_NO_BOXES: Track = (0,)


def read_streets(node: Node) -> tuple[Street, ...]:
    if isinstance(node.value, dict):
        raise node.error("template.streets_table")
    return tuple(_read_street(street) for street in node.items(limits.STREETS, "items.streets"))


def _read_street(node: Node) -> Street:
    keys = node.table(STREET_KEYS, required=("lots",))
    lots = keys["lots"].integer(limits.LOTS)
    pools = _read_pools(keys["pools"], lots) if "pools" in keys else ()
    parks = _read_track(keys["parks"], limits.PARK_VALUES) if "parks" in keys else _NO_BOXES
    return Street(lots, pools, parks)


def _read_pools(node: Node, lots: int) -> tuple[int, ...]:
    pools: list[int] = []
    for item in node.items(range(limits.LOTS.stop), "items.lot_numbers"):
        if type(item.value) is int and item.value in range(lots + 1, limits.POINTS.stop):
            raise item.error("template.no_pool_lot", lot=item.value, lots=lots)
        lot = item.integer(range(1, lots + 1))
        if lot in pools:
            raise item.error("template.pool_twice", lot=lot)
        pools.append(lot)
    return tuple(sorted(pools))


def _read_track(node: Node, lengths: range) -> Track:
    if node.value == [] and len(_NO_BOXES) in lengths:
        return _NO_BOXES
    items = node.items(lengths)
    for item in items:
        if type(item.value) is int and item.value < 0:
            raise item.error("template.negative")
    return tuple(item.integer(limits.POINTS) for item in items)


def read_tracks(node: Node, base: Tracks) -> Tracks:
    keys = node.table(TRACK_KEYS)

    def track(key: str, inherited: Track, lengths: range = limits.TRACK_VALUES) -> Track:
        return _read_track(keys[key], lengths) if key in keys else inherited

    if "estates" in keys:
        count = len(ESTATE_KEYS)
        all_six = keys["estates"].items(range(count, count + 1), "items.estate_tracks")
        for key, item in zip(ESTATE_KEYS, all_six, strict=True):
            if keys.setdefault(key, item) is not item:
                raise keys[key].error("template.estates_twice")
    return Tracks(
        pools=track("pools", base.pools),
        estates=tuple(
            track(key, inherited, limits.ESTATE_VALUES)
            for key, inherited in zip(ESTATE_KEYS, base.estates, strict=True)
        ),
        bis=track("bis", base.bis),
        roundabouts=track("roundabouts", base.roundabouts),
        refusals=track("refusals", base.refusals, limits.REFUSAL_VALUES),
        temps=keys["temps"].integer(limits.TEMP_BOXES) if "temps" in keys else base.temps,
    )


def read_temps(node: Node, base: Temps) -> Temps:
    keys = node.table(TEMP_KEYS)
    temps = base
    if "shift" in keys:
        temps = replace(temps, shift=keys["shift"].integer(limits.TEMP_SHIFT))
    if "places" in keys:
        temps = replace(temps, places=keys["places"].integers(limits.TEMP_PLACES, limits.POINTS))
    if "solo_needed" in keys:
        temps = replace(temps, solo_needed=keys["solo_needed"].integer(limits.TEMP_BOXES[1:]))
    if "solo_points" in keys:
        temps = replace(temps, solo_points=keys["solo_points"].integer(limits.POINTS))
    return temps


def read_deck(node: Node, base: tuple[Card, ...]) -> tuple[Card, ...]:
    """Each number given replaces all inherited cards of that number."""
    rows = node.entries()
    inherit = rows.pop(INHERIT).boolean() if INHERIT in rows else True
    cards = Counter(card for card in base if inherit and str(card.number) not in rows)
    numbers = {str(number): number for number in limits.HOUSE_NUMBERS}
    for key, row in rows.items():
        if key not in numbers:
            raise row.error("template.card_number", inherit=INHERIT, span=span(limits.HOUSE_NUMBERS))
        copies = {} if row.removed else row.table(EFFECTS)
        for effect in EFFECTS:
            if effect in copies:
                cards[Card(numbers[key], effect)] = copies[effect].integer(limits.CARD_COPIES)
    if cards.total() not in limits.DECK_CARDS:
        raise node.error("template.deck_size", span=span(limits.DECK_CARDS), count=cards.total())
    return tuple(sorted(cards.elements()))
