"""The mistakes that only a variant allows."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.variants.ducklings import flock
from templates.town.fields import MARKED, field_ids, parse_field
from templates.variants.ducklings import PHASES
from tools.bots.casual import CARELESS
from tools.evaluation.mistakes import Edit, Mistake, unmet_plan


def _false_duckling(town: AnalysedRecord) -> Iterator[Edit]:
    return ({one.field: MARKED} for one in flock(town).lost)


def _rescored_phase(
    phases: Sequence[int], changes: Sequence[int]
) -> Callable[[AnalysedRecord], Iterator[Edit]]:
    """Each change is from the ducklings that the phase counts, as they are home at the end."""

    def edits(town: AnalysedRecord) -> Iterator[Edit]:
        home = dict(zip(PHASES, (*flock(town).home.values(), sum(flock(town).home.values())), strict=True))
        for phase, change in product(phases, changes):
            if home[phase] + change > 0:
                yield {f"phase.{phase}": home[phase] + change}

    return edits


def _ringed(group: str) -> Callable[[AnalysedRecord], Iterator[Edit]]:
    return lambda town: ({one: MARKED} for one in field_ids(town.rules) if parse_field(one).group == group)


def _unmet_third_plan(town: AnalysedRecord) -> Iterator[Edit]:
    return (edit for edit in unmet_plan(town) if "plan.3" in edit)


VARIANT_MISTAKES = {
    "false duckling": Mistake("duckling", _false_duckling, town="ducklings"),
    "phase too high": Mistake("duckling", _rescored_phase(PHASES, (1, 2)), town="ducklings"),
    "phase never came": Mistake("duckling", _rescored_phase(PHASES[:2], (0, -1)), "table", town="ducklings"),
    "last phase short": Mistake("duckling", _rescored_phase(PHASES[2:], (-1, -2)), "table", town="ducklings"),
    "cone of nothing": Mistake("cone", _ringed("cone"), town="ice-cream"),
    "bonus too soon": Mistake("cone", _ringed("bonus"), styles=(CARELESS,), town="ice-cream"),
    **{
        f"{town} plan not met": Mistake("plan", _unmet_third_plan, town=town)
        for town in ("winter", "easter", "ice-cream")
    },
}
