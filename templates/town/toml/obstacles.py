"""Why nobody could meet a plan in a town."""

from templates.town.model import FAMILIES, Plan, Rules, Street
from templates.town.plan_kinds import KINDS


def obstacle(plan: Plan, town: Rules) -> str | None:
    """The cause in a few words, or None if the town has all that the plan needs."""
    for effect in KINDS[plan.kind].effects:
        if all(card.effect != effect for card in town.deck):
            return f"the deck has no {effect} card"
    if plan.street > len(town.streets):
        return f"the town has no street {plan.street}"
    return _house_obstacle(plan, town) or _garden_obstacle(plan, town) or _duckling_obstacle(plan, town)


def _house_obstacle(plan: Plan, town: Rules) -> str | None:
    lengths = [street.lots for street in town.streets]
    match plan.kind:
        case "estates" if not _fit(sorted(plan.sizes, reverse=True), lengths):
            return f"estates of {', '.join(map(str, plan.sizes))} do not fit in the streets"
        case "bis" if plan.count >= len(town.tracks.bis):
            return f"the bis track has fewer than {plan.count} boxes"
        case "bis" if plan.count >= max(lengths):
            return f"no street has room for a house and {plan.count} copies"
        case "temps" if plan.count > town.tracks.temps:
            return f"the temp track has fewer than {plan.count} boxes"
    return None


def _fit(sizes: list[int], room: list[int]) -> bool:
    if not sizes or sum(sizes) > sum(room):
        return not sizes
    return any(
        _fit(sizes[1:], [*room[:index], lots - sizes[0], *room[index + 1 :]])
        for index, lots in enumerate(room)
        if lots >= sizes[0] and lots not in room[:index]
    )


def _garden_obstacle(plan: Plan, town: Rules) -> str | None:
    pool_boxes = len(town.tracks.pools) - 1
    pools = sorted(len(street.pools) for street in town.streets if street.pools)
    match plan.kind:
        case "parks" if sum(0 < len(street.parks) - 1 <= street.lots for street in town.streets) < plan.count:
            return _too_few(plan.count, "a park track that can be filled")
        case "pools" if len(pools) < plan.count:
            return _too_few(plan.count, "pools")
        case "pools" if sum(pools[: plan.count]) > pool_boxes:
            return "the pool track has too few boxes"
        case "parks-pools" if cause := _street_obstacle(town.streets[plan.street - 1], pool_boxes, 0):
            return f"street {plan.street} {cause}"
        case "parks-pools-roundabout" if len(town.tracks.roundabouts) == 1:
            return "the roundabout track has no boxes"
        case "parks-pools-roundabout" if all(_street_obstacle(s, pool_boxes, 1) for s in town.streets):
            return "no street can hold all its parks, all its pools and a roundabout"
    return None


def _street_obstacle(street: Street, pool_boxes: int, roundabouts: int) -> str | None:
    parks, pools = len(street.parks) - 1, len(street.pools)
    if not (parks and pools):
        return "has no pools" if parks else "has no parks"
    if pools > pool_boxes:
        return "has more pools than the pool track has boxes"
    # Each park and each pool takes the effect of one house of the street.
    return (
        "has too few lots for all its parks and pools" if parks + pools + roundabouts > street.lots else None
    )


def _duckling_obstacle(plan: Plan, town: Rules) -> str | None:
    hedged_streets = {duckling.lots[0][0] for duckling in town.ducklings if not duckling.on_road}
    large_families = [family for family in town.families if len(family.ducklings) >= plan.count]
    match plan.kind:
        case "road-ducklings" if not any(duckling.on_road for duckling in town.ducklings):
            return "no duckling sits between streets"
        case "street-ducklings" if len(hedged_streets) < plan.count:
            return _too_few(plan.count, "ducklings on a hedge")
        case "family-ducklings" if len(large_families) < len(FAMILIES):
            return f"the town lacks {plan.count} ducklings of each family"
    return None


def _too_few(streets: int, what: str) -> str:
    return f"no street has {what}" if streets == 1 else f"fewer than {streets} streets have {what}"
