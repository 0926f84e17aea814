"""From a reading to the report of one game, or of several tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from scanner.results.copies import repeated_sheets
from scanner.results.explanation import Line
from scanner.results.notes import game_notes
from scanner.results.options import Settings
from scanner.results.report import Reading, Report, ScoredSheet
from scanner.results.sheet import Sheet, Unreadable, labels
from scanner.results.tables import Table, score_tables, tables_of
from scanner.results.ties import ties_by_player
from scanner.rules.aaa import score_aaa
from scanner.rules.scoring import missing_players, rank_scores
from scanner.rules.table import aaa_misfit
from templates.errors import Problem, UsageError
from templates.messages import Phrase


def compile_report(reading: Reading, settings: Settings) -> Report:
    sheets, tables = reading.sheets, tables_of(reading.sheets, settings)
    for table in tables:
        _check_table(table, [sheets[seat] for seat in table.seats], settings)
    unread = tuple(entry for entry in reading.unread if _may_be_missed(entry, tables, settings))
    repeats = list(repeated_sheets(sheets))
    twice = set() if settings.each else {seat for repeat in repeats for seat in repeat.sheets}
    scored, findings = score_tables(sheets, settings, (*reading.unreadable, *unread), twice)
    notes = [*(entry.note for entry in reading.unread), *reading.problems]
    notes += [note for table in tables for note in game_notes(table.game, [scored[n] for n in table.seats])]
    notes += [Problem("result.warning", cause=repeat.problem) for repeat in repeats if settings.each]
    best = max((sheet for sheet in scored if sheet.aaa), key=lambda sheet: sheet.score.standing, default=None)
    return Report(
        settings,
        sheets=tuple(_ranked_overall(scored) if settings.tables else scored),
        findings=(*findings, *([] if settings.each else repeats)),
        unreadable=at_tables(reading.unreadable, settings.tables),
        unread=at_tables(unread, settings.tables),
        aaa=best.aaa if best else score_aaa(None, 0, settings.game) if settings.game.mode == "aaa" else None,
        problems=tuple(dict.fromkeys(notes)),
    )


def at_tables(entries: Sequence[Unreadable], kept: bool) -> tuple[Unreadable, ...]:
    return tuple(entry if kept else replace(entry, table="") for entry in entries)


def _may_be_missed(unread: Unreadable, tables: Sequence[Table], settings: Settings) -> bool:
    """Not if the number of players says that all of its table are accounted for."""
    name = unread.table if settings.tables else ""
    game, read = settings.game_at(name), sum(len(table.seats) for table in tables if table.name == name)
    return not settings.each and (game.players is None or missing_players(read, game) > 0)


def _check_table(table: Table, sheets: Sequence[Sheet], settings: Settings) -> None:
    game = table.game
    if settings.tables and not table.name:
        raise UsageError("option.no_table", about="tables", source=sheets[0].source)
    if game.players is not None and not game.solitary and len(sheets) + len(game.other_temps) > game.players:
        raise UsageError(
            "option.too_many_temps" if game.other_temps else "option.too_many_sheets",
            about="players",
            players=game.players,
            table=table.name or Phrase("term.the_table"),
            sheets=len(sheets),
            others=len(game.other_temps),
        )
    causes = [aaa_misfit(sheet.record, sheet.doubts, game) for sheet in sheets]
    if all(causes) and not settings.lenient:
        figures = ",".join("?" if count is None else str(count) for count in game.aaa_cards)
        raise UsageError("aaa.impossible", about="aaa_cards", figures=figures, cause=causes[0])


def _ranked_overall(sheets: list[ScoredSheet]) -> Iterator[ScoredSheet]:
    ranks = rank_scores([sheet.score for sheet in sheets])
    ties = ties_by_player(labels(sheets), [sheet.score.standing for sheet in sheets])
    for sheet, rank, own in zip(sheets, ranks, ties, strict=True):
        told = [line.phrase for line in sheet.explanation]
        lines = (
            Line("estates", 0, (), Phrase("result.overall", tie=tie), "tie") for tie in own if tie not in told
        )
        yield replace(sheet, overall_rank=rank, explanation=(*sheet.explanation, *lines))
