"""Two or more sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scanner.rules.finding import Finding, RuleId, error
from scanner.rules.town import Town
from scanner.rules.wording import listing

MOST_NAMED = 8  # players in one message


@dataclass(frozen=True)
class Table:
    towns: Sequence[Town]
    labels: Sequence[str]
    complete: bool  # every player's sheet is here
    same_rules: bool

    def named(self, seats: Sequence[int]) -> str:
        names = [self.labels[seat] for seat in seats]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} others"]
        return listing(names)

    def error(
        self, rule: RuleId, subject: str, seats: Sequence[int], fields: list[str], message: str, gap: int = 1
    ) -> Finding:
        return replace(error(rule, subject, fields, message, gap), sheets=tuple(seats))

    def unless_missing(self, finding: Finding) -> Finding:
        """For a finding that one more sheet could explain."""
        if self.complete:
            return finding
        message = f"{finding.message} A sheet that is missing could explain this."
        return replace(finding, severity="warning", message=message)
