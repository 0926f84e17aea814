"""Field ids, and the text that stands for what a field holds.

A lot holds "", a number ("7"), a bis copy ("7b") or ROUNDABOUT. A mark is MARKED or UNMARKED.
Points and sums are "" or a whole number.
"""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from templates.town.model import PLAN_SETS, Place, Rules
from templates.town.variant import EXTRAS, FieldGroup, FieldKind, Variant, variant_classes

MARKED = "yes"
UNMARKED = "no"
BLANK = ("", UNMARKED)  # what an untouched field holds
ROUNDABOUT = "O"
BIS = "b"
WRITTEN_PENALTIES = "written.penalties"  # the retail pad's one sum for roundabouts and refusals

NUMBER_KINDS: tuple[FieldKind, ...] = ("lot", "points")
MARK_KINDS: tuple[FieldKind, ...] = ("box", "fence", "used", "pool", "token", "ring")

_ESTATE = re.compile(r"estate([0-9]+)")
_KIND_BY_GROUP: dict[str, FieldKind] = {
    "lot": "lot",
    "plan": "points",
    "written": "points",
    "park": "box",
    "track": "box",
    "fence": "fence",
    "used": "used",
    "pool": "pool",
    "name": "name",
}


class Field(NamedTuple):
    """A field id, taken apart. What an id does not have is 0 or empty."""

    id: str
    group: str  # the id's first word, such as "lot", "park" or "written"
    kind: FieldKind
    topic: str  # what it is about, without numbers: its group, but a track's or sum's name such as "estate"
    street: int = 0
    number: int = 0  # of the lot, box or plan; the size in `written.count.N` and `written.estates.N`
    track: str = ""  # of a box, as a key of `Rules.box_counts`: "park.2", "track.pools"
    key: str = ""  # a token's name, a key of a record's `written`, or a track's name such as "estate3"
    size: int = 0  # of the estates that an estate track is for

    @property
    def place(self) -> Place:
        return self.street, self.number


@lru_cache(maxsize=4096)
def parse_field(field: str) -> Field:
    """Raises ValueError if the text has not the form of an id. A given town may still lack the field."""
    group, *parts = field.split(".")
    if kind := _KIND_BY_GROUP.get(group):
        bare = Field(field, group, kind, topic=group)
        match group, parts:
            case "name", []:
                return bare
            case "lot" | "fence" | "pool" | "used", [street, lot]:
                return bare._replace(street=int(street), number=int(lot))
            case "park", [street, box]:
                return bare._replace(street=int(street), number=int(box), track=f"park.{street}")
            case "track", [name, box]:
                topic, size = ("estate", int(sized[1])) if (sized := _ESTATE.fullmatch(name)) else (name, 0)
                return bare._replace(topic=topic, number=int(box), track=f"track.{name}", key=name, size=size)
            case "plan", [number]:
                return bare._replace(number=int(number))
            case "written", [key]:
                return bare._replace(topic=key, key=key)
            case "written", ["parks" | "extras" as part, street]:
                return bare._replace(topic=part, street=int(street), key=f"{part}.{street}")
            case "written", ["count" | "estates" as row, size]:
                return bare._replace(topic=row, number=int(size), key=f"{row}.{size}")
    if form := variant_group(group):
        named: dict[str, Any] = {
            name: text if name == "key" else int(text) for name, text in zip(form.parts, parts, strict=True)
        }
        return Field(field, group, form.kind, group, **named)
    raise ValueError(f"{field!r} is no field id")


def variant_group(group: str) -> FieldGroup | None:
    return next((kind.groups[group] for kind in variant_classes() if group in kind.groups), None)


def variant_with(field: Field, rules: Rules) -> Variant | None:
    """The town's variant that the field belongs to."""
    return next((variant for variant in rules.variants if field.group in variant.groups), None)


def parse_track(track: str) -> Field:
    """The first box of a track such as "park.2" or "track.pools", which says all about the track."""
    return parse_field(f"{track}.1")


def field_kind(field: str) -> FieldKind:
    return parse_field(field).kind


def record_field_ids(rules: Rules) -> list[str]:
    """Every field that a record can hold, whichever layout it was read from."""
    return [*field_ids(rules), WRITTEN_PENALTIES]


def field_ids(rules: Rules) -> list[str]:
    """Every field of a sheet that we print with these rules."""
    ids = ["name"]
    for s, street in enumerate(rules.streets, 1):
        ids += [f"{kind}.{s}.{n}" for kind in ("lot", "used") for n in range(1, street.lots + 1)]
        ids += [f"fence.{s}.{n}" for n in range(1, street.lots)]
        ids += [f"pool.{s}.{n}" for n in street.pools]
        ids.append(f"written.parks.{s}")
    ids += [f"{track}.{n}" for track, boxes in rules.box_counts.items() for n in range(1, boxes + 1)]
    ids += [f"plan.{n}" for n in PLAN_SETS]
    ids += [field for variant in rules.variants for field in variant.fields()]
    if any(variant.by_street for variant in rules.variants):
        ids += [f"written.{EXTRAS}.{s}" for s in range(1, len(rules.streets) + 1)]
    sizes = range(1, len(rules.tracks.estates) + 1)
    ids += [f"written.{kind}.{size}" for kind in ("count", "estates") for size in sizes]
    return ids + [f"written.{part}" for part in (*rules.score_parts, "total")]
