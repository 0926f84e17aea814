"""Nobody is accused on a doubtful reading: an error that another reading removes becomes a warning."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, count, islice, product
from typing import NamedTuple

from scanner.rules.doubt import Doubt
from scanner.rules.editing import with_alternative
from scanner.rules.finding import Finding
from scanner.rules.record import Record
from scanner.rules.wording import field_named, listing, reading_named
from templates.errors import UsageError

MAX_COMBINATIONS = 400  # of several doubts, tried for one finding; each doubt is also tried alone
LOST_FIELDS = 3  # more than the two doubts of one track that is crossed out of order
MAX_TRIALS = 1200  # of all kinds, for one finding. Steps and not seconds, so that every machine agrees.


class Alternative(NamedTuple):
    """One alternative of one doubt."""

    seat: int
    doubt: Doubt
    value: str


Trial = tuple[Alternative, ...]
Recheck = Callable[[Mapping[int, Record]], Iterable[Finding]]
"""Runs one check again, with the sheets in these seats replaced."""


def open_alternatives(seat: int, record: Record, doubts: Iterable[Doubt]) -> list[list[Alternative]]:
    """For each doubted field, its other readings. A doubt that no longer fits the record has been settled."""
    by_field: dict[str, list[Alternative]] = {}
    for doubt in sorted(doubts, key=lambda doubt: doubt.confidence):
        if _holding(record, doubt, doubt.value) == record:
            values = (
                value for value in doubt.alternatives if _holding(record, doubt, value) not in (None, record)
            )
            by_field.setdefault(doubt.field, []).extend(Alternative(seat, doubt, value) for value in values)
    return [readings for readings in by_field.values() if readings]


def reread(trial: Trial, records: Sequence[Record] | Mapping[int, Record]) -> dict[int, Record]:
    """The sheets that a trial changes, by seat."""
    changed: dict[int, Record] = {}
    for seat, doubt, value in trial:
        changed[seat] = with_alternative(changed.get(seat) or records[seat], doubt, value)
    return changed


def _holding(record: Record, doubt: Doubt, value: str) -> Record | None:
    try:
        return with_alternative(record, doubt, value)
    except UsageError:
        return None


def soften(
    finding: Finding,
    beside: Iterable[Finding],
    doubts: Sequence[Sequence[Alternative]],
    records: Sequence[Record],
    recheck: Recheck,
    labels: Sequence[str] = (),
    most_trials: int = MAX_TRIALS,
) -> Finding:
    """`beside` are all findings of the same check. `labels` name the sheets, if it is about the table."""
    unrelated = {other.subject for other in beside if other.severity == "error"} - {finding.subject}

    trials = count(1)

    def gap_under(trial: Trial) -> int:
        if next(trials) > most_trials:
            return finding.gap
        # A reading that only trades the error for another against the same rule has not removed it.
        errors = (other for other in recheck(reread(trial, records)) if other.severity == "error")
        return sum(other.gap for other in errors if other.subject not in unrelated)

    trial = _search(finding.gap, doubts, gap_under)
    if not trial:
        return _softened_if_lost(finding, doubts)
    readings = listing(_describe(reading, labels) for reading in trial)
    rests = f"This rests on {'a doubt' if len(trial) == 1 else 'doubts'}, and goes away if {readings}."
    doubted = tuple((reading.seat, reading.doubt.field) for reading in trial)
    return replace(finding, severity="warning", message=f"{finding.message} {rests}", rests_on=doubted)


def _softened_if_lost(finding: Finding, doubts: Sequence[Sequence[Alternative]]) -> Finding:
    """Where fields are hidden, or marked in an unknown way, the truth need not be among the alternatives."""
    lost = tuple((first.seat, first.doubt.field) for first, *_ in doubts if first.doubt.reason)
    if len(lost) < LOST_FIELDS:
        return finding
    rests = f"This may rest on the {len(lost)} fields that could not be read."
    return replace(finding, severity="warning", message=f"{finding.message} {rests}", rests_on=lost)


def _search(gap: int, doubts: Sequence[Sequence[Alternative]], gap_under: Callable[[Trial], int]) -> Trial:
    """Each reading alone, all that help, all the likeliest, then a few together. Empty if none will do."""
    helpful: list[tuple[int, Alternative]] = []
    for reading in (reading for readings in doubts for reading in readings):
        if not (left := gap_under((reading,))):
            return (reading,)
        if left < gap:
            helpful.append((left, reading))
    taken: Trial = ()
    for _, reading in sorted(helpful, key=lambda pair: pair[0]):
        fresh = all((other.seat, other.doubt.field) != (reading.seat, reading.doubt.field) for other in taken)
        if fresh and (left := gap_under((*taken, reading))) < gap:
            gap, taken = left, (*taken, reading)
    if not gap:
        return taken
    taken = tuple(readings[0] for readings in doubts)
    if len(taken) > 1 and not gap_under(taken):
        return without_needless(taken, lambda fewer: not gap_under(fewer))
    for trial in islice(combined(doubts), MAX_COMBINATIONS):
        if not gap_under(trial):
            return trial
    return ()


def without_needless(trial: Trial, will_do: Callable[[Trial], bool]) -> Trial:
    for reading in trial:
        fewer = tuple(other for other in trial if other is not reading)
        if fewer and will_do(fewer):
            trial = fewer
    return trial


def combined(doubts: Sequence[Sequence[Alternative]]) -> Iterator[Trial]:
    """Every way to read two or more of the doubts otherwise, the fewest first."""
    for size in range(2, len(doubts) + 1):
        for chosen in combinations(doubts, size):
            yield from product(*chosen)


def _describe(reading: Alternative, labels: Sequence[str]) -> str:
    place = field_named(reading.doubt.field) + (f" ({labels[reading.seat]})" if labels else "")
    return f"{place} is {reading_named(reading.value)}"
