"""A broken rule, or something worth a look."""

from dataclasses import dataclass, field
from typing import Literal

from templates.errors import Problem

GameRuleId = Literal[
    "order",
    "range",
    "bis",
    "fence",
    "roundabout",
    "pool",
    "park",
    "temps",
    "effects",
    "plan",
    "duckling",
    "cone",
    "turns",
    "duplicate",
    "town",
    "end",
    "arithmetic",
    "deal",
]
RuleId = Literal[GameRuleId, "missing", "unseated", "foreign", "seat", "blank"]  # with those of a tournament
Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Finding:
    """An error is something that no legal game could leave behind. A warning breaks no rule for certain."""

    rule: RuleId
    severity: Severity
    fields: tuple[str, ...]
    problem: Problem
    sheets: tuple[int, ...] = ()  # those that a finding about the table points at, from 0
    table: str = ""  # where a report has several
    undecided: bool = False  # a warning that may yet prove an error: it rests on doubts, or the audit ran out
    subject: str = field(default="", compare=False, repr=False)
    """Tells the findings of one rule apart, so that each is known again under another reading."""
    gap: int = field(default=1, compare=False, repr=False)
    """How far the sheet is from keeping the rule. It guides the search for a reading that does."""
    echo: bool = field(default=False, compare=False, repr=False)
    """It follows from a mistake with a finding of its own, so it is not reported."""
    rests_on: tuple[tuple[int, str], ...] = field(default=(), compare=False, repr=False)
    """The seats and doubted fields whose other readings, taken together, remove it."""

    @property
    def message(self) -> str:
        return self.problem.message


def error(
    rule: RuleId, subject: str, fields: list[str], problem: Problem, gap: int = 1, echo: bool = False
) -> Finding:
    return Finding(rule, "error", tuple(fields), problem, subject=subject, gap=gap, echo=echo)


def warning(rule: RuleId, fields: list[str], problem: Problem) -> Finding:
    return Finding(rule, "warning", tuple(fields), problem)
