"""Field ids, and the text that stands for what a field holds.

A lot holds "", a number ("7"), a bis copy ("7b") or ROUNDABOUT. A mark is MARKED or UNMARKED.
Points and sums are "" or a whole number.
"""

from typing import Literal

from templates.model import PHASES, PLAN_SETS, Rules

MARKED = "yes"
UNMARKED = "no"
BLANK = ("", UNMARKED)  # what an untouched field holds
ROUNDABOUT = "O"
BIS = "b"

FieldKind = Literal["lot", "points", "box", "fence", "used", "pool", "duckling", "name"]
NUMBER_KINDS: tuple[FieldKind, ...] = ("lot", "points")
MARK_KINDS: tuple[FieldKind, ...] = ("box", "fence", "used", "pool", "duckling")

_KIND_BY_PREFIX: dict[str, FieldKind] = {
    "lot": "lot",
    "plan": "points",
    "phase": "points",
    "written": "points",
    "park": "box",
    "track": "box",
    "fence": "fence",
    "used": "used",
    "pool": "pool",
    "duckling": "duckling",
    "name": "name",
}


def field_kind(field: str) -> FieldKind:
    return _KIND_BY_PREFIX[field.partition(".")[0]]


def field_ids(rules: Rules) -> list[str]:
    """Every field of a sheet with these rules."""
    ids = ["name"]
    for s, street in enumerate(rules.streets, 1):
        ids += [f"{kind}.{s}.{n}" for kind in ("lot", "used") for n in range(1, street.lots + 1)]
        ids += [f"fence.{s}.{n}" for n in range(1, street.lots)]
        ids += [f"pool.{s}.{n}" for n in street.pools]
        ids.append(f"written.parks.{s}")
    ids += [f"{track}.{n}" for track, boxes in rules.box_counts.items() for n in range(1, boxes + 1)]
    ids += [f"plan.{n}" for n in PLAN_SETS]
    if rules.families:
        ids += [f"phase.{n}" for n in PHASES]
        ids += [f"duckling.{duckling.id}" for duckling in rules.ducklings]
    sizes = range(1, len(rules.tracks.estates) + 1)
    ids += [f"written.{kind}.{size}" for kind in ("count", "estates") for size in sizes]
    return ids + [f"written.{part}" for part in (*rules.score_parts, "total")]
