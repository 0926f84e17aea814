"""From a reading to a report: who sits at which table, and how far each score can be trusted."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from scanner.results.explanation import Line, TempRace, explain
from scanner.results.notes import game_notes
from scanner.results.options import Settings
from scanner.results.repeats import repeated_sheets
from scanner.results.report import Provisional, Reading, Report, ScoredSheet, TableFinding
from scanner.results.sheet import Sheet, Unreadable, labels
from scanner.results.ties import ties
from scanner.rules.aaa import score_aaa
from scanner.rules.game import Game
from scanner.rules.scoring import missing_players, rank_scores
from scanner.rules.table import Entry, SheetResult, TableResult, aaa_misfit, judge_table
from scanner.rules.wording import count_of
from templates.errors import UsageError

_SHEET_FIELDS = [part.name for part in fields(Sheet) if part.name != "doubts"]


class _Table(NamedTuple):
    name: str
    seats: list[int]  # indexes into the reading's sheets
    game: Game
    incomplete: bool  # something that may be one of its sheets was not read


def compile_report(reading: Reading, settings: Settings) -> Report:
    """The work on each sheet is remembered by value, so a correction costs only what it changed."""
    sheets, names = reading.sheets, labels(reading.sheets)
    seats = _seats(sheets, settings)
    unread = tuple(entry for entry in reading.unread if _may_be_missed(entry, seats, settings))
    tables = list(_tables(seats, (*reading.unreadable, *unread), settings))
    for table in tables:
        _check_figures(table, [sheets[seat] for seat in table.seats], settings)
    entries = [
        Entry(one.record, one.doubts, name, settings.ties_count)
        for one, name in zip(sheets, names, strict=True)
    ]
    repeats = list(repeated_sheets(sheets))
    twice = set() if settings.each else {seat for repeat in repeats for seat in repeat.sheets}
    judged = _judged(tables, entries, settings)
    scored: dict[int, ScoredSheet] = {}
    findings: list[TableFinding] = []
    notes = list(reading.all_notes)
    for table, result in zip(tables, judged, strict=True):
        seated = list(_scored(table, result, sheets, names, twice, ranked=not settings.each))
        scored.update(zip(table.seats, seated, strict=True))
        findings += [
            TableFinding(
                f.rule,
                f.severity,
                f.fields,
                f.message,
                tuple(table.seats[n] for n in f.sheets),
                table.name,
                f.undecided,
            )
            for f in result.findings
        ]
        notes += game_notes(table.game, seated)
    notes += [f"Warning: {repeat.message}" for repeat in repeats if settings.each]
    results = [scored[seat] for seat in range(len(sheets))]
    best = max(
        (sheet for sheet in results if sheet.aaa), key=lambda sheet: sheet.score.standing, default=None
    )
    return Report(
        settings,
        sheets=tuple(_ranked_overall(results, names) if settings.tables else results),
        findings=(*findings, *([] if settings.each else repeats)),
        unreadable=_at_tables(reading.unreadable, settings),
        unread=_at_tables(unread, settings),
        aaa=best.aaa if best else score_aaa(None, 0, settings.game) if settings.game.mode == "aaa" else None,
        notes=tuple(dict.fromkeys(notes)),
    )


def _seats(sheets: Sequence[Sheet], settings: Settings) -> dict[str, list[int]]:
    seats: dict[str, list[int]] = {}
    for seat, sheet in enumerate(sheets):
        if settings.tables and not sheet.table:
            cause = f"a folder for each table, and {sheet.source} was given alone."
            raise UsageError(f"--tables needs {cause}", plain=f"Separate tables need {cause}", about="tables")
        seats.setdefault(sheet.table if settings.tables else "", []).append(seat)
    return seats


def _may_be_missed(unread: Unreadable, seats: Mapping[str, list[int]], settings: Settings) -> bool:
    """Not if the number of players says that all of its table are accounted for."""
    table = unread.table if settings.tables else ""
    game, read = settings.game_at(table), len(seats.get(table, ()))
    return not settings.each and (game.players is None or missing_players(read, game) > 0)


def _tables(
    seats: Mapping[str, list[int]], lost: Sequence[Unreadable], settings: Settings
) -> Iterator[_Table]:
    for name, seated in seats.items():
        if settings.each:
            yield from (_Table("", [seat], settings.game, False) for seat in seated)
        else:
            incomplete = any(not settings.tables or entry.table in (name, "") for entry in lost)
            yield _Table(name, seated, settings.game_at(name), incomplete)


def _at_tables(entries: Sequence[Unreadable], settings: Settings) -> tuple[Unreadable, ...]:
    return tuple(entry if settings.tables else replace(entry, table="") for entry in entries)


def _check_figures(table: _Table, sheets: Sequence[Sheet], settings: Settings) -> None:
    game = table.game
    if game.players is not None and not game.solitary and len(sheets) + len(game.other_temps) > game.players:
        has = f"but {table.name or 'the table'} has {count_of(len(sheets), 'sheet')}"
        more = f" and the temps of {len(game.other_temps)} more are given" if game.other_temps else ""
        cause = f"{has}{more}. Correct the number, or leave out what does not belong."
        plain = f"The game is set to {count_of(game.players, 'player')}, {cause}"
        raise UsageError(f"--players is {game.players}, {cause}", plain=plain, about="players")
    causes = [aaa_misfit(sheet.record, sheet.doubts, game) for sheet in sheets]
    if all(causes) and not settings.lenient:
        figures = ",".join("?" if count is None else str(count) for count in game.aaa_cards)
        raise UsageError(
            f"--aaa-cards cannot be {figures}: {causes[0]}.",
            plain=f"The AAA's cards cannot be {figures}: {causes[0]}.",
            about="aaa_cards",
        )


def _judged(tables: Sequence[_Table], entries: Sequence[Entry], settings: Settings) -> list[TableResult]:
    judged = [judge_table([entries[seat] for seat in table.seats], table.game) for table in tables]
    totals = Counter(sheet.score.total for result in judged for sheet in result.sheets)
    for number, table in enumerate(tables if settings.tables and not settings.ties_count else ()):
        # Between tables too, a tie goes by the estates, so a doubt about them may matter after all.
        own = Counter(sheet.score.total for sheet in judged[number].sheets)
        tied = [
            totals[one.score.total] > own[one.score.total] and bool(one.doubts)
            for one in judged[number].sheets
        ]
        if any(tied):
            again = [
                replace(entries[seat], tied_elsewhere=is_tied)
                for seat, is_tied in zip(table.seats, tied, strict=True)
            ]
            judged[number] = judge_table(again, table.game)
    return judged


def _scored(
    table: _Table,
    judged: TableResult,
    sheets: Sequence[Sheet],
    names: Sequence[str],
    twice: set[int],
    ranked: bool,
) -> Iterator[ScoredSheet]:
    sheets, names = [sheets[seat] for seat in table.seats], [names[seat] for seat in table.seats]
    # A copy may have been counted in place of a sheet that is missing.
    is_miscounted = table.game.players is not None and not twice.isdisjoint(table.seats)
    race = TempRace.of(names, [sheet.record for sheet in sheets], table.game)
    broken = _ties_by_seat(names, judged.sheets)
    for seat, (sheet, result) in enumerate(zip(sheets, judged.sheets, strict=True)):
        reasons: dict[Provisional, bool] = {
            "errors": result.verdict == "illegal",
            "doubts": result.waits_for_answer or any(doubt.matters for doubt in result.doubts),
            "unreadable": table.incomplete,
            "temps": result.temps_may_change,
            "duplicate": table.seats[seat] in twice or is_miscounted,
        }
        temp_boxes = sheet.crossed("track.temps")
        yield ScoredSheet(
            **{name: getattr(sheet, name) for name in _SHEET_FIELDS},
            doubts=result.doubts,
            score=result.score,
            temps_from=result.temps_from,
            findings=result.findings,
            verdict=result.verdict,
            provisional=tuple(reason for reason, holds in reasons.items() if holds),
            rank=result.rank if ranked else None,
            explanation=explain(
                sheet.record, result.score, result.temps_from, race, temp_boxes, broken[seat]
            ),
            aaa=result.aaa,
        )


def _ties_by_seat(names: Sequence[str], sheets: Sequence[SheetResult | ScoredSheet]) -> list[list[str]]:
    sentences: list[list[str]] = [[] for _ in sheets]
    for seats, text in ties(names, [sheet.score.standing for sheet in sheets]):
        for seat in seats:
            sentences[seat].append(text)
    return sentences


def _ranked_overall(sheets: list[ScoredSheet], names: Sequence[str]) -> Iterator[ScoredSheet]:
    ranks = rank_scores([sheet.score for sheet in sheets])
    for sheet, rank, broken in zip(sheets, ranks, _ties_by_seat(names, sheets), strict=True):
        told = {line.text for line in sheet.explanation}
        lines = (Line("estates", 0, (), f"Overall: {text}", "tie") for text in broken if text not in told)
        yield replace(sheet, overall_rank=rank, explanation=(*sheet.explanation, *lines))
