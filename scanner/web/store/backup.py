"""A backup is a copy of the database, so the migrations open one of any age. Restoring only ever adds."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from scanner.web.errors import DamagedError
from scanner.web.limits import MAX_NAME_CHARACTERS
from scanner.web.store import rows
from scanner.web.store.database import DATABASE_NAME, SCHEMA_VERSION, Store
from scanner.web.store.upgrade import upgrade_game
from templates.errors import UsageError
from templates.messages import Phrase

_SIGNATURE = b"SQLite format 3\0"
_CHANGE = "made, text, reversals, undone, translations, edits"
COPY_SIGN = "~"  # a copy's id is that of its original, this, and more


@dataclass
class Restored:
    games: int = 0
    copies: int = 0  # of those: games that are here too, with another history
    known: int = 0
    damaged: int = 0
    towns: int = 0

    @property
    def summary(self) -> Phrase:
        added = Phrase("backup.added", games=self.games, towns=self.towns)
        remarks = {"backup.copies": self.copies, "backup.known": self.known, "backup.lost": self.damaged}
        said = [added if self.games or self.towns else Phrase("backup.nothing_new")]
        said += [Phrase(code, count=count) for code, count in remarks.items() if count]
        return Phrase("term.sentences", items=said)


def write_backup(store: Store, file: Path) -> None:
    """Page by page, so that it holds what is damaged too."""
    with closing(sqlite3.connect(file)) as copy, store.reading() as db:
        db.backup(copy)


def restore(store: Store, folder: Path) -> Restored:
    """From the file DATABASE_NAME in `folder`, which it upgrades. It is one transaction."""
    _check_file(folder / DATABASE_NAME)
    restored = Restored()
    try:
        backup = Store(folder)
    except UsageError:
        raise UsageError("backup.damaged") from None
    with closing(backup), store.transaction() as ours:
        with backup.reading() as theirs, rows.damage_named("backup.damaged"):
            game_ids = rows.game_ids(theirs)
            towns = theirs.execute("SELECT id, changed, design FROM towns").fetchall()
            printed = theirs.execute("SELECT template FROM printed_towns").fetchall()
            spellings = theirs.execute("SELECT spelling, player, name FROM spellings").fetchall()
        for game_id in reversed(game_ids):
            try:
                with rows.damage_named(), backup.transaction() as theirs:
                    upgrade_game(theirs, game_id)
                    game = _GameRows.read(theirs, game_id)
            except DamagedError:
                restored.damaged += 1
                continue
            with backup.reading() as theirs:
                _add_game(ours, theirs, game, restored)
        restored.towns = sum(_add_town(ours, *town) for town in towns)
        ours.executemany("INSERT OR IGNORE INTO printed_towns VALUES (?)", printed)
        ours.executemany("INSERT OR IGNORE INTO spellings VALUES (?, ?, ?)", spellings)
    return restored


def _check_file(file: Path) -> None:
    with file.open("rb") as start:
        if start.read(len(_SIGNATURE)) != _SIGNATURE:
            raise UsageError("backup.other_file")
    with rows.damage_named("backup.damaged"), closing(sqlite3.connect(file)) as db:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        parts = db.execute("SELECT type, name FROM sqlite_master").fetchall()
    if not version or ("table", "games") not in parts:
        raise UsageError("backup.other_file")
    if version > SCHEMA_VERSION:
        raise UsageError("backup.newer")
    if any(kind not in ("table", "index") for kind, _ in parts):  # a view or a trigger could run for ever
        raise UsageError("backup.other_file")


@dataclass(frozen=True)
class _GameRows:
    stored: rows.StoredGame
    sheets: list[tuple[str, int, str]]
    changes: list[tuple[str, str, int, int, str, str]]

    @classmethod
    def read(cls, db: sqlite3.Connection, game_id: str) -> "_GameRows":
        sheets = "SELECT id, seat, CAST(entry AS BLOB) FROM sheets WHERE game = ?"
        changes = f"SELECT {_CHANGE} FROM changes WHERE game = ? ORDER BY id"
        return cls(
            rows.load_game(db, game_id),
            [
                (sheet, seat, entry.decode(errors="replace"))
                for sheet, seat, entry in db.execute(sheets, (game_id,))
            ],
            db.execute(changes, (game_id,)).fetchall(),
        )

    def is_within(self, db: sqlite3.Connection, game_id: str) -> bool:
        """Whether that game has been through all that this one has, and is no more damaged."""
        try:
            with rows.damage_named():
                other = self.read(db, game_id)
        except DamagedError:
            return False
        history, longer = ([change[:3] for change in one.changes] for one in (self, other))
        return (
            other.stored.version >= self.stored.version
            and longer[: len(history)] == history
            and len(other.stored.game.damaged) <= len(self.stored.game.damaged)
        )


def _add_game(
    ours: sqlite3.Connection, theirs: sqlite3.Connection, found: _GameRows, restored: Restored
) -> None:
    game_id, game = found.stored.id, found.stored.game
    original = game_id.partition(COPY_SIGN)[0]
    kin = [one for one in rows.game_ids(ours) if one.partition(COPY_SIGN)[0] == original]
    if any(found.is_within(ours, one) for one in kin):
        restored.known += 1
        return
    if kin:
        mark = Phrase("backup.mark").words("page")
        stem = game.name.removesuffix(mark)[: MAX_NAME_CHARACTERS - len(mark)]
        game_id, game = f"{original}{COPY_SIGN}{rows.new_id()}", replace(game, title=stem + mark)
    taken = "SELECT 1 FROM sheets WHERE id = ?"
    new_ids = {sheet: rows.new_id() for sheet, *_ in found.sheets if ours.execute(taken, (sheet,)).fetchone()}

    def with_new_ids(text: str) -> str:
        for old, new in new_ids.items():
            text = text.replace(json.dumps(old), json.dumps(new))
        return text

    rows.insert_state(ours, replace(found.stored, id=game_id), with_new_ids(rows.state_text(game)))
    for sheet, seat, entry in found.sheets:
        kept_as = new_ids.get(sheet, sheet)
        ours.execute(
            "INSERT INTO sheets (id, game, seat, entry) VALUES (?, ?, ?, ?)", (kept_as, game_id, seat, entry)
        )
        ours.executemany(
            "INSERT INTO pictures VALUES (?, ?, ?)", [(kept_as, *row) for row in _picture(theirs, sheet)]
        )
    ours.executemany(
        f"INSERT INTO changes (game, {_CHANGE}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        ((game_id, *change, with_new_ids(edits)) for *change, edits in found.changes),
    )
    restored.games += 1
    restored.copies += bool(kin)


def _picture(db: sqlite3.Connection, sheet: str) -> list[tuple[str, bytes]]:
    """Its one row, if it has one. A damaged one must not cost the sheet."""
    try:
        return db.execute("SELECT layout, jpeg FROM pictures WHERE sheet = ?", (sheet,)).fetchall()
    except sqlite3.DatabaseError:
        return []


def _add_town(ours: sqlite3.Connection, town: str, changed: str, design: str) -> bool:
    if ours.execute("SELECT 1 FROM towns WHERE design = ?", (design,)).fetchone():
        return False
    if ours.execute("SELECT 1 FROM towns WHERE id = ?", (town,)).fetchone():
        town = rows.new_id()
    ours.execute("INSERT INTO towns VALUES (?, ?, ?, '', 0)", (town, changed, design))
    return True
