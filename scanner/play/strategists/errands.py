"""What is still to do for a plan that asks for something other than estates."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from scanner.play.strategists.position import Position, in_time
from scanner.play.strategists.variant import Tactics, tactics_for
from templates.town.model import Place, Plan

_POOL_CARDS_THAT_FIT = 0.9  # of those a player could use, for a pool lot that is kept free


class Errand(NamedTuple):
    lots: tuple[Place, ...] = ()  # to build on
    uses_up: tuple[Place, ...] = ()  # houses that no other plan may take
    pools: tuple[Place, ...] = ()
    parks: tuple[int, ...] = ()  # the street of each
    copies: tuple[int, ...] = ()  # the street of each, or 0 for any
    roundabouts: tuple[int, ...] = ()  # the street of each
    temps: int = 0
    target: tuple[Place, ...] = ()  # of a variant's plan: all its lots, built or not
    prospect: float = 1  # that their houses will be what it asks for

    @property
    def steps(self) -> int:
        return sum(map(len, (self.lots, self.pools, self.parks, self.copies, self.roundabouts))) + self.temps


def best_errand(position: Position, plan: Plan) -> tuple[float, Errand]:
    """The likeliest way to meet the plan, with its chance."""
    tactics = tactics_for(plan, position.board.rules)
    errands = _variant_errands(position, plan, tactics) if tactics else _errands(position, plan)
    ways = ((_chance(position, errand), errand) for errand in errands)
    return max(ways, key=lambda way: (way[0], -way[1].steps), default=(0, Errand()))


def _chance(position: Position, errand: Errand) -> float:
    return (
        errand.prospect
        * position.chance_to_fill([*errand.lots, *errand.pools])
        * in_time(len(errand.pools), position.uses_left("pool") * _POOL_CARDS_THAT_FIT)
        * in_time(len(errand.parks), position.uses_left("park"))
        * in_time(len(errand.copies), position.uses_left("bis"))
        * in_time(errand.temps, position.uses_left("temp"))
    )


def _errands(position: Position, plan: Plan) -> Iterator[Errand]:
    board = position.board
    streets = board.street_numbers
    match plan.kind:
        case "full-street":
            yield from _building(position, board.street_lots(plan.street))
        case "street-ends":
            yield from _building(position, [board.street_lots(s)[end] for s in streets for end in (0, -1)])
        case "bis":
            made = Counter(street for street, _ in board.copies)
            for street in streets:
                copies = plan.count - made[street]
                if copies <= min(
                    board.spare_boxes["track.bis"], len(position.empty(board.street_lots(street)))
                ):
                    yield Errand(copies=(street if made else 0,) * copies)
        case "temps":
            yield Errand(temps=max(plan.count - board.crossed["track.temps"], 0))
        case "parks" | "pools":
            for chosen in combinations(streets, plan.count):
                yield from _gardening(
                    position, chosen, parks=plan.kind == "parks", pools=plan.kind == "pools"
                )
        case "parks-pools":
            yield from _gardening(position, (plan.street,), parks=True, pools=True)
        case "parks-pools-roundabout":
            for street in streets:
                lacking = () if any(s == street for s, _ in board.roundabouts) else (street,)
                if len(lacking) <= board.spare_boxes["track.roundabouts"] * position.view.advanced:
                    for errand in _gardening(position, (street,), parks=True, pools=True):
                        yield errand._replace(roundabouts=lacking)


def _variant_errands(position: Position, plan: Plan, tactics: Tactics[Any]) -> Iterator[Errand]:
    for lots in tactics.targets(position, plan):
        if position.board.roundabouts.isdisjoint(lots):
            target = tuple(sorted(set(lots)))
            prospect = tactics.prospect(position.board, plan, target)
            yield Errand(lots=tuple(position.empty(target)), target=target, prospect=prospect)


def _building(position: Position, lots: list[Place]) -> Iterator[Errand]:
    if position.board.used.isdisjoint(lots):
        yield Errand(lots=tuple(position.empty(lots)), uses_up=tuple(lots))


def _gardening(position: Position, streets: tuple[int, ...], *, parks: bool, pools: bool) -> Iterator[Errand]:
    board, errand = position.board, Errand()
    for number in streets:
        street = board.rules.streets[number - 1]
        dry = [(number, lot) for lot in street.pools if pools and (number, lot) not in board.pools]
        boxes = board.spare_boxes[f"park.{number}"] * parks
        has_none = (parks and len(street.parks) == 1) or (pools and not street.pools)
        room = len(position.empty(board.street_lots(number)))
        if has_none or position.empty(dry) != dry or boxes + len(dry) > room:
            return
        errand = Errand(pools=(*errand.pools, *dry), parks=(*errand.parks, *[number] * boxes))
    yield errand
