"""How a tournament lies in its game's `extra`."""

import json
from dataclasses import replace
from functools import lru_cache
from typing import Any

from scanner.web.games.rows import StoredGame, damage_named
from scanner.web.store import GoneError
from templates.tournament.file import tournament_from_json
from templates.tournament.model import Tournament

KIND = "tournament"
FILE = "file"


def cards_key(round_number: int) -> str:
    """Holds the plans of a round that is played with real cards. Its deal is kept, to come back to."""
    return f"cards-{round_number}"


def planned(game: StoredGame) -> Tournament:
    """With every deal that it was planned with."""
    return _parsed(game, {FILE: game.extra.get(FILE)})


def tournament_of(game: StoredGame) -> Tournament:
    """As it is played."""
    return _parsed(game, game.extra)


def _parsed(game: StoredGame, extra: dict[str, Any]) -> Tournament:
    if game.kind != KIND:
        raise GoneError("This game is not a tournament.")
    with damage_named("This tournament"):
        return _tournament(json.dumps(extra), game.title)


@lru_cache(maxsize=16)
def _tournament(extra_json: str, title: str) -> Tournament:
    extra = json.loads(extra_json)
    tournament = tournament_from_json(extra[FILE])
    rounds = (
        played
        if (plans := extra.get(cards_key(number))) is None
        else replace(played, deal=None, plans=tuple(plans))
        for number, played in enumerate(tournament.rounds, 1)
    )
    return replace(tournament, title=title or tournament.title, rounds=tuple(rounds))
