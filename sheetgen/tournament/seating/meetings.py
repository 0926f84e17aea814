"""The size of an event, and how good a seating of it is."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import ceil, comb
from typing import Self

import numpy as np
from numpy.typing import NDArray

Schedule = list[list[list[int]]]
"""For each round, for each table, its players."""
Crowding = tuple[int, ...]
"""How many pairs meet in every round, in all but one, and so on down to twice. Less is better."""


@dataclass(frozen=True)
class EventSize:
    sizes: tuple[int, ...]  # of the tables, the largest first
    rounds: int

    @classmethod
    def of(cls, players: int, table_size: int, rounds: int) -> Self:
        tables = ceil(players / table_size)
        size, larger = divmod(players, tables)
        return cls((size + 1,) * larger + (size,) * (tables - larger), rounds)

    @cached_property
    def players(self) -> int:
        return sum(self.sizes)

    @cached_property
    def meetings_a_round(self) -> int:
        return sum(comb(size, 2) for size in self.sizes)

    @cached_property
    def pairs(self) -> int:
        return comb(self.players, 2)

    @cached_property
    def least_crowding(self) -> Crowding:
        """That of meetings spread evenly over all pairs. Not every event can reach it."""
        times, once_more = divmod(self.meetings_a_round * self.rounds, self.pairs)
        pairs = {times: self.pairs - once_more, times + 1: once_more}
        return tuple(pairs.get(count, 0) for count in range(self.rounds, 1, -1))

    def in_order(self) -> list[list[int]]:
        """One round."""
        players = iter(range(self.players))
        return [list(islice(players, size)) for size in self.sizes]

    def meetings(self, schedule: Schedule) -> NDArray[np.int64]:
        """How often each player meets each other."""
        met = np.zeros((self.players, self.players), np.int64)
        for tables in schedule:
            for table in tables:
                met[np.ix_(table, table)] += 1
        np.fill_diagonal(met, 0)
        return met

    def crowding(self, schedule: Schedule) -> Crowding:
        pairs = np.bincount(self.meetings(schedule).ravel(), minlength=self.rounds + 1) // 2
        return tuple(pairs[:1:-1].tolist())
