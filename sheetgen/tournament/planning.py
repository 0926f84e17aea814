"""From names to a tournament: its seating, its deals and its id, all from one seed."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from templates.dealing.shuffle import deal_game
from templates.errors import UsageError
from templates.layouts.codes.holder import ID_ALPHABET, ID_LETTERS
from templates.tournament.file import tournament_text
from templates.tournament.model import (
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_SEATS,
    SEEDS,
    Tournament,
    TournamentRound,
    tidy_title,
)
from templates.tournament.roster import Roster, checked_names, parse_roster
from templates.town.loader import DEFAULT, TemplateSource, load_template
from templates.wording.languages import in_language

DEFAULT_ROUNDS, DEFAULT_TABLE_SIZE = 3, 4
_FRESH_SEEDS = 10**15  # too many to find by trying them on a printed deal, and exact in a browser
_DEAL_SEEDS = 10**9


def plan_tournament(
    players: Roster | Iterable[str] | str | bytes,
    *,
    rounds: int = DEFAULT_ROUNDS,
    table_size: int = DEFAULT_TABLE_SIZE,
    seed: int | None = None,
    template: TemplateSource = DEFAULT,
    advanced: bool = False,
    title: str | None = None,
    language: str | None = None,
) -> Tournament:
    """Seat the players and deal each round. `players` is their names, or the content of a roster.

    The same arguments with the same seed give the same tournament. Raises UsageError.
    """
    from sheetgen.tournament.seating import seat_players

    if isinstance(players, str | bytes):
        players = parse_roster(players)
    names = (
        players.names if isinstance(players, Roster) else checked_names(enumerate(players, 1), "roster.place")
    )
    seed = secrets.randbelow(_FRESH_SEEDS) if seed is None else seed
    _check_size(len(names), rounds, table_size, seed)
    town = load_template(template)
    look = in_language(town, language).look
    try:
        title = tidy_title(title or look.title)
    except UsageError as error:
        raise UsageError("tournament.bad_title", about="title", cause=error.problem) from None
    played = (
        TournamentRound(
            tuple(tuple(names[player] for player in table) for table in tables),
            # Hashed, so that the seed printed on one deal does not give the next away.
            deal_game(town.rules, seed=_hashed(f"{seed} {number}") % _DEAL_SEEDS, advanced=advanced),
        )
        for number, tables in enumerate(seat_players(len(names), table_size, rounds, seed), 1)
    )
    tournament = Tournament("", title, town, names, tuple(played), seed, language and look.language)
    return replace(tournament, id=_id_of(tournament))


def _check_size(players: int, rounds: int, table_size: int, seed: int) -> None:
    if not 1 <= rounds <= MAX_ROUNDS:
        raise UsageError("tournament.rounds", about="rounds", most=MAX_ROUNDS, rounds=rounds)
    if not 2 <= table_size <= MAX_PLAYERS:
        raise UsageError("tournament.table_size", about="table_size", most=MAX_PLAYERS, table_size=table_size)
    if players * rounds > MAX_SEATS:
        raise UsageError(
            "tournament.too_many_seats",
            about="rounds",
            players=players,
            sheets=players * rounds,
            rounds=rounds,
            most=MAX_SEATS,
            most_rounds=MAX_SEATS // players,
        )
    if seed not in SEEDS:
        raise UsageError("tournament.long_seed", about="seed")


def _id_of(tournament: Tournament) -> str:
    """Two events that differ in anything, if only in their titles, do not take each other's sheets."""
    number, base = _hashed(tournament_text(tournament)), len(ID_ALPHABET)
    return "".join(ID_ALPHABET[number // base**digit % base] for digit in range(ID_LETTERS))


def _hashed(text: str) -> int:
    return int.from_bytes(sha256(text.encode()).digest())
