"""Scoring and checking the sheets of one game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from scanner.rules.aaa import AaaScore, impossible_cards, score_aaa
from scanner.rules.checks.slips import explained_slips
from scanner.rules.checks.table import Table
from scanner.rules.checks.towns import check_own_town, check_table_towns
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding, warning
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.referee import bears_on, sheet_findings, table_findings
from scanner.rules.scoring import Score, TempsFrom, rank_scores, score_town, temp_points, temps_may_change
from scanner.rules.stakes import doubts_that_matter
from scanner.rules.town import SHEETS_REMEMBERED, Town, town_of
from templates.fields import parse_field


@dataclass(frozen=True)
class Entry:
    """A sheet handed in."""

    record: Record
    doubts: tuple[Doubt, ...] = ()  # those still open
    label: str = ""  # what findings about the table call it; by default its player, or "sheet 2"
    tied_elsewhere: bool = False  # its tie-breaks may decide a rank beyond this table


@dataclass(frozen=True)
class Verdict:
    score: Score
    temps_from: TempsFrom
    temps_may_change: bool  # with sheets that are missing
    rank: int
    findings: tuple[Finding, ...]
    doubts: tuple[Doubt, ...]  # the entry's, each saying whether it matters
    aaa: AaaScore | None  # in mode `aaa`


@dataclass(frozen=True)
class TableVerdict:
    sheets: tuple[Verdict, ...]  # in the order of the entries
    findings: tuple[Finding, ...]  # about the table

    @property
    def aaa(self) -> AaaScore | None:
        """Against the best sheet."""
        return next((sheet.aaa for sheet in self.sheets if sheet.rank == 1), None)


def judge_table(entries: Sequence[Entry], game: Game) -> TableVerdict:
    """Score, rank and check one table. For sheets of separate games, call it once for each.

    The work on each sheet is remembered by value. Raises UsageError if no sheet's town has the game's plans.
    """
    if not entries:
        return TableVerdict((), ())
    _check_plans(entries, game)
    table, doubts = _seated(entries, game), [entry.doubts for entry in entries]
    records = [town.record for town in table.towns]
    temps = temp_points(records, game)
    scores = [score_town(town, points) for town, (points, _) in zip(table.towns, temps, strict=True)]
    own = [tuple(_own_findings(*sheet, game)) for sheet in zip(table.towns, doubts, scores, strict=True)]
    shared = tuple(_table_findings(table, doubts, game))
    asked = doubts_that_matter(
        table, doubts, scores, _shared(table, game), [one.tied_elsewhere for one in entries]
    )
    asked.update(doubted for finding in shared for doubted in finding.rests_on)
    asked.update(
        (seat, field) for seat, found in enumerate(own) for one in found for _, field in one.rests_on
    )
    unsettled, ranks = temps_may_change(records, game), rank_scores(scores)
    verdicts = (
        Verdict(
            scores[seat],
            temps[seat][1],
            unsettled[seat],
            ranks[seat],
            own[seat],
            tuple(replace(doubt, matters=(seat, doubt.field) in asked) for doubt in doubts[seat]),
            _aaa(town, doubts[seat], scores[seat], game),
        )
        for seat, town in enumerate(table.towns)
    )
    return TableVerdict(tuple(verdicts), shared)


def aaa_misfit(record: Record, doubts: Sequence[Doubt], game: Game) -> str:
    """Why the AAA's cards cannot be those given for this sheet, however its doubts turn out; else empty."""
    unsure = sum(bears_on("turns", parse_field(doubt.field)) for doubt in doubts)
    return impossible_cards(town_of(record), game, unsure) if game.mode == "aaa" else ""


def _check_plans(entries: Sequence[Entry], game: Game) -> None:
    towns = [game.template.rules] if game.template else [entry.record.rules for entry in entries]
    game.plans_in_play(next(filter(game.has_plans_of, towns), towns[0]))


def _seated(entries: Sequence[Entry], game: Game) -> Table:
    # No rule reads a name or a round, so a sheet that is given one is not worked out anew.
    towns = [town_of(replace(entry.record, player="", round=None)) for entry in entries]
    return Table(
        towns,
        labels=[entry.label or entry.record.player or f"sheet {n}" for n, entry in enumerate(entries, 1)],
        complete=game.players is not None and game.players <= len(towns) and not game.other_temps,
        same_rules=all(town.rules is towns[0].rules or town.rules == towns[0].rules for town in towns),
    )


def _shared(table: Table, game: Game) -> Game:
    """The game without plans, if it is the whole table that is from another town."""
    foreign = table.same_rules and not game.has_plans_of(table.towns[0].rules)
    return replace(game, plans=(), deal=None) if foreign else game


def _own_findings(town: Town, doubts: tuple[Doubt, ...], score: Score, game: Game) -> Iterator[Finding]:
    yield from check_own_town(town.rules, game)
    played = replace(town.record, written={})  # a corrected sum must not cost another audit of the deal
    on_play = tuple(doubt for doubt in doubts if parse_field(doubt.field).group != "written")
    yield from _remembered_findings(played, on_play, replace(game.for_sheet(town.rules), aaa_cards=()))
    yield from (slip.finding for slip in explained_slips(town.record, score))
    if cause := aaa_misfit(town.record, doubts, game):
        yield warning("duckling", [], f"The cards given for the AAA's stack cannot be right: {cause}.")


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _remembered_findings(record: Record, doubts: tuple[Doubt, ...], game: Game) -> tuple[Finding, ...]:
    return tuple(sheet_findings(town_of(record), doubts, game))


def _table_findings(table: Table, doubts: Sequence[Sequence[Doubt]], game: Game) -> Iterator[Finding]:
    if not table.same_rules:
        yield from check_table_towns(table)
    if len(table.towns) > 1 and not game.solitary:
        yield from table_findings(table, doubts, _shared(table, game))


def _aaa(town: Town, doubts: Sequence[Doubt], score: Score, game: Game) -> AaaScore | None:
    if game.mode != "aaa":
        return None
    own = replace(game.for_sheet(town.rules), aaa_points=game.aaa_points)
    return score_aaa(town, score.total, own, sound=not aaa_misfit(town.record, doubts, game))
