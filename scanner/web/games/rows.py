"""Games, sheets and pictures as rows. What cannot be read back raises DamagedError."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from scanner.intake.saved import sheet_from_json
from scanner.results.options import check_options
from scanner.results.report import sheet_to_json
from scanner.results.sheet import Sheet
from scanner.web.games.dealer.state import Dealer
from scanner.web.games.dealer.stored import dealer_from_json, dealer_to_json
from scanner.web.store import DamagedError, GoneError, void_receipts
from templates.errors import CompanionError
from templates.files.node import Node
from templates.layouts.frame import Box
from templates.town.loader import template_from_json, template_to_json
from templates.town.model import Template

GAME_GONE = "This game has been deleted."
SHEET_GONE = "This sheet has been retaken or removed."
_SHEETS_KEPT_PARSED = 6000
_SELECT_SHEETS = (
    "SELECT id, seat, CAST(entry AS BLOB), EXISTS (SELECT 1 FROM pictures WHERE sheet = id) "
    "FROM sheets WHERE game = ?"
)
_DAMAGE = (sqlite3.DatabaseError, CompanionError, ValueError, LookupError, TypeError, AttributeError)


@dataclass
class StoredGame:
    id: str
    created: str
    version: int
    kind: str
    title: str
    template: Template
    options: dict[str, Any]  # as a report's `game`
    dealer: Dealer | None
    extra: dict[str, Any]

    @property
    def people(self) -> list[str]:
        """Those who are known to be playing, in their order at the table."""
        return list(self.extra.get("people", ()))

    @property
    def name(self) -> str:
        return self.title or self.template.look.title or "Game"


@dataclass(frozen=True)
class StoredSheet:
    id: str
    seat: int  # counts the sheets as they came; a retake keeps its seat
    sheet: Sheet
    has_picture: bool

    @property
    def name(self) -> str:
        guess = self.sheet.suggested_name
        return f"{guess}?" if guess else self.sheet.known_name or f"Sheet {self.seat}"

    @property
    def mention(self) -> str:
        """For a sentence of the history."""
        guess = f" ({self.name})" if self.sheet.suggested_name else ""
        return self.sheet.known_name or f"Sheet {self.seat}{guess}"


@dataclass(frozen=True)
class PictureFields:
    """Where a sheet's fields lie on its picture, in millimetres."""

    size: tuple[float, float]
    boxes: Mapping[str, Box]


@contextmanager
def damage_named(what: str) -> Iterator[None]:
    try:
        yield
    except (GoneError, DamagedError):
        raise
    except _DAMAGE as error:
        raise DamagedError(
            f"{what} is damaged on the disk, and cannot be opened. The others are safe."
        ) from error


def game_ids(db: sqlite3.Connection) -> list[str]:
    """The newest first. The index and the table each hold every id, so either may be the damaged one."""
    try:
        rows = db.execute("SELECT rowid, id FROM games INDEXED BY sqlite_autoindex_games_1").fetchall()
    except sqlite3.DatabaseError:
        rows = db.execute("SELECT rowid, id FROM games NOT INDEXED").fetchall()
    return [str(game) for _, game in sorted(rows, reverse=True)]


def game_version(db: sqlite3.Connection, game: str) -> int:
    with damage_named("This game"):
        return int(_game_row(db, game, "version")[0])


def load_game(db: sqlite3.Connection, game: str) -> StoredGame:
    with damage_named("This game"):
        created, version, kind, title, town, options, dealer, extra = _game_row(
            db, game, "created, version, kind, title, template, options, dealer, extra"
        )
        template, options = _template(town), {"mode": "standard", "plans": [], **json.loads(options)}
        check_options(options)
        stored = StoredGame(
            game,
            datetime.fromisoformat(created).isoformat(),
            int(version),
            kind,
            str.strip(title),
            template,
            options,
            dealer_from_json(json.loads(dealer), template.rules, options["plans"]),
            dict(json.loads(extra)),
        )
        if stored.dealer and stored.dealer.mode != options["mode"]:
            raise ValueError("the dealer deals for another mode")
        return stored


def insert_game(db: sqlite3.Connection, kind: str, template: Template) -> StoredGame:
    game = _new_id()
    db.execute(
        "INSERT INTO games (id, created, version, kind, title, template, options, dealer) "
        "VALUES (?, ?, 0, ?, '', ?, '{}', 'null')",
        (game, now(), kind, json.dumps(template_to_json(template))),
    )
    return load_game(db, game)


def save_game(db: sqlite3.Connection, game: StoredGame) -> None:
    documents = (template_to_json(game.template), game.options, dealer_to_json(game.dealer), game.extra)
    db.execute(
        "UPDATE games SET version = version + 1, title = ?, template = ?, options = ?, dealer = ?, extra = ? "
        "WHERE id = ?",
        (game.title, *map(json.dumps, documents), game.id),
    )


def delete_game(db: sqlite3.Connection, game: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game,))
    void_receipts(db, game, GAME_GONE)


def load_sheets(db: sqlite3.Connection, game: str) -> tuple[list[StoredSheet], list[str]]:
    """The sheets in play, by seat, and the ids of those that are damaged."""
    sheets, damaged = [], []
    with damage_named("This game"):
        rows = db.execute(f"{_SELECT_SHEETS} AND shown ORDER BY seat", (game,)).fetchall()
    for row in rows:
        try:
            sheets.append(_stored_sheet(*row))
        except DamagedError:
            damaged.append(row[0])
    return sheets, damaged


def load_sheet(db: sqlite3.Connection, game: str, sheet: str, *, shown: bool = True) -> StoredSheet:
    if row := db.execute(f"{_SELECT_SHEETS} AND id = ? AND shown = ?", (game, sheet, shown)).fetchone():
        return _stored_sheet(*row)
    raise GoneError(SHEET_GONE)


def count_sheets(db: sqlite3.Connection, game: str) -> int:
    return int(db.execute("SELECT count(*) FROM sheets WHERE game = ? AND shown", (game,)).fetchone()[0])


def free_seat(db: sqlite3.Connection, game: str) -> int:
    return int(
        db.execute("SELECT ifnull(max(seat), 0) + 1 FROM sheets WHERE game = ?", (game,)).fetchone()[0]
    )


def successor(db: sqlite3.Connection, game: str, sheet: str) -> str | None:
    """The sheet that now has this one's seat."""
    row = db.execute(
        "SELECT id FROM sheets WHERE game = ? AND shown AND seat = (SELECT seat FROM sheets WHERE id = ?)",
        (game, sheet),
    ).fetchone()
    return str(row[0]) if row else None


def insert_sheet(db: sqlite3.Connection, game: str, seat: int, sheet: Sheet) -> str:
    """It is hidden at first."""
    sheet_id = _new_id()
    db.execute(
        "INSERT INTO sheets (id, game, seat, entry, shown) VALUES (?, ?, ?, ?, 0)",
        (sheet_id, game, seat, json.dumps(sheet_to_json(sheet))),
    )
    if picture := sheet.picture:
        layout = json.dumps({"size": picture.size, "fields": dict(picture.fields)})
        db.execute("INSERT INTO pictures VALUES (?, ?, ?)", (sheet_id, layout, picture.file.read_bytes()))
    return sheet_id


def save_sheet(db: sqlite3.Connection, stored: StoredSheet) -> None:
    entry = json.dumps(sheet_to_json(stored.sheet))
    db.execute("UPDATE sheets SET seat = ?, entry = ? WHERE id = ?", (stored.seat, entry, stored.id))


def is_shown(db: sqlite3.Connection, game: str, sheet: str) -> bool:
    return bool(
        db.execute("SELECT 1 FROM sheets WHERE game = ? AND id = ? AND shown", (game, sheet)).fetchone()
    )


def show_sheet(db: sqlite3.Connection, sheet: str, shown: bool) -> None:
    db.execute("UPDATE sheets SET shown = ? WHERE id = ?", (shown, sheet))


def load_places(db: sqlite3.Connection, sheet: str) -> PictureFields:
    with damage_named("This sheet's picture"):
        layout = json.loads(db.execute("SELECT layout FROM pictures WHERE sheet = ?", (sheet,)).fetchone()[0])
        width, height = layout["size"]
        return PictureFields((width, height), {field: Box(*box) for field, box in layout["fields"].items()})


def load_jpeg(db: sqlite3.Connection, sheet: str) -> bytes:
    with damage_named("This sheet's picture"):
        return bytes(db.execute("SELECT jpeg FROM pictures WHERE sheet = ?", (sheet,)).fetchone()[0])


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _game_row(db: sqlite3.Connection, game: str, columns: str) -> tuple[Any, ...]:
    if row := db.execute(f"SELECT {columns} FROM games WHERE id = ?", (game,)).fetchone():
        return tuple(row)
    raise GoneError(GAME_GONE)


def _stored_sheet(sheet: str, seat: int, entry: bytes, has_picture: int) -> StoredSheet:
    with damage_named("This sheet"):
        return StoredSheet(sheet, int(seat), _sheet(entry), bool(has_picture))


@lru_cache(_SHEETS_KEPT_PARSED)
def _sheet(entry: bytes) -> Sheet:
    return sheet_from_json(Node(json.loads(entry), "sheet"))


@lru_cache(32)
def _template(text: str) -> Template:
    return template_from_json(json.loads(text))


def _new_id() -> str:
    return secrets.token_hex(6)
