"""One player's sheet during a game. Unlike a record, it knows how each mark came about."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from templates.town.model import Place, Rules


class Gap(NamedTuple):
    """Empty lots side by side, which take the numbers strictly between `above` and `below`."""

    street: int
    lots: range
    above: float
    below: float


class Board(NamedTuple):
    rules: Rules
    numbers: Mapping[Place, int]
    crossed: Mapping[str, int]
    spare_boxes: Mapping[str, int]
    claims: Mapping[int, int]  # points, by the plan's set
    ledger: Mapping[str, int]  # what the variants keep, under keys of their own
    roundabouts: frozenset[Place] = frozenset()
    copies: frozenset[Place] = frozenset()
    fences: frozenset[Place] = frozenset()  # after these lots
    pools: frozenset[Place] = frozenset()
    used: frozenset[Place] = frozenset()
    unfenceable: frozenset[Place] = frozenset()  # no fence may ever stand after these lots

    def street_lots(self, street: int) -> list[Place]:
        return [(street, lot) for lot in range(1, self.rules.streets[street - 1].lots + 1)]

    @property
    def street_numbers(self) -> range:
        return range(1, len(self.rules.streets) + 1)

    def is_built(self, place: Place) -> bool:
        return place in self.numbers or place in self.roundabouts

    @property
    def empty_lots(self) -> int:
        return sum(street.lots for street in self.rules.streets) - len(self.numbers) - len(self.roundabouts)

    @property
    def is_full(self) -> bool:
        return not self.empty_lots

    def cross(self, track: str) -> "Board":
        return self._replace(
            crossed={**self.crossed, track: self.crossed[track] + 1},
            spare_boxes={**self.spare_boxes, track: self.spare_boxes[track] - 1},
        )

    def noted(self, entries: Mapping[str, int]) -> "Board":
        return self._replace(ledger={**self.ledger, **entries})

    def gaps(self) -> list[Gap]:
        gaps = []
        for number, street in enumerate(self.rules.streets, 1):
            start, above = 1, -inf
            for lot in range(1, street.lots + 2):
                house = self.numbers.get((number, lot))
                if house is None and lot <= street.lots and (number, lot) not in self.roundabouts:
                    continue
                if lot > start:
                    gaps.append(Gap(number, range(start, lot), above, inf if house is None else house))
                start, above = lot + 1, -inf if house is None else house
        return gaps

    def estates(self) -> list[tuple[Place, ...]]:
        ends = ((number, street.lots) for number, street in enumerate(self.rules.streets, 1))
        estates, first = [], 1
        for street, last in sorted(self.fences.union(ends)):
            if last - first < len(self.rules.tracks.estates) and (street, last) in self.numbers:
                block = tuple([(street, lot) for lot in range(first, last + 1)])
                if all(map(self.numbers.__contains__, block)):
                    estates.append(block)
            first = last % self.rules.streets[street - 1].lots + 1
        return estates


def empty_board(rules: Rules) -> Board:
    return Board(rules, {}, dict.fromkeys(rules.box_counts, 0), rules.box_counts, {}, {})
