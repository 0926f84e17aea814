"""Numbers, lists and fields in a player's words."""

from collections.abc import Iterable, Sequence

from templates.town.fields import MARKED, ROUNDABOUT, UNMARKED, Field, parse_field

MOST_NAMED = 8  # players in one message
TRACK_NAMES = {
    "pools": "pool",
    "temps": "temp",
    "bis": "bis",
    "roundabouts": "roundabout",
    "refusals": "refusal",
}
_READINGS = {"": "blank", ROUNDABOUT: "a roundabout", MARKED: "marked", UNMARKED: "not marked"}


def count_of(count: int, noun: str, plural: str = "") -> str:
    plural = plural or noun + ("es" if noun.endswith("x") else "s")
    return f"{count} {noun}" if count == 1 else f"{count or 'no'} {plural}"


def boxes_crossed(count: int, kind: str) -> str:
    return f"{count_of(count, f'{kind} box is', f'{kind} boxes are')} crossed"


def listing(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def lots_named(lots: Iterable[int]) -> str:
    numbers = sorted(lots)
    return f"lot{'s' if len(numbers) > 1 else ''} {listing(numbers)}"


def span_named(lots: range) -> str:
    return lots_named(lots) if len(lots) < 3 else f"lots {lots[0]} to {lots[-1]}"


def signed(points: int) -> str:
    return str(points).replace("-", "−")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def reading_named(value: str) -> str:
    return _READINGS.get(value, value)


def field_named(field: str) -> str:
    """Such as "street 2, lot 4" for `lot.2.4`."""
    parsed = parse_field(field)
    street, number = parsed.place
    match parsed.group:
        case "lot":
            return f"street {street}, lot {number}"
        case "fence":
            return f"the fence after lot {number} of street {street}"
        case "pool":
            return f"the pool on lot {number} of street {street}"
        case "used":
            return f"the plan line above lot {number} of street {street}"
        case "park":
            return f"park box {number} of street {street}"
        case "track" if parsed.key in TRACK_NAMES:
            return f"{TRACK_NAMES[parsed.key]} box {number}"
        case "track":
            return f"box {number} for estates of {parsed.key.removeprefix('estate')}"
        case "written":
            return _sum_named(parsed)
    return f"{parsed.group} {parsed.key or number or ''}".strip()


def _sum_named(field: Field) -> str:
    if field.street:
        return f"the sum for the parks of street {field.street}"
    if field.number:
        lead = "count of" if field.key == f"count.{field.number}" else "sum for"
        return f"the {lead} estates of {count_of(field.number, 'house')}"
    return {"total": "the total", "penalties": "the sum for roundabouts and refusals"}.get(
        field.key, f"the sum for {field.key}"
    )


def named(players: Sequence[str]) -> str:
    if len(players) > MOST_NAMED:
        players = [*players[: MOST_NAMED - 1], f"{len(players) - MOST_NAMED + 1} others"]
    return listing(players)
