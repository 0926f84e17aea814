"""Players' records as the page shows them. No figure mixes two towns, or two modes."""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import TypedDict

from scanner.rules.scoring import SCORE_PARTS
from scanner.web.regulars.players import Player, Players
from scanner.web.regulars.plays import Play
from templates.messages.language import language
from templates.tournament.model import name_key
from templates.town.language_files import read_language


class Tally(TypedDict):
    games: int
    contests: int  # the games that could be won
    wins: int
    wins_open: bool  # whether a provisional score could still change them


class PlayerRow(Tally):
    id: str
    name: str
    spellings: list[str]  # the other names that their games have
    last: str


class Series(Tally):
    """One player's games of one town and mode."""

    town: str
    mode: str
    best: Play
    mean: float
    provisional: int
    parts: dict[str, float]  # their means
    plays: list[dict[str, object]]  # the oldest first


class RecordView(PlayerRow):
    series: list[Series]  # the most played first


def player_rows(players: Players) -> list[PlayerRow]:
    """Who played last comes first."""
    rows = (_row(player) for player in players.by_id.values() if player.id)
    return sorted(rows, key=lambda row: (row["last"], row["games"]), reverse=True)


def record_view(player: Player) -> RecordView:
    kinds: dict[tuple[str, str], list[Play]] = {}
    for play in player.plays:
        kinds.setdefault((play["town"], play["mode"]), []).append(play)
    return {**_row(player), "series": list(map(_series, sorted(kinds.values(), key=len, reverse=True)))}


def play_table(players: Players) -> Iterator[Sequence[object]]:
    """Every sheet of every game, for a spreadsheet."""
    facts = ("title", "round", "town_title", "mode", "players", "rank")
    yield (
        "date",
        "game",
        "round",
        "town",
        "mode",
        "players",
        "rank",
        "player",
        "won",
        *SCORE_PARTS,
        "total",
        "provisional",
    )
    plays = ((play, player.name) for player in players.by_id.values() for play in player.plays)
    for play, name in sorted(
        plays, key=lambda one: (one[0]["played"], one[0]["game"], one[0]["round"], one[0]["rank"] or 0)
    ):
        yield (
            play["played"][:19].replace("T", " "),
            *map(play.get, facts),
            name,
            None if play["won"] is None else int(play["won"]),
            *map(play["score"].get, (*SCORE_PARTS, "total")),
            int(play["provisional"]),
        )


def _row(player: Player) -> PlayerRow:
    others = [written for key, written in player.spellings.items() if key != name_key(player.name)]
    last = player.plays[-1]["played"]
    return {**_tally(player.plays), "id": player.id, "name": player.name, "spellings": others, "last": last}


def _tally(plays: Sequence[Play]) -> Tally:
    contests = [play for play in plays if play["won"] is not None]
    return Tally(
        games=len(plays),
        contests=len(contests),
        wins=sum(bool(play["won"]) for play in contests),
        wins_open=not all(play["settled"] for play in contests),
    )


def _series(plays: Sequence[Play]) -> Series:
    latest = plays[-1]
    means = {part: round(fmean(play["score"][part] for play in plays), 1) for part in latest["score"]}
    listed = ("game", "kind", "title", "played", "sheet", "rank", "players", "won", "provisional")
    return {
        **_tally(plays),
        "town": read_language(language()).titles.get(latest["town_title"], latest["town_title"]),
        "mode": latest["mode"],
        "best": max(plays, key=lambda play: (play["score"]["total"], not play["provisional"])),
        "mean": means.pop("total"),
        "provisional": sum(play["provisional"] for play in plays),
        "parts": means,
        "plays": [
            {**{key: play.get(key) for key in listed}, "total": play["score"]["total"]} for play in plays
        ],
    }
