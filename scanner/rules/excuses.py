"""The search for a reading that removes errors and brings no new one at the table.

It counts steps and not seconds, so that every machine agrees.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.readings import (
    Alternative,
    Doubted,
    Trial,
    best_first,
    open_alternatives,
    places,
    without_needless,
)
from scanner.rules.referee import Charge, Referee, depends_on

LOST_FIELDS = 3  # more than the two doubts of one track that is crossed out of order
MAX_TRIALS = 1200  # other readings, each put to one check
MAX_COMBINATIONS = 400  # of them that change several doubts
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
        search = _Search(self._referee, self._relevant, first)
        combinations, cures, traded = 0, 0, Trial()
        for tried, trial in enumerate(best_first(search.further)):
            combinations += len(trial) > 1
            if (
                tried >= self._most_trials(search.aim(trial).charge)
                or combinations > MAX_COMBINATIONS
                or cures >= MAX_CURES
            ):
                return Outcome(unrefuted=traded)
            if search.gap(trial):
                continue
            if not (left := self._first_error(trial, charges)):
                return Outcome(without_needless(trial, lambda fewer: not self._first_error(fewer, charges)))
            cures, traded = cures + 1, traded or trial
            search.turn_to(trial, *left)
        return Outcome()

    def lost_fields(self, charge: Charge, error: Finding) -> tuple[Doubted, ...]:
        """Where fields are hidden, or marked in an unknown way, no alternative need be the truth."""
        lost = places(first for first, *_ in self._relevant(charge, error, lost=True))
        return lost if len(lost) >= LOST_FIELDS else ()

    def _first_error(self, trial: Trial, charges: Collection[Charge]) -> tuple[Charge, Finding] | None:
        errors = self._referee.errors_left(trial, charges)
        return next((one for one in errors if one[0] in charges or not self.lost_fields(*one)), None)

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
        doubts = (doubt for doubt in self.doubts_at(seat) if doubt.lost or not lost)
        return open_alternatives(seat, self._referee.records[seat], doubts)


class _Aim(NamedTuple):
    """The error that a reading is to remove next."""

    charge: Charge
    error: Finding
    unrelated: set[str]  # other errors against its rule
    start: int  # how many of the reading's changes were made for earlier errors


class _Search:
    """Tries each doubt alone against an error, then goes on from the readings that leave least of it."""

    def __init__(
        self, referee: Referee, relevant: Callable[[Charge, Finding], Choices], first: Charge
    ) -> None:
        self._referee, self._relevant = referee, relevant
        self._aims: dict[Trial, _Aim] = {}
        self._gaps: dict[Trial, int] = {}
        self.turn_to((), first, referee.errors[first])

    def turn_to(self, trial: Trial, charge: Charge, error: Finding) -> None:
        others = {other.subject for other in self._referee.recheck(charge.seat, charge.rule, trial)}
        self._aims[trial] = _Aim(charge, error, others - {charge.subject}, len(trial))
        self._gaps[trial] = error.gap

    def aim(self, trial: Trial) -> _Aim:
        return self._aims.get(trial) or self.aim(trial[:-1])

    def gap(self, trial: Trial) -> int:
        """A reading that only trades the error for another against the same rule has not removed it."""
        charge, _, unrelated, _ = self.aim(trial)
        errors = self._referee.recheck(charge.seat, charge.rule, trial)
        self._gaps[trial] = sum(error.gap for error in errors if error.subject not in unrelated)
        return self._gaps[trial]

    def further(self, trial: Trial) -> Iterator[tuple[tuple[int, ...], Trial]]:
        charge, error, _, start = self.aim(trial)
        taken, depth = places(trial), len(trial) - start
        free = [readings for readings in self._relevant(charge, error) if readings[0].place not in taken]
        rank = (depth > 0, self._gaps[trial] if depth else 0, len(trial))
        yield from ((rank, (reading,)) for readings in free for reading in readings)
        if not depth and free:  # a plan may need a whole street, of which no house helps alone
            yield (True, 0, 0), tuple(readings[0] for readings in free)
