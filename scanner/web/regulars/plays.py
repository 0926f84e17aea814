"""What a game adds to its players' records. It is kept beside the game, so that a record opens at once."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from typing import TypedDict

from scanner.results.report import Report, ScoredSheet
from scanner.results.tournament.report import TournamentReport
from scanner.web.errors import DamagedError, GoneError
from scanner.web.games.state import TableGame
from scanner.web.library import Library
from scanner.web.store.backup import COPY_SIGN
from scanner.web.store.database import Store
from scanner.web.views.game import OpenGame
from templates.layouts.codes.payload import rules_digest
from templates.tournament.model import name_key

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
    """The oldest first. Of a game and its restored copies one counts: the fullest, then the last to come."""
    versions: dict[str, list[Play]] = {}
    for game_id, text in db.execute(
        "SELECT id, plays FROM games JOIN plays ON game = id ORDER BY games.rowid"
    ):
        original = game_id.partition(COPY_SIGN)[0]
        versions[original] = max(json.loads(text), versions.get(original, []), key=len)
    return sorted(chain(*versions.values()), key=lambda play: (play["played"], play["round"] or 0))


def plays_of(opened: OpenGame) -> Iterator[Play]:
    game = opened.game
    if not game.sheets:
        return
    report = opened.report
    mode, people = (game.mode, game.people) if isinstance(game, TableGame) else ("standard", ())
    only_player = people[0] if len(people) == len(game.sheets) == 1 else ""
    ids = {id(sheet): entry.upload.id for entry, sheet in zip(game.sheets, report.sheets, strict=True)}
    tables: dict[str, list[ScoredSheet]] = {}
    for sheet in report.ranking:
        tables.setdefault(sheet.table, []).append(sheet)
    for name, table in tables.items():
        has_rivals = mode in ("standard", "expert") and len(table) > 1
        is_open = (has_rivals and _awaits_sheet(report, name, len(table))) or any(
            one.provisional for one in table
        )
        merits = [(one.score.total - _penalty(report, one), -(one.rank or 0)) for one in table]
        keys = [name_key(one.known_name) for one in table]
        for place, (sheet, merit, key) in enumerate(zip(table, merits, keys, strict=True)):
            if sheet.record.is_blank:
                continue
            rank = 1 + sum(other > merit for other in merits)
            # Sheets of one name may be copies, or those of two people. One counts, and is marked.
            has_namesake = bool(key) and keys.count(key) > 1
            yield Play(
                game=opened.stored.id,
                kind=game.kind,
                title=game.name,
                played=opened.stored.created,
                sheet=ids[id(sheet)],
                name="" if has_namesake and keys.index(key) < place else sheet.known_name or only_player,
                town=rules_digest(sheet.record.rules).hex(),
                town_title=sheet.record.template.look.title,
                mode=mode,
                round=None if isinstance(game, TableGame) else sheet.round,
                rank=rank if has_rivals else None,
                players=len(table) if has_rivals else 1,
                won=rank == 1 if has_rivals else sheet.winner == "player" if sheet.winner else None,
                score={part: sheet.score.parts[part] for part in sheet.record.rules.score_parts}
                | {"total": merit[0]},
                provisional=bool(sheet.provisional) or has_namesake,
                settled=not is_open and not has_namesake,
            )


def _awaits_sheet(report: Report, table: str, sheets: int) -> bool:
    if isinstance(report, TournamentReport):
        return any(seat.table_name == table for seat in report.missing)
    return (report.settings.game_at(table).players or 0) > sheets


def _penalty(report: Report, sheet: ScoredSheet) -> int:
    if not isinstance(report, TournamentReport) or not sheet.round:
        return 0
    ruling = report.tournament.ruling(sheet.round, sheet.known_name)
    return ruling.penalty if ruling else 0
