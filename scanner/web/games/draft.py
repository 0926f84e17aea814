"""A game while it is being changed.

All that can change is a place with a value, and a draft notes each before and after. So any change can be
undone, and two changes collide only if they touch the same place.
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from scanner.results.report import doubt_to_json
from scanner.results.sheet import Sheet
from scanner.rules.doubt import Doubt
from scanner.web.games import rows
from scanner.web.games.dealer.state import Dealer, DealerMove
from scanner.web.games.dealer.stored import dealer_from_json, dealer_to_json
from scanner.web.games.rows import StoredGame, StoredSheet
from scanner.web.store import ConflictError
from templates.town.fields import record_field_ids
from templates.town.loader import template_from_json, template_to_json

Address = Sequence[Any]
"""Such as ("option", "mode"), ("plan", 2), ("shown", sheet id) or ("field", sheet id, "lot.1.4")."""

ROUND = "round"  # corrected like a field, though it has no place on the paper


class Edit(NamedTuple):
    place: Address
    before: Any
    after: Any


class GameDraft:
    def __init__(self, db: sqlite3.Connection, game: StoredGame) -> None:
        self.db = db
        self.game = game
        self.edits: list[Edit] = []
        self.answer: dict[str, Any] = {}  # for the phone that asked, beside the sentence for the history

    def sheets(self) -> list[StoredSheet]:
        return rows.load_sheets(self.db, self.game.id)[0]

    def stored(self, sheet_id: str) -> StoredSheet:
        return rows.load_sheet(self.db, self.game.id, sheet_id)

    def sheet(self, sheet_id: str) -> Sheet:
        return self.stored(sheet_id).sheet

    def set(self, place: Address, value: object) -> None:
        """The value is JSON."""
        if (before := self.get(place)) != value:
            self._put(place, value)
            self.edits.append(Edit(place, before, value))

    def set_extra(self, key: str, value: object) -> None:
        self.set(("extra", key), value)

    def set_dealer(self, dealer: Dealer | None) -> None:
        self.set(("dealer",), dealer_to_json(dealer))

    def set_move(self, dealer: Dealer, move: DealerMove, made: bool = True) -> None:
        self.set(("move", dealer.seed, *move), made)

    def correct(self, sheet_id: str, field: str, value: str) -> None:
        stored = self.stored(sheet_id)
        before, after = stored.sheet, stored.sheet.corrected(field, value.strip())
        for touched in (ROUND, *record_field_ids(before.record.rules)):  # a count sets a whole track
            if (old := _field_state(before, touched)) != (new := _field_state(after, touched)):
                self.edits.append(Edit(("field", sheet_id, touched), old, new))
        rows.save_sheet(self.db, replace(stored, sheet=after))

    def revert(self, edits: Sequence[Edit]) -> None:
        for place, before, after in reversed(edits):
            if self.get(place) != after:
                raise ConflictError("That has been changed again since. Undo the later change first.")
            self.set(place, before)

    def get(self, place: Address) -> Any:
        game = self.game
        match place:
            case ["title"]:
                return game.title
            case ["template"]:
                return template_to_json(game.template)
            case ["option", key]:
                return game.options.get(key)
            case ["plan", number]:
                return plan_of_set(game.options["plans"], number)
            case ["extra", key]:
                return game.extra.get(key)
            case ["dealer"]:
                return dealer_to_json(game.dealer)
            case ["move", seed, *move]:
                return DealerMove(*move) in self._dealer(seed).moves
            case ["shown", sheet_id]:
                return rows.is_shown(self.db, game.id, sheet_id)
            case ["field", sheet_id, field]:
                return _field_state(self.sheet(sheet_id), field)
        raise KeyError(place)

    def _put(self, place: Address, value: Any) -> None:
        game = self.game
        match place:
            case ["title"]:
                game.title = value
            case ["template"]:
                game.template = template_from_json(value)
            case ["option", key]:
                game.options = _with_key(game.options, key, value)
            case ["plan", number]:
                others = {*game.options["plans"]} - {plan_of_set(game.options["plans"], number)}
                game.options = {**game.options, "plans": sorted(others | {value} if value else others)}
            case ["extra", key]:
                game.extra = _with_key(game.extra, key, value)
            case ["dealer"]:
                game.dealer = dealer_from_json(value, game.template.rules, ())
            case ["move", seed, *move]:
                game.dealer = self._dealer(seed).with_move(DealerMove(*move), value)
            case ["shown", sheet_id]:
                rows.show_sheet(self.db, sheet_id, value)
            case ["field", sheet_id, field]:
                stored = self.stored(sheet_id)
                rows.save_sheet(self.db, replace(stored, sheet=_in_state(stored.sheet, field, value)))

    def _dealer(self, seed: int) -> Dealer:
        if not self.game.dealer or self.game.dealer.seed != seed:
            raise ConflictError("That dealer has been stopped since. Undo that first.")
        return self.game.dealer


def plan_of_set(plans: Sequence[str], number: int) -> str | None:
    return next((plan for plan in plans if plan.startswith(str(number))), None)


def held_in(sheet: Sheet, field: str) -> str:
    """What a field, a track's count or the round holds, as a correction would give it."""
    if field == ROUND:
        return "" if sheet.round is None else str(sheet.round)
    return str(sheet.record.crossed[field]) if field in sheet.record.crossed else sheet.value(field)


def _with_key(values: dict[str, Any], key: str, value: object) -> dict[str, Any]:
    return {name: held for name, held in {**values, key: value}.items() if held is not None}


def _field_state(sheet: Sheet, field: str) -> dict[str, Any]:
    """Undoing an answer must bring its question back."""
    return {
        "value": held_in(sheet, field),
        "doubt": next((doubt_to_json(one) for one in sheet.doubts if one.field == field), None),
        "guessed": field == "name" and bool(sheet.suggested_name),
    }


def _in_state(sheet: Sheet, field: str, state: dict[str, Any]) -> Sheet:
    sheet = sheet.corrected(field, state["value"])
    if doubt := state["doubt"]:
        doubts = (*sheet.doubts, Doubt(**{**doubt, "alternatives": tuple(doubt["alternatives"])}))
        sheet = replace(sheet, doubts=tuple(sorted(doubts, key=lambda one: one.confidence)))
    return replace(sheet, suggested_name=state["value"]) if state["guessed"] else sheet
