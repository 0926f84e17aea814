"""Judging each table by itself, under its round's deal."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

from scanner.results.compiling import compile_report
from scanner.results.options import Settings
from scanner.results.report import Reading, Report, ScoredSheet
from scanner.results.sheet import Sheet
from scanner.rules.game import Game
from templates.errors import UsageError
from templates.tournament.model import Booking, Tournament


class Tables:
    """Keep one between two scorings, and only the tables whose sheets have changed are judged again."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Sequence[Sheet], Report]] = {}
        self._earlier = self._kept

    def start_again(self) -> None:
        """What the last scoring did not use is forgotten."""
        self._earlier, self._kept = self._kept, {}

    def judge(
        self, tournament: Tournament, sheets: Sequence[Sheet], bookings: Sequence[Booking], game: Game
    ) -> Report:
        def work() -> Report:
            named = tuple(
                seated(sheet, booking, tournament) for sheet, booking in zip(sheets, bookings, strict=True)
            )
            return compile_report(Reading(named), Settings(game, ties_count=True))

        places = tuple(tournament.players.index(booking.player) for booking in bookings)
        return self._once(sheets, (tuple(bookings), places, game), work)

    def alone(self, sheet: Sheet) -> ScoredSheet:
        """For one that is not counted: its owner still sees what it would be worth."""
        return self._once(
            [sheet], None, lambda: compile_report(Reading((sheet,)), Settings(each=True))
        ).sheets[0]

    def _once(self, sheets: Sequence[Sheet], setting: Hashable, work: Callable[[], Report]) -> Report:
        # Hashing a thousand sheets takes too long, so they are known by identity, and held to keep that true.
        key = (tuple(map(id, sheets)), setting)
        self._kept[key] = self._kept.get(key) or self._earlier.get(key) or (sheets, work())
        return self._kept[key][1]


def game_of(tournament: Tournament, round_number: int, players: int | None) -> Game:
    played = tournament.rounds[round_number - 1]
    return Game(played.deal.mode if played.deal else "standard", played.plans, players, deal=played.deal)


SheetKind = TypeVar("SheetKind", bound=Sheet)


def seated(sheet: SheetKind, booking: Booking, tournament: Tournament) -> SheetKind:
    """With its seat written in, so that in a saved report it needs no file name, and fits no other event."""
    try:
        seat = tournament.seat_of(booking.round, booking.player)
    except UsageError:  # a typed id that no code can hold
        seat = None
    record = replace(sheet.record, player=booking.player, round=booking.round)
    return replace(
        sheet, record=record, suggested_name="", seat=seat, table=booking.table_name, label=booking.player
    )
