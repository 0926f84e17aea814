"""The saved games. Each change is one transaction, happens at most once, and joins its game's history."""

import secrets
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from scanner.annotation.rendering import blank_layout
from scanner.web.errors import DamagedError, GoneError
from scanner.web.games.checks import check_change
from scanner.web.games.difference import applied, difference
from scanner.web.games.retakes import sparing_later_answers
from scanner.web.games.settings import following_game, named_apart
from scanner.web.games.shared_deal import caught_up, is_same_deal
from scanner.web.games.state import Change, Entry, SavedGame, TableGame, Upload
from scanner.web.games.tournament import sparing_later_orders
from scanner.web.store import rows
from scanner.web.store.database import RequestKey, RequestOutcome, Store
from scanner.web.store.upgrade import upgrade_game
from scanner.web.views.game import ListedGame, OpenGame, change_view, damaged_row, outcome_view
from templates.errors import stored_problem
from templates.messages import Phrase
from templates.messages.language import language

Kind = TypeVar("Kind", bound=SavedGame)

_GAMES_KEPT_OPEN = 32
_GAMES_NAMED_APART = 30  # older ones are told apart by their dates
_SEED_BITS = 48


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


def of_kind(game: SavedGame, kind: type[Kind]) -> Kind:
    if not isinstance(game, kind):
        raise GoneError(f"game.not_a_{kind.kind}")
    return game


class Library:
    """Its two caches are checked against a game's version, and are touched only under the store's lock."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._open: dict[str, OpenGame] = {}  # the one unused for longest comes first
        self._listed: dict[str, dict[str, ListedGame]] = {}  # by language
        with store.reading() as db:
            ids = rows.outdated_ids(db)
        for game_id in ids:
            # One that fails is left as it is, is listed as damaged, and is tried again at the next start.
            with suppress(DamagedError), rows.damage_named(), store.transaction() as db:
                upgrade_game(db, game_id)

    def open(self, game_id: str) -> OpenGame:
        with self._store.reading() as db:
            return self._load(db, game_id)

    def listed(self, most: int | None = None) -> list[ListedGame]:
        """The newest first."""
        with self._store.reading() as db:
            listed = {game_id: self._row(db, game_id) for game_id in rows.game_ids(db)[:most]}
            self._listed[language()] = listed
            return list(listed.values())

    def titles(self) -> set[str]:
        return {row["title"] for row in self.listed(_GAMES_NAMED_APART)}

    def create(self, request: RequestKey | None, game: SavedGame) -> RequestOutcome:
        check_change(game, game)
        return self._store.once(request, lambda db: {"id": rows.insert_game(db, game)})

    def change(
        self,
        game_id: str,
        request: RequestKey | None,
        command: Callable[[SavedGame], Change[SavedGame]],
        uploads: Sequence[Upload] = (),
        confirmed: bool = False,
    ) -> RequestOutcome:
        """`uploads` are stored with it, whether the command shows them or lets them wait."""

        def work(db: sqlite3.Connection) -> RequestOutcome:
            old = self._load(db, game_id).stored
            for upload in uploads:
                rows.insert_upload(db, game_id, upload)
            return self._save(db, old, command(old.game), confirmed)

        return self._store.once(request, work, game_id)

    def undo(
        self, game_id: str, request: RequestKey | None, change_id: int, confirmed: bool
    ) -> RequestOutcome:
        """Undoing is a change like any other, so it can be undone in turn."""

        def work(db: sqlite3.Connection) -> RequestOutcome:
            old = self._load(db, game_id).stored
            past, edits = rows.undoing(db, game_id, change_id)
            game = old.game
            if not past.undone:
                game = applied(game, sparing_later_orders(game, sparing_later_answers(game, edits)))
            if game == old.game:
                return outcome_view(Change(game, Phrase("game.undone_already")), None)
            rows.mark_undone(db, change_id)
            undone = Change(rows.with_uploads(db, game_id, game), stored_problem(past.words))
            return self._save(db, old, undone, confirmed, past.reversals + 1)

        return self._store.once(request, work, game_id)

    def play_again(self, game_id: str, request: RequestKey | None) -> RequestOutcome:
        """Start the next game with the same people. Whoever asks later joins that one."""
        taken = self.titles()

        def work(db: sqlite3.Connection) -> RequestOutcome:
            old = self._load(db, game_id).stored
            last = of_kind(old.game, TableGame)
            change = Change(last, Phrase("game.next_already"))
            if last.next not in rows.game_ids(db):
                game = following_game(last, taken, new_seed())
                change = Change(
                    replace(last, next=rows.insert_game(db, game)), Phrase("game.next", name=game.name)
                )
            return {**self._save(db, old, change), "next": change.game.next}

        return self._store.once(request, work, game_id)

    def join(self, request: RequestKey | None, shared: TableGame) -> RequestOutcome:
        """Open a shared deal. If a game here has its cards already, that is the one."""
        check_change(shared, shared)
        named = named_apart(shared, shared.name, self.titles())

        def work(db: sqlite3.Connection) -> RequestOutcome:
            known = rows.game_dealt_from(db, *shared.dealers)
            old = self._load(db, known).stored if known else None
            if not old or not is_same_deal(game := of_kind(old.game, TableGame), shared):
                return {"id": rows.insert_game(db, named)}
            self._save(db, old, caught_up(game, shared))
            return {"id": old.id}

        return self._store.once(request, work)

    def delete(self, game_id: str, request: RequestKey | None) -> RequestOutcome:
        def work(db: sqlite3.Connection) -> RequestOutcome:
            rows.delete_game(db, game_id)
            self._open.pop(game_id, None)
            return {}

        return self._store.once(request, work)

    def places(self, entry: Entry) -> rows.PictureFields:
        if entry.upload.has_picture:
            with self._store.reading() as db:
                return rows.load_places(db, entry.upload.id)
        blank = blank_layout(entry.sheet.record.template)
        return rows.PictureFields(blank.frame.size, dict(blank.fields))

    def jpeg(self, entry: Entry) -> bytes:
        with self._store.reading() as db:
            return rows.load_jpeg(db, entry.upload.id)

    def _save(
        self,
        db: sqlite3.Connection,
        old: rows.StoredGame,
        change: Change[SavedGame],
        confirmed: bool = False,
        reversals: int = 0,
    ) -> RequestOutcome:
        if not (edits := difference(old.game, change.game)):
            return outcome_view(change, None)
        check_change(old.game, change.game, confirmed)
        words = (change.said or stored_problem("")).in_every_language()
        new = rows.save_change(db, old, change.game, edits, words, reversals)
        self._open[old.id] = OpenGame(new)  # if the commit fails, its version matches no row
        return outcome_view(change, change_view(new.recent[0]))

    def _load(self, db: sqlite3.Connection, game_id: str) -> OpenGame:
        known = self._open.pop(game_id, None)
        if not known or known.stored.version != rows.game_version(db, game_id):
            known = OpenGame(rows.load_game(db, game_id))
        self._open[game_id] = known
        if len(self._open) > _GAMES_KEPT_OPEN:
            del self._open[next(iter(self._open))]
        return known

    def _row(self, db: sqlite3.Connection, game_id: str) -> ListedGame:
        try:
            known = self._listed.get(language(), {}).get(game_id)
            is_current = known and known.get("version") == rows.game_version(db, game_id)
            return known if known and is_current else self._load(db, game_id).row()
        except DamagedError as error:
            return damaged_row(game_id, error.problem)
