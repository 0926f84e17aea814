"""Who sits with whom: the pair that meets most meets as seldom as can be, then the rest.

This is the social golfer problem, which has no quick exact method. A short search solves roomy events.
Tight ones start from a design in which no pair meets twice. All work is counted in steps, so a seed
gives the same seating on every machine.
"""

from collections.abc import Iterator
from random import Random

from sheetgen.tournament.seating.designs import designs
from sheetgen.tournament.seating.meetings import EventSize, Schedule
from sheetgen.tournament.seating.search import improve

_SHORT_SEARCH, _LONG_SEARCH = 300, 6000  # steps without a better seating
_STEPS_A_SEAT = 30  # a small event has few seatings to try


def seat_players(players: int, table_size: int, rounds: int, seed: int) -> Schedule:
    """The fewest tables of at most `table_size`, the larger ones first. Players count from 0."""
    shape, random = EventSize.of(players, table_size, rounds), Random(f"seating {seed}")
    attempts = []
    for schedule in _attempts(shape, random):
        attempts.append(schedule)
        if shape.crowding(schedule) == shape.least_crowding:
            break
    best = min(attempts, key=shape.crowding)
    return [sorted(map(sorted, tables), key=lambda table: (-len(table), table)) for tables in best]


def _attempts(shape: EventSize, random: Random) -> Iterator[Schedule]:
    # The search comes first because a design with uneven tables keeps some players at the larger ones.
    searched = improve(shape, _repeated([shape.in_order()], shape, random), _SHORT_SEARCH, random)
    yield searched
    longest: Schedule = []
    for design in designs(shape, random):
        longest = max(longest, design, key=len)
        if len(longest) >= shape.rounds:
            break
    patience = min(_LONG_SEARCH, _STEPS_A_SEAT * shape.players * shape.rounds)
    if longest:
        yield improve(shape, _repeated(longest, shape, random), patience // 4, random)
    yield improve(shape, searched, patience, random)


def _repeated(design: Schedule, shape: EventSize, random: Random) -> Schedule:
    """The design as often as it takes to fill the rounds, each time with the players shuffled."""
    schedule: Schedule = []
    while len(schedule) < shape.rounds:
        players = random.sample(range(shape.players), shape.players)
        schedule += [[[players[seat] for seat in table] for table in tables] for tables in design]
    return schedule[: shape.rounds]
