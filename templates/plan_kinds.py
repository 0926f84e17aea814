"""The kinds of city plan. Each also has its caption, `plan_KIND`, in the language files."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from templates.model import Effect, PlanKind


class Kind(NamedTuple):
    asks_for: str
    detail: Literal["sizes", "street", "count"] | None = None  # the one further key that such a plan has
    effects: tuple[Effect, ...] = ()  # without these in the deck, nobody could meet it
    ducklings: bool = False


KINDS: Mapping[PlanKind, Kind] = {
    "estates": Kind("estates of these `sizes`", "sizes"),
    "full-street": Kind("every lot of `street` built", "street"),
    "bis": Kind("`count` bis copies in one street", "count", ("bis",)),
    "temps": Kind("`count` temps", "count", ("temp",)),
    "street-ends": Kind("the first and last lot of every street built"),
    "parks": Kind("all parks of `count` streets", "count", ("park",)),
    "pools": Kind("all pools of `count` streets", "count", ("pool",)),
    "parks-pools": Kind("all parks and pools of `street`", "street", ("park", "pool")),
    "parks-pools-roundabout": Kind(
        "all parks, all pools and a roundabout in one street", None, ("park", "pool")
    ),
    "road-ducklings": Kind("all ducklings between streets", ducklings=True),
    "street-ducklings": Kind("all ducklings on the hedges of `count` streets", "count", ducklings=True),
    "family-ducklings": Kind("`count` ducklings of each family", "count", ducklings=True),
}
