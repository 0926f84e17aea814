"""Nobody is accused on a doubtful reading.

An error is excused by another reading that removes it and brings no new error at the table. It is then a
warning, and the verdict is undecided until the doubts are settled.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import count, islice
from typing import NamedTuple

from scanner.rules.checks.table import Table
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.readings import Alternative, Doubted, Trial, combined, open_alternatives, without_needless
from scanner.rules.record import Record
from scanner.rules.referee import Charge, Referee, depends_on
from scanner.rules.town import SHEETS_REMEMBERED, town_of
from scanner.rules.wording import field_named, listing, reading_named
from templates.fields import parse_field

LOST_FIELDS = 3  # more than the two doubts of one track that is crossed out of order
# The search for one excuse counts steps and not seconds, so that every machine agrees.
MAX_TRIALS = 1200  # other readings, each put to one check
MAX_COMBINATIONS = 400  # of several doubts, for one error; each doubt is also tried alone
MAX_CURES = 60  # readings that remove an error, each put to all checks
_AUDIT_TRIALS = 100  # each may need the solver
_FEWEST_TABLE_TRIALS = 100  # each checks every sheet, so a large table gets fewer


class _Excuse(NamedTuple):
    sentence: str
    rests_on: tuple[Doubted, ...]


class Leniency:
    """The findings of a table, with the benefit of its doubts."""

    def __init__(self, referee: Referee, doubts: Sequence[Sequence[Doubt]]) -> None:
        self._referee = referee
        self._doubts = [tuple(one for one in own if _is_on_play(one)) for own in doubts]
        self._alternatives = cache(self._open_alternatives)
        self._excuses = cache(lambda: dict(self._find_excuses()))

    @classmethod
    def alone(cls, record: Record, doubts: Sequence[Doubt], game: Game) -> "Leniency":
        return cls(Referee(Table([town_of(record)], [""], complete=False, same_rules=True), game), [doubts])

    def findings(self, seat: int | None) -> Iterator[Finding]:
        """Of one sheet, or of the table."""
        for finding in self._referee.findings(seat):
            if finding.severity == "error" and (excuse := self._excuses().get(Charge.of(seat, finding))):
                message, rests_on = f"{finding.message} {excuse.sentence}", excuse.rests_on
                yield replace(finding, severity="warning", message=message, undecided=True, rests_on=rests_on)
            else:
                yield finding

    def _find_excuses(self) -> Iterator[tuple[Charge, _Excuse]]:
        excused: dict[Charge, Trial] = {}
        for charge, error in self._referee.errors.items():
            trial = self._excuse(charge)
            if trial and self._agrees(charge, trial, excused):
                excused[charge] = trial
                readings = listing(self._describe(reading, charge.seat) for reading in trial)
                rests = f"This rests on {'a doubt' if len(trial) == 1 else 'doubts'}"
                yield charge, _Excuse(f"{rests}, and goes away if {readings}.", _places(trial))
            elif lost := self._lost_fields(charge, error):
                yield (
                    charge,
                    _Excuse(f"This may rest on the {len(lost)} fields that could not be read.", lost),
                )

    def _excuse(self, charge: Charge) -> Trial:
        if (seat := charge.seat) is None:
            return self.search([charge])
        sheet = self._referee.records[seat], self._doubts[seat], self._referee.games[seat]
        alone = _excuse_alone(*sheet, charge._replace(seat=0)) if self._doubts[seat] else ()
        return alone and self.search([charge], tuple(reading._replace(seat=seat) for reading in alone))

    def _agrees(self, charge: Charge, trial: Trial, excused: dict[Charge, Trial]) -> bool:
        """Whether one reading removes this error with those that its sheet is excused of already."""
        others = [other for other in excused if charge.seat in (None, other.seat)]
        readings = {one.place: one for own in (*map(excused.__getitem__, others), trial) for one in own}
        return not others or bool(self.search([*others, charge], tuple(readings.values())))

    def search(self, charges: Collection[Charge], hint: Trial = ()) -> Trial:
        """A reading without these errors and with no new one. Empty if none is found.

        Where a reading only trades one error for another, the doubts that are left may remove that one too.
        """
        if hint and not self._first_error(hint, charges):
            return hint
        trials, cures = count(1), count(1)
        waiting: deque[tuple[Trial, tuple[Charge, Finding]]] = deque()
        waiting.extend(((), (charge, self._referee.errors[charge])) for charge in islice(charges, 1))
        while waiting:
            trial, (charge, error) = waiting.popleft()
            for cure in self._cures(trial, charge, error, trials):
                if next(cures) > MAX_CURES:
                    return ()
                if not (left := self._first_error(cure, charges)):
                    return cure
                waiting.append((cure, left))
        return ()

    def _first_error(self, trial: Trial, charges: Collection[Charge]) -> tuple[Charge, Finding] | None:
        errors = self._referee.errors_left(trial, charges)
        return next((one for one in errors if one[0] in charges or not self._lost_fields(*one)), None)

    def _cures(self, trial: Trial, charge: Charge, error: Finding, trials: Iterator[int]) -> Iterator[Trial]:
        """Ways to go on from `trial` that satisfy the error's own check."""
        recheck = partial(self._referee.recheck, charge.seat, charge.rule)
        unrelated = {other.subject for other in recheck(trial)} - {charge.subject}
        most = _AUDIT_TRIALS if charge.rule == "deal" else MAX_TRIALS
        if charge.seat is None:
            most = max(_FEWEST_TABLE_TRIALS, min(most, 8 * most // len(self._doubts)))

        def gap_under(more: Trial) -> int:
            if next(trials) > most:
                return error.gap
            # A reading that only trades the error for another against the same rule has not removed it.
            return sum(other.gap for other in recheck(trial + more) if other.subject not in unrelated)

        free = [one for one in self._relevant(charge, error) if one[0].place not in _places(trial)]
        return (trial + more for more in _closing_trials(error.gap, free, gap_under))

    def _relevant(self, charge: Charge, error: Finding, lost: bool = False) -> list[list[Alternative]]:
        everyone = (*error.sheets, *range(len(self._doubts)))
        seats = dict.fromkeys(everyone) if charge.seat is None else [charge.seat]
        doubts = (readings for seat in seats for readings in self._alternatives(seat, lost))
        return [readings for readings in doubts if depends_on(error, readings[0].doubt.field)]

    def _open_alternatives(self, seat: int, lost: bool) -> list[list[Alternative]]:
        doubts = (doubt for doubt in self._doubts[seat] if doubt.reason or not lost)
        return open_alternatives(seat, self._referee.records[seat], doubts)

    def _lost_fields(self, charge: Charge, error: Finding) -> tuple[Doubted, ...]:
        """Where fields are hidden, or marked in an unknown way, no alternative need be the truth."""
        lost = _places(first for first, *_ in self._relevant(charge, error, lost=True))
        return lost if len(lost) >= LOST_FIELDS else ()

    def _describe(self, reading: Alternative, seat: int | None) -> str:
        owner = "" if reading.seat == seat else f" ({self._referee.table.labels[reading.seat]})"
        return f"{field_named(reading.doubt.field)}{owner} is {reading_named(reading.value)}"


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _excuse_alone(record: Record, doubts: tuple[Doubt, ...], game: Game, charge: Charge) -> Trial:
    """A table only rules excuses out, so this search need not be made again when another sheet changes."""
    return Leniency.alone(record, doubts, game).search([charge])


def _is_on_play(doubt: Doubt) -> bool:
    return parse_field(doubt.field).group != "written"


def _places(readings: Iterable[Alternative]) -> tuple[Doubted, ...]:
    return tuple(reading.place for reading in readings)


def _closing_trials(
    gap: int, doubts: Sequence[Sequence[Alternative]], gap_under: Callable[[Trial], int]
) -> Iterator[Trial]:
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
        if reading.place not in _places(taken) and (left := gap_under((*taken, reading))) < gap:
            gap, taken = left, (*taken, reading)
    if not gap:
        yield taken
    doubts = [rest for readings in doubts if (rest := [one for one in readings if one not in closing])]
    taken = tuple(readings[0] for readings in doubts)
    if len(taken) > 1 and not gap_under(taken):
        yield without_needless(taken, lambda fewer: not gap_under(fewer))
    yield from (trial for trial in islice(combined(doubts), MAX_COMBINATIONS) if not gap_under(trial))
