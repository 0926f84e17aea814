"""From the sheets that came in to the standings."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from scanner.results.options import Settings
from scanner.results.repeats import same_play
from scanner.results.report import Provisional, Reading, ScoredSheet, TableFinding
from scanner.results.tournament.choosing import best_of, is_blank
from scanner.results.tournament.placing import ASIDE, COUNTED, DUPLICATE, FOREIGN, UNSEATED, claims_of
from scanner.results.tournament.ranking import rank_players
from scanner.results.tournament.remarks import Remarks
from scanner.results.tournament.report import TournamentReport
from scanner.results.tournament.tables import Tables, game_of, seated
from scanner.rules.game import Game
from templates.tournament.model import Booking, Tournament

_MOST_TRIED_ON_OTHER_DEALS = 6  # sheets; each costs an audit for every round


def compile_tournament(
    tournament: Tournament, reading: Reading, tables: Tables | None = None, names: Sequence[str] = ()
) -> TournamentReport:
    """`tables` may be kept from an earlier call, to save work. Findings call the sheets `names`."""
    tables = tables or Tables()
    tables.start_again()
    remarks = Remarks(tournament, reading.sheets, names or [sheet.origin for sheet in reading.sheets])
    return _Compiler(tournament, reading, tables, remarks).report()


class _Compiler:
    """Sheets are known by their index in the reading."""

    def __init__(self, tournament: Tournament, reading: Reading, tables: Tables, remarks: Remarks) -> None:
        self.tournament, self.reading, self.tables, self.remarks = tournament, reading, tables, remarks
        self.sheets = reading.sheets
        self.claims = claims_of(self.sheets, tournament)
        self.claimants: dict[Booking, list[int]] = {}
        for index, claim in enumerate(self.claims):
            if seat := claim.booking:
                self.claimants.setdefault(seat, []).append(index)
        self.counted = {
            seat: self._best(rivals) for seat in tournament.bookings() if (rivals := self.claimants.get(seat))
        }
        self.scored: dict[int, ScoredSheet] = {}
        self.games: dict[str, Game] = {}

    def report(self) -> TournamentReport:
        missing = tuple(seat for seat in self.tournament.bookings() if seat not in self.counted)
        findings = (
            *self._judge_tables(),
            *self._deal_hints(),
            *self._second_sheets(),
            *self._shared_sheets(),
            *(found for seat, index in self.counted.items() for found in self.remarks.misfiled(index, seat)),
            *self._without_seats(),
            *self.remarks.missing(missing),
        )
        counted = {(seat.round, seat.player): self.scored[index] for seat, index in self.counted.items()}
        standings = rank_players(self.tournament, counted)
        ranks = {standing.player: standing.rank for standing in standings}
        for seat, index in self.counted.items():
            self.scored[index] = replace(
                self.scored[index], standing=COUNTED, overall_rank=ranks[seat.player]
            )
        return TournamentReport(
            Settings(tables=True, by_table=self.games, ties_count=True),
            tuple(self.scored[index] for index in range(len(self.sheets))),
            findings,
            tuple(replace(entry, table="") for entry in self.reading.unreadable),
            notes=self.reading.all_notes,
            unread=tuple(replace(entry, table="") for entry in self.reading.unread if missing),
            tournament=self.tournament,
            standings=standings,
            missing=missing,
            claims=tuple(self.claims),
        )

    def _best(self, rivals: list[int]) -> int:
        if len(rivals) == 1:
            return rivals[0]
        return rivals[best_of([self.tables.alone(self.sheets[index]) for index in rivals])]

    def _judge_tables(self) -> Iterator[TableFinding]:
        for (number, table), group in groupby(self.counted, key=lambda seat: (seat.round, seat.table)):
            present = list(group)
            game = game_of(self.tournament, number, len(self.tournament.rounds[number - 1].tables[table - 1]))
            self.games[present[0].table_name] = game
            # A blank sheet would have those who played accused of playing more rounds.
            blank = [seat for seat in present if is_blank(self.sheets[self.counted[seat]])]
            played = [seat for seat in present if seat not in blank] or present
            yield from self._judge(played, game)
            for seat in blank:
                if seat not in played:
                    yield from self._judge([seat], replace(game, players=1))
                    self._hold(self.counted[seat], "blank")
                yield self.remarks.blank(self.counted[seat], seat)

    def _judge(self, seats: list[Booking], game: Game) -> Iterator[TableFinding]:
        indexes = [self.counted[seat] for seat in seats]
        table = self.tables.judge(self.tournament, [self.sheets[index] for index in indexes], seats, game)
        self.scored.update(zip(indexes, table.sheets, strict=True))
        for found in table.findings:
            about = tuple(indexes[chair] for chair in found.sheets or range(len(indexes)))
            yield replace(found, sheets=about, table=seats[0].table_name)

    def _hold(self, index: int, reason: Provisional) -> None:
        sheet = self.scored[index]
        self.scored[index] = replace(sheet, provisional=tuple(dict.fromkeys((*sheet.provisional, reason))))

    def _deal_hints(self) -> Iterator[TableFinding]:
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
                game = game_of(self.tournament, number, None)
                tried = self.tables.judge(self.tournament, [self.sheets[self.counted[seat]]], [seat], game)
                if all(finding.rule != "deal" for finding in tried.sheets[0].findings):
                    yield number

    def _second_sheets(self) -> Iterator[TableFinding]:
        for seat, counted in self.counted.items():
            for index in self.claimants[seat]:
                if index != counted:
                    extra = seated(self.tables.alone(self.sheets[index]), seat, self.tournament)
                    self.scored[index] = _uncounted(extra, DUPLICATE)
                    alike = same_play(extra, self.scored[counted]) and self._worth(index) == self._worth(
                        counted
                    )
                    if not (settled := alike or is_blank(extra)):
                        self._hold(counted, "duplicate")
                    yield self.remarks.twice(seat, counted, index, settled)

    def _worth(self, index: int) -> Hashable:
        """All that a sheet brings to its table."""
        sheet = self.tables.alone(self.sheets[index])
        return (
            sheet.score.total - sheet.score.temps,
            sheet.score.estate_counts,
            sheet.record.crossed["track.temps"],
        )

    def _shared_sheets(self) -> Iterator[TableFinding]:
        """Photos of one sheet under two names, or in two rounds. Only copies of one file are surely so."""
        first_with: dict[Hashable, Booking] = {}
        for seat, index in self.counted.items():
            sheet = self.sheets[index]
            if not sheet.digest or sheet.source.lower().endswith(".json") or is_blank(sheet):
                continue
            if (first := first_with.setdefault(sheet.record.streets, seat)) != seat:
                other = self.sheets[self.counted[first]]
                if (other.digest, other.place) == (sheet.digest, sheet.place):
                    self._hold(self.counted[first], "duplicate")
                    self._hold(index, "duplicate")
                yield self.remarks.shared((first, seat), (self.counted[first], index))

    def _without_seats(self) -> Iterator[TableFinding]:
        for index, (sheet, claim) in enumerate(zip(self.sheets, self.claims, strict=True)):
            if claim.obstacle:
                standing = {"aside": ASIDE, "foreign": FOREIGN}.get(claim.obstacle, UNSEATED)
                record = sheet.record
                if standing == FOREIGN and sheet.standing in (COUNTED, DUPLICATE):
                    record = replace(record, round=None)  # once saved, it would pass for one typed here
                self.scored[index] = _uncounted(replace(self.tables.alone(sheet), record=record), standing)
                if standing != ASIDE:
                    yield self.remarks.unseated(index, claim)


def _uncounted(sheet: ScoredSheet, standing: str) -> ScoredSheet:
    """Nobody is asked about it, unless it only waits for a seat."""
    doubts = (
        sheet.doubts
        if standing == UNSEATED
        else tuple(replace(one, matters=False, decides=False) for one in sheet.doubts)
    )
    return replace(sheet, standing=standing, doubts=doubts)


def _fails_deal(sheet: ScoredSheet) -> bool:
    return any(finding.rule == "deal" and finding.severity == "error" for finding in sheet.findings)
