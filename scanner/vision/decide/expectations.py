"""How unlikely a reading of a sheet is, by the mistakes that its player would have made.

A cost of c makes a reading e^c times less likely. This only breaks near ties in the ink, and accuses nobody.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import log1p
from typing import Self

from scanner.rules.checks.sums import check_sums
from scanner.rules.editing import record_from_fields, with_field
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.referee import depends_on, sheet_findings
from scanner.rules.scoring import score_town, temp_points
from scanner.rules.town import Town
from templates.fields import BIS, MARK_KINDS, MARKED, ROUNDABOUT, UNMARKED, field_kind
from templates.model import Rules, Template

MISTAKE_COST = 5.0
USUAL_MISTAKES = 3.0  # past this many, the player is not keeping the rules, and one more says little
WRONG_SUM_COST = 3.0
OMISSION_COST = 1.5  # many players leave out a letter, a circle, or a fence beside a roundabout
WILD_NUMBER = 0.02  # how likely a number far beyond the deck is, beside another broken rule
WILD_MARGIN = 3

_ANY_GAME = Game()


def likelihood(rules: Rules, field: str, value: str) -> float:
    """A player may slip and write 18, but hardly 81."""
    digits = value.removesuffix(BIS)
    is_house = field_kind(field) == "lot" and digits.isdigit()
    return WILD_NUMBER if is_house and int(digits) > rules.house_numbers[-1] + WILD_MARGIN else 1.0


def usual_values(rules: Rules, field: str) -> list[str]:
    prefix, _, number = field.partition(".")
    match prefix:
        case "lot":
            return ["", ROUNDABOUT, *map(str, rules.house_numbers)]
        case "plan":
            plans = (plan for plan in rules.plans if plan.set == int(number))
            return ["", *(str(points) for plan in plans for points in (plan.first, plan.later))]
        case "phase":
            return ["", *map(str, range(len(rules.ducklings) + 1))]
    return [MARKED, UNMARKED] if field_kind(field) in MARK_KINDS else []


@dataclass(frozen=True, eq=False)
class Draft:
    """One way to read a sheet."""

    values: Mapping[str, str]
    record: Record

    @classmethod
    def of(cls, template: Template, values: Mapping[str, str]) -> Self:
        return cls(values, record_from_fields(template, values))

    def changed(self, field: str, value: str) -> Self:
        record = with_field(self.record, field, value, was=self.values[field])
        return type(self)({**self.values, field: value}, record)

    @cached_property
    def _town(self) -> Town:
        return Town(self.record)

    @cached_property
    def _findings(self) -> list[Finding]:
        return list(sheet_findings(self._town, (), _ANY_GAME))

    @cached_property
    def cost(self) -> float:
        town = self._town
        errors = sum(_size(finding) for finding in self._findings if finding.severity == "error")
        warnings = sum(_levelled(len(f.fields)) for f in self._findings if f.severity == "warning")
        return (
            _cost_of_mistakes(errors + _nonsense(town) + len(list(self.gaps())))
            + OMISSION_COST * (warnings + _oddities(town))
            + WRONG_SUM_COST * _levelled_sums(town)
        )

    @property
    def stray_houses(self) -> list[int]:
        """For each fault of order or range, how many houses it takes to explain it."""
        return [finding.gap for finding in self._findings if finding.rule in ("order", "range")]

    def most_gain(self, field: str) -> float:
        """How far any other reading of a field could lower the cost. Knowing it spares most trials."""
        staying = (f for f in self._findings if f.severity == "error" and not depends_on(f, field))
        return self.cost - _cost_of_mistakes(sum(map(_size, staying)))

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
    return MISTAKE_COST * USUAL_MISTAKES * log1p(count / USUAL_MISTAKES)


def _levelled(size: int) -> float:
    """From 1 towards 2: a fault twice as large is not twice as rare."""
    return 2 - 1 / max(size, 1)


def _nonsense(town: Town) -> float:
    """Plan lines above empty lots, and points that no plan pays: worse than a claim that falls short."""
    paid = {(plan.set, points) for plan in town.rules.plans for points in (plan.first, plan.later)}
    claims = {(number, points) for number, points in enumerate(town.record.plans, 1) if points}
    lines = sum(not row.lots[lot - 1].built for row in town.record.streets for lot in row.used)
    return len(claims - paid) + lines


def _oddities(town: Town) -> float:
    """What is legal but unusual: only some copies lettered, or a last phase short of the ducklings home."""
    letters = sum(lot.bis for row in town.record.streets for lot in row.lots)
    last_phase = town.record.phases[-1]
    is_early = last_phase is not None and last_phase < sum(town.home.values())
    return (0 < letters < town.copies) + is_early


def _levelled_sums(town: Town) -> float:
    if not town.record.written:
        return 0
    score = score_town(town, temp_points([town.record], _ANY_GAME)[0][0])
    return USUAL_MISTAKES * log1p(len(list(check_sums(town.record, score))) / USUAL_MISTAKES)
