"""A tournament before it is played: who sits where, with which cards. Rounds and tables count from 1."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from templates.dealing.deal import Deal
from templates.errors import UsageError
from templates.layouts.codes.holder import Seat
from templates.town.model import Template

MAX_PLAYERS = 1000
MAX_ROUNDS = 30
MAX_SEATS = 5000
MAX_NAME_CHARACTERS = 100
MAX_TITLE_CHARACTERS = 120
PENALTY_POINTS = range(1000)
SEEDS = range(-(2**63), 2**63)

TOURNAMENT_FILE = "tournament.json"
SHEETS, EXTRA_SHEETS, SEATING, STANDINGS = "sheets.pdf", "extra-sheets.pdf", "seating.pdf", "standings.pdf"


class Booking(NamedTuple):
    """A player's table in one round."""

    round: int
    table: int
    player: str

    @property
    def table_name(self) -> str:
        return f"Round {self.round}, table {self.table}"


class Ruling(NamedTuple):
    """The organiser's word on one seat: its sheet counts despite its errors, or will never come."""

    kind: Literal["accepted", "lost"]
    penalty: int = 0  # points off an accepted sheet


@dataclass(frozen=True)
class TournamentRound:
    tables: tuple[tuple[str, ...], ...]
    deal: Deal | None = None  # None if it is played with real cards,
    plans: tuple[str, ...] = ()  # whose plans may be known
    rulings: Mapping[str, Ruling] = field(default_factory=dict, hash=False)  # by player


@dataclass(frozen=True)
class Tournament:
    id: str
    title: str
    template: Template = field(repr=False)
    players: tuple[str, ...] = field(repr=False)  # a sheet's code holds a place in this list
    rounds: tuple[TournamentRound, ...] = field(repr=False)
    seed: int | None = None
    language: str | None = None  # of all that it prints
    renamed: Mapping[str, str] = field(default_factory=dict, hash=False, repr=False)
    """From a name that was printed to what that player is called now."""

    def bookings(self) -> Iterator[Booking]:
        """By round, then table, then player."""
        for number, played in enumerate(self.rounds, 1):
            for table, players in enumerate(played.tables, 1):
                yield from (Booking(number, table, player) for player in players)

    def table_of(self, round_number: int, player: str) -> int | None:
        return self._tables.get((round_number, player))

    def ruling(self, round_number: int, player: str) -> Ruling | None:
        return self.rounds[round_number - 1].rulings.get(player)

    def player_called(self, name: str) -> str | None:
        """As the list spells it."""
        return self._players.get(name_key(name))

    def seat_of(self, round_number: int, player: str) -> Seat:
        return Seat.of(self.id, round_number, self._places[player], player)

    def holder_of(self, seat: Seat) -> str | None:
        """The player at a seat's place in the list, if that is still the one it was printed for."""
        if seat.tournament != self.id or seat.place >= len(self.players):
            return None
        player = self.players[seat.place]
        names = (player, *(printed for printed, now in self.renamed.items() if now == player))
        return player if any(map(seat.is_for, names)) else None

    @cached_property
    def _tables(self) -> dict[tuple[int, str], int]:
        return {(booking.round, booking.player): booking.table for booking in self.bookings()}

    @cached_property
    def _places(self) -> dict[str, int]:
        return {player: place for place, player in enumerate(self.players)}

    @cached_property
    def _players(self) -> dict[str, str]:
        spellings = {**self.renamed, **{player: player for player in self.players}}
        return {name_key(name): player for name, player in spellings.items()}


def deal_file(round_number: int) -> str:
    return f"deal-{round_number}.pdf"


def is_own_print(file_name: str) -> bool:
    """Whether a tournament's folder has a PDF of this name."""
    return file_name in (SHEETS, EXTRA_SHEETS, SEATING, STANDINGS) or bool(
        re.fullmatch(r"deal-\d+\.pdf", file_name)
    )


def tidy_name(typed: str) -> str:
    """Raises UsageError, whose problem lacks its subject."""
    return _tidy(typed, MAX_NAME_CHARACTERS)


def tidy_title(typed: str) -> str:
    return _tidy(typed, MAX_TITLE_CHARACTERS)


def _tidy(typed: str, most: int) -> str:
    """One line, with nothing invisible."""
    spaced = " ".join(unicodedata.normalize("NFC", typed).split())
    text = "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))
    if len(text) > most:
        raise UsageError("tournament.too_long", count=len(text), most=most)
    return " ".join(text.split())


def name_key(name: str) -> str:
    """Equal for names that a sheet's code cannot tell apart."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
