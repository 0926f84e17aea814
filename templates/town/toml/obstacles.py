"""Why nobody could meet a plan in a town."""

from templates.messages import Phrase
from templates.town.model import FAMILIES, Plan, Rules, Street
from templates.town.plan_kinds import KINDS


def obstacle(plan: Plan, town: Rules) -> Phrase | None:
    """The cause in a few words, or None if the town has all that the plan needs."""
    for effect in KINDS[plan.kind].effects:
        if all(card.effect != effect for card in town.deck):
            return Phrase("obstacle.no_effect", effect=effect)
    if plan.street > len(town.streets):
        return Phrase("obstacle.no_street", street=plan.street)
    return _house_obstacle(plan, town) or _garden_obstacle(plan, town) or _duckling_obstacle(plan, town)


def _house_obstacle(plan: Plan, town: Rules) -> Phrase | None:
    lengths = [street.lots for street in town.streets]
    match plan.kind:
        case "estates" if not _fit(sorted(plan.sizes, reverse=True), lengths):
            return Phrase("obstacle.estates", sizes=list(map(str, plan.sizes)))
        case "bis" if plan.count >= len(town.tracks.bis):
            return Phrase("obstacle.bis_boxes", count=plan.count)
        case "bis" if plan.count >= max(lengths):
            return Phrase("obstacle.bis_room", count=plan.count)
        case "temps" if plan.count > town.tracks.temps:
            return Phrase("obstacle.temp_boxes", count=plan.count)
    return None


def _fit(sizes: list[int], room: list[int]) -> bool:
    if not sizes or sum(sizes) > sum(room):
        return not sizes
    return any(
        _fit(sizes[1:], [*room[:index], lots - sizes[0], *room[index + 1 :]])
        for index, lots in enumerate(room)
        if lots >= sizes[0] and lots not in room[:index]
    )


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


def _duckling_obstacle(plan: Plan, town: Rules) -> Phrase | None:
    hedged_streets = {duckling.lots[0][0] for duckling in town.ducklings if not duckling.on_road}
    large_families = [family for family in town.families if len(family.ducklings) >= plan.count]
    match plan.kind:
        case "road-ducklings" if not any(duckling.on_road for duckling in town.ducklings):
            return Phrase("obstacle.road_ducklings")
        case "street-ducklings" if len(hedged_streets) < plan.count:
            return Phrase("obstacle.few_streets", streets=plan.count, what=Phrase("obstacle.hedge_ducklings"))
        case "family-ducklings" if len(large_families) < len(FAMILIES):
            return Phrase("obstacle.family_ducklings", count=plan.count)
    return None
