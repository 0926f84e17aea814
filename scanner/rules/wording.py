"""Lots, boxes, fields and players as phrases, for use within findings and explanations."""

from collections.abc import Iterable, Sequence

from templates.messages import Phrase
from templates.town.fields import MARKED, ROUNDABOUT, UNMARKED, Field, parse_field, variant_group

MOST_NAMED = 8  # players in one message
TRACK_NAMES = {
    "pools": "pool",
    "temps": "temp",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}
_READINGS = {
    "": "term.blank",
    ROUNDABOUT: "term.roundabout",
    MARKED: "term.marked",
    UNMARKED: "term.unmarked",
}


def boxes_crossed(count: int, kind: str) -> Phrase:
    return Phrase("term.boxes_crossed", count=count, kind=kind)


def lots_named(lots: Iterable[int]) -> Phrase:
    return Phrase("term.lots", lots=sorted(lots))


def span_named(lots: range) -> Phrase:
    return lots_named(lots) if len(lots) < 3 else Phrase("term.lot_span", first=lots[0], last=lots[-1])


def reading_named(value: str) -> Phrase | str:
    return Phrase(_READINGS[value]) if value in _READINGS else value


def field_named(field: str) -> Phrase:
    """Such as "street 2, lot 4" for `lot.2.4`."""
    parsed = parse_field(field)
    match parsed.group:
        case "track" if parsed.size:
            return Phrase("term.field_estate", number=parsed.number, size=parsed.size)
        case "track":
            return Phrase("term.field_track", number=parsed.number, kind=TRACK_NAMES[parsed.key])
        case "written":
            return _sum_named(parsed)
    if group := variant_group(parsed.group):
        return Phrase(group.named, street=parsed.street, number=parsed.key or parsed.number)
    return Phrase(f"term.field_{parsed.group}", street=parsed.street, number=parsed.number)


def _sum_named(field: Field) -> Phrase:
    if field.street or field.number or field.key in ("total", "penalties"):
        return Phrase(f"term.sum_{field.topic}", street=field.street, size=field.number)
    return Phrase("term.sum", part=field.key)


def named(players: Sequence[object], most: int = MOST_NAMED) -> Phrase:
    if len(players) > most:
        players = [*players[: most - 1], Phrase("term.others", count=len(players) - most + 1)]
    return Phrase("term.all_of", items=list(players))
