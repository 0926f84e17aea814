"""A game and a tournament keep their sheets alike, and differ in how they judge and show them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from scanner.results.report import ScoredSheet, TableFinding
from scanner.rules.finding import Finding
from scanner.web.games.rows import StoredGame, StoredSheet

View = dict[str, Any]
GAME = "game"


@dataclass(frozen=True)
class Snapshot:
    game: StoredGame
    sheets: Sequence[StoredSheet]
    damaged: Sequence[str] = ()  # the ids of sheets that cannot be read back
    changes: Sequence[View] = ()  # the last few


@dataclass(frozen=True)
class Judged:
    sheet: ScoredSheet
    findings: Sequence[TableFinding]  # those of its table that concern it
    name: str
    standing: str  # such as "Rank 2 of 4"

    @property
    def all_findings(self) -> list[Finding | TableFinding]:
        return [*self.sheet.findings, *self.findings]


class Export(Protocol):
    def to_json(self) -> dict[str, Any]: ...

    def to_csv(self) -> str: ...


class GameKind(Protocol):
    @property
    def most_sheets(self) -> int: ...

    def view(self, snapshot: Snapshot) -> View: ...

    def judged(self, snapshot: Snapshot, sheet_id: str) -> Judged: ...

    def report(self, snapshot: Snapshot) -> Export: ...

    def summary(self, snapshot: Snapshot) -> str:
        """A few words for the list of games."""
