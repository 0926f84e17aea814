"""How the server judges and shows a tournament."""

import threading
from dataclasses import dataclass, field

from scanner.results.report import Reading
from scanner.results.sheet import Unreadable
from scanner.results.tournament.compiling import compile_tournament
from scanner.results.tournament.placing import COUNTED
from scanner.results.tournament.report import TournamentReport
from scanner.results.tournament.tables import Tables
from scanner.web.games.kinds import Judged, Snapshot, View
from scanner.web.tournaments.stored import tournament_of
from scanner.web.tournaments.views import sheet_name, sheet_place, tournament_view
from templates.tournament.model import MAX_SEATS

_TOURNAMENTS_KEPT = 4
_DAMAGED = "A sheet is damaged on the disk. Photograph it again."


@dataclass
class _Scoring:
    tables: Tables = field(default_factory=Tables)
    turn: threading.Lock = field(default_factory=threading.Lock)
    latest: tuple[int, TournamentReport] | None = None  # with the version that it is of


class TournamentKind:
    most_sheets = MAX_SEATS

    def __init__(self) -> None:
        self._scorings: dict[str, _Scoring] = {}
        self._lock = threading.Lock()

    def view(self, snapshot: Snapshot) -> View:
        return tournament_view(snapshot, self.report(snapshot))

    def judged(self, snapshot: Snapshot, sheet_id: str) -> Judged:
        report, index = self.report(snapshot), [stored.id for stored in snapshot.sheets].index(sheet_id)
        stored, sheet = snapshot.sheets[index], report.sheets[index]
        findings = [finding for finding in report.findings if index in finding.sheets]
        name = sheet.player if sheet.standing == COUNTED else report.claims[index].player or stored.name
        return Judged(sheet, findings, name, sheet_place(sheet))

    def report(self, snapshot: Snapshot) -> TournamentReport:
        """Only the tables that changed since the last one are judged again."""
        game = snapshot.game
        with self._lock:
            scoring = self._scorings.pop(game.id, _Scoring())
            self._scorings[game.id] = scoring  # last, so that the one unused for longest goes first
            if len(self._scorings) > _TOURNAMENTS_KEPT:
                del self._scorings[next(iter(self._scorings))]
        with scoring.turn:
            if not scoring.latest or scoring.latest[0] != game.version:
                sheets = tuple(stored.sheet for stored in snapshot.sheets)
                reading = Reading(sheets, tuple(Unreadable("A sheet", _DAMAGED) for _ in snapshot.damaged))
                names = list(map(sheet_name, snapshot.sheets))
                scoring.latest = (
                    game.version,
                    compile_tournament(tournament_of(game), reading, scoring.tables, names),
                )
            return scoring.latest[1]

    def summary(self, snapshot: Snapshot) -> str:
        """It judges nothing, as the list of games must open quickly."""
        tournament = tournament_of(snapshot.game)
        seats = sum(1 for _ in tournament.bookings())
        return f"{len(tournament.players)} players, {min(len(snapshot.sheets), seats)} of {seats} sheets in"
