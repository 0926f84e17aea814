"""Which names are one player. The games keep the names that were written, so a merge can be taken back."""

import sqlite3
from dataclasses import dataclass, field

from scanner.web.errors import ConflictError, GoneError
from scanner.web.regulars.plays import Play, stored_plays
from templates.errors import UsageError
from templates.tournament.model import name_key, tidy_name


@dataclass
class Player:
    id: str  # it outlasts a change of name
    name: str
    plays: list[Play] = field(default_factory=list)  # the oldest first
    spellings: dict[str, str] = field(default_factory=dict)  # as last written, by key


class Players:
    """Everyone who has a play. The sheets with no name are those of the player ""."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._known = {key: (player, name) for key, player, name in db.execute("SELECT * FROM spellings")}
        self.by_id: dict[str, Player] = {}
        for play in stored_plays(db):
            key = name_key(play["name"])
            player_id, name = self._known.get(key, (key, play["name"]))
            player = self.by_id.setdefault(player_id, Player(player_id, name))
            player.name, player.spellings[key] = name, play["name"]
            player.plays.append(play)

    def id_of(self, name: str) -> str:
        key = name_key(name)
        return str(self._known[key][0]) if key in self._known else key

    def find(self, player_id: str) -> Player:
        if not player_id or player_id not in self.by_id:
            raise GoneError("regulars.gone")
        return self.by_id[player_id]

    def rename(self, player_id: str, typed: str, confirmed: bool) -> str:
        """Another player's name merges the two, once `confirmed`. Gives the id that they then have."""
        player = self.find(player_id)
        if not (name := tidy_name(typed)):
            raise UsageError("tournament.no_name", about="name")
        other = self.by_id.get(self.id_of(name), player)
        if other is not player:
            _check_merge(player, other, confirmed)
            name = other.name
        # A name that no sheet has, and that is given up, is free for whoever comes with it.
        self._db.execute("DELETE FROM spellings WHERE player IN (?, ?)", (player.id, other.id))
        keys = {*player.spellings, *other.spellings, other.id, name_key(name)}
        self._db.executemany(
            "INSERT OR REPLACE INTO spellings VALUES (?, ?, ?)", ((key, other.id, name) for key in keys)
        )
        return other.id

    def part(self, player_id: str, spelling: str) -> str:
        """The games under one spelling become another player's. Gives the id of the one who is left."""
        player, key = self.find(player_id), name_key(spelling)
        if key not in player.spellings or key == name_key(player.name):
            return player.id
        left = name_key(player.name) if key == player.id else player.id
        self._db.execute("DELETE FROM spellings WHERE spelling = ?", (key,))
        self._db.execute("UPDATE spellings SET player = ? WHERE player = ?", (left, player.id))
        return left if len(player.spellings) > 1 else key


def _check_merge(player: Player, other: Player, confirmed: bool) -> None:
    theirs = {(play["game"], play["round"]) for play in other.plays}
    if met := next((play for play in player.plays if (play["game"], play["round"]) in theirs), None):
        raise UsageError("regulars.met", about="name", one=player.name, other=other.name, game=met["title"])
    if not confirmed:
        raise ConflictError(
            "regulars.merge", about="merge", one=player.name, other=other.name, games=len(player.plays)
        )
