"""Two or more sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanner.rules.finding import Finding, RuleId, error, warning
from scanner.rules.town import Town
from scanner.rules.wording import named


@dataclass(frozen=True)
class Table:
    towns: Sequence[Town]
    labels: Sequence[str]
    complete: bool  # every player's sheet is here
    same_rules: bool

    def named(self, seats: Sequence[int]) -> str:
        return named([self.labels[seat] for seat in seats])

    def error(
        self, rule: RuleId, subject: str, seats: Sequence[int], fields: list[str], message: str, gap: int = 1
    ) -> Finding:
        return replace(error(rule, subject, fields, message, gap), sheets=tuple(seats))

    def warning(self, rule: RuleId, seats: Sequence[int], fields: list[str], message: str) -> Finding:
        return replace(warning(rule, fields, message), sheets=tuple(seats))

    def unless_missing(self, finding: Finding) -> Finding:
        """For a finding that one more sheet could explain."""
        if self.complete:
            return finding
        message = f"{finding.message} A sheet that is missing could explain this."
        return replace(finding, severity="warning", message=message)
