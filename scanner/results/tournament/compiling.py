"""From the sheets that came in to the standings."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from scanner.results.compiling import at_tables
from scanner.results.copies import find_copies, same_play
from scanner.results.options import Settings
from scanner.results.report import Reading, ScoredSheet
from scanner.results.report_json import Provisional
from scanner.results.sheet import ROUND, Sheet
from scanner.results.tables import score_tables
from scanner.results.tournament.choosing import best_of
from scanner.results.tournament.placing import (
    ASIDE,
    COUNTED,
    DUPLICATE,
    FOREIGN,
    UNSEATED,
    claims_of,
    is_blank,
)
from scanner.results.tournament.ranking import rank_players
from scanner.results.tournament.remarks import Remarks
from scanner.results.tournament.report import TournamentReport
from scanner.rules.finding import Finding
from scanner.rules.game import Game
from templates.errors import UsageError
from templates.tournament.model import Booking, Tournament

AnySheet = TypeVar("AnySheet", bound=Sheet)

_MOST_TRIED_ON_OTHER_DEALS = 6  # sheets; each costs an audit for every round
_STANDINGS = {"aside": ASIDE, "unplayed": ASIDE, "foreign": FOREIGN}  # by obstacle; any other is UNSEATED


def compile_tournament(
    tournament: Tournament, reading: Reading, names: Sequence[str] = ()
) -> TournamentReport:
    """Findings call the sheets `names`."""
    remarks = Remarks(tournament, reading.sheets, names or [str(sheet.origin) for sheet in reading.sheets])
    return _Compiler(tournament, reading, remarks).report()


class _Compiler:
    """Sheets are known by their index in the reading."""

    def __init__(self, tournament: Tournament, reading: Reading, remarks: Remarks) -> None:
        self.tournament, self.reading, self.remarks = tournament, reading, remarks
        self.sheets = reading.sheets
        self.claims = claims_of(self.sheets, tournament)
        self.claimants: dict[Booking, list[int]] = {}
        for index, claim in enumerate(self.claims):
            if seat := claim.booking:
                self.claimants.setdefault(seat, []).append(index)
        self.counted = {
            seat: self._best(rivals) for seat in tournament.bookings() if (rivals := self.claimants.get(seat))
        }
        games = {
            seat.table_name: self._game(
                seat.round, len(tournament.rounds[seat.round - 1].tables[seat.table - 1])
            )
            for seat in self.counted
        }
        self.settings = Settings(tables=True, by_table=games, ties_count=True)
        self.scored: dict[int, ScoredSheet] = {}

    def report(self) -> TournamentReport:
        sheetless = (seat for seat in self.tournament.bookings() if seat not in self.counted)
        missing = tuple(seat for seat in sheetless if not self._is_ruled(seat, "lost"))
        findings = (
            *self._judge_tables(),
            *self._deal_hints(),
            *self._second_sheets(),
            *self._shared_sheets(),
            *(found for seat, index in self.counted.items() for found in self.remarks.misfiled(index, seat)),
            *self._without_seats(),
            *self.remarks.missing(missing),
        )
        self._follow_rulings(missing)
        counted = {(seat.round, seat.player): self.scored[index] for seat, index in self.counted.items()}
        standings = rank_players(self.tournament, counted)
        ranks = {standing.player: standing.rank for standing in standings}
        for seat, index in self.counted.items():
            self.scored[index] = replace(self.scored[index], overall_rank=ranks[seat.player])
        return TournamentReport(
            self.settings,
            tuple(self.scored[index] for index in range(len(self.sheets))),
            findings,
            at_tables(self.reading.unreadable, kept=False),
            problems=(*(entry.note for entry in self.reading.unread), *self.reading.problems),
            unread=at_tables(self.reading.unread if missing else (), kept=False),
            tournament=self.tournament,
            standings=standings,
            missing=missing,
            claims=tuple(self.claims),
        )

    def _best(self, rivals: list[int]) -> int:
        return rivals[best_of(list(map(self._alone, rivals)))] if len(rivals) > 1 else rivals[0]

    def _game(self, round_number: int, players: int | None) -> Game:
        played = self.tournament.rounds[round_number - 1]
        return Game(played.deal.mode if played.deal else "standard", played.plans, players, deal=played.deal)

    def _alone(self, index: int) -> ScoredSheet:
        """For one that is not counted: its owner still sees what it would be worth."""
        return score_tables([self.sheets[index]], Settings(each=True))[0][0]

    def _under(self, seat: Booking, game: Game) -> ScoredSheet:
        sheet = self._seated(self.sheets[self.counted[seat]], seat, COUNTED)
        return score_tables([sheet], Settings(game, ties_count=True))[0][0]

    def _seated(self, sheet: AnySheet, booking: Booking, standing: str) -> AnySheet:
        """With its seat written in, so that once saved it needs no file name, and fits no other event."""
        seat = None
        with suppress(UsageError):  # a typed id that no code can hold
            seat = self.tournament.seat_of(booking.round, booking.player)
        origin = replace(sheet.origin, table=booking.table_name, label=booking.player, standing=standing)
        record = replace(sheet.record, player=booking.player, round=booking.round)
        return replace(sheet, origin=origin, record=record, suggested_name="", seat=seat)

    def _judge_tables(self) -> Iterator[Finding]:
        # A blank sheet would have those who played accused of playing more rounds.
        played = {seat: index for seat, index in self.counted.items() if not is_blank(self.sheets[index])}
        sheets = [self._seated(self.sheets[index], seat, COUNTED) for seat, index in played.items()]
        scored, findings = score_tables(sheets, self.settings)
        indexes = list(played.values())
        self.scored.update(zip(indexes, scored, strict=True))
        for found in findings:
            about = found.sheets or [n for n, sheet in enumerate(scored) if sheet.table == found.table]
            yield replace(found, sheets=tuple(indexes[n] for n in about))
        for seat, index in self.counted.items():
            if seat not in played:
                self.scored[index] = self._under(seat, self._game(seat.round, players=1))
                self._hold(index, "blank")
                yield self.remarks.blank(index, seat)

    def _is_ruled(self, seat: Booking, kind: str) -> bool:
        ruling = self.tournament.ruling(seat.round, seat.player)
        return ruling is not None and ruling.kind == kind

    def _follow_rulings(self, missing: Sequence[Booking]) -> None:
        """A lost sheet keeps its seat, and so still excuses its table. No ruling answers a question."""
        waiting = {seat.table_name for seat in missing}
        waiting |= {seat.table_name for seat in self.counted if self._awaits_real_sheet(seat)}
        for seat, index in self.counted.items():
            sheet = self.scored[index]
            settled = set() if seat.table_name in waiting else {"temps"}
            if self._is_ruled(seat, "accepted"):
                settled |= {"errors", "blank", *(() if sheet.questions else ("doubts",))}
            if not settled.isdisjoint(sheet.provisional):
                left = tuple(reason for reason in sheet.provisional if reason not in settled)
                self.scored[index] = replace(sheet, provisional=left)

    def _awaits_real_sheet(self, seat: Booking) -> bool:
        return is_blank(self.sheets[self.counted[seat]]) and not self._is_ruled(seat, "accepted")

    def _hold(self, index: int, reason: Provisional) -> None:
        sheet = self.scored[index]
        self.scored[index] = replace(sheet, provisional=tuple(dict.fromkeys((*sheet.provisional, reason))))

    def _deal_hints(self) -> Iterator[Finding]:
        """A sheet that does not fit its deal has likelier causes than cheating."""
        failed = [seat for seat, index in self.counted.items() if _fails_deal(self.scored[index])]
        sheets_in = Counter(seat.round for seat in self.counted)
        for number, count in Counter(seat.round for seat in failed).items():
            if count > 1 and 2 * count > sheets_in[number]:
                yield self.remarks.other_cards(number, [self.counted[s] for s in failed if s.round == number])
        for seat in failed[:_MOST_TRIED_ON_OTHER_DEALS]:
            if fitting := next(self._rounds_that_fit(seat), None):
                yield self.remarks.other_round(self.counted[seat], seat, fitting)

    def _rounds_that_fit(self, seat: Booking) -> Iterator[int]:
        for number, played in enumerate(self.tournament.rounds, 1):
            if number != seat.round and played.deal and played.deal.rounds:
                tried = self._under(seat, self._game(number, players=None))
                if all(finding.rule != "deal" for finding in tried.findings):
                    yield number

    def _second_sheets(self) -> Iterator[Finding]:
        for seat, counted in self.counted.items():
            for index in (index for index in self.claimants[seat] if index != counted):
                self.scored[index] = extra = _unasked(self._seated(self._alone(index), seat, DUPLICATE))
                alike = same_play(extra, self.scored[counted]) and self._worth(index) == self._worth(counted)
                if not (settled := alike or is_blank(extra)):
                    self._hold(counted, "duplicate")
                yield self.remarks.twice(seat, counted, index, settled)

    def _worth(self, index: int) -> Hashable:
        """All that a sheet brings to its table."""
        score, record = self._alone(index).score, self.sheets[index].record
        return score.total - score.temps, score.estate_counts, record.crossed["track.temps"]

    def _shared_sheets(self) -> Iterator[Finding]:
        """Photos of one sheet under two names, or in two rounds. Only copies of one file are surely so."""
        seats, indexes = list(self.counted), list(self.counted.values())
        for second, first in find_copies(
            [self.sheets[index] for index in indexes], _photographed_houses
        ).items():
            one, other = indexes[first], indexes[second]
            if self.sheets[one].origin.shot == self.sheets[other].origin.shot:
                self._hold(one, "duplicate")
                self._hold(other, "duplicate")
            yield self.remarks.shared((seats[first], seats[second]), (one, other))

    def _without_seats(self) -> Iterator[Finding]:
        unplayed: dict[int | None, list[int]] = {}
        for index, claim in enumerate(self.claims):
            if not claim.obstacle:
                continue
            sheet, standing = self._alone(index), _STANDINGS.get(claim.obstacle, UNSEATED)
            if standing == FOREIGN and sheet.standing in (COUNTED, DUPLICATE):
                sheet = sheet.corrected(ROUND, "")  # else it would pass for one typed here
            self.scored[index] = (sheet if standing == UNSEATED else _unasked(sheet)).with_origin(
                standing=standing
            )
            if claim.obstacle == "unplayed":
                unplayed.setdefault(claim.round, []).append(index)
            elif standing != ASIDE:
                yield self.remarks.unseated(index, claim)
        yield from (self.remarks.unplayed(number, indexes) for number, indexes in unplayed.items())


def _unasked(sheet: ScoredSheet) -> ScoredSheet:
    return replace(sheet, doubts=tuple(replace(one, matters=False, decides=False) for one in sheet.doubts))


def _photographed_houses(sheet: Sheet) -> Hashable:
    is_photo = sheet.origin.digest and not sheet.source.lower().endswith(".json")
    return sheet.record.streets if is_photo and not is_blank(sheet) else None


def _fails_deal(sheet: ScoredSheet) -> bool:
    return any(finding.rule == "deal" and finding.severity == "error" for finding in sheet.findings)
