"""The search for a reading that removes errors and brings no new one at the table.

It counts steps and not seconds, so that every machine agrees.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from itertools import count, islice
from math import prod
from typing import NamedTuple

from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.readings import (
    Alternative,
    Doubted,
    Trial,
    combined,
    open_alternatives,
    places,
    without_needless,
)
from scanner.rules.referee import Charge, Referee, depends_on

LOST_FIELDS = 3  # more than the two doubts of one track that is crossed out of order
MAX_TRIALS = 1200  # other readings, each put to one check
MAX_COMBINATIONS = 400  # of several doubts, for one error; each doubt is also tried alone
MAX_CURES = 60  # readings that remove an error, each put to all checks
_AUDIT_TRIALS = 100  # each may need the solver
_FEWEST_TABLE_TRIALS = 100  # each checks every sheet, so a large table gets fewer

Choices = Sequence[Sequence[Alternative]]


class Outcome(NamedTuple):
    excuse: Trial = ()
    unrefuted: Trial = ()  # trades the error for another, among too many doubts to try every reading


class Excuses:
    def __init__(self, referee: Referee, doubts_at: Callable[[int], Sequence[Doubt]]) -> None:
        self._referee, self.doubts_at = referee, doubts_at
        self._alternatives = cache(self._open_alternatives)

    def search(self, charges: Collection[Charge], hint: Trial = ()) -> Outcome:
        """Where a reading only trades one error for another, the doubts that are left may remove that too."""
        if hint and not self._first_error(hint, charges):
            return Outcome(hint)
        first = next(iter(charges))
        waiting: deque[tuple[Trial, Charge, Finding]] = deque([((), first, self._referee.errors[first])])
        trials, cures, unrefuted = count(1), count(1), Trial()
        while waiting:
            trial, charge, error = waiting.popleft()
            free = [one for one in self._relevant(charge, error) if one[0].place not in places(trial)]
            too_many = prod(len(one) + 1 for one in free) > min(MAX_COMBINATIONS, self._most_trials(charge))
            if too_many:
                unrefuted = unrefuted or trial
            for cure in self._cures(trial, charge, error, free, trials):
                if not (left := self._first_error(cure, charges)):
                    return Outcome(cure)
                if next(cures) >= MAX_CURES:
                    return Outcome(unrefuted=unrefuted or cure)
                if too_many:
                    unrefuted = unrefuted or cure
                waiting.append((cure, *left))
        return Outcome(unrefuted=unrefuted)

    def lost_fields(self, charge: Charge, error: Finding) -> tuple[Doubted, ...]:
        """Where fields are hidden, or marked in an unknown way, no alternative need be the truth."""
        lost = places(first for first, *_ in self._relevant(charge, error, lost=True))
        return lost if len(lost) >= LOST_FIELDS else ()

    def _first_error(self, trial: Trial, charges: Collection[Charge]) -> tuple[Charge, Finding] | None:
        errors = self._referee.errors_left(trial, charges)
        return next((one for one in errors if one[0] in charges or not self.lost_fields(*one)), None)

    def _cures(
        self, trial: Trial, charge: Charge, error: Finding, free: Choices, trials: Iterator[int]
    ) -> Iterator[Trial]:
        """Ways to go on from `trial` that satisfy the error's own check."""
        recheck, most = partial(self._referee.recheck, charge.seat, charge.rule), self._most_trials(charge)
        unrelated = {other.subject for other in recheck(trial)} - {charge.subject}

        def gap_under(more: Trial) -> int:
            if next(trials) > most:
                return error.gap
            # A reading that only trades the error for another against the same rule has not removed it.
            return sum(other.gap for other in recheck(trial + more) if other.subject not in unrelated)

        return (trial + more for more in _closing_trials(error.gap, free, gap_under))

    def _most_trials(self, charge: Charge) -> int:
        if charge.seat is None:
            return max(_FEWEST_TABLE_TRIALS, min(MAX_TRIALS, 8 * MAX_TRIALS // len(self._referee.records)))
        return _AUDIT_TRIALS if charge.rule == "deal" else MAX_TRIALS

    def _relevant(self, charge: Charge, error: Finding, lost: bool = False) -> Choices:
        everyone = (*error.sheets, *range(len(self._referee.records)))
        seats = dict.fromkeys(everyone) if charge.seat is None else [charge.seat]
        doubts = (readings for seat in seats for readings in self._alternatives(seat, lost))
        return [readings for readings in doubts if depends_on(error, readings[0].doubt.field)]

    def _open_alternatives(self, seat: int, lost: bool) -> Choices:
        doubts = (doubt for doubt in self.doubts_at(seat) if doubt.is_lost or not lost)
        return open_alternatives(seat, self._referee.records[seat], doubts)


def _closing_trials(gap: int, doubts: Choices, gap_under: Callable[[Trial], int]) -> Iterator[Trial]:
    """Those that close a gap: each reading alone, all that help, all the likeliest, then a few together."""
    helpful: list[tuple[int, Alternative]] = []
    closing: list[Alternative] = []
    for reading in (reading for readings in doubts for reading in readings):
        if not (left := gap_under((reading,))):
            closing.append(reading)
            yield (reading,)
        elif left < gap:
            helpful.append((left, reading))
    taken: Trial = ()
    for _, reading in sorted(helpful, key=lambda pair: pair[0]):
        if reading.place not in places(taken) and (left := gap_under((*taken, reading))) < gap:
            gap, taken = left, (*taken, reading)
    if not gap:
        yield taken
    doubts = [rest for readings in doubts if (rest := [one for one in readings if one not in closing])]
    taken = tuple(readings[0] for readings in doubts)
    if len(taken) > 1 and not gap_under(taken):
        yield without_needless(taken, lambda fewer: not gap_under(fewer))
    yield from (trial for trial in islice(combined(doubts), MAX_COMBINATIONS) if not gap_under(trial))
