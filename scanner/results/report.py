"""What reading, scoring and checking give, and its JSON."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from scanner.results.options import Settings
from scanner.results.sheet import Sheet, Unreadable, track_of
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.record import record_to_json
from scanner.rules.scoring import AaaScore, Score, TempsFrom

REPORT_FORMAT = 1
_CONFIDENCE_DIGITS = 4

Provisional = Literal["errors", "doubts", "unreadable"]


@dataclass(frozen=True)
class Reading:
    """What is written on the sheets, in the order of the inputs."""

    sheets: tuple[Sheet, ...] = ()
    unreadable: tuple[Unreadable, ...] = ()
    notes: tuple[str, ...] = ()  # for the user, and no part of the result
    saved_options: tuple[tuple[str, Mapping[str, Any]], ...] = ()  # of each saved report among the inputs


@dataclass(frozen=True, kw_only=True)
class ScoredSheet(Sheet):
    score: Score
    temps_from: TempsFrom
    findings: tuple[Finding, ...]
    provisional: tuple[Provisional, ...]
    rank: int | None  # at its table
    overall_rank: int | None = None  # in a tournament


@dataclass(frozen=True)
class TableFinding:
    """A finding about several sheets, which `sheets` lists by their index in the report."""

    rule: str
    severity: str
    fields: tuple[str, ...]
    message: str
    sheets: tuple[int, ...] = ()
    table: str = ""


@dataclass(frozen=True)
class Report:
    settings: Settings
    sheets: tuple[ScoredSheet, ...]
    findings: tuple[TableFinding, ...]
    unreadable: tuple[Unreadable, ...]
    aaa: AaaScore | None = None
    notes: tuple[str, ...] = ()

    @property
    def errors(self) -> tuple[Finding | TableFinding, ...]:
        """Of all sheets and tables."""
        findings: list[Finding | TableFinding] = [found for sheet in self.sheets for found in sheet.findings]
        return tuple(found for found in [*findings, *self.findings] if found.severity == "error")

    @property
    def ranking(self) -> tuple[ScoredSheet, ...]:
        """The best sheet first. Sheets of separate games stay in their order."""
        return tuple(sorted(self.sheets, key=lambda sheet: sheet.overall_rank or sheet.rank or 0))

    def to_json(self) -> dict[str, Any]:
        tables = self.settings.tables
        aaa = {"aaa": {"ducklings": self.aaa.ducklings, "total": self.aaa.total}} if self.aaa else {}
        return {
            "format": REPORT_FORMAT,
            "game": self.settings.to_json(),
            "sheets": [_scored_to_json(sheet, tables) for sheet in self.sheets],
            "findings": [
                {**finding_to_json(found), "sheets": list(found.sheets), **_table(found.table, tables)}
                for found in self.findings
            ],
            **aaa,
            "unreadable": [
                {"source": entry.source, "message": entry.message, **_table(entry.table, tables)}
                for entry in self.unreadable
            ],
        }

    def to_csv(self) -> str:
        """The standings, for a spreadsheet."""
        from scanner.results.standings import standings_csv

        return standings_csv(self)


@dataclass(frozen=True)
class Check:
    """True only if every input was read and no rule was broken."""

    report: Report

    @property
    def errors(self) -> tuple[Finding | TableFinding, ...]:
        return self.report.errors

    def __bool__(self) -> bool:
        return not self.errors and not self.report.unreadable


def sheet_to_json(sheet: Sheet) -> dict[str, Any]:
    """All that is needed to score the sheet again."""
    optional = {
        "place": sheet.place,
        "same_file_as": sheet.same_file_as,
        "suggested_name": sheet.suggested_name,
        "boxes": _telling_boxes(sheet),
    }
    return {
        "source": sheet.source,
        **{key: value for key, value in optional.items() if value},
        "record": record_to_json(sheet.record),
        "doubts": [doubt_to_json(doubt) for doubt in sheet.doubts],
    }


def doubt_to_json(doubt: Doubt) -> dict[str, Any]:
    return {
        "field": doubt.field,
        "value": doubt.value,
        "alternatives": list(doubt.alternatives),
        "confidence": round(float(doubt.confidence), _CONFIDENCE_DIGITS),
        **({"reason": doubt.reason} if doubt.reason else {}),
    }


def finding_to_json(finding: Finding | TableFinding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity,
        "fields": list(finding.fields),
        "message": finding.message,
    }


def _scored_to_json(sheet: ScoredSheet, tables: bool) -> dict[str, Any]:
    return {
        **sheet_to_json(sheet),
        "findings": [finding_to_json(finding) for finding in sheet.findings],
        "provisional": list(sheet.provisional),
        "temps_from": sheet.temps_from,
        "score": sheet.score.parts,
        "rank": sheet.rank,
        **({"table": sheet.table, "overall_rank": sheet.overall_rank} if tables else {}),
    }


def _table(name: str, tables: bool) -> dict[str, str]:
    return {"table": name} if tables and name else {}


def _telling_boxes(sheet: Sheet) -> dict[str, list[int]]:
    """Only where the record's count says too little: boxes out of order, or in doubt."""
    doubted = {track_of(doubt.field) for doubt in sheet.doubts}
    return {
        track: sorted(sheet.crossed(track))
        for track, count in sheet.record.crossed.items()
        if track in doubted or max(sheet.crossed(track), default=0) != count
    }
