"""What was done to a game, in words and as edits that can be taken back."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any

from scanner.web.games.draft import Edit, GameDraft
from scanner.web.games.rows import damage_named, now
from scanner.web.store import GoneError

_UNDONE, _REDONE = "Undone: ", "Redone: "


def record(db: sqlite3.Connection, game: str, text: str, edits: Sequence[Edit]) -> dict[str, Any]:
    row = db.execute(
        "INSERT INTO changes (game, made, text, edits) VALUES (?, ?, ?, ?)",
        (game, now(), text, json.dumps(edits)),
    )
    return {"id": row.lastrowid, "text": text}


def latest(db: sqlite3.Connection, game: str, most: int) -> list[dict[str, Any]]:
    """The newest first."""
    with damage_named("This game"):
        found = db.execute(
            "SELECT id, made, text, undone FROM changes WHERE game = ? ORDER BY id DESC LIMIT ?", (game, most)
        )
        return [
            {"id": n, "made": made, "text": text, "undone": bool(undone)} for n, made, text, undone in found
        ]


def undo(draft: GameDraft, change: int) -> str:
    """Undoing is a change like any other, so it can be undone in turn."""
    row = draft.db.execute(
        "SELECT text, edits, undone FROM changes WHERE game = ? AND id = ?", (draft.game.id, change)
    ).fetchone()
    if not row:
        raise GoneError("This game has no such change.")
    text, edits, undone = row
    if undone:
        return "That had already been undone."
    draft.revert(_edits(edits))
    draft.db.execute("UPDATE changes SET undone = 1 WHERE id = ?", (change,))
    if text.startswith(_UNDONE):
        return _REDONE + str(text.removeprefix(_UNDONE))
    return _UNDONE + str(text.removeprefix(_REDONE))


def corrected_fields(draft: GameDraft, sheet_id: str) -> set[str]:
    """Those that a person has ever set on a sheet."""
    found = draft.db.execute(
        "SELECT edits FROM changes WHERE game = ? AND instr(edits, ?)", (draft.game.id, sheet_id)
    )
    return {
        edit.place[2] for (edits,) in found for edit in _edits(edits) if edit.place[:2] == ["field", sheet_id]
    }


def _edits(text: str) -> list[Edit]:
    with damage_named("This change"):
        return [Edit(*edit) for edit in json.loads(text)]
