"""Tabu search: swap the two players of one round who gain most, and do not move them again for a while."""

from math import ceil
from random import Random

import numpy as np

from sheetgen.tournament.seating.meetings import Crowding, EventSize, Schedule

_SEATS_TRIED = 24  # in one step, each against every other player
_MOST_WORK = 150_000_000  # array cells in one search, which holds very large events to a few seconds
_STEEPNESS = 6  # each meeting of a pair costs this many times the one before
_PRICED_LEVELS = 12  # keeps the costs within 64 bits
_REST = (1, 8)  # the steps for which a moved player stays put
_NEVER = 2**60


def improve(shape: EventSize, start: Schedule, patience: int, random: Random) -> Schedule:
    """The best seating seen before `patience` steps in a row brought none better."""
    room = _Room(shape, start)
    best, least, found_at = room.chairs.copy(), room.crowding, 0
    cells_a_step = shape.players * shape.sizes[0] * (_SEATS_TRIED + 2 * shape.rounds)
    for step in range(_MOST_WORK // cells_a_step):
        if least == shape.least_crowding or step - found_at >= patience:
            break
        room.make_best_swap(step, random)
        if room.crowding < least:
            best, least, found_at = room.chairs.copy(), room.crowding, step
    return [[[p for p in table if p < shape.players] for table in tables] for tables in best.tolist()]


class _Room:
    """An empty chair holds the player after the last, whom it costs nothing to meet."""

    def __init__(self, shape: EventSize, schedule: Schedule) -> None:
        self.nobody = nobody = shape.players
        self.chairs = np.array(
            [[table + [nobody] * (shape.sizes[0] - len(table)) for table in tables] for tables in schedule]
        )
        self.rounds = np.arange(shape.rounds)[:, None]
        table_of = np.zeros((shape.rounds, nobody + 1), np.int64)
        table_of[self.rounds[:, None], self.chairs] = np.arange(len(shape.sizes))[:, None]
        self.table_of = table_of[:, :nobody]
        self.met = np.pad(shape.meetings(schedule), (0, 1))
        self.pairs_by_meetings = (np.bincount(self.met.ravel(), minlength=shape.rounds + 1) // 2).tolist()
        self.fair_share = ceil(shape.meetings_a_round * shape.rounds / shape.pairs)
        levels = np.clip(np.arange(shape.rounds + 2) - self.fair_share + 3, 0, _PRICED_LEVELS)
        # Of a pair's first meeting, second, and so on. In a browser, NumPy's own integers have 32 bits.
        self.price = _STEEPNESS ** levels.astype(np.int64)
        self.price[0] = 0
        self.one_more = self.price[self.met + 1]
        np.fill_diagonal(self.one_more, 0)
        self.one_more[nobody] = self.one_more[:, nobody] = 0
        self.resting_until = np.zeros((shape.rounds, nobody), np.int64)

    @property
    def crowding(self) -> Crowding:
        return tuple(self.pairs_by_meetings[:1:-1])

    def make_best_swap(self, step: int, random: Random) -> None:
        mates = self.chairs[self.rounds, self.table_of]
        met = self.met[np.arange(self.nobody)[:, None], mates]
        relief = self.price[met].sum(axis=2)  # of leaving one's table
        most = met.max(axis=2)
        crowded = np.flatnonzero(most >= min(most.max(), self.fair_share + 1)).tolist()
        rounds, players = np.divmod(random.sample(crowded, min(len(crowded), _SEATS_TRIED)), self.nobody)
        tried, tables = np.arange(len(players))[:, None], self.table_of[rounds]
        going = self.one_more[players[:, None, None], self.chairs[rounds]].sum(axis=2)[tried, tables]
        coming = self.one_more[mates[rounds, players], :-1].sum(axis=1)
        change = going + coming - 2 * self.one_more[players, :-1] - relief[rounds]
        change -= relief[rounds, players][:, None]
        resting = (self.resting_until[rounds] > step) | (self.resting_until[rounds, players] > step)[:, None]
        change[resting | (tables == self.table_of[rounds, players][:, None])] = _NEVER
        if (lowest := change.min()) < _NEVER:
            seat, other = divmod(int(random.choice(np.flatnonzero(change == lowest).tolist())), self.nobody)
            self._swap(int(rounds[seat]), int(players[seat]), other)
            self.resting_until[rounds[seat], [players[seat], other]] = step + 1 + random.randint(*_REST)

    def _swap(self, round_index: int, one: int, other: int) -> None:
        table_of = self.table_of[round_index]
        for leaving, arriving in ((one, other), (other, one)):
            table = self.chairs[round_index, table_of[leaving]]
            for mate in set(table.tolist()) - {leaving, self.nobody}:
                self._meet(leaving, mate, -1)
                self._meet(arriving, mate, 1)
            table[table == leaving] = arriving
        table_of[[one, other]] = table_of[[other, one]]

    def _meet(self, one: int, other: int, change: int) -> None:
        before = int(self.met[one, other])
        self.pairs_by_meetings[before] -= 1
        self.pairs_by_meetings[before + change] += 1
        self.met[one, other] = self.met[other, one] = before + change
        self.one_more[one, other] = self.one_more[other, one] = self.price[before + change + 1]
