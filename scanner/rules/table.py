"""Scoring and checking the sheets of one game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scanner.rules.aaa import AaaScore, cards_warning, impossible_cards, score_aaa
from scanner.rules.analysis import AnalysedRecord, analysed
from scanner.rules.checks.slips import explained_slips
from scanner.rules.checks.towns import check_own_town, check_table_towns
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.leniency import Leniency
from scanner.rules.record import Record
from scanner.rules.referee import Referee, bears_on
from scanner.rules.scoring import Score, TempsFrom, rank_scores, score_town, temp_points, temps_may_change
from scanner.rules.seated import Table
from scanner.rules.stakes import doubts_that_matter
from scanner.rules.verdict import Verdict, incriminating_doubts, verdict_of, worst
from templates.messages import Phrase
from templates.town.fields import parse_field


@dataclass(frozen=True)
class Entry:
    """A sheet handed in."""

    record: Record
    doubts: tuple[Doubt, ...] = ()  # those still open
    label: str = ""  # what findings about the table call it; by default its player, or "sheet 2"
    tied_elsewhere: bool = False  # its tie-breaks may decide a rank beyond this table


@dataclass(frozen=True)
class SheetResult:
    score: Score
    temps_from: TempsFrom
    temps_may_change: bool  # with sheets that are missing
    rank: int
    findings: tuple[Finding, ...]
    doubts: tuple[Doubt, ...]  # the entry's, each saying whether it matters
    verdict: Verdict
    waits_for_answer: bool  # a question, perhaps about another sheet, decides its verdict
    aaa: AaaScore | None  # in mode `aaa`


@dataclass(frozen=True)
class TableResult:
    sheets: tuple[SheetResult, ...]  # in the order of the entries
    findings: tuple[Finding, ...]  # about the table

    @property
    def aaa(self) -> AaaScore | None:
        """Against the best sheet."""
        return next((sheet.aaa for sheet in self.sheets if sheet.rank == 1), None)


def judge_table(entries: Sequence[Entry], game: Game) -> TableResult:
    """Score, rank and check one table. For sheets of separate games, call it once for each.

    The work on each sheet is remembered by value. Raises UsageError if no sheet's town has the game's plans.
    """
    if not entries:
        return TableResult((), ())
    _check_plans(entries, game)
    table, doubts = _seated(entries, game), [entry.doubts for entry in entries]
    records = [sheet.record for sheet in table.sheets]
    temps = temp_points(records, game)
    scores = [score_town(sheet, points) for sheet, (points, _) in zip(table.sheets, temps, strict=True)]
    referee = Referee(table, _shared(table, game))
    leniency = Leniency(referee, doubts)
    own = [
        tuple(_own_findings(sheet, leniency.findings(seat), doubts[seat], scores[seat], game))
        for seat, sheet in enumerate(table.sheets)
    ]
    shared = (*(() if table.same_rules else check_table_towns(table)), *leniency.findings(None))
    excusing = {place for found in (*own, shared) for finding in found for place in finding.rests_on}
    tied = [entry.tied_elsewhere for entry in entries]
    asked = doubts_that_matter(table, doubts, scores, referee.game, tied)
    unsettled, ranks = temps_may_change(records, game), rank_scores(scores)
    results = []
    for seat, sheet in enumerate(table.sheets):
        findings = [*own[seat], *(finding for finding in shared if seat in finding.sheets)]
        deciding = [field for holder, field in excusing if holder == seat]
        if not deciding and verdict_of(findings) == "legal":
            deciding = incriminating_doubts(referee, seat, doubts[seat], asked)
        asked.update((seat, field) for field in deciding)
        verdict = worst([verdict_of(findings), "undecided" if deciding else "legal"])
        marked = (
            replace(doubt, matters=(seat, doubt.field) in asked, decides=doubt.field in deciding)
            for doubt in doubts[seat]
        )
        results.append(
            SheetResult(
                scores[seat],
                temps[seat][1],
                unsettled[seat],
                ranks[seat],
                own[seat],
                tuple(marked),
                verdict,
                any(finding.rests_on for finding in findings),
                _aaa(sheet, doubts[seat], scores[seat], game),
            )
        )
    return TableResult(tuple(results), shared)


def aaa_misfit(record: Record, doubts: Sequence[Doubt], game: Game) -> Phrase | None:
    """Why the AAA's cards cannot be those given for this sheet, however its doubts turn out."""
    unsure = sum(bears_on("turns", parse_field(doubt.field)) for doubt in doubts)
    return impossible_cards(analysed(record), game, unsure) if game.mode == "aaa" else None


def _check_plans(entries: Sequence[Entry], game: Game) -> None:
    towns = [game.template.rules] if game.template else [entry.record.rules for entry in entries]
    game.plans_in_play(next(filter(game.has_plans_of, towns), towns[0]))


def _seated(entries: Sequence[Entry], game: Game) -> Table:
    # No rule reads a name or a round, so a sheet that is given one is not worked out anew.
    sheets = [analysed(replace(entry.record, player="", round=None)) for entry in entries]
    return Table(
        sheets,
        labels=[
            entry.label or entry.record.player or Phrase("term.sheet", number=n)
            for n, entry in enumerate(entries, 1)
        ],
        complete=game.players is not None and game.players <= len(sheets) and not game.other_temps,
        same_rules=all(sheet.rules is sheets[0].rules or sheet.rules == sheets[0].rules for sheet in sheets),
    )


def _shared(table: Table, game: Game) -> Game:
    """The game without plans, if it is the whole table that is from another town."""
    foreign = table.same_rules and not game.has_plans_of(table.sheets[0].rules)
    return replace(game, plans=(), deal=None) if foreign else game


def _own_findings(
    sheet: AnalysedRecord, checked: Iterator[Finding], doubts: Sequence[Doubt], score: Score, game: Game
) -> Iterator[Finding]:
    yield from check_own_town(sheet.rules, game)
    yield from checked
    yield from (slip.finding for slip in explained_slips(sheet.record, score))
    if cause := aaa_misfit(sheet.record, doubts, game):
        yield cards_warning(cause)


def _aaa(sheet: AnalysedRecord, doubts: Sequence[Doubt], score: Score, game: Game) -> AaaScore | None:
    if game.mode != "aaa":
        return None
    own = replace(game.for_sheet(sheet.rules), aaa_points=game.aaa_points)
    return score_aaa(sheet, score.total, own, sound=not aaa_misfit(sheet.record, doubts, game))
