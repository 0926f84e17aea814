"""When a city plan can be claimed."""

from collections import Counter
from itertools import chain, combinations, product

from scanner.play.engine.board import Board
from scanner.play.engine.variant import play_for
from templates.town.model import Place, Plan


def ways_to_claim(board: Board, plan: Plan) -> list[tuple[Place, ...]]:
    """For each way, the houses that it would use up."""
    variant = play_for(plan, board.rules)
    if plan.sizes:
        free = [estate for estate in board.estates() if board.used.isdisjoint(estate)]
        free = [estate for estate in free if not variant or variant.is_met(board, plan, estate)]
        choices = [
            combinations([estate for estate in free if len(estate) == size], needed)
            for size, needed in Counter(plan.sizes).items()
        ]
        return [tuple(chain(*chain(*estates))) for estates in product(*choices)]
    if plan.kind == "full-street":
        lots = board.street_lots(plan.street)
    elif plan.kind == "street-ends":
        lots = [board.street_lots(street)[end] for street in board.street_numbers for end in (0, -1)]
    else:
        is_met = variant.is_met(board, plan, ()) if variant else _is_reached(board, plan)
        return [()] if is_met else []
    houses = tuple(place for place in lots if place in board.numbers)
    return [houses] if all(map(board.is_built, lots)) and board.used.isdisjoint(houses) else []


def _is_reached(board: Board, plan: Plan) -> bool:
    streets = board.street_numbers
    match plan.kind:
        case "bis":
            return any(
                count >= plan.count for count in Counter(street for street, _ in board.copies).values()
            )
        case "temps":
            return board.crossed["track.temps"] >= plan.count
        case "parks":
            return sum(_has_all_parks(board, street) for street in streets) >= plan.count
        case "pools":
            return sum(_has_all_pools(board, street) for street in streets) >= plan.count
        case "parks-pools":
            return _has_all_parks(board, plan.street) and _has_all_pools(board, plan.street)
    return any(_has_all_parks(board, s) and _has_all_pools(board, s) for s, _ in board.roundabouts)


def _has_all_parks(board: Board, street: int) -> bool:
    return board.crossed[f"park.{street}"] > 0 and not board.spare_boxes[f"park.{street}"]


def _has_all_pools(board: Board, street: int) -> bool:
    pools = board.rules.streets[street - 1].pools
    return bool(pools) and all((street, lot) in board.pools for lot in pools)
