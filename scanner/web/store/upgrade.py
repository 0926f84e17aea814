"""A game of database 1 to 3 as a state, with its history as differences.

Such a game is a few columns, and a change is a list of [place, before, after]. A place is such as
["option", "mode"] or ["field", sheet id, "lot.1.4"], and sheets are stored with their corrections applied.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from scanner.intake.saved import doubt_at
from scanner.results.sheet import Sheet
from scanner.web.dealer import Dealer, Move
from scanner.web.errors import DamagedError
from scanner.web.games.difference import difference
from scanner.web.games.settings import GameSettings
from scanner.web.games.state import Entry, SavedGame, TableGame, TournamentGame, Unread, Upload
from scanner.web.store import rows
from templates.files.node import Node
from templates.tournament.file import tournament_from_json
from templates.town.loader import template_from_json

_REVERSALS = {"Undone": 1, "Redone": 2}  # they stood at the start of a change's text


def upgrade_game(db: sqlite3.Connection, game_id: str) -> None:
    """Nothing happens to one that has its state. Raises DamagedError."""
    query = "SELECT kind, title, template, options, dealer, extra FROM games WHERE id = ? AND state IS NULL"
    if row := db.execute(query, (game_id,)).fetchone():
        _OldGame(db, game_id).upgrade(row[0], str.strip(row[1]), *map(json.loads, row[2:]))


class _OldGame:
    def __init__(self, db: sqlite3.Connection, game_id: str) -> None:
        self.db, self.id = db, game_id
        self.sheets = db.execute("SELECT id, seat, shown FROM sheets WHERE game = ?", (game_id,)).fetchall()
        # A retake may have been of another paper, so each that is not shown gets a number of its own.
        self.entries = {
            sheet: Entry(seat, Upload(sheet)) if shown else Entry(-index, Upload(sheet), took_place=seat)
            for index, (sheet, seat, shown) in enumerate(self.sheets, 1)
        }
        self.changes = db.execute(
            "SELECT id, text, edits FROM changes WHERE game = ? ORDER BY id", (game_id,)
        ).fetchall()
        self.as_read: defaultdict[str, dict[str, Any]] = defaultdict(dict)  # each sheet's corrected fields,
        self.answers: defaultdict[str, dict[str, str]] = defaultdict(dict)  # and what they hold instead

    def upgrade(self, kind: str, title: str, town: Any, options: Any, dealer: Any, extra: Any) -> None:
        game: SavedGame
        if kind == TournamentGame.kind:
            game = TournamentGame(planned=tournament_from_json(extra["file"]))
        else:
            game = GameSettings(options=options).set_on(TableGame(template=template_from_json(town)))
        game = replace(game, title=title, last_number=max((seat for _, seat, _ in self.sheets), default=0))
        for place, before, after in self._field_edits():
            self.as_read[place[1]].setdefault(place[2], before)
            self._with(game, place, after)
        for place, value in (
            (["dealer"], dealer),
            *((["extra", key], value) for key, value in extra.items()),
            *((["shown", sheet], True) for sheet, _, shown in self.sheets if shown),
        ):
            game = self._with(game, place, value)
        self.db.execute("UPDATE games SET state = ? WHERE id = ?", (rows.state_text(game), self.id))
        for upload_id, fields in self.as_read.items():
            if sheet := rows.load_upload(self.db, self.id, upload_id).sheet:
                entry = rows.sheet_text(_uncorrected(sheet, fields))
                self.db.execute("UPDATE sheets SET entry = ? WHERE id = ?", (entry, upload_id))
        self._rewrite_history(game)

    def _field_edits(self) -> Iterator[Any]:
        for _, _, edits in self.changes:
            with suppress(ValueError):
                yield from (edit for edit in json.loads(edits) if edit[0][0] == "field")

    def _rewrite_history(self, game: SavedGame) -> None:
        """Backwards from today, so that the state before each change is known."""
        for change_id, text, edits in reversed(self.changes):
            later, written = game, "null"
            # A damaged change stays listed, and cannot be undone.
            with suppress(DamagedError), rows.damage_named():
                for place, before, _ in reversed(json.loads(edits)):
                    game = self._with(game, place, before)
                written = rows.edits_text(difference(game, later))
            lead, _, rest = text.partition(": ")
            row = (rest if lead in _REVERSALS else text, _REVERSALS.get(lead, 0), written, change_id)
            self.db.execute("UPDATE changes SET text = ?, reversals = ?, edits = ? WHERE id = ?", row)

    def _with(self, game: SavedGame, place: Sequence[Any], value: Any) -> SavedGame:
        match game, place:
            case _, ["title"]:
                return replace(game, title=value)
            case _, ["shown", sheet] if value:
                return game.with_entries(replace(self.entries[sheet], answers=dict(self.answers[sheet])))
            case _, ["shown", sheet]:
                return game.without(self.entries[sheet])
            case _, ["field", sheet, field]:
                self.answers[sheet][field] = value["value"]
                if value == self.as_read[sheet][field]:
                    del self.answers[sheet][field]
                return self._with(game, ["shown", sheet], True) if game.find(sheet) else game
            case TournamentGame(), ["extra", "file"]:
                return replace(game, planned=tournament_from_json(value))
            case TournamentGame(), ["extra", key] if key.startswith("cards-"):
                cards = {**game.real_cards, int(key.removeprefix("cards-")): value}
                return replace(
                    game, real_cards={n: tuple(ids) for n, ids in cards.items() if ids is not None}
                )
            case TableGame(), _:
                return _table_with(game, place, value)
        return game


def _table_with(game: TableGame, place: Sequence[Any], value: Any) -> TableGame:
    match place:
        case ["template"]:
            return replace(game, template=template_from_json(value))
        case ["option", key]:
            return GameSettings(options={key: value}).set_on(game)
        case ["plan", number]:
            return replace(game, plans={n: plan for n, plan in {**game.plans, number: value}.items() if plan})
        case ["extra", "people"]:
            return replace(game, people=tuple(value or ()))
        case ["extra", "next"]:
            return replace(game, next=value)
        case ["extra", "unread"]:
            return replace(game, unread=tuple(Unread(**entry) for entry in value or ()))
        case ["dealer"]:
            return game.with_dealer(value and _dealer(game, value))
        case ["move", _, *move] if game.dealer:
            return game.with_dealer(
                game.dealer.with_move(Move(*move)) if value else game.dealer.without([Move(*move)])
            )
    raise KeyError(place)


def _dealer(game: TableGame, stored: Any) -> Dealer:
    """Format 1 names no format, and leaves the plans to its game."""
    plans = tuple(stored.get("plans", sorted(game.plans.values())))
    advanced = stored.get(
        "advanced", any(plan.advanced for plan in game.template.rules.plans if plan.id in plans)
    )
    moves = (Move(*move) for move in stored["moves"]) if "format" in stored else _first_format_moves(stored)
    kept = {move.matter: move for move in moves if move.action != "claim" or move.subject in plans}
    return Dealer(
        game.template, stored["mode"], int(stored["seed"]), int(stored["players"]), advanced, plans, kept
    )


def _first_format_moves(stored: Any) -> Iterator[Move]:
    """They name no round, and each "next" holds the passes of the round before."""
    now = 0
    for move in stored["moves"]:
        if move["action"] == "next":
            passes = move["passes"] if now and stored["mode"] == "expert" else ()
            yield from (Move("pass", now, seat=seat, card=card) for seat, card in enumerate(passes))
            now += 1
        yield Move(move["action"], now, move["plan"])


def _uncorrected(sheet: Sheet, fields: dict[str, Any]) -> Sheet:
    """Undoing an answer must bring its question back."""
    for field, was in fields.items():
        sheet = sheet.corrected(field, was["value"])
        if was["guessed"]:
            sheet = replace(sheet, suggested_name=was["value"])
    doubts = [doubt_at(Node(was["doubt"]), sheet.record) for was in fields.values() if was["doubt"]]
    return replace(sheet, doubts=tuple(sorted([*sheet.doubts, *doubts], key=lambda doubt: doubt.confidence)))
