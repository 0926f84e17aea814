"""The ways to play. Each sees some points as larger than they are, and so goes out of its way for them."""

from dataclasses import dataclass

from templates.town.model import Plan, Rules
from templates.town.variant import Variant

_ZEAL_FOR_PET_PLAN = 3.5
_ZEAL_FOR_PET_PART = 2


@dataclass(frozen=True)
class Strategy:
    name: str
    plans: float = 1
    parks: float = 1
    pools: float = 1
    temps: float = 1
    estates: float = 1
    copies: float = 0  # added to the worth of a bis copy, in effects
    pet_plans: tuple[str, ...] = ()

    def zeal(self, plan: Plan) -> float:
        return _ZEAL_FOR_PET_PLAN if plan.kind in self.pet_plans else self.plans

    def zeal_for(self, variant: Variant) -> float:
        return _ZEAL_FOR_PET_PART if variant.part == self.name else 1


PLANNER = Strategy("plans", plans=2.3, pet_plans=("bis", "temps", "pools"))
STRATEGIES = (
    Strategy("balanced"),
    PLANNER,
    Strategy("estates", estates=1.3),
    Strategy("parks", parks=1.4),
    Strategy("pools", pools=1.5, pet_plans=("pools", "parks-pools")),
    Strategy("temps", temps=2.2, pet_plans=("temps",)),
    Strategy("bis", copies=0.35, pet_plans=("bis",)),
)


def strategies_for(rules: Rules) -> tuple[Strategy, ...]:
    """Those that have something to go for in this town."""
    lacking = {
        "plans": not rules.plans,
        "parks": all(len(street.parks) == 1 for street in rules.streets),
        "pools": len(rules.tracks.pools) == 1 or not any(street.pools for street in rules.streets),
        "temps": not rules.tracks.temps,
        "bis": len(rules.tracks.bis) == 1,
    }
    parts = dict.fromkeys(variant.part for variant in rules.variants if variant.is_known)
    return (*(strategy for strategy in STRATEGIES if not lacking.get(strategy.name)), *map(Strategy, parts))
