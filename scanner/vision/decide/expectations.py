"""How unlikely a reading of a sheet is, by the mistakes that its player would have made.

A cost of c makes a reading e^c times less likely. This only breaks near ties in the ink, and accuses nobody.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log1p
from typing import NamedTuple, Self

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.checks.sums import check_sums
from scanner.rules.doubt import Doubt
from scanner.rules.editing import record_from_fields, with_field
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.leniency import Leniency
from scanner.rules.record import Record
from scanner.rules.referee import depends_on, sheet_findings
from scanner.rules.scoring import score_town, temp_points
from templates.town.fields import MARKED, parse_field
from templates.town.model import Template

MISTAKE_COST = 6.0
USUAL_MISTAKES = 3.0  # past this many, the player is not keeping the rules, and one more says little
WRONG_SUM_COST = 7.0

_ANY_GAME = Game()


class _Play(NamedTuple):
    town: AnalysedRecord
    errors: list[Finding]
    mistakes: float


@dataclass(frozen=True, eq=False)
class Guess:
    """One way to read a sheet."""

    values: Mapping[str, str]
    record: Record
    same_play: _Play | None = None  # of a guess that differs only in the player's sums

    @classmethod
    def of(cls, template: Template, values: Mapping[str, str]) -> Self:
        return cls(values, record_from_fields(template, values))

    def changed(self, field: str, value: str) -> Self:
        record = with_field(self.record, field, value, was=self.values[field])
        is_sum = parse_field(field).group == "written"
        return type(self)({**self.values, field: value}, record, self._play if is_sum else None)

    @cached_property
    def _play(self) -> _Play:
        if self.same_play:
            return self.same_play
        town = AnalysedRecord(self.record)
        errors = [one for one in sheet_findings(town, _ANY_GAME) if one.severity == "error" and not one.echo]
        mistakes = sum(map(_size, errors)) + _nonsense(town) + len(list(self.gaps()))
        return _Play(town, errors, mistakes)

    @cached_property
    def wrong_sums(self) -> list[Finding]:
        if not self.record.written:
            return []
        score = score_town(self._play.town, temp_points([self.record], _ANY_GAME)[0][0])
        return list(check_sums(self.record, score))

    @property
    def _cost_of_sums(self) -> float:
        return WRONG_SUM_COST * _ever_less(len(self.wrong_sums))

    @property
    def cost(self) -> float:
        return _cost_of_mistakes(self.mistakes) + self._cost_of_sums

    @property
    def errors(self) -> list[Finding]:
        return self._play.errors

    @property
    def mistakes(self) -> float:
        return self._play.mistakes

    def most_gain(self, field: str) -> tuple[float, float]:
        """How far another reading could lower the cost of mistakes, and of sums. It spares most trials."""
        if parse_field(field).group == "written":
            return 0, self._cost_of_sums
        staying = sum(_size(error) for error in self.errors if not depends_on(error, field))
        return _cost_of_mistakes(self.mistakes) - _cost_of_mistakes(staying), self._cost_of_sums

    def errors_despite(self, doubts: Sequence[Doubt]) -> list[Finding]:
        findings = Leniency.alone(self.record, doubts, _ANY_GAME).findings(0)
        return [finding for finding in findings if finding.severity == "error"]

    def gaps(self) -> Iterator[tuple[str, str]]:
        """For each track that is not crossed in order: its first empty box, and its last crossed one."""
        for track, count in self.record.crossed.items():
            boxes = (f"{track}.{box}" for box in range(1, count + 1))
            empty = next((box for box in boxes if self.values[box] != MARKED), None)
            if empty and track != "track.temps":
                later = (f"{track}.{box}" for box in range(self.record.rules.box_counts[track], count, -1))
                yield empty, next(box for box in later if self.values[box] == MARKED)


def _size(error: Finding) -> float:
    return error.gap if error.rule == "order" else _levelled(error.gap)


def _cost_of_mistakes(count: float) -> float:
    return MISTAKE_COST * _ever_less(count)


def _ever_less(count: float) -> float:
    return USUAL_MISTAKES * log1p(count / USUAL_MISTAKES)


def _levelled(size: int) -> float:
    """From 1 towards 2: a fault twice as large is not twice as rare."""
    return 2 - 1 / max(size, 1)


def _nonsense(town: AnalysedRecord) -> float:
    """Plan lines above empty lots, and points that no plan pays: worse than a claim that falls short."""
    paid = {(plan.set, points) for plan in town.rules.plans for points in (plan.first, plan.later)}
    claims = {(number, points) for number, points in enumerate(town.record.plans, 1) if points}
    lines = sum(not row.lots[lot - 1].built for row in town.record.streets for lot in row.used)
    return len(claims - paid) + lines
