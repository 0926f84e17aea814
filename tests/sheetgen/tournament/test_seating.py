from collections import Counter
from itertools import combinations

import pytest

from sheetgen.tournament.seating import seat_players


def pairs_by_meetings(players, size, rounds, seed=1):
    schedule = seat_players(players, size, rounds, seed)
    assert len(schedule) == rounds
    for tables in schedule:
        assert sorted(player for table in tables for player in table) == list(range(players))
        sizes = sorted(map(len, tables))
        assert len(tables) == -(-players // size) and sizes[-1] - sizes[0] <= 1
    met = Counter(pair for tables in schedule for table in tables for pair in combinations(sorted(table), 2))
    return Counter(met.values())


@pytest.mark.parametrize(
    "shape",
    ["16/4/5", "9/3/4", "25/5/6", "8/2/7", "15/3/7", "15/4/5", "17/4/4", "20/4/5", "24/4/7", "28/4/9",
     "32/4/9", "49/7/8", "64/8/9", "20/2/19", "7/2/7", "200/4/5"],
)  # fmt: skip
def test_nobody_meets_twice_where_that_is_known_to_be_possible(shape):
    assert set(pairs_by_meetings(*map(int, shape.split("/")))) == {1}


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ((16, 4, 6), {1: 96, 2: 24}),
        ((16, 4, 10), {2: 120}),
        ((8, 4, 7), {3: 28}),
        ((3, 4, 3), {3: 3}),
        # Four players from three tables include two who have met: three such pairs for any two rounds.
        ((12, 4, 3), {1: 36, 2: 9}),
    ],
)
def test_meetings_that_cannot_be_avoided_are_spread(shape, expected):
    assert pairs_by_meetings(*shape) == expected


def test_a_seed_decides_the_seating():
    assert seat_players(22, 4, 4, 5) == seat_players(22, 4, 4, 5) != seat_players(22, 4, 4, 6)
