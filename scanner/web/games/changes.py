"""Each change is one transaction, happens at most once, and joins its game's history."""

import re
import sqlite3
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from scanner.web.games import history, rows
from scanner.web.games.dealer_taps import start_dealer
from scanner.web.games.draft import GameDraft
from scanner.web.games.kinds import GAME, GameKind
from scanner.web.games.settings import check_settings
from scanner.web.store import GoneError, RequestKey, RequestOutcome, Store
from templates.errors import UsageError
from templates.town.model import Template

Work = Callable[[GameDraft], str]
"""Changes the draft and says what it did, or why there was nothing to do."""

_SHEET_PLACES = ("shown", "field")
_KEPT_FOR_THE_NEXT = ("mode", "players")


class Games:
    def __init__(self, store: Store, kinds: Mapping[str, GameKind]) -> None:
        self._store = store
        self._kinds = kinds

    def create(
        self,
        request: RequestKey | None,
        template: Template,
        title: str,
        *,
        kind: str = GAME,
        extra: Mapping[str, Any] | None = None,
        prepare: Callable[[GameDraft], object] | None = None,
    ) -> RequestOutcome:
        def work(db: sqlite3.Connection) -> RequestOutcome:
            draft = GameDraft(db, rows.insert_game(db, kind, template))
            draft.game.title, draft.game.extra = title, dict(extra or {})
            if prepare:
                prepare(draft)
            self._save(draft)
            return {"id": draft.game.id}

        return self._store.once(request, work)

    def change(self, game_id: str, request: RequestKey | None, work: Work) -> RequestOutcome:
        """The outcome has the `change` that was made, or a `notice` of why none was needed."""

        def recorded(db: sqlite3.Connection) -> RequestOutcome:
            draft = GameDraft(db, rows.load_game(db, game_id))
            text = work(draft)
            if not draft.edits:
                return {**draft.answer, "change": None, "notice": text}
            self._save(draft)
            return {**draft.answer, "change": history.record(db, game_id, text, draft.edits)}

        return self._store.once(request, recorded, game_id)

    def delete(self, game_id: str, request: RequestKey | None) -> RequestOutcome:
        def work(db: sqlite3.Connection) -> RequestOutcome:
            rows.delete_game(db, game_id)
            return {}

        return self._store.once(request, work)

    def check_room(self, game_id: str, more: int) -> None:
        """Raises UsageError if so many more sheets would not fit."""
        with self._store.reading() as db:
            self._check_room(db, rows.load_game(db, game_id), more)

    def _check_room(self, db: sqlite3.Connection, game: rows.StoredGame, more: int) -> None:
        most, wanted = self._kinds[game.kind].most_sheets, rows.count_sheets(db, game.id) + more
        if wanted > most:
            raise UsageError(
                f"A {game.kind} holds at most {most:,} sheets, and this would make {wanted:,}. "
                "Send fewer, or start another."
            )

    def _save(self, draft: GameDraft) -> None:
        touched = {edit.place[0] for edit in draft.edits}
        if touched.difference(_SHEET_PLACES):
            check_settings(draft.game, [tuple(edit.place) for edit in draft.edits])
        if "shown" in touched:
            self._check_room(draft.db, draft.game, 0)
        rows.save_game(draft.db, draft.game)


def name_apart(draft: GameDraft, name: str, taken: Collection[str]) -> None:
    """Call a new game so, with a number if another already has the name."""
    stem = re.sub(r" \(\d+\)$", "", name)
    free = next(title for n in count(1) if (title := f"{stem} ({n})" if n > 1 else stem) not in taken)
    draft.game.title = "" if free == draft.game.template.look.title else free


def play_again(draft: GameDraft, taken: Collection[str]) -> str:
    """Start the next game with the same people. Whoever asks later joins that one."""
    last = draft.game
    with suppress(GoneError):
        draft.answer["next"] = rows.load_game(draft.db, last.extra.get("next", "")).id
        return "The next game had already been started."
    following = GameDraft(draft.db, rows.insert_game(draft.db, last.kind, last.template))
    name_apart(following, last.name, taken)
    for key in _KEPT_FOR_THE_NEXT:
        following.set(("option", key), last.options.get(key))
    named = [name for stored in draft.sheets() if (name := stored.sheet.known_name)]
    following.set_extra("people", list(dict.fromkeys([*last.people, *named])))
    if last.dealer:
        start_dealer(following, last.dealer.advanced)
    rows.save_game(draft.db, following.game)
    draft.answer["next"] = following.game.id
    draft.set_extra("next", following.game.id)
    return f"The next game was started: {following.game.name}."
