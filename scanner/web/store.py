"""Games and their sheets in SQLite. A change is on the disk before its transaction ends."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from templates.errors import UsageError

SCHEMA_VERSION = 1
DATABASE_NAME = "games.sqlite3"

_SCHEMA = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        created TEXT NOT NULL,
        version INTEGER NOT NULL,  -- rises with every change to the game or its sheets
        title TEXT NOT NULL,
        template TEXT NOT NULL,    -- JSON, as in a record
        options TEXT NOT NULL,     -- JSON, as a report's `game`
        dealer TEXT NOT NULL       -- JSON: a seed and the moves made, or null
    )""",
    """CREATE TABLE sheets (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
        seat INTEGER NOT NULL,
        entry TEXT NOT NULL        -- JSON, as one of a report's `sheets`
    )""",
    "CREATE INDEX sheets_by_game ON sheets (game, seat)",
    """CREATE TABLE pictures (
        sheet TEXT PRIMARY KEY REFERENCES sheets ON DELETE CASCADE,
        layout TEXT NOT NULL,      -- JSON: size and fields, in millimetres
        jpeg BLOB NOT NULL
    )""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_SETTINGS = ("foreign_keys = ON", "synchronous = EXTRA", "secure_delete = ON")
_BUSY_SECONDS = 30


class GoneError(Exception):
    """No such game or sheet."""


@dataclass
class StoredGame:
    id: str
    created: str
    version: int
    title: str
    template: Any
    options: dict[str, Any]
    dealer: dict[str, Any] | None


@dataclass(frozen=True)
class StoredSheet:
    id: str
    seat: int
    entry: dict[str, Any]
    has_picture: bool


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises UsageError if the folder cannot hold our database."""
        self.file = folder / DATABASE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._connection = sqlite3.connect(
                self.file, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            for setting in _SETTINGS:
                self._connection.execute(f"PRAGMA {setting}")
            with self.transaction() as tables:
                tables.prepare(self.file)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise UsageError(f"Cannot keep games in {self.file} ({cause}). Give another --data.") from None

    @contextmanager
    def transaction(self) -> Iterator["Tables"]:
        """One at a time, so what is read inside is still true when it is written back."""
        with self._lock, self._connection:
            self._connection.execute("BEGIN IMMEDIATE")
            yield Tables(self._connection)

    def close(self) -> None:
        with self._lock:
            self._connection.close()


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def prepare(self, file: Path) -> None:
        (version,) = self._run("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise UsageError(f"{file} is from a newer release. Upgrade, or give another --data.")
        if version == 0:
            for statement in _SCHEMA:
                self._run(statement)

    def games(self) -> list[StoredGame]:
        """The newest first."""
        return [_game(row) for row in self._run("SELECT * FROM games ORDER BY rowid DESC")]

    def game(self, game: str) -> StoredGame:
        if row := self._run("SELECT * FROM games WHERE id = ?", (game,)).fetchone():
            return _game(row)
        raise GoneError("This game has been deleted.")

    def new_game(self, template: object) -> StoredGame:
        game, now = _new_id(), datetime.now(UTC).isoformat(timespec="seconds")
        self._run(
            "INSERT INTO games VALUES (?, ?, 0, '', ?, '{}', 'null')", (game, now, json.dumps(template))
        )
        return self.game(game)

    def save_game(self, game: StoredGame) -> None:
        self._run(
            "UPDATE games SET version = version + 1, title = ?, template = ?, options = ?, dealer = ? "
            "WHERE id = ?",
            (game.title, *map(json.dumps, (game.template, game.options, game.dealer)), game.id),
        )

    def delete_game(self, game: str) -> None:
        self._run("DELETE FROM games WHERE id = ?", (game,))

    def sheets(self, game: str) -> list[StoredSheet]:
        rows = self._run(
            "SELECT id, seat, entry, EXISTS (SELECT 1 FROM pictures WHERE sheet = id) FROM sheets "
            "WHERE game = ? ORDER BY seat",
            (game,),
        )
        return [
            StoredSheet(sheet, seat, json.loads(entry), bool(picture)) for sheet, seat, entry, picture in rows
        ]

    def sheet(self, game: str, sheet: str) -> StoredSheet:
        for stored in self.sheets(game):
            if stored.id == sheet:
                return stored
        raise GoneError("This sheet has been retaken or removed.")

    def add_sheet(self, game: str, seat: int, entry: object) -> str:
        sheet = _new_id()
        self._run("INSERT INTO sheets VALUES (?, ?, ?, ?)", (sheet, game, seat, json.dumps(entry)))
        return sheet

    def save_sheet(self, sheet: str, entry: object) -> None:
        self._run("UPDATE sheets SET entry = ? WHERE id = ?", (json.dumps(entry), sheet))

    def delete_sheet(self, sheet: str) -> None:
        self._run("DELETE FROM sheets WHERE id = ?", (sheet,))

    def add_picture(self, sheet: str, layout: object, jpeg: bytes) -> None:
        self._run("INSERT INTO pictures VALUES (?, ?, ?)", (sheet, json.dumps(layout), jpeg))

    def picture(self, sheet: str) -> tuple[Any, bytes] | None:
        """Its layout, and its JPEG."""
        row = self._run("SELECT layout, jpeg FROM pictures WHERE sheet = ?", (sheet,)).fetchone()
        return (json.loads(row[0]), row[1]) if row else None


def _game(row: tuple[Any, ...]) -> StoredGame:
    game, created, version, title, template, options, dealer = row
    return StoredGame(game, created, version, title, *map(json.loads, (template, options, dealer)))


def _new_id() -> str:
    return secrets.token_hex(6)
