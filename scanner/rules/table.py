"""Scoring and checking the sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.rules.checks.seating import Table
from scanner.rules.checks.sums import check_sums
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.referee import sheet_findings, table_findings
from scanner.rules.scoring import AaaScore, Score, TempsFrom, rank_scores, score_aaa, score_town, temp_points
from scanner.rules.town import Town


@dataclass(frozen=True)
class Entry:
    """A sheet handed in."""

    record: Record
    doubts: tuple[Doubt, ...] = ()  # those still open
    label: str = ""  # what findings about the table call it; by default its player, or "sheet 2"


@dataclass(frozen=True)
class Verdict:
    score: Score
    temps_from: TempsFrom
    rank: int
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class TableVerdict:
    sheets: tuple[Verdict, ...]  # in the order of the entries
    findings: tuple[Finding, ...]  # about the table
    aaa: AaaScore | None  # in mode `aaa`


def judge_table(entries: Sequence[Entry], game: Game) -> TableVerdict:
    """Score, rank and check one table. For sheets of separate games, call it once for each.

    Raises UsageError if the game names a plan that a sheet's town lacks.
    """
    towns = [Town(entry.record) for entry in entries]
    for town in towns:
        game.plans_in_play(town.rules)
    temps = temp_points([entry.record for entry in entries], game)
    scores = [score_town(town, points) for town, (points, _) in zip(towns, temps, strict=True)]
    sheets = []
    for entry, town, score, (_, source), rank in zip(
        entries, towns, scores, temps, rank_scores(scores), strict=True
    ):
        findings = (*sheet_findings(town, entry.doubts, game), *check_sums(entry.record, score))
        sheets.append(Verdict(score, source, rank, findings))
    aaa = score_aaa(game) if game.mode == "aaa" else None
    return TableVerdict(tuple(sheets), _check_table(entries, towns, game), aaa)


def _check_table(entries: Sequence[Entry], towns: Sequence[Town], game: Game) -> tuple[Finding, ...]:
    if len(towns) < 2 or game.solitary:
        return ()
    table = Table(
        towns,
        labels=[entry.label or entry.record.player or f"sheet {n}" for n, entry in enumerate(entries, 1)],
        complete=game.players is not None and game.players <= len(towns) and not game.other_temps,
        same_rules=all(town.rules == towns[0].rules for town in towns),
    )
    return tuple(table_findings(table, [entry.doubts for entry in entries], game))
