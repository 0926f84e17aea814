"""What reading, scoring and checking give."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from scanner.results.explanation import Line
from scanner.results.options import Saved, Settings
from scanner.results.report_json import Provisional, ReportJson
from scanner.results.sheet import Sheet, Unreadable
from scanner.rules.aaa import AaaScore
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.scoring import SCORE_PARTS, Score, TempsFrom
from scanner.rules.verdict import Verdict, worst
from templates.errors import Problem
from templates.files.shapes import to_json
from templates.messages.language import language as spoken_language
from templates.messages.language import speaking
from templates.town.language_files import known_language
from templates.town.variant import EXTRAS

# Scripts count the columns, so `extras` comes after all of these and the AAA's.
CSV_COLUMNS = (
    "rank",
    "player",
    "source",
    *(one for one in SCORE_PARTS if one != EXTRAS),
    "total",
    "provisional",
)


@dataclass(frozen=True, repr=False)
class Reading:
    """What is written on the sheets, in the order of the inputs."""

    sheets: tuple[Sheet, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    problems: tuple[Problem, ...] = ()  # for the user, and no part of the result
    saved_options: tuple[Saved, ...] = ()  # of each saved report among the inputs
    unread: tuple[Unreadable, ...] = ()  # may be a sheet and was left: a part of one, or an inner folder

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(problem.message for problem in self.problems)

    def __repr__(self) -> str:
        return f"<Reading of {len(self.sheets)} sheets, {len(self.unreadable)} unreadable>"


@dataclass(frozen=True, kw_only=True, repr=False)
class ScoredSheet(Sheet):
    score: Score
    temps_from: TempsFrom
    findings: tuple[Finding, ...]
    verdict: Verdict
    provisional: tuple[Provisional, ...]
    rank: int | None  # at its table
    overall_rank: int | None = None  # in a tournament
    explanation: tuple[Line, ...] = ()
    aaa: AaaScore | None = None

    def __repr__(self) -> str:
        caveat = f", provisional: {' '.join(self.provisional)}" if self.provisional else ""
        result = f"total {self.score.total}, rank {self.rank}{caveat}"
        return f"<Sheet '{self.origin}', player {self.player!r}, {result}>"

    @property
    def table(self) -> str:
        return self.origin.table

    @property
    def standing(self) -> str:
        return self.origin.standing

    @property
    def questions(self) -> tuple[Doubt, ...]:
        """The doubts that matter, first those that decide whether a rule was broken."""
        return tuple(sorted((one for one in self.doubts if one.matters), key=attrgetter("urgency")))

    @property
    def winner(self) -> str:
        """Against the AAA: "aaa", "player" or "tie". Empty while a figure is missing, and in other modes."""
        if self.aaa is None or self.aaa.missing:
            return ""
        return {True: "aaa", False: "player", None: "tie"}[self.aaa.wins]


@dataclass(frozen=True, repr=False)
class Report:
    """Scores, ranks and findings."""

    settings: Settings
    sheets: tuple[ScoredSheet, ...]
    findings: tuple[Finding, ...]  # about a table; their `sheets` are indexes into the report's
    unreadable: tuple[Unreadable, ...]
    aaa: AaaScore | None = None
    problems: tuple[Problem, ...] = ()  # the notes, but for those on unreadable inputs
    unread: tuple[Unreadable, ...] = ()  # as in a reading, unless the table is known to be complete

    def __repr__(self) -> str:
        troubles = f"{len(self.errors)} errors, {len(self.unreadable)} unreadable"
        return f"<Report of {len(self.sheets)} sheets, {troubles}>"

    @property
    def notes(self) -> tuple[str, ...]:
        problems = (*(entry.note for entry in self.unreadable), *self.problems)
        return tuple(dict.fromkeys(problem.message for problem in problems))

    @property
    def errors(self) -> tuple[Finding, ...]:
        """Of all sheets and tables."""
        findings = [*(found for sheet in self.sheets for found in sheet.findings), *self.findings]
        return tuple(found for found in findings if found.severity == "error")

    @property
    def verdict(self) -> Verdict:
        """The worst of the sheets'. It is not `legal` unless there was one, and all were read."""
        return self._verdict_of(self.sheets)

    def _verdict_of(self, sheets: Sequence[ScoredSheet]) -> Verdict:
        incomplete = self.unreadable or self.unread or not sheets
        return worst(["undecided" if incomplete else "legal", *(sheet.verdict for sheet in sheets)])

    @property
    def ranking(self) -> tuple[ScoredSheet, ...]:
        """The best sheet first. Sheets of separate games stay in their order."""
        return tuple(sorted(self.sheets, key=lambda sheet: sheet.overall_rank or sheet.rank or 0))

    def findings_of(self, index: int) -> list[Finding]:
        """A sheet's own, and those about the table that point at it."""
        return [*self.sheets[index].findings, *(found for found in self.findings if index in found.sheets)]

    def to_json(self, language: str | None = None) -> dict[str, Any]:
        """`language` is that of its messages and texts. Raises UsageError."""
        with speaking(known_language(language) if language else spoken_language()):
            return self._json()

    def _json(self) -> dict[str, Any]:
        return dict(to_json(ReportJson, self))

    def to_csv(self, separator: str = ",") -> str:
        """The standings, for a spreadsheet."""
        from scanner.results.spreadsheet import csv_text

        lead = ["overall_rank", "table"] if self.settings.tables else []
        rival = ["aaa_total", "winner"] if self.aaa else []
        columns = [*lead, *CSV_COLUMNS, *rival, EXTRAS]
        return csv_text(
            [columns, *([row[column] for column in columns] for row in map(_cells, self.ranking))], separator
        )


def _cells(sheet: ScoredSheet) -> dict[str, object]:
    return {
        "overall_rank": sheet.overall_rank,
        "table": sheet.table,
        "rank": sheet.rank,
        "player": f"{sheet.suggested_name}?" if sheet.suggested_name else sheet.player or sheet.origin.label,
        "source": str(sheet.origin),
        **sheet.score.parts,
        "provisional": " ".join(sheet.provisional),
        "aaa_total": sheet.aaa.total if sheet.aaa and sheet.winner else None,
        "winner": sheet.winner,
    }


@dataclass(frozen=True)
class Check:
    """True only if its verdict is `legal`."""

    report: Report

    @property
    def errors(self) -> tuple[Finding, ...]:
        return self.report.errors

    @property
    def verdict(self) -> Verdict:
        return self.report.verdict

    def __bool__(self) -> bool:
        return self.verdict == "legal"
