"""Numbers, lists and fields in a player's words."""

from collections.abc import Iterable

from templates.fields import MARKED, ROUNDABOUT, UNMARKED

_TRACK_NAMES = {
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


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def reading_named(value: str) -> str:
    return _READINGS.get(value, value)


def field_named(field: str) -> str:
    """Such as "street 2, lot 4" for `lot.2.4`."""
    match field.split("."):
        case ["lot", street, lot]:
            return f"street {street}, lot {lot}"
        case ["fence", street, lot]:
            return f"the fence after lot {lot} of street {street}"
        case ["pool", street, lot]:
            return f"the pool on lot {lot} of street {street}"
        case ["park", street, box]:
            return f"park box {box} of street {street}"
        case ["track", track, box] if track in _TRACK_NAMES:
            return f"{_TRACK_NAMES[track]} box {box}"
        case ["track", track, box]:
            return f"box {box} for estates of {track.removeprefix('estate')}"
        case ["written", "parks", street]:
            return f"the sum for the parks of street {street}"
        case ["written", "count", size]:
            return f"the count of estates of {count_of(int(size), 'house')}"
        case ["written", "estates", size]:
            return f"the sum for estates of {count_of(int(size), 'house')}"
        case ["written", part]:
            return "the total" if part == "total" else f"the sum for {part}"
    return field.replace(".", " ")
