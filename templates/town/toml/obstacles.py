"""Why nobody could meet a plan in a town."""

from functools import cache

from templates.messages import Phrase
from templates.town.model import Plan, Rules, Street
from templates.town.plan_kinds import plan_kinds, variant_of
from templates.town.toml.places import all_lots


def obstacle(plan: Plan, town: Rules) -> Phrase | None:
    """The cause in a few words, or None if the town has all that the plan needs."""
    for effect in plan_kinds()[plan.kind].effects:
        if all(card.effect != effect for card in town.deck):
            return Phrase("obstacle.no_effect", effect=effect)
    if plan.street > len(town.streets):
        return Phrase("obstacle.no_street", street=plan.street)
    if (variant := variant_of(plan, town)) is not None and (cause := variant.obstacle(plan, town)):
        return cause
    return _house_obstacle(plan, town) or _garden_obstacle(plan, town)


def _house_obstacle(plan: Plan, town: Rules) -> Phrase | None:
    lengths = [street.lots for street in town.streets]
    if plan.sizes and not _has_room_for_estates(plan, town):
        code = "obstacle.rich_estates" if plan.count else "obstacle.estates"
        return Phrase(code, sizes=list(map(str, plan.sizes)), count=plan.count)
    match plan.kind:
        case "bis" if plan.count >= len(town.tracks.bis):
            return Phrase("obstacle.bis_boxes", count=plan.count)
        case "bis" if plan.count >= max(lengths):
            return Phrase("obstacle.bis_room", count=plan.count)
        case "temps" if plan.count > town.tracks.temps:
            return Phrase("obstacle.temp_boxes", count=plan.count)
    return None


def _has_room_for_estates(plan: Plan, town: Rules) -> bool:
    lots, variant = all_lots(town.streets), variant_of(plan, town)

    def suits(start: int, size: int) -> bool:
        estate = lots[start : start + size]
        in_one_street = len(estate) == size and estate[0][0] == estate[-1][0]
        return in_one_street and (variant is None or variant.could_suit(plan, estate))

    @cache
    def fit(start: int, sizes: tuple[int, ...]) -> bool:
        if not sizes or sum(sizes) > len(lots) - start:
            return not sizes
        return any(
            suits(start, size) and fit(start + size, sizes[:n] + sizes[n + 1 :])
            for n, size in enumerate(sizes)
        ) or fit(start + 1, sizes)

    return fit(0, plan.sizes)


def _garden_obstacle(plan: Plan, town: Rules) -> Phrase | None:
    pool_boxes = len(town.tracks.pools) - 1
    pools = sorted(len(street.pools) for street in town.streets if street.pools)
    match plan.kind:
        case "parks" if sum(0 < len(street.parks) - 1 <= street.lots for street in town.streets) < plan.count:
            return Phrase("obstacle.few_streets", streets=plan.count, what=Phrase("obstacle.parks"))
        case "pools" if len(pools) < plan.count:
            return Phrase("obstacle.few_streets", streets=plan.count, what=Phrase("obstacle.pools"))
        case "pools" if sum(pools[: plan.count]) > pool_boxes:
            return Phrase("obstacle.pool_boxes")
        case "parks-pools" if cause := _street_obstacle(town.streets[plan.street - 1], pool_boxes, 0):
            return Phrase("obstacle.street", street=plan.street, cause=cause)
        case "parks-pools-roundabout" if len(town.tracks.roundabouts) == 1:
            return Phrase("obstacle.roundabouts")
        case "parks-pools-roundabout" if all(_street_obstacle(s, pool_boxes, 1) for s in town.streets):
            return Phrase("obstacle.full_street")
    return None


def _street_obstacle(street: Street, pool_boxes: int, roundabouts: int) -> Phrase | None:
    parks, pools = len(street.parks) - 1, len(street.pools)
    if not (parks and pools):
        return Phrase("obstacle.no_pools") if parks else Phrase("obstacle.no_parks")
    if pools > pool_boxes:
        return Phrase("obstacle.street_pools")
    # Each park and each pool takes the effect of one house of the street.
    return Phrase("obstacle.street_lots") if parks + pools + roundabouts > street.lots else None
