"""A game as the page shows it."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from weakref import WeakValueDictionary

from scanner import api
from scanner.results.report import Reading, Report, ScoredSheet, doubt_to_json, finding_to_json
from scanner.results.sheet import Sheet, labels
from scanner.results.standings import best_first, missing_sheets, shown_parts, ties_explained
from scanner.results.wording import TEMPS_FROM, field_label, provisional_text
from scanner.rules.record import Record
from scanner.web.games.changes import dealer_of, loaded, plans_of
from scanner.web.games.towns import town_view
from scanner.web.store import Store, StoredGame, StoredSheet
from templates.errors import UsageError
from templates.fields import field_ids, field_kind
from templates.loader import template_from_json

View = dict[str, Any]
_VIEWS_KEPT = 32
_MISFITS = (
    ((), ""),
    (("players", "other_temps"), "There are more sheets than players. Remove one, or correct the settings."),
    (
        ("players", "other_temps", "plans", "deal"),
        "A sheet is from another town than this game's plans, so plans and cards are not checked.",
    ),
)


@dataclass(frozen=True)
class Snapshot:
    game: StoredGame
    sheets: Sequence[StoredSheet]

    def report(self, *, by_seat: bool = False) -> tuple[Report, str]:
        """With a warning if settings that do not fit the sheets were set aside: a game always opens."""
        sheets = (_at_seat(stored) if by_seat else loaded(stored) for stored in self.sheets)
        reading, options = Reading(tuple(sheets)), dict(self.game.options)
        if dealer := dealer_of(self.game):
            options["deal"] = dealer.dealt(plans_of(self.game))
        for set_aside, warning in _MISFITS:
            try:
                return api.score(reading, **{k: v for k, v in options.items() if k not in set_aside}), warning
            except UsageError as error:
                cause = str(error)
        return api.score(reading), f"The settings were set aside. {cause}"


class Views:
    """Each state of a game is scored once, however many phones are watching."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._latest: dict[str, View] = {}
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._lock = threading.Lock()

    def snapshot(self, game_id: str) -> Snapshot:
        with self._store.transaction() as tables:
            return Snapshot(tables.game(game_id), tables.sheets(game_id))

    def version(self, game_id: str) -> int:
        with self._store.transaction() as tables:
            return tables.game(game_id).version

    def game(self, game_id: str) -> View:
        """As it stands now, or later: requests that pile up during one scoring share the next."""
        wanted = self.version(game_id)
        with self._lock:
            turn = self._turns.setdefault(game_id, threading.Lock())
        with turn:
            view = self._latest.get(game_id)
            if not view or view["version"] < wanted:
                view = _game_view(self.snapshot(game_id))
                with self._lock:
                    if len(self._latest) >= _VIEWS_KEPT:
                        self._latest.clear()
                    self._latest[game_id] = view
            return view

    def past_games(self) -> list[View]:
        with self._store.transaction() as tables:
            snapshots = [Snapshot(game, tables.sheets(game.id)) for game in tables.games()]
        return [
            {
                **_heading(snapshot.game),
                "mode": snapshot.game.options["mode"],
                "sheets": len(snapshot.sheets),
                "players": [name for stored in snapshot.sheets if (name := _stored_name(stored.entry))],
            }
            for snapshot in snapshots
        ]


def layout_view(record: Record, layout: Mapping[str, Any]) -> View:
    """Each field with its place and what to call it."""
    fields = [
        {"id": field, "kind": field_kind(field), "label": field_label(field), "box": layout["fields"][field]}
        for field in field_ids(record.rules)
    ]
    return {"size": layout["size"], "fields": fields, "numbers": list(record.rules.house_numbers)}


def _at_seat(stored: StoredSheet) -> Sheet:
    # Every phone calls its photos image.jpg.
    return replace(loaded(stored), source=f"Sheet {stored.seat}", place="")


def _stored_name(entry: Mapping[str, Any]) -> str:
    return f"{entry['record']['player']}{'?' if entry.get('suggested_name') else ''}"


def _heading(game: StoredGame) -> View:
    title = game.title or template_from_json(game.template).look.title or "Game"
    return {"id": game.id, "version": game.version, "created": game.created, "title": title}


def _game_view(snapshot: Snapshot) -> View:
    game, (report, problem) = snapshot.game, snapshot.report(by_seat=True)
    names, dealer = labels(report.sheets), dealer_of(game)
    ranking = best_first(list(zip(names, report.sheets, strict=True)))
    ids = [stored.id for stored in snapshot.sheets]
    deal = report.settings.game.deal
    return {
        **_heading(game),
        "own_title": game.title,
        "town": town_view(template_from_json(game.template)),
        "options": {key: value for key, value in game.options.items() if key != "deal"},
        "problem": problem,
        "parts": shown_parts(report),
        "sheets": [_sheet_view(*pair) for pair in zip(snapshot.sheets, report.sheets, strict=True)],
        "findings": [
            {**finding_to_json(finding), "sheets": [ids[index] for index in finding.sheets]}
            for finding in report.findings
        ],
        "ties": ties_explained(ranking),
        "missing": missing_sheets(report, len(ids)) if ids else "",
        "temps": [TEMPS_FROM[source] for source in dict.fromkeys(s.temps_from for s in report.sheets)],
        "audited_rounds": len(deal.rounds) if deal else 0,
        "aaa": {"ducklings": report.aaa.ducklings, "total": report.aaa.total} if report.aaa else None,
        "dealer": dealer.view(plans_of(game)) if dealer else None,
    }


def _sheet_view(stored: StoredSheet, sheet: ScoredSheet) -> View:
    return {
        "id": stored.id,
        "name": _stored_name(stored.entry) or sheet.source,
        "named": bool(sheet.known_name),
        "player": sheet.record.player,
        "source": stored.entry["source"],
        "photo": stored.has_picture,
        "rank": sheet.rank,
        "score": sheet.score.parts,
        "provisional": provisional_text(sheet),
        "values": {field: value for field, value in sheet.values().items() if value},
        "doubts": [
            doubt_to_json(doubt) for doubt in sorted(sheet.doubts, key=lambda doubt: doubt.confidence)
        ],
        "findings": [finding_to_json(finding) for finding in sheet.findings],
    }
