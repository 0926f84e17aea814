"""What phones do to a game. Each change is one transaction on the stored state, so none undoes another."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any

from scanner.intake.saved import sheet_from_json
from scanner.results.options import check_options, settle
from scanner.results.report import Reading, sheet_to_json
from scanner.results.sheet import Sheet
from scanner.web.games.dealer import Dealer, Move
from scanner.web.limits import MAX_GAME_SHEETS
from scanner.web.store import Store, StoredGame, StoredSheet, Tables
from templates.dealing.shuffle import deal_game
from templates.errors import UsageError
from templates.loader import BUILT_IN_NAMES, template_from_json, template_to_json
from templates.model import Template
from templates.toml.node import Node

_SEED_BITS = 48
_ONE_TABLE: dict[str, Any] = {"each": None, "tables": None}


class Games:
    def __init__(self, store: Store) -> None:
        self.store = store

    def create(self, template: Template, title: str, options: Mapping[Any, object], deal: str | None) -> str:
        with self.store.transaction() as tables:
            game = tables.new_game(template_to_json(template))
            game.title = title
            _set_options(game, options)
            if deal:
                _start_dealer(game, advanced=deal == "advanced")
            tables.save_game(game)
        return game.id

    def change(self, game_id: str, title: str | None, options: Mapping[Any, object]) -> None:
        """Only the options that are named change; None clears one."""
        with self._changing(game_id) as (_, game):
            game.title = game.title if title is None else title
            _set_options(game, options)

    def delete(self, game_id: str) -> None:
        with self.store.transaction() as tables:
            tables.delete_game(game_id)

    def add_sheets(self, game_id: str, reading: Reading, replaced: str | None) -> list[str]:
        """The first sheet takes the seat of the one it replaces, and keeps a name that was typed there."""
        with self._changing(game_id) as (tables, game):
            seated, sheets = tables.sheets(game_id), list(reading.sheets)
            if not seated and not game.dealer:
                _adopt(game, reading)
            first_free = max((stored.seat for stored in seated), default=0) + 1
            seats = list(range(first_free, first_free + len(sheets)))
            if replaced and sheets:
                old = tables.sheet(game_id, replaced)
                _check_retake(sheets)
                name, seats = loaded(old).known_name, [old.seat]
                sheets = [sheets[0].corrected("name", name) if name else sheets[0]]
                tables.delete_sheet(replaced)
            elif len(seated) + len(sheets) > MAX_GAME_SHEETS:
                raise UsageError(f"A game holds at most {MAX_GAME_SHEETS} sheets. Start another.")
            return [
                _add_sheet(tables, game_id, seat, sheet) for seat, sheet in zip(seats, sheets, strict=True)
            ]

    def correct(self, game_id: str, sheet_id: str, field: str, value: str) -> None:
        with self._changing(game_id) as (tables, _):
            sheet = loaded(tables.sheet(game_id, sheet_id))
            tables.save_sheet(sheet_id, sheet_to_json(sheet.corrected(field, value.strip())))

    def remove_sheet(self, game_id: str, sheet_id: str) -> None:
        with self._changing(game_id) as (tables, _):
            tables.delete_sheet(tables.sheet(game_id, sheet_id).id)

    def start_dealer(self, game_id: str, advanced: bool) -> None:
        with self._changing(game_id) as (_, game):
            if not game.dealer:
                _start_dealer(game, advanced)

    def stop_dealer(self, game_id: str) -> None:
        with self._changing(game_id) as (_, game):
            game.dealer = None

    def move_dealer(self, game_id: str, move: Move, step: int) -> None:
        """A move made on an old screen is dropped, so two phones that both tap Next deal one round."""
        with self._changing(game_id) as (_, game):
            dealer = dealer_of(game)
            if dealer is None:
                raise UsageError("This game has no dealer. Start one first.")
            if step == len(dealer.moves):
                game.dealer = dealer.after(move, plans_of(game)).to_json()

    @contextmanager
    def _changing(self, game_id: str) -> Iterator[tuple[Tables, StoredGame]]:
        with self.store.transaction() as tables:
            game = tables.game(game_id)
            yield tables, game
            tables.save_game(game)


def loaded(stored: StoredSheet) -> Sheet:
    return sheet_from_json(Node(stored.entry, "sheet"))


def dealer_of(game: StoredGame) -> Dealer | None:
    return Dealer.from_json(template_from_json(game.template), game.dealer) if game.dealer else None


def plans_of(game: StoredGame) -> tuple[str, ...]:
    return tuple(game.options.get("plans", ()))


def _set_options(game: StoredGame, changes: Mapping[Any, object]) -> None:
    options = {**game.options, **changes}
    if options.get("mode") != "aaa":
        options |= {"aaa_cards": None, "aaa_points": None}
    settings = settle(check_options(options))
    settings.game.plans_in_play(template_from_json(game.template).rules)
    if game.dealer and game.dealer["mode"] != settings.game.mode:
        raise UsageError("The dealer has dealt for another mode. Stop the dealer first.")
    game.options = settings.to_json()


def _start_dealer(game: StoredGame, advanced: bool) -> None:
    """Draws a plan for each set that has none yet."""
    template, mode = template_from_json(game.template), game.options["mode"]
    if mode == "expert" and not game.options.get("players"):
        raise UsageError("In expert mode each player gets a hand, so give the number of players first.")
    dealer = Dealer(template, mode, secrets.randbits(_SEED_BITS), game.options.get("players", 1))
    drawn = deal_game(template.rules, mode, dealer.seed, dealer.players, advanced).plans
    by_set = {plan[0]: plan for plan in (*drawn, *plans_of(game))}
    _set_options(game, {"plans": list(by_set.values()), "deal": None})
    game.dealer = dealer.to_json()


def _adopt(game: StoredGame, reading: Reading) -> None:
    """An empty game takes the town of its first sheet and the options of a saved report, if they fit."""
    if not reading.sheets or game.template not in BUILT_IN_NAMES:
        return
    adopted = replace(game, template=template_to_json(reading.sheets[0].record.template))
    with suppress(UsageError):
        saved = settle({}, reading.saved_options).to_json() if reading.saved_options else {}
        _set_options(adopted, {key: value for key, value in saved.items() if value != []} | _ONE_TABLE)
        game.template, game.options = adopted.template, adopted.options


def _check_retake(sheets: Sequence[Sheet]) -> None:
    if len(sheets) > 1:
        raise UsageError(f"A retake must show one sheet, and this shows {len(sheets)}. Photograph it alone.")


def _add_sheet(tables: Tables, game_id: str, seat: int, sheet: Sheet) -> str:
    sheet_id = tables.add_sheet(game_id, seat, sheet_to_json(sheet))
    if picture := sheet.picture:
        layout = {"size": picture.size, "fields": dict(picture.fields)}
        tables.add_picture(sheet_id, layout, picture.file.read_bytes())
    return sheet_id
