"""One way to read a sheet, and how unlikely it is by the mistakes that its player would have made.

A cost of c makes a reading e^c times less likely.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from math import log, log1p
from typing import Self

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.checks.sums import find_slips
from scanner.rules.editing import with_field
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.referee import depends_on, sheet_findings
from scanner.rules.scoring import Score, score_town, temp_points

# The odds of a sheet with one given mistake, against the same sheet without:
SLIP = 0.002  # a mark too many or too few, a claim that falls short, a wrong sum
MISPLACED = 3e-5  # a house out of order, of which there are far more
HABIT = 0.03  # the odds that a player has a given habit
USUAL_MISTAKES = 6.0  # past this many, the player is not keeping the rules, and one more says little

Change = tuple[str, str]  # a field, and another value
Errors = Mapping[tuple[str, str], Finding]  # by rule and subject
_ANY_GAME = Game()


def cost_of_slips(count: float) -> float:
    return -log(SLIP) * USUAL_MISTAKES * log1p(count / USUAL_MISTAKES)


@dataclass(frozen=True, eq=False)
class Guess:
    values: Mapping[str, str]
    record: Record

    def changed(self, changes: Iterable[Change]) -> Self:
        values, record = dict(self.values), self.record
        for field, value in changes:
            record, values[field] = with_field(record, field, value, was=values.get(field)), value
        return type(self)(values, record)

    @cached_property
    def errors(self) -> Errors:
        return _errors(replace(self.record, written={}))

    @cached_property
    def score(self) -> Score:
        return score_town(AnalysedRecord(self.record), temp_points([self.record], _ANY_GAME)[0][0])

    @cached_property
    def wrong_sums(self) -> int:
        return len(find_slips(self.record, self.score)) if self.record.written else 0

    @cached_property
    def cost(self) -> float:
        mistakes = sum(map(_size, self.errors.values())) + _stray_lines(self.record)
        return cost_of_slips(mistakes) + cost_of_slips(self.wrong_sums)

    def least_cost(self, change: Change) -> float:
        """What is left if a change mends all that it can bear on."""
        if not self.cost:
            return 0
        field, value = change
        if field.startswith("written"):
            return self.cost - cost_of_slips(self.wrong_sums)
        if field not in self._staying:
            errors = (error for error in self.errors.values() if not depends_on(error, field))
            self._staying[field] = cost_of_slips(sum(map(_size, errors)))
        scores_alike = field.startswith("lot") and value[:1].isdigit() and self.values[field][:1].isdigit()
        return self._staying[field] + cost_of_slips(self.wrong_sums * scores_alike)

    @cached_property
    def _staying(self) -> dict[str, float]:
        return {}


@lru_cache(maxsize=64)
def _errors(record: Record) -> Errors:
    """Remembered, as readings that differ in a sum have the same."""
    found = sheet_findings(AnalysedRecord(record), _ANY_GAME)
    return {(one.rule, one.subject): one for one in found if one.severity == "error" and not one.echo}


def _size(error: Finding) -> float:
    """In slips. Each misplaced house counts, but any other fault twice as large is not twice as rare."""
    if error.rule == "order":
        return error.gap * log(MISPLACED, SLIP)
    return 2 - 1 / max(error.gap, 1)


def _stray_lines(record: Record) -> int:
    """Plan lines above empty lots break no rule, but nobody draws them."""
    return sum(not row.lots[lot - 1].built for row in record.streets for lot in row.used)
