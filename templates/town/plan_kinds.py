"""The kinds of city plan. Each also has its caption, `plan_KIND`, in the language files."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from templates.town.model import Effect, PlanKind


class KindFacts(NamedTuple):
    asks_for: str
    detail: Literal["sizes", "street", "count"] | None = None  # the one further key that such a plan has
    effects: tuple[Effect, ...] = ()  # without these in the deck, nobody could meet it
    ducklings: bool = False


KINDS: Mapping[PlanKind, KindFacts] = {
    "estates": KindFacts("estates of these `sizes`", "sizes"),
    "full-street": KindFacts("every lot of `street` built", "street"),
    "bis": KindFacts("`count` bis copies in one street", "count", ("bis",)),
    "temps": KindFacts("`count` temps", "count", ("temp",)),
    "street-ends": KindFacts("the first and last lot of every street built"),
    "parks": KindFacts("all parks of `count` streets", "count", ("park",)),
    "pools": KindFacts("all pools of `count` streets", "count", ("pool",)),
    "parks-pools": KindFacts("all parks and pools of `street`", "street", ("park", "pool")),
    "parks-pools-roundabout": KindFacts(
        "all parks, all pools and a roundabout in one street", None, ("park", "pool")
    ),
    "road-ducklings": KindFacts("all ducklings between streets", ducklings=True),
    "street-ducklings": KindFacts("all ducklings on the hedges of `count` streets", "count", ducklings=True),
    "family-ducklings": KindFacts("`count` ducklings of each family", "count", ducklings=True),
}
