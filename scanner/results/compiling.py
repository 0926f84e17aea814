"""From a reading to a report: who sits at which table, and how far each score can be trusted."""

from collections.abc import Sequence
from dataclasses import fields, replace

from scanner.results.options import Settings
from scanner.results.repeats import repeated_sheets
from scanner.results.report import Provisional, Reading, Report, ScoredSheet, TableFinding
from scanner.results.sheet import Sheet, labels
from scanner.rules.scoring import rank_scores, score_aaa
from scanner.rules.table import Entry, Verdict, judge_table
from templates.errors import UsageError


def judge(reading: Reading, settings: Settings) -> Report:
    sheets, names = reading.sheets, labels(reading.sheets)
    scored: dict[int, ScoredSheet] = {}
    findings: list[TableFinding] = []
    for table, seats in _tables(sheets, settings):
        _check_players(len(seats), table, settings)
        entries = [Entry(sheets[seat].record, sheets[seat].doubts, names[seat]) for seat in seats]
        verdict = judge_table(entries, settings.game)
        found = [
            TableFinding(f.rule, f.severity, f.fields, f.message, tuple(seats[n] for n in f.sheets), table)
            for f in verdict.findings
        ]
        blamed = {seat for f in found if f.severity == "error" for seat in f.sheets or seats}
        incomplete = _is_incomplete(table, reading, settings)
        for seat, result in zip(seats, verdict.sheets, strict=True):
            scored[seat] = _scored(sheets[seat], result, seat in blamed, incomplete, settings)
        findings += found
    repeats = list(repeated_sheets(sheets))
    return Report(
        settings,
        sheets=_ranked_overall([scored[seat] for seat in range(len(sheets))], settings),
        findings=(*findings, *([] if settings.each else repeats)),
        unreadable=reading.unreadable,
        aaa=score_aaa(settings.game) if settings.game.mode == "aaa" else None,
        notes=(*reading.notes, *(f"Warning: {repeat.message}" for repeat in repeats if settings.each)),
    )


def _tables(sheets: Sequence[Sheet], settings: Settings) -> list[tuple[str, list[int]]]:
    if settings.each:
        return [("", [seat]) for seat in range(len(sheets))]
    tables: dict[str, list[int]] = {}
    for seat, sheet in enumerate(sheets):
        if settings.tables and not sheet.table:
            raise UsageError(f"--tables needs a folder for each table, and {sheet.source} was given alone.")
        tables.setdefault(sheet.table if settings.tables else "", []).append(seat)
    return list(tables.items())


def _check_players(sheets: int, table: str, settings: Settings) -> None:
    game = settings.game
    if game.players is not None and not game.solitary and sheets + len(game.other_temps) > game.players:
        others = f" and --other-temps for {len(game.other_temps)} more" if game.other_temps else ""
        raise UsageError(
            f"--players is {game.players}, but {table or 'the table'} has {sheets} "
            f"sheet{'s' * (sheets > 1)}{others}. Correct the number, or leave out what does not belong."
        )


def _is_incomplete(table: str, reading: Reading, settings: Settings) -> bool:
    if settings.tables:
        return any(entry.table in (table, "") for entry in reading.unreadable)
    return bool(reading.unreadable) and not settings.each


def _scored(
    sheet: Sheet, verdict: Verdict, blamed: bool, incomplete: bool, settings: Settings
) -> ScoredSheet:
    reasons: dict[Provisional, bool] = {
        "errors": blamed or any(finding.severity == "error" for finding in verdict.findings),
        "doubts": bool(sheet.doubts),
        "unreadable": incomplete,
    }
    return ScoredSheet(
        **{part.name: getattr(sheet, part.name) for part in fields(Sheet)},
        score=verdict.score,
        temps_from=verdict.temps_from,
        findings=verdict.findings,
        provisional=tuple(reason for reason, holds in reasons.items() if holds),
        rank=None if settings.each else verdict.rank,
    )


def _ranked_overall(sheets: list[ScoredSheet], settings: Settings) -> tuple[ScoredSheet, ...]:
    if not settings.tables:
        return tuple(sheets)
    ranks = rank_scores([sheet.score for sheet in sheets])
    return tuple(replace(sheet, overall_rank=rank) for sheet, rank in zip(sheets, ranks, strict=True))
