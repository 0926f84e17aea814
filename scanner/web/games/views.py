"""What the page is told of the games. Nothing here changes one."""

import io
import threading
from collections.abc import Mapping
from weakref import WeakValueDictionary

from scanner.annotation.rendering import blank_layout, blank_sheet
from scanner.web.games import history, rows
from scanner.web.games.kinds import Export, GameKind, Snapshot, View
from scanner.web.games.rows import PictureFields, StoredGame, StoredSheet
from scanner.web.games.sheet_views import layout_view, sheet_detail
from scanner.web.games.towns import town_view
from scanner.web.store import DamagedError, GoneError, Store

_VIEWS_KEPT = 32
_CHANGES_TOLD = 5  # with every view, so that a phone can say what others did since it last asked
_CHANGES_LISTED = 1000
_BLANK_QUALITY = 88


class Views:
    """Each state of a game is scored once, however many phones are watching."""

    def __init__(self, store: Store, kinds: Mapping[str, GameKind]) -> None:
        self._store = store
        self._kinds = kinds
        self._latest: dict[str, View] = {}
        self._listed: dict[str, View] = {}
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def version(self, game_id: str) -> int:
        with self._store.reading() as db:
            return rows.game_version(db, game_id)

    def stored(self, game_id: str) -> StoredGame:
        with self._store.reading() as db:
            return rows.load_game(db, game_id)

    def snapshot(self, game_id: str) -> Snapshot:
        with self._store.reading() as db:
            game = rows.load_game(db, game_id)
            return Snapshot(game, *rows.load_sheets(db, game_id), history.latest(db, game_id, _CHANGES_TOLD))

    def game(self, game_id: str) -> View:
        """As it stands now, or later: requests that pile up during one scoring share the next."""
        wanted = self.version(game_id)
        with self._lock:
            turn = self._turns.setdefault(game_id, threading.Lock())
        with turn:
            view = self._latest.get(game_id)
            if not view or view["version"] < wanted:
                snapshot = self.snapshot(game_id)
                view = {
                    **_heading(snapshot),
                    "own_title": snapshot.game.title,
                    "town": town_view(snapshot.game.template),
                    "damaged": snapshot.damaged,
                    **self._kind(snapshot).view(snapshot),
                }
                with self._lock:
                    if len(self._latest) >= _VIEWS_KEPT:
                        self._latest.clear()
                    self._latest[game_id] = view
            return view

    def past_games(self) -> list[View]:
        with self._store.reading() as db:
            ids = rows.game_ids(db)
        self._listed = {game_id: row for game_id in ids if (row := self._list_row(game_id))}
        return list(self._listed.values())

    def titles(self) -> set[str]:
        return {row["title"] for row in self.past_games()}

    def report(self, game_id: str) -> tuple[StoredGame, Export]:
        snapshot = self.snapshot(game_id)
        return snapshot.game, self._kind(snapshot).report(snapshot)

    def history(self, game_id: str) -> list[View]:
        with self._store.reading() as db:
            rows.game_version(db, game_id)
            return history.latest(db, game_id, _CHANGES_LISTED)

    def sheet(self, game_id: str, sheet_id: str) -> View:
        """With no `sheet` if it has left the game, and then perhaps the `successor` that took its seat."""
        snapshot = self.snapshot(game_id)
        view = {**_heading(snapshot), "people": snapshot.game.people, "sheet": None}
        for stored in snapshot.sheets:
            if stored.id == sheet_id:
                judged = self._kind(snapshot).judged(snapshot, sheet_id)
                return {**view, "sheet": sheet_detail(stored, judged, self._places(stored))}
        with self._store.reading() as db:
            return {**view, "successor": rows.successor(db, game_id, sheet_id)}

    def layout(self, game_id: str, sheet_id: str) -> View:
        stored = self._sheet(game_id, sheet_id)
        return layout_view(stored.sheet.record, self._places(stored))

    def picture(self, game_id: str, sheet_id: str) -> bytes:
        """A JPEG of the straightened sheet, or of a blank one if it came without a photo."""
        stored = self._sheet(game_id, sheet_id)
        if stored.has_picture:
            with self._store.reading() as db:
                return rows.load_jpeg(db, sheet_id)
        jpeg = io.BytesIO()
        blank_sheet(stored.sheet.record.template).convert("RGB").save(jpeg, "JPEG", quality=_BLANK_QUALITY)
        return jpeg.getvalue()

    def _kind(self, snapshot: Snapshot) -> GameKind:
        with rows.damage_named("This game"):
            return self._kinds[snapshot.game.kind]

    def _sheet(self, game_id: str, sheet_id: str) -> StoredSheet:
        with self._store.reading() as db:
            return rows.load_sheet(db, game_id, sheet_id)

    def _places(self, stored: StoredSheet) -> PictureFields:
        if stored.has_picture:
            with self._store.reading() as db:
                return rows.load_places(db, stored.id)
        blank = blank_layout(stored.sheet.record.template)
        return PictureFields(blank.frame.size, blank.fields)

    def _list_row(self, game_id: str) -> View | None:
        try:
            if (known := self._listed.get(game_id)) and known.get("version") == self.version(game_id):
                return known
            snapshot = self.snapshot(game_id)
            with rows.damage_named("This game"):
                summary = self._kind(snapshot).summary(snapshot)
        except GoneError:
            return None
        except DamagedError as error:
            return {"id": game_id, "title": "A damaged game", "damaged": True, "summary": str(error)}
        game, sheets = snapshot.game, snapshot.sheets
        return {
            **{key: value for key, value in _heading(snapshot).items() if key != "history"},
            "mode": game.options["mode"],
            "sheets": len(sheets),
            "players": [stored.name for stored in sheets if stored.sheet.record.player],
            "dealing": bool(game.dealer and not sheets),
            "summary": summary + ". A sheet is damaged." * bool(snapshot.damaged),
        }


def _heading(snapshot: Snapshot) -> View:
    game = snapshot.game
    return {
        "id": game.id,
        "version": game.version,
        "kind": game.kind,
        "created": game.created,
        "title": game.name,
        "history": snapshot.changes,
    }
