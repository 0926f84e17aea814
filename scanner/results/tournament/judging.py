"""From the sheets that came in to the standings."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from scanner.results.options import Settings
from scanner.results.repeats import same_play
from scanner.results.report import Provisional, Reading, ScoredSheet, TableFinding
from scanner.results.tournament import remarks
from scanner.results.tournament.choosing import best_of, is_blank
from scanner.results.tournament.placing import claim_of
from scanner.results.tournament.ranking import rank_players
from scanner.results.tournament.remarks import warning
from scanner.results.tournament.report import ASIDE, COUNTED, DUPLICATE, FOREIGN, UNSEATED, TournamentReport
from scanner.results.tournament.tables import Tables, game_of, seated
from scanner.rules.game import Game
from templates.tournament.model import Booking, Tournament

_MOST_TRIED_ON_OTHER_DEALS = 12  # sheets; each costs an audit for every round


def judge_tournament(
    tournament: Tournament, reading: Reading, tables: Tables | None = None
) -> TournamentReport:
    """`tables` may be kept from an earlier call, to save work."""
    tables = tables or Tables()
    tables.start_again()
    return _Judging(tournament, reading, tables).report()


class _Judging:
    """Sheets are known by their index in the reading."""

    def __init__(self, tournament: Tournament, reading: Reading, tables: Tables) -> None:
        self.tournament, self.reading, self.tables = tournament, reading, tables
        self.handle = remarks.handles(reading.sheets)
        self.sheets = reading.sheets
        # A file's name cannot say which of its several sheets is that player's.
        self.claims = [claim_of(sheet, tournament, alone_in_file=not sheet.place) for sheet in self.sheets]
        self.claimants: dict[Booking, list[int]] = {}
        for index, claim in enumerate(self.claims):
            if booking := claim.booking:
                self.claimants.setdefault(booking, []).append(index)
        self.counted = {
            booking: rivals[best_of([self.sheets[index] for index in rivals])]
            for booking in tournament.bookings()
            if (rivals := self.claimants.get(booking))
        }
        self.scored: dict[int, ScoredSheet] = {}
        self.games: dict[str, Game] = {}

    def report(self) -> TournamentReport:
        missing = tuple(booking for booking in self.tournament.bookings() if booking not in self.counted)
        findings = (
            *self._judge_tables(),
            *self._deal_hints(),
            *self._second_sheets(),
            *self._shared_photos(),
            *self._misfiled(),
            *self._without_seats(),
            *remarks.missing_findings(self.tournament, missing),
        )
        counted = {(seat.round, seat.player): self.scored[index] for seat, index in self.counted.items()}
        standings = rank_players(self.tournament, counted)
        ranks = {standing.player: standing.rank for standing in standings}
        for booking, index in self.counted.items():
            self.scored[index] = replace(
                self.scored[index], standing=COUNTED, overall_rank=ranks[booking.player]
            )
        return TournamentReport(
            Settings(tables=True, by_table=self.games, ties_count=True),
            tuple(self.scored[index] for index in range(len(self.sheets))),
            findings,
            tuple(replace(entry, table="") for entry in self.reading.unreadable),
            notes=self.reading.notes,
            tournament=self.tournament,
            standings=standings,
            missing=missing,
            claims=tuple(self.claims),
        )

    def _judge_tables(self) -> Iterator[TableFinding]:
        for (number, table), group in groupby(self.counted, key=lambda seat: (seat.round, seat.table)):
            present = list(group)
            name = present[0].table_name
            game = game_of(self.tournament, number, len(self.tournament.rounds[number - 1].tables[table - 1]))
            self.games[name] = game
            # A blank sheet would have those who played accused of playing more rounds.
            blank = [seat for seat in present if is_blank(self.sheets[self.counted[seat]])]
            played = [seat for seat in present if seat not in blank] or present
            yield from self._judge(played, game)
            for seat in blank:
                if seat not in played:
                    yield from self._judge([seat], replace(game, players=1))
                    self._hold(self.counted[seat], "blank")
                text = f"{seat.player}'s sheet of round {number} is blank, and scores nothing."
                advice = "If they did not play, strike them from the table."
                yield warning("blank", text, advice, [self.counted[seat]], name)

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
        """The likelier causes of a sheet that does not fit its deal are slips of the organiser's."""
        failed = [seat for seat, index in self.counted.items() if _fails_deal(self.scored[index])]
        sheets_in = Counter(seat.round for seat in self.counted)
        for number, count in Counter(seat.round for seat in failed).items():
            if count > 1 and 2 * count > sheets_in[number]:
                about = [self.counted[seat] for seat in failed if seat.round == number]
                text = f"Most sheets of round {number} do not fit its deal. Were other cards used?"
                yield warning("deal", text, "If so, delete its `deal`.", about, f"Round {number}")
        for seat in failed[:_MOST_TRIED_ON_OTHER_DEALS]:
            index = self.counted[seat]
            if other := next(self._rounds_that_fit(seat), None):
                text = f"{seat.player}'s sheet of round {seat.round} fits the deal of round {other}."
                advice = f"If it was played then, use --set {self.handle(index)}round={other}."
                yield warning("deal", text, advice, [index], seat.table_name)

    def _rounds_that_fit(self, seat: Booking) -> Iterator[int]:
        for number, played in enumerate(self.tournament.rounds, 1):
            if number != seat.round and played.deal and played.deal.rounds:
                game = game_of(self.tournament, number, None)
                tried = self.tables.judge(self.tournament, [self.sheets[self.counted[seat]]], [seat], game)
                if all(finding.rule != "deal" for finding in tried.sheets[0].findings):
                    yield number

    def _second_sheets(self) -> Iterator[TableFinding]:
        for booking, counted in self.counted.items():
            for index in self.claimants[booking]:
                if index != counted:
                    extra = seated(self.tables.alone(self.sheets[index]), booking, self.tournament)
                    self.scored[index] = replace(extra, standing=DUPLICATE)
                    kept = self.scored[counted]
                    settled = is_blank(extra) or (
                        same_play(extra, kept) and self._scores_alike(counted, index)
                    )
                    if not settled:
                        self._hold(counted, "duplicate")
                    yield remarks.duplicate_finding(
                        booking, (counted, kept), (index, extra), settled, self.handle
                    )

    def _scores_alike(self, one: int, other: int) -> bool:
        first, second = (self.tables.alone(self.sheets[index]) for index in (one, other))
        temps = {sheet.record.crossed["track.temps"] for sheet in (first, second)}
        return first.score.standing == second.score.standing and len(temps) == 1

    def _shared_photos(self) -> Iterator[TableFinding]:
        """Copies of one photo, filed under two names or in two rounds."""
        first_with: dict[tuple[str, str], Booking] = {}
        for booking, index in self.counted.items():
            sheet = self.sheets[index]
            if (
                sheet.digest
                and (first := first_with.setdefault((sheet.digest, sheet.place), booking)) != booking
            ):
                for seat in (first, booking):
                    self._hold(self.counted[seat], "duplicate")
                both = " and ".join(f"{seat.player} in round {seat.round}" for seat in (first, booking))
                advice = f"Set the wrong one aside, as with --set {self.handle(index)}round=0."
                text = f"The same photo, {sheet.origin}, stands for {both}."
                yield warning("duplicate", text, advice, [self.counted[first], index], booking.table_name)

    def _misfiled(self) -> Iterator[TableFinding]:
        for booking, index in self.counted.items():
            if found := remarks.misfiled_finding(
                index, self.sheets[index], booking, self.tournament, self.handle
            ):
                yield found

    def _without_seats(self) -> Iterator[TableFinding]:
        for index, (sheet, claim) in enumerate(zip(self.sheets, self.claims, strict=True)):
            if claim.obstacle:
                standing = {"aside": ASIDE, "foreign": FOREIGN}.get(claim.obstacle, UNSEATED)
                record = sheet.record
                if standing == FOREIGN:  # or, once saved, its own event's round would pass for a typed one
                    record = replace(
                        record, round=None if sheet.standing in (COUNTED, DUPLICATE) else record.round
                    )
                self.scored[index] = replace(self.tables.alone(sheet), standing=standing, record=record)
                if standing != ASIDE:
                    yield remarks.unseated_finding(index, sheet, claim, self.tournament, self.handle)


def _fails_deal(sheet: ScoredSheet) -> bool:
    return any(finding.rule == "deal" and finding.severity == "error" for finding in sheet.findings)
