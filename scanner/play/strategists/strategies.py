"""The ways to play. Each sees some points as larger than they are, and so goes out of its way for them."""

from dataclasses import dataclass

from templates.model import Rules


@dataclass(frozen=True)
class Strategy:
    name: str
    plans: float = 1
    parks: float = 1
    pools: float = 1
    temps: float = 1
    estates: float = 1
    ducklings: float = 1
    copies: float = 0  # added to the worth of a bis copy, in effects


STRATEGIES = (
    Strategy("balanced"),
    Strategy("plans", plans=2.5),
    Strategy("estates", estates=1.3),
    Strategy("parks", parks=1.6),
    Strategy("pools", pools=1.7),
    Strategy("temps", temps=2.2),
    Strategy("bis", copies=0.5),
    Strategy("ducklings", ducklings=2.5),
)


def strategies_for(rules: Rules) -> tuple[Strategy, ...]:
    """Those that have something to go for in this town."""
    lacking = {
        "plans": not rules.plans,
        "parks": all(len(street.parks) == 1 for street in rules.streets),
        "pools": len(rules.tracks.pools) == 1 or not any(street.pools for street in rules.streets),
        "temps": not rules.tracks.temps,
        "bis": len(rules.tracks.bis) == 1,
        "ducklings": not rules.families,
    }
    return tuple(strategy for strategy in STRATEGIES if not lacking.get(strategy.name))
