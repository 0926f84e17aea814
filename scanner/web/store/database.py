"""The database: its versions, its transactions, and the receipts that make a repeated request harmless."""

import json
import sqlite3
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from scanner.web.errors import ConflictError
from templates.errors import CompanionError, Problem, UsageError, stored_problem

SCHEMA_VERSION = 5
DATABASE_NAME = "games.sqlite3"

_MIGRATIONS = Path(__file__).parent / "migrations"  # each file's name starts with the version that it brings
# Without fullfsync, macOS acknowledges what is only in the drive's cache.
_SETTINGS = ("foreign_keys = ON", "synchronous = EXTRA", "fullfsync = ON", "secure_delete = ON")
_BUSY_SECONDS = 30
_RECEIPT_DAYS = 90

RequestOutcome = Mapping[str, Any]
"""What a request is answered, as JSON."""


class RequestKey(NamedTuple):
    id: str
    fingerprint: str | None = None  # of what it asks; None fits any request


class Store:
    def __init__(self, folder: Path) -> None:
        """Raises UsageError if the folder cannot hold our database."""
        self.file = folder / DATABASE_NAME
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            self._db = sqlite3.connect(
                self.file, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            for setting in _SETTINGS:
                self._db.execute(f"PRAGMA {setting}")
            self._migrate()
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise UsageError("server.folder_unusable", folder=self.file, reason=reason) from None
        self._tidy()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One at a time, so what is read inside is still true when it is written back.

        A change is on the disk when the block ends.
        """
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """It commits nothing, so it ends well even after it has met a damaged page."""
        with self._lock:
            self._db.execute("BEGIN")
            try:
                yield self._db
            finally:
                self._db.rollback()

    def once(
        self,
        request: RequestKey | None,
        work: Callable[[sqlite3.Connection], RequestOutcome],
        subject: str = "",
    ) -> RequestOutcome:
        """Make a change, unless a request with this id came before: then it ends as that one did."""
        with self.transaction() as db:
            if request is None:
                return work(db)
            if (known := _receipt(db, request)) is not None:
                return known
            db.execute("SAVEPOINT work")
            try:
                outcome = work(db)
            except CompanionError as error:
                # A copy that was held up on the way must not succeed after the user was told no.
                db.execute("ROLLBACK TO work")
                _refuse(db, request, subject, error.problem)
                refusal = error
            else:
                db.execute(
                    "INSERT INTO receipts (request, fingerprint, subject, outcome) VALUES (?, ?, ?, ?)",
                    (*request, subject, json.dumps(outcome)),
                )
                return outcome
        raise refusal

    def outcome(self, request: RequestKey | None) -> RequestOutcome | None:
        """None if no such request has ended. Raises ConflictError if it was refused."""
        with self.reading() as db:
            return None if request is None else _receipt(db, request)

    def withdraw(self, request: RequestKey) -> RequestOutcome | None:
        """Make sure that a request never takes effect. If it already has, gives its outcome."""
        with self.transaction() as db, suppress(ConflictError):
            if (known := _receipt(db, request)) is not None:
                return known
            _refuse(db, request, "", Problem("server.cancelled"))
        return None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise UsageError("server.newer_file", file=self.file)
        if version < SCHEMA_VERSION:
            scripts = [
                script.read_text(encoding="utf-8")
                for later in range(version + 1, SCHEMA_VERSION + 1)
                for script in sorted(_MIGRATIONS.glob(f"{later}-*.sql"))
            ]
            with self._db:
                self._db.executescript(
                    "\n".join(["BEGIN IMMEDIATE;", *scripts, f"PRAGMA user_version = {SCHEMA_VERSION};"])
                )

    def _tidy(self) -> None:
        """A damaged page or a full disk stops this, and the games must still open."""
        with suppress(sqlite3.Error):
            self._db.execute(
                "DELETE FROM receipts WHERE made < datetime('now', ?)", (f"-{_RECEIPT_DAYS} days",)
            )
            if self._db.execute("PRAGMA auto_vacuum").fetchone() == (0,):
                # From now on the file shrinks with whatever is deleted.
                self._db.executescript("PRAGMA auto_vacuum = FULL; VACUUM;")


def void_receipts(db: sqlite3.Connection, subject: str, refusal: Problem) -> None:
    """For something that is deleted: outcomes hold its players' names."""
    db.execute(
        "UPDATE receipts SET outcome = NULL, fingerprint = NULL, refusal = ? WHERE subject = ?",
        (json.dumps(refusal.words("page")), subject),
    )


def _receipt(db: sqlite3.Connection, request: RequestKey) -> RequestOutcome | None:
    query = "SELECT outcome, refusal, fingerprint FROM receipts WHERE request = ?"
    if (row := db.execute(query, (request.id,)).fetchone()) is None:
        return None
    if row[2] and request.fingerprint not in (None, row[2]):
        raise UsageError("server.key_reused")
    if row[0] is None:
        raise ConflictError(stored_problem(json.loads(row[1])))
    outcome: RequestOutcome = json.loads(row[0])
    return outcome


def _refuse(db: sqlite3.Connection, request: RequestKey, subject: str, refusal: Problem) -> None:
    db.execute(
        "INSERT INTO receipts (request, fingerprint, subject, refusal) VALUES (?, ?, ?, ?)",
        (*request, subject, json.dumps(refusal.words("page"))),
    )
