"""Seatings in which no pair meets twice, for events too tight for a search to find one."""

from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from math import comb
from operator import or_
from random import Random

from sheetgen.tournament.seating.groups import Operation, cyclic_sums, ring
from sheetgen.tournament.seating.meetings import EventSize, Schedule

_MOST_TABLES = 100_000  # that a carousel may have to choose from
_ROUNDS_TO_SPARE = 4  # a longer design serves too, cut short
_MOST_WORK = 6_000_000  # tables looked at for one carousel
_BRANCHES = 25  # tables tried for one player, so that a bad start is soon given up


def designs(shape: EventSize, random: Random) -> Iterator[Schedule]:
    """The quickest to make first. They have the shape's tables, and any number of rounds."""
    tables, size = len(shape.sizes), shape.sizes[0]
    yield _without_extras(_lines(tables, size), shape)
    chairs = tables * size
    if tables < size or comb(chairs, size) > _MOST_TABLES:
        return
    most = (chairs - 1) // (size - 1)
    least = min(shape.rounds, most)
    for rounds in range(least, min(least + _ROUNDS_TO_SPARE, most) + 1):
        fixed = chairs % rounds
        if fixed <= tables and chairs - shape.players <= max(fixed, 1):
            field, circle = ring(rounds)[0], cyclic_sums(rounds)
            for sums in [field] if field == circle else [field, circle]:
                yield _without_extras(_Carousel(chairs, size, sums).find(random), shape)


def _without_extras(design: Schedule, shape: EventSize) -> Schedule:
    """The last players leave. Rounds in which two of them shared a table are lost."""
    rounds = ([[p for p in table if p < shape.players] for table in tables] for tables in design)
    return [tables for tables in rounds if sorted(map(len, tables), reverse=True) == list(shape.sizes)]


def _lines(tables: int, size: int) -> Schedule:
    """Players stand in `size` rows. A table is a straight line through the rows, and a round is one slope.

    Those of one row never meet that way, so they then play among themselves if they fill whole tables.
    """
    sums, products = ring(tables)
    if tables == 1 or len(products) < size:
        return [[list(range(size))]] if tables == 1 else []
    across = [
        [[row * tables + sums[start][products[row][slope]] for row in range(size)] for start in range(tables)]
        for slope in range(tables)
    ]
    within = [] if tables % size else _lines(tables // size, size) or [_in_order(tables, size)]
    return across + [
        [[row * tables + player for player in table] for row in range(size) for table in among_a_row]
        for among_a_row in within
    ]


def _in_order(players: int, size: int) -> list[list[int]]:
    return [list(range(first, first + size)) for first in range(0, players, size)]


class _Carousel:
    """One round that gives all others, as players ride round in circles and the few left over stand still.

    No pair meets twice if no two pairs of that round are the same pair, turned. So a table is a set of
    bits, for its players and for its kinds of pair, and a round is tables that share no bit.
    """

    def __init__(self, players: int, size: int, sums: Operation) -> None:
        order = len(sums)
        riders = players - players % order
        self._players = range(players)
        self._turns = [
            [p - p % order + turn[p % order] if p < riders else p for p in self._players] for turn in sums
        ]
        kinds: dict[tuple[int, ...], int] = {}
        for pair in combinations(self._players, 2):
            turned = {tuple(sorted(turn[player] for player in pair)) for turn in self._turns}
            if pair not in kinds and len(turned) == order:
                kinds |= dict.fromkeys(turned, 1 << players + len(kinds) // order)
        self._tables = []
        for table in combinations(self._players, size):
            bits = {kinds.get(pair, 0) for pair in combinations(table, 2)} - {0}
            if len(bits) == comb(size, 2):
                self._tables.append(sum(bits) + sum(1 << player for player in table))
        self._work_left = 0

    def find(self, random: Random) -> Schedule:
        """Empty if none was found."""
        self._work_left = _MOST_WORK
        chosen = self._fill(self._tables, (1 << len(self._players)) - 1, random) or []
        tables = [[player for player in self._players if bits >> player & 1] for bits in chosen]
        return [[[turn[player] for player in table] for table in tables] for turn in self._turns if tables]

    def _fill(self, tables: list[int], waiting: int, random: Random) -> list[int] | None:
        if not waiting:
            return []
        if reduce(or_, tables, 0) & waiting != waiting:
            return None
        last = 1 << waiting.bit_length() - 1
        theirs = [table for table in tables if table & last]
        others = [table for table in tables if not table & last]
        for table in random.sample(theirs, min(len(theirs), _BRANCHES)):
            self._work_left -= len(others) + _BRANCHES
            if self._work_left < 0:
                break
            rest = self._fill([other for other in others if not other & table], waiting & ~table, random)
            if rest is not None:
                return [table, *rest]
        return None
