"""What a game adds to its players' records. It is kept beside the game, so that a record opens at once."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TypedDict

from scanner.results.report import ScoredSheet
from scanner.web.errors import DamagedError, GoneError
from scanner.web.games.state import TableGame
from scanner.web.library import Library
from scanner.web.store.database import Store
from scanner.web.views.game import OpenGame
from templates.layouts.codes.payload import rules_digest

_CATCH_UP_SECONDS = 0.3  # for one request; the page asks again while games are left
_STALE = """SELECT id, games.version FROM games LEFT JOIN plays ON game = id
    WHERE plays.version IS NOT games.version ORDER BY games.rowid DESC"""


class Play(TypedDict):
    """One player's sheet in one game."""

    game: str
    kind: str
    title: str
    played: str  # when the game was started
    sheet: str
    name: str  # empty if it is not known
    town: str  # the same for all towns with these rules
    town_title: str
    mode: str
    round: int | None  # of a tournament
    rank: int | None
    players: int
    won: bool | None  # None with nobody to beat
    score: Mapping[str, int]  # the town's parts, and the total
    provisional: bool
    settled: bool  # whether no other sheet can still change the rank


def catch_up(store: Store, games: Library) -> int:
    """Score the games that have changed, the newest first, for a moment. Gives how many are left."""
    with store.reading() as db:
        stale = db.execute(_STALE).fetchall()
    made, end = [], time.monotonic() + _CATCH_UP_SECONDS
    for game_id, version in stale:
        plays: list[Play] = []
        with suppress(DamagedError, GoneError):
            plays = list(plays_of(games.open(game_id)))
        made.append((json.dumps(plays), game_id, version))
        if time.monotonic() > end:
            break
    if made:
        keep = "INSERT OR REPLACE INTO plays SELECT id, version, ? FROM games WHERE id = ? AND version = ?"
        with store.transaction() as db:
            db.executemany(keep, made)
    return len(stale) - len(made)


def stored_plays(db: sqlite3.Connection) -> list[Play]:
    """The oldest first."""
    plays = [
        play for (text,) in db.execute("SELECT plays FROM plays ORDER BY rowid") for play in json.loads(text)
    ]
    return sorted(plays, key=lambda play: (play["played"], play["round"] or 0))


def plays_of(opened: OpenGame) -> Iterator[Play]:
    game = opened.game
    if not game.sheets:
        return
    report = opened.report
    mode, people = (game.mode, game.people) if isinstance(game, TableGame) else ("standard", ())
    only_player = people[0] if len(people) == len(game.sheets) == 1 else ""
    tables: dict[str, list[ScoredSheet]] = {}
    for sheet in report.ranking:
        tables.setdefault(sheet.table, []).append(sheet)
    for entry, sheet in zip(game.sheets, report.sheets, strict=True):
        table = tables.get(sheet.table, [])
        if sheet.record.is_blank or not any(sheet is other for other in table):
            continue
        has_rivals = mode in ("standard", "expert") and len(table) > 1
        awaited = has_rivals and (report.settings.game_at(sheet.table).players or 0) > len(table)
        yield Play(
            game=opened.stored.id,
            kind=game.kind,
            title=game.name,
            played=opened.stored.created,
            sheet=entry.upload.id,
            name=sheet.known_name or only_player,
            town=rules_digest(sheet.record.rules).hex(),
            town_title=sheet.record.template.look.title,
            mode=mode,
            round=None if isinstance(game, TableGame) else sheet.round,
            rank=sheet.rank if has_rivals else None,
            players=len(table) if has_rivals else 1,
            won=sheet.rank == 1 if has_rivals else sheet.winner == "player" if sheet.winner else None,
            score={part: sheet.score.parts[part] for part in (*sheet.record.rules.score_parts, "total")},
            provisional=bool(sheet.provisional),
            settled=not awaited and not any(other.provisional for other in table),
        )
