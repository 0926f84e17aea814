"""The one step that groups sheets into tables and scores each, for a game and for a tournament alike."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from typing import NamedTuple

from scanner.results.explanation import Line, TempRace, explain
from scanner.results.options import Settings
from scanner.results.report import ScoredSheet
from scanner.results.report_json import Provisional
from scanner.results.sheet import Sheet, Unreadable, labels
from scanner.results.ties import ties_by_player
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.table import Entry, TableResult, judge_table

_TABLES_REMEMBERED = 1500  # the largest tournament has 1,250 tables of four
_SHEET_FIELDS = [part.name for part in fields(Sheet) if part.name != "doubts"]


class Table(NamedTuple):
    name: str
    seats: list[int]  # indexes of its sheets
    game: Game


class _Judged(NamedTuple):
    result: TableResult
    explanations: tuple[tuple[Line, ...], ...]


def tables_of(sheets: Sequence[Sheet], settings: Settings) -> list[Table]:
    if settings.each:
        return [Table("", [seat], settings.game) for seat in range(len(sheets))]
    seats: dict[str, list[int]] = {}
    for seat, sheet in enumerate(sheets):
        seats.setdefault(sheet.origin.table if settings.tables else "", []).append(seat)
    return [Table(name, seated, settings.game_at(name)) for name, seated in seats.items()]


def score_tables(
    sheets: Sequence[Sheet], settings: Settings, lost: Sequence[Unreadable] = (), twice: Collection[int] = ()
) -> tuple[list[ScoredSheet], list[Finding]]:
    """The sheets in their order, and the findings about their tables.

    `lost` may be sheets that were not read, and `twice` has the indexes of sheets that are copies.
    """
    tables = tables_of(sheets, settings)
    scored: dict[int, ScoredSheet] = {}
    findings: list[Finding] = []
    for table, judged in zip(tables, _judge_all(tables, sheets, settings), strict=True):
        incomplete = not settings.each and any(
            not settings.tables or one.table in (table.name, "") for one in lost
        )
        # A copy may have been counted in place of a sheet that is missing.
        miscounted = table.game.players is not None and any(seat in twice for seat in table.seats)
        for seat, result, lines in zip(table.seats, judged.result.sheets, judged.explanations, strict=True):
            reasons: dict[Provisional, bool] = {
                "errors": result.verdict == "illegal",
                "doubts": result.waits_for_answer or any(doubt.matters for doubt in result.doubts),
                "unreadable": incomplete,
                "temps": result.temps_may_change,
                "duplicate": seat in twice or miscounted,
            }
            scored[seat] = ScoredSheet(
                **{name: getattr(sheets[seat], name) for name in _SHEET_FIELDS},
                doubts=result.doubts,
                score=result.score,
                temps_from=result.temps_from,
                findings=result.findings,
                verdict=result.verdict,
                provisional=tuple(reason for reason, holds in reasons.items() if holds),
                rank=None if settings.each else result.rank,
                explanation=lines,
                aaa=result.aaa,
            )
        for finding in judged.result.findings:
            findings.append(
                replace(finding, sheets=tuple(table.seats[n] for n in finding.sheets), table=table.name)
            )
    return [scored[seat] for seat in range(len(sheets))], findings


def _judge_all(tables: Sequence[Table], sheets: Sequence[Sheet], settings: Settings) -> Iterator[_Judged]:
    names = labels(sheets)

    def judge(table: Table, tied: Collection[int]) -> _Judged:
        entries = (Entry(sheets[n].record, sheets[n].doubts, names[n], n in tied) for n in table.seats)
        return _judge(
            tuple(entries), tuple(sheets[n].crossed("track.temps") for n in table.seats), table.game
        )

    first = [judge(table, table.seats if settings.ties_count else ()) for table in tables]
    totals = Counter(sheet.score.total for judged in first for sheet in judged.result.sheets)
    for table, judged in zip(tables, first, strict=True):
        # Between tables too, a tie goes by the estates, so a doubt about them may matter after all.
        own = [sheet.score.total for sheet in judged.result.sheets]
        seats = zip(table.seats, own, strict=True) if settings.tables and not settings.ties_count else ()
        tied = [seat for seat, total in seats if sheets[seat].doubts and totals[total] > own.count(total)]
        yield judge(table, tied) if tied else judged


@lru_cache(_TABLES_REMEMBERED)
def _judge(entries: tuple[Entry, ...], temp_boxes: tuple[frozenset[int], ...], game: Game) -> _Judged:
    """It is given nothing of where the sheets came from, so a correction costs only its own table."""
    result, names = judge_table(entries, game), [entry.label for entry in entries]
    race = TempRace.of(names, [entry.record for entry in entries], game)
    ties = ties_by_player(names, [sheet.score.standing for sheet in result.sheets])
    explanations = (
        explain(entry.record, sheet.score, sheet.temps_from, race, boxes, own_ties)
        for entry, sheet, boxes, own_ties in zip(entries, result.sheets, temp_boxes, ties, strict=True)
    )
    return _Judged(result, tuple(explanations))
