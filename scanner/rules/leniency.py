"""Nobody is accused on a doubtful reading: an error that another reading removes becomes a warning."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, islice, product
from time import thread_time
from typing import NamedTuple

from scanner.rules.doubt import Doubt
from scanner.rules.editing import with_alternative
from scanner.rules.finding import Finding
from scanner.rules.record import Record
from scanner.rules.wording import field_named, listing, reading_named
from templates.errors import UsageError

MAX_COMBINATIONS = 400  # of several doubts, tried for one finding; each doubt is also tried alone
MAX_SEARCH_SECONDS = 3.0  # of CPU, for one finding


class Reading(NamedTuple):
    """One alternative of one doubt."""

    seat: int
    doubt: Doubt
    value: str


Trial = tuple[Reading, ...]
Recheck = Callable[[Mapping[int, Record]], Iterable[Finding]]
"""Runs one check again, with the sheets in these seats replaced."""


def open_readings(seat: int, record: Record, doubts: Iterable[Doubt]) -> list[list[Reading]]:
    """For each doubted field, its other readings. A doubt that no longer fits the record has been settled."""
    by_field: dict[str, list[Reading]] = {}
    for doubt in sorted(doubts, key=lambda doubt: doubt.confidence):
        if _reread(record, doubt, doubt.value) == record:
            values = (
                value for value in doubt.alternatives if _reread(record, doubt, value) not in (None, record)
            )
            by_field.setdefault(doubt.field, []).extend(Reading(seat, doubt, value) for value in values)
    return [readings for readings in by_field.values() if readings]


def _reread(record: Record, doubt: Doubt, value: str) -> Record | None:
    try:
        return with_alternative(record, doubt, value)
    except UsageError:
        return None


def soften(
    finding: Finding,
    beside: Iterable[Finding],
    doubts: Sequence[Sequence[Reading]],
    records: Sequence[Record],
    recheck: Recheck,
    labels: Sequence[str] = (),
) -> Finding:
    """`beside` are all findings of the same check. `labels` name the sheets, if it is about the table."""
    unrelated = {other.subject for other in beside if other.severity == "error"} - {finding.subject}

    def gap_under(trial: Trial) -> int:
        changed: dict[int, Record] = {}
        for seat, doubt, value in trial:
            changed[seat] = with_alternative(changed.get(seat, records[seat]), doubt, value)
        # A reading that only trades the error for another against the same rule has not removed it.
        errors = (other for other in recheck(changed) if other.severity == "error")
        return sum(other.gap for other in errors if other.subject not in unrelated)

    trial = _search(finding.gap, doubts, gap_under)
    if not trial:
        return finding
    readings = listing(_describe(reading, labels) for reading in trial)
    rests = f"This rests on {'a doubt' if len(trial) == 1 else 'doubts'}, and goes away if {readings}."
    return replace(finding, severity="warning", message=f"{finding.message} {rests}")


def _search(gap: int, doubts: Sequence[Sequence[Reading]], gap_under: Callable[[Trial], int]) -> Trial:
    """Each reading alone, all that help, all the likeliest, then a few together. Empty if none will do."""
    deadline = thread_time() + MAX_SEARCH_SECONDS
    helpful: list[tuple[int, Reading]] = []
    for reading in (reading for readings in doubts for reading in readings):
        if thread_time() > deadline:
            break
        if not (left := gap_under((reading,))):
            return (reading,)
        if left < gap:
            helpful.append((left, reading))
    taken: Trial = ()
    for _, reading in sorted(helpful, key=lambda pair: pair[0]):
        fresh = all((other.seat, other.doubt.field) != (reading.seat, reading.doubt.field) for other in taken)
        if fresh and thread_time() < deadline and (left := gap_under((*taken, reading))) < gap:
            gap, taken = left, (*taken, reading)
    if not gap:
        return taken
    taken = tuple(readings[0] for readings in doubts)
    if len(taken) > 1 and thread_time() < deadline and not gap_under(taken):
        return _without_needless(taken, gap_under, deadline)
    for trial in islice(_combinations(doubts), MAX_COMBINATIONS):
        if thread_time() > deadline:
            break
        if not gap_under(trial):
            return trial
    return ()


def _without_needless(trial: Trial, gap_under: Callable[[Trial], int], deadline: float) -> Trial:
    for reading in trial:
        fewer = tuple(other for other in trial if other is not reading)
        if fewer and thread_time() < deadline and not gap_under(fewer):
            trial = fewer
    return trial


def _combinations(doubts: Sequence[Sequence[Reading]]) -> Iterator[Trial]:
    for size in range(2, len(doubts) + 1):
        for chosen in combinations(doubts, size):
            yield from product(*chosen)


def _describe(reading: Reading, labels: Sequence[str]) -> str:
    place = field_named(reading.doubt.field) + (f" ({labels[reading.seat]})" if labels else "")
    return f"{place} is {reading_named(reading.value)}"
