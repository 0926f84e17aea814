"""Two or more sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.finding import Finding, RuleId, error, warning
from scanner.rules.wording import named
from templates.errors import Problem
from templates.messages import Phrase


@dataclass(frozen=True)
class Table:
    sheets: Sequence[AnalysedRecord]
    labels: Sequence[str | Phrase]
    complete: bool  # every player's sheet is here
    same_rules: bool

    def named(self, seats: Sequence[int]) -> Phrase:
        return named([self.labels[seat] for seat in seats])

    def error(
        self,
        rule: RuleId,
        subject: str,
        seats: Sequence[int],
        fields: list[str],
        message: Problem,
        gap: int = 1,
    ) -> Finding:
        return replace(error(rule, subject, fields, message, gap), sheets=tuple(seats))

    def warning(self, rule: RuleId, seats: Sequence[int], fields: list[str], message: Problem) -> Finding:
        return replace(warning(rule, fields, message), sheets=tuple(seats))

    def unless_missing(self, finding: Finding) -> Finding:
        """For a finding that one more sheet could explain."""
        if self.complete:
            return finding
        return replace(finding, severity="warning", problem=or_missing_sheet(finding.problem))


def or_missing_sheet(problem: Problem) -> Problem:
    return Problem("finding.or_missing_sheet", cause=problem)
