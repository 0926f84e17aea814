"""Nobody is accused on a doubtful reading.

An error is excused by another reading that removes it and brings no new error at the table. It is then a
warning, and the verdict is undecided until the doubts are settled.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from scanner.rules.analysis import SHEETS_REMEMBERED, AnalysedRecord, analysed
from scanner.rules.checks.order import check_order
from scanner.rules.doubt import Doubt
from scanner.rules.editing import with_alternative
from scanner.rules.excuses import Excuses, Outcome
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.readings import Alternative, Doubted, Trial, places
from scanner.rules.record import Record
from scanner.rules.referee import Charge, Referee
from scanner.rules.seated import Table
from scanner.rules.wording import field_named, reading_named
from templates.errors import Problem
from templates.messages import Phrase
from templates.town.fields import ROUNDABOUT, parse_field, variant_with

Doubts = tuple[Doubt, ...]


class _Excuse(NamedTuple):
    phrase: Phrase
    rests_on: tuple[Doubted, ...]
    trial: Trial = ()  # if one is known to do


class Leniency:
    """The findings of a table, with the benefit of its doubts."""

    def __init__(self, referee: Referee, doubts: Sequence[Sequence[Doubt]]) -> None:
        self._referee = referee
        on_play = [tuple(one for one in own if parse_field(one.field).group != "written") for own in doubts]
        self._offered = Excuses(referee, on_play.__getitem__)
        self._any = Excuses(referee, lambda seat: _with_any_answer(referee.records[seat], on_play[seat]))
        self._has_open_ends = any(doubt.open_ended for own in on_play for doubt in own)

    def findings(self, seat: int | None) -> Iterator[Finding]:
        """Of one sheet, or of the table."""
        for finding in self._referee.findings(seat):
            if finding.severity == "error" and (excuse := self._excuses.get(Charge.of(seat, finding))):
                problem = Problem("finding.excused", cause=finding.problem, excuse=excuse.phrase)
                yield replace(
                    finding, severity="warning", problem=problem, undecided=True, rests_on=excuse.rests_on
                )
            else:
                yield finding

    @cached_property
    def _excuses(self) -> dict[Charge, _Excuse]:
        excused: dict[Charge, _Excuse] = {}
        for charge, error in self._referee.errors.items():
            possible = self._possible_excuses(charge, error)
            if excuse := next((one for one in possible if self._agrees(charge, one.trial, excused)), None):
                excused[charge] = excuse
        return excused

    def _possible_excuses(self, charge: Charge, error: Finding) -> Iterator[_Excuse]:
        """The most telling first."""
        offered = self._search(charge, self._offered)
        if offered.excuse:
            yield self._resting_on(offered.excuse, charge)
        if lost := self._offered.lost_fields(charge, error):
            yield _Excuse(Phrase("finding.rests_on_lost", count=len(lost)), lost)
        if self._has_open_ends and (other := self._search(charge, self._any).excuse):
            yield self._resting_on(other, charge)
        if offered.unrefuted:
            yield _Excuse(Phrase("finding.rests_on_many"), places(offered.unrefuted))

    def _search(self, charge: Charge, excuses: Excuses) -> Outcome:
        if (seat := charge.seat) is None:
            return excuses.search([charge])
        sheet = self._referee.records[seat], tuple(excuses.doubts_at(seat)), self._referee.games[seat]
        alone = _search_alone(*sheet, charge._replace(seat=0))
        excuse, unrefuted = (tuple(reading._replace(seat=seat) for reading in trial) for trial in alone)
        return excuses.search([charge], excuse) if excuse else Outcome(unrefuted=unrefuted)

    def _agrees(self, charge: Charge, trial: Trial, excused: dict[Charge, _Excuse]) -> bool:
        """Whether one reading may remove this error with those that its sheet is excused of already."""
        others = {
            one: own.trial for one, own in excused.items() if own.trial and charge.seat in (None, one.seat)
        }
        if not (trial and others):
            return True
        charges = [*others, charge]
        hint = tuple({one.place: one for own in (*others.values(), trial) for one in own}.values())
        return any(self._offered.search(charges, hint)) or (
            self._has_open_ends and bool(self._any.search(charges).excuse)
        )

    def _resting_on(self, trial: Trial, charge: Charge) -> _Excuse:
        readings = [self._describe(reading, charge.seat) for reading in trial]
        return _Excuse(Phrase("finding.rests_on", readings=readings), places(trial), trial)

    def _describe(self, reading: Alternative, seat: int | None) -> Phrase:
        return Phrase(
            "finding.reading" if reading.seat == seat else "finding.others_reading",
            field=field_named(reading.doubt.field),
            owner=self._referee.table.labels[reading.seat],
            reading=reading_named(reading.value),
        )


def _lone_referee(record: Record, game: Game) -> Referee:
    return Referee(Table([analysed(record)], [""], complete=False, same_rules=True), game)


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _search_alone(record: Record, doubts: Doubts, game: Game, charge: Charge) -> Outcome:
    """A table only rules excuses out, so this search need not be made again when another sheet changes."""
    return Excuses(_lone_referee(record, game), lambda _: doubts).search([charge])


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _with_any_answer(record: Record, doubts: Doubts) -> Doubts:
    """An open-ended doubt gets every other value as an alternative, unless it adds to the disorder."""

    def disorder(reading: Record) -> int:
        return sum(error.gap for error in check_order(AnalysedRecord(reading)))

    def widened(doubt: Doubt) -> Doubt:
        values = ["", *map(str, _numbers(record, doubt.field))]
        values += [ROUNDABOUT] * (parse_field(doubt.field).group == "lot")
        fitting = (one for one in values if disorder(with_alternative(record, doubt, one)) <= as_read)
        return replace(doubt, alternatives=tuple(dict.fromkeys((*doubt.alternatives, *fitting))))

    as_read = disorder(record)
    return tuple(widened(doubt) if doubt.open_ended else doubt for doubt in doubts)


def _numbers(record: Record, name: str) -> Sequence[int]:
    field, rules = parse_field(name), record.rules
    if field.group == "plan":
        return sorted(
            {
                points
                for plan in rules.plans
                if plan.set == field.number
                for points in (plan.first, plan.later)
            }
        )
    if variant := variant_with(field, rules):
        return variant.usual_points()
    return rules.house_numbers if field.group == "lot" else ()
