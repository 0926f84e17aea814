"""Scoring and checking the sheets of one game."""

from collections.abc import Sequence
from dataclasses import dataclass

from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.record import Record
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
    temps = temp_points([entry.record for entry in entries], game)
    scores = [score_town(town, points) for town, (points, _) in zip(towns, temps, strict=True)]
    sheets = (
        Verdict(score, source, rank, ())
        for score, (_, source), rank in zip(scores, temps, rank_scores(scores), strict=True)
    )
    return TableVerdict(tuple(sheets), (), score_aaa(game) if game.mode == "aaa" else None)
