"""Games, their uploads and their history as rows. What cannot be read back raises DamagedError."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from scanner.intake.saved import sheet_at
from scanner.results.report_json import SheetJson
from scanner.results.sheet import Sheet
from scanner.web.errors import DamagedError, GoneError
from scanner.web.games.difference import Edit
from scanner.web.games.state import SavedGame, TableGame, TournamentGame, Upload
from scanner.web.store.database import void_receipts
from templates.errors import CompanionError, Problem
from templates.files.node import Node
from templates.files.shapes import from_json, to_json
from templates.layouts.frame import Box
from templates.messages.language import ENGLISH

_KINDS: dict[str, type[SavedGame]] = {TableGame.kind: TableGame, TournamentGame.kind: TournamentGame}
_DAMAGE = (sqlite3.DatabaseError, CompanionError, ValueError, LookupError, TypeError, AttributeError)
_RECENT_CHANGES = 5  # so that a phone can say what others did since it last asked
_CHANGE = "id, made, text, translations, reversals, undone"
_GONE = Problem("game.deleted")


class PastChange(NamedTuple):
    id: int
    made: str
    words: Mapping[str, str]  # by language
    reversals: int
    undone: bool


@dataclass(frozen=True)
class StoredGame:
    id: str
    created: str
    version: int  # rises with every change
    game: SavedGame
    recent: Sequence[PastChange] = ()


class PictureFields(NamedTuple):
    """Where a sheet's fields lie on its picture, in millimetres."""

    size: tuple[float, float]
    boxes: dict[str, Box]


@contextmanager
def damage_named(code: str = "game.damaged") -> Iterator[None]:
    try:
        yield
    except (GoneError, DamagedError):
        raise
    except _DAMAGE as error:
        raise DamagedError(code) from error


def new_id() -> str:
    return secrets.token_hex(6)


def game_ids(db: sqlite3.Connection) -> list[str]:
    """The newest first. The index and the table each hold every id, so either may be the damaged one."""
    try:
        rows = db.execute("SELECT rowid, id FROM games INDEXED BY sqlite_autoindex_games_1").fetchall()
    except sqlite3.DatabaseError:
        rows = db.execute("SELECT rowid, id FROM games NOT INDEXED").fetchall()
    return [str(game) for _, game in sorted(rows, reverse=True)]


def outdated_ids(db: sqlite3.Connection) -> list[str]:
    """Of the games that an earlier release stored, or of all if that cannot be told."""
    try:
        return [str(game) for (game,) in db.execute("SELECT id FROM games WHERE state IS NULL")]
    except sqlite3.DatabaseError:
        return game_ids(db)


def game_version(db: sqlite3.Connection, game_id: str) -> int:
    with damage_named():
        if row := db.execute("SELECT version FROM games WHERE id = ?", (game_id,)).fetchone():
            return int(row[0])
    raise GoneError(_GONE)


def load_game(db: sqlite3.Connection, game_id: str) -> StoredGame:
    version = game_version(db, game_id)
    with damage_named():
        created, kind, state = db.execute(
            "SELECT created, kind, state FROM games WHERE id = ?", (game_id,)
        ).fetchone()
        game = with_uploads(db, game_id, from_json(_KINDS[kind], Node(json.loads(state))))
        if isinstance(game, TableGame) and game.dealer and not game.dealer.is_sound:
            raise ValueError("the dealer's moves and plans make no game")
        return StoredGame(
            game_id, datetime.fromisoformat(created).isoformat(), version, game, history(db, game_id)
        )


def insert_game(db: sqlite3.Connection, game: SavedGame) -> str:
    insert_state(db, stored := StoredGame(new_id(), _now(), 1, game), state_text(game))
    return stored.id


def insert_state(db: sqlite3.Connection, stored: StoredGame, state: str) -> None:
    db.execute(
        "INSERT INTO games (id, created, version, kind, state, title, template, options, dealer) "
        "VALUES (?, ?, ?, ?, ?, '', '', '', '')",
        (stored.id, stored.created, stored.version, stored.game.kind, state),
    )


def game_dealt_from(db: sqlite3.Connection, seed: int) -> str | None:
    query = "SELECT id FROM games WHERE json_valid(state) AND json_type(state, ?) NOTNULL ORDER BY rowid DESC"
    return next((str(game) for (game,) in db.execute(query, (f'$.dealers."{seed}"',))), None)


def save_change(
    db: sqlite3.Connection,
    old: StoredGame,
    game: SavedGame,
    edits: Sequence[Edit],
    words: Mapping[str, str],
    reversals: int,
) -> StoredGame:
    db.execute("UPDATE games SET version = version + 1, state = ? WHERE id = ?", (state_text(game), old.id))
    shown = (entry for number, entry in game.entries.items() if entry is not old.game.entries.get(number))
    db.executemany("UPDATE sheets SET seat = ? WHERE id = ?", ((one.place, one.upload.id) for one in shown))
    translations = json.dumps({code: text for code, text in words.items() if code != ENGLISH})
    db.execute(
        "INSERT INTO changes (game, made, text, translations, reversals, edits) VALUES (?, ?, ?, ?, ?, ?)",
        (old.id, _now(), words[ENGLISH], translations, reversals, edits_text(edits)),
    )
    return replace(old, version=old.version + 1, game=game, recent=history(db, old.id))


def delete_game(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    void_receipts(db, game_id, _GONE)


def history(db: sqlite3.Connection, game_id: str, most: int = _RECENT_CHANGES) -> list[PastChange]:
    """The newest first."""
    query = f"SELECT {_CHANGE} FROM changes WHERE game = ? ORDER BY id DESC LIMIT ?"
    with damage_named():
        return [_past_change(*row) for row in db.execute(query, (game_id, most))]


def undoing(db: sqlite3.Connection, game_id: str, change_id: int) -> tuple[PastChange, list[Edit]]:
    """A change, and the edits that undo it."""
    query = f"SELECT {_CHANGE}, edits FROM changes WHERE game = ? AND id = ?"
    if not (row := db.execute(query, (game_id, change_id)).fetchone()):
        raise GoneError("game.no_change")
    with damage_named("game.damaged_change"):
        return _past_change(*row[:-1]), [
            Edit(tuple(path), after, before) for path, before, after in json.loads(row[-1])
        ]


def _past_change(change_id: int, made: str, text: str, translations: str, *rest: Any) -> PastChange:
    return PastChange(change_id, made, {ENGLISH: text, **json.loads(translations)}, *rest)


def mark_undone(db: sqlite3.Connection, change_id: int) -> None:
    db.execute("UPDATE changes SET undone = 1 WHERE id = ?", (change_id,))


def state_text(game: SavedGame) -> str:
    return json.dumps(to_json(type(game), game))


def edits_text(edits: Sequence[Edit]) -> str:
    return json.dumps([(edit.path, edit.before, edit.after) for edit in edits])


def with_uploads(db: sqlite3.Connection, game_id: str, game: SavedGame) -> SavedGame:
    """With those loaded that it only names."""
    named = (entry for entry in game.entries.values() if not entry.upload.sheet)
    return game.with_entries(*(replace(one, upload=load_upload(db, game_id, one.upload.id)) for one in named))


def load_upload(db: sqlite3.Connection, game_id: str, upload_id: str) -> Upload:
    query = (
        "SELECT CAST(entry AS BLOB), id IN (SELECT sheet FROM pictures) FROM sheets WHERE game = ? AND id = ?"
    )
    if row := db.execute(query, (game_id, upload_id)).fetchone():
        with suppress(*_DAMAGE):
            return Upload(upload_id, sheet_at(Node(json.loads(row[0]))), bool(row[1]))
    return Upload(upload_id)


def new_upload(sheet: Sheet) -> Upload:
    """With the sheet as it will be read back, but for its picture's file."""
    stored = sheet_at(Node(json.loads(sheet_text(sheet))))
    return Upload(new_id(), stored.with_origin(picture=sheet.origin.picture), bool(sheet.origin.picture))


def insert_upload(db: sqlite3.Connection, game_id: str, upload: Upload) -> None:
    assert upload.sheet
    row = (upload.id, game_id, sheet_text(upload.sheet))
    db.execute("INSERT INTO sheets (id, game, seat, entry) VALUES (?, ?, 0, ?)", row)
    if picture := upload.sheet.origin.picture:
        layout = json.dumps({"size": picture.size, "fields": dict(picture.fields)})
        db.execute("INSERT INTO pictures VALUES (?, ?, ?)", (upload.id, layout, picture.file.read_bytes()))


def sheet_text(sheet: Sheet) -> str:
    return json.dumps(to_json(SheetJson, sheet))


def last_place(db: sqlite3.Connection, upload_id: str) -> int:
    """Of the entry that last showed an upload; 0 if none has."""
    return int(db.execute("SELECT ifnull(max(seat), 0) FROM sheets WHERE id = ?", (upload_id,)).fetchone()[0])


def load_places(db: sqlite3.Connection, upload_id: str) -> PictureFields:
    with damage_named("game.damaged_picture"):
        layout = json.loads(
            db.execute("SELECT layout FROM pictures WHERE sheet = ?", (upload_id,)).fetchone()[0]
        )
        width, height = layout["size"]
        return PictureFields((width, height), {field: Box(*box) for field, box in layout["fields"].items()})


def load_jpeg(db: sqlite3.Connection, upload_id: str) -> bytes:
    with damage_named("game.damaged_picture"):
        return bytes(db.execute("SELECT jpeg FROM pictures WHERE sheet = ?", (upload_id,)).fetchone()[0])


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
