"""Which doubts matter: those whose answer can change a score, a rank or a finding at the table.

Each alternative is tried alone. Those that change nothing are then tried together, so that a sheet with no
doubt that matters is final whatever the answers are.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import combinations, islice, product
from math import prod
from typing import NamedTuple

from scanner.rules.aaa import aaa_cards
from scanner.rules.analysis import SHEETS_REMEMBERED, AnalysedRecord, analysed
from scanner.rules.audit import deal_misfit
from scanner.rules.checks.sums import find_slips
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from scanner.rules.readings import (
    Alternative,
    Doubted,
    Trial,
    every_reading,
    open_alternatives,
    reread,
    without_needless,
)
from scanner.rules.record import Record
from scanner.rules.referee import bears_on, sheet_findings, table_facts, table_findings
from scanner.rules.scoring import Score, rank_scores, score_town, temp_points
from scanner.rules.seated import Table
from templates.dealing.deal import aaa_phase_points
from templates.town.fields import BLANK, parse_field

FEW_READINGS = 24  # of a sheet's harmless doubts together; up to here, all are tried
MOST_TRIALS = 300  # for a sheet, and again for a table. A doubt that is left untried matters.

# A name scores nothing. A plan line can only decide a verdict, and is asked about where it does.
_UNSCORED = ("name", "used")


class _Ripple(NamedTuple):
    """A trial that leaves its sheet's own result alone, but changes something that the table looks at."""

    trial: Trial
    sheet: AnalysedRecord
    score: Score
    seen_by_checks: bool


class _SheetStakes(NamedTuple):
    fields: frozenset[str]  # whose doubts matter to the sheet itself
    ripples: tuple[_Ripple, ...]


def doubts_that_matter(
    table: Table, doubts: Sequence[Sequence[Doubt]], scores: Sequence[Score], game: Game, tied: Sequence[bool]
) -> set[Doubted]:
    """`tied` says of each sheet whether its tie-breaks count beyond this table."""
    found: set[Doubted] = set()
    ripples: list[tuple[int, _Ripple]] = []
    for seat, (sheet, own) in enumerate(zip(table.sheets, doubts, strict=True)):
        if own:
            stakes = _sheet_stakes(sheet.record, tuple(own), scores[seat].temps, game.for_sheet(sheet.rules))
            found.update((seat, field) for field in stakes.fields)
            ripples += [(seat, ripple) for ripple in stakes.ripples]
    if not ripples:
        return found
    trials = _TableTrials(table, scores, game, tied)
    for seat, ripple in ripples:
        if found.isdisjoint(doubted := _doubted(seat, ripple)) and trials.change({seat: ripple}):
            found |= doubted
    # Temps and tie-breaks are compared between sheets, so two changes may meet where neither does alone.
    quiet = [entry for entry in ripples if found.isdisjoint(_doubted(*entry)) and trials.is_compared(*entry)]
    pairs = (pair for pair in combinations(quiet, 2) if trials.could_meet(*pair))
    for number, pair in enumerate(pairs):
        if number >= MOST_TRIALS or trials.change(dict(pair)):
            found.update(*(_doubted(seat, ripple) for seat, ripple in pair))
    return found


def _doubted(seat: int, ripple: _Ripple) -> set[Doubted]:
    return {(seat, alternative.doubt.field) for alternative in ripple.trial}


class _TableTrials:
    def __init__(self, table: Table, scores: Sequence[Score], game: Game, tied: Sequence[bool]) -> None:
        self.table, self.scores, self.game, self.tied = table, scores, game, tied
        self.as_read = cache(lambda: self._findings(table.sheets))

    def change(self, ripples: dict[int, _Ripple]) -> bool:
        sheets = [ripples[n].sheet if n in ripples else sheet for n, sheet in enumerate(self.table.sheets)]
        if any(self._moves_temps(seat, ripple) for seat, ripple in ripples.items()):
            temps = temp_points([sheet.record for sheet in sheets], self.game)
            if [points for points, _ in temps] != [score.temps for score in self.scores]:
                return True
        if moved := [seat for seat, ripple in ripples.items() if self._moves_tie_break(seat, ripple)]:
            scores = [ripples[n].score if n in ripples else score for n, score in enumerate(self.scores)]
            if any(self.tied[seat] for seat in moved) or rank_scores(scores) != rank_scores(self.scores):
                return True
        seen = any(ripple.seen_by_checks for ripple in ripples.values())
        return (
            seen and len(sheets) > 1 and not self.game.solitary and self._findings(sheets) != self.as_read()
        )

    def could_meet(self, one: tuple[int, _Ripple], other: tuple[int, _Ripple]) -> bool:
        if one[0] == other[0]:
            return False
        if self._moves_temps(*one) and self._moves_temps(*other):
            return True
        level = one[1].score.total == other[1].score.total
        return level and self._moves_tie_break(*one) and self._moves_tie_break(*other)

    def is_compared(self, seat: int, ripple: _Ripple) -> bool:
        return self._moves_temps(seat, ripple) or self._moves_tie_break(seat, ripple)

    def _moves_temps(self, seat: int, ripple: _Ripple) -> bool:
        return _temps_facts(ripple.sheet) != _temps_facts(self.table.sheets[seat])

    def _moves_tie_break(self, seat: int, ripple: _Ripple) -> bool:
        return ripple.score.estate_counts != self.scores[seat].estate_counts

    def _findings(self, sheets: Sequence[AnalysedRecord]) -> object:
        return _gist(table_findings(replace(self.table, sheets=sheets), self.game))


class _SheetTrials:
    def __init__(self, record: Record, temps: int, game: Game) -> None:
        self.sheet, self.temps, self.game = analysed(record), temps, game
        self.score = score_town(self.sheet, temps)
        self.result = cache(lambda: self._result(self.sheet, self.score))
        self.errors = cache(lambda: _errors(self.sheet, game))
        self.audit = cache(lambda: deal_misfit(self.sheet, game))
        self.facts = cache(lambda: table_facts(self.sheet, game))
        self.ripples: list[_Ripple] = []
        self.count = 0

    def scored(self, trial: Trial) -> tuple[AnalysedRecord, Score]:
        sheet = AnalysedRecord(reread(trial, [self.sheet.record])[0])
        return sheet, score_town(sheet, self.temps)

    def change(self, trial: Trial) -> bool:
        self.count += 1
        if self.count > MOST_TRIALS:
            return True
        sheet, score = self.scored(trial)
        if score.parts != self.score.parts or self._result(sheet, score) != self.result():
            return True
        audited = self.game.deal and any(bears_on("deal", parse_field(one.doubt.field)) for one in trial)
        if audited and deal_misfit(sheet, self.game) != self.audit():
            return True
        seen = table_facts(sheet, self.game) != self.facts()
        if seen or score.standing != self.score.standing or _temps_facts(sheet) != _temps_facts(self.sheet):
            self.ripples.append(_Ripple(trial, sheet, score, seen))
        return False

    def change_together(self, trial: Trial) -> bool:
        """Two misreadings that hide a mistake and leave the score alone are too unlikely to ask about."""
        if all(one.doubt.likelihoods for one in trial) and self.count < MOST_TRIALS:
            sheet, score = self.scored(trial)
            if score == self.score and _errors(sheet, self.game) > self.errors():
                self.count += 1
                return False
        return self.change(trial)

    def _result(self, sheet: AnalysedRecord, score: Score) -> object:
        findings = _gist(sheet_findings(sheet, self.game))
        cards = aaa_cards(sheet, self.game) if self.game.mode == "aaa" else ()
        rival = [count and aaa_phase_points(count) for count in cards]
        return findings, [slip.keys for slip in find_slips(sheet.record, score)], rival


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _sheet_stakes(record: Record, doubts: tuple[Doubt, ...], temps: int, game: Game) -> _SheetStakes:
    scored = [doubt for doubt in doubts if parse_field(doubt.field).group not in _UNSCORED]
    found = {doubt.field for doubt in doubts if doubt.overruled}
    found |= {doubt.field for doubt in scored if not doubt.alternatives}
    trials = _SheetTrials(record, temps, game)
    choices = open_alternatives(0, record, scored)
    for alternatives in choices:
        field = alternatives[0].doubt.field
        if field not in found and any(trials.change((one,)) for one in alternatives):
            found.add(field)
    loud = [alternatives for alternatives in choices if alternatives[0].doubt.field in found]
    quiet = [alternatives for alternatives in choices if alternatives[0].doubt.field not in found]
    culprits: list[set[Alternative]] = []
    for trial in _together(quiet):
        if not any(culprit <= set(trial) for culprit in culprits) and trials.change_together(trial):
            culprits.append(set(without_needless(trial, trials.change) if len(trial) > 2 else trial))
    found.update(one.doubt.field for culprit in culprits for one in culprit)
    for hidden, other in islice(_neighbours(product(quiet, loud)), MOST_TRIALS):
        field = hidden.doubt.field
        if field not in found and trials.scored((hidden, other))[1].parts != trials.scored((other,))[1].parts:
            found.add(field)
    return _SheetStakes(frozenset(found), tuple(trials.ripples))


def _together(doubts: Sequence[Sequence[Alternative]]) -> Iterator[Trial]:
    """All combinations if they are few. Else pairs that lie together, and the most ink and the least."""
    if prod(len(alternatives) + 1 for alternatives in doubts) <= FEW_READINGS:
        yield from (trial for trial in every_reading(doubts) if len(trial) > 1)
        return
    yield from _neighbours(combinations(doubts, 2))
    likeliest = [alternatives[0] for alternatives in doubts]
    more = [one for one in likeliest if one.doubt.value in BLANK]
    less = [one for alternatives in doubts for one in alternatives if one.value in BLANK]
    yield from (tuple(trial) for trial in (more, less, likeliest) if len(trial) > 1)


def _neighbours(pairs: Iterable[tuple[Sequence[Alternative], Sequence[Alternative]]]) -> Iterator[Trial]:
    for ones, others in pairs:
        one, other = parse_field(ones[0].doubt.field), parse_field(others[0].doubt.field)
        if one.street == other.street and (
            one.street or (one.group, one.track) == (other.group, other.track)
        ):
            yield from product(ones, others)


def _gist(findings: Iterable[Finding]) -> list[object]:
    """What makes a finding the same one, however it is worded."""
    return [(one.rule, one.severity, one.fields, one.sheets) for one in findings if not one.echo]


def _errors(sheet: AnalysedRecord, game: Game) -> set[tuple[str, str]]:
    return {(one.rule, one.subject) for one in sheet_findings(sheet, game) if one.severity == "error"}


def _temps_facts(sheet: AnalysedRecord) -> object:
    return sheet.crossed["track.temps"], sheet.record.written.get("temps")
