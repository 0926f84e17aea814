"""Other readings of the sheets, made from the alternatives of their doubts."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple, TypeVar

from scanner.rules.doubt import Doubt
from scanner.rules.editing import with_alternative
from scanner.rules.record import Record
from templates.errors import UsageError

Step = TypeVar("Step", bound=Hashable)

Doubted = tuple[int, str]
"""A seat, and a field of its sheet."""


class Alternative(NamedTuple):
    """One alternative of one doubt."""

    seat: int
    doubt: Doubt
    value: str

    @property
    def place(self) -> Doubted:
        return self.seat, self.doubt.field


Trial = tuple[Alternative, ...]


def places(readings: Iterable[Alternative]) -> tuple[Doubted, ...]:
    return tuple(reading.place for reading in readings)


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


def _holding(record: Record, doubt: Doubt, value: str) -> Record | None:
    try:
        return with_alternative(record, doubt, value)
    except UsageError:
        return None


def reread(trial: Trial, records: Sequence[Record] | Mapping[int, Record]) -> dict[int, Record]:
    """The sheets that a trial changes, by seat."""
    changed: dict[int, Record] = {}
    for seat, doubt, value in trial:
        changed[seat] = with_alternative(changed.get(seat) or records[seat], doubt, value)
    return changed


def best_first(
    further: Callable[[tuple[Step, ...]], Iterable[tuple[Any, tuple[Step, ...]]]],
) -> Iterator[tuple[Step, ...]]:
    """Other readings, each once, the lowest rank first. Every search for them is this one.

    `further` gives the ways to go on from a reading, or from none, each with its rank. It is asked only once
    the caller has seen that reading.
    """
    waiting: list[tuple[Any, int, tuple[Step, ...]]] = []
    trial: tuple[Step, ...] = ()
    seen, order = set(), count()
    while True:
        for rank, more in further(trial):
            heappush(waiting, (rank, next(order), trial + more))
        while waiting and frozenset(waiting[0][2]) in seen:
            heappop(waiting)
        if not waiting:
            return
        trial = heappop(waiting)[2]
        seen.add(frozenset(trial))
        yield trial


def every_reading(doubts: Sequence[Sequence[Alternative]]) -> Iterator[Trial]:
    """Those that change the fewest doubts first."""
    after = {readings[0].place: index + 1 for index, readings in enumerate(doubts)}
    return best_first(
        lambda trial: (
            (len(trial), (reading,))
            for readings in doubts[after[trial[-1].place] if trial else 0 :]
            for reading in readings
        )
    )


def without_needless(trial: Trial, will_do: Callable[[Trial], bool]) -> Trial:
    for reading in trial:
        fewer = tuple(other for other in trial if other is not reading)
        if fewer and will_do(fewer):
            trial = fewer
    return trial
