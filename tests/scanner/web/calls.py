"""What the page sends, for any httpx client."""

import json
import sqlite3
from contextlib import closing

from scanner.rules.record import record_to_json
from scanner.web.store import DATABASE_NAME
from tests.scanner.commands import RECORDS

BEN = RECORDS / "ben.json"


def files(*items):
    """Paths, records, and pairs of a name and its content."""
    return [("files", _part(item)) for item in items]


def _part(item):
    if isinstance(item, tuple):
        return item
    if hasattr(item, "read_bytes"):
        return item.name, item.read_bytes()
    return "sheet.json", json.dumps(item if isinstance(item, dict) else record_to_json(item))


def new_game(client, *sheets, **settings):
    """Its path, and those of its sheets."""
    game = f"/api/games/{client.post('/api/games', json=settings).raise_for_status().json()['id']}"
    added = client.post(f"{game}/sheets", files=files(*sheets)).json()["added"] if sheets else []
    return game, [f"{game}/sheets/{sheet}" for sheet in added]


def id_of(path):
    return path.rpartition("/")[2]


def correct(client, sheet, field, value):
    return client.patch(sheet, json={"field": field, "value": value}).raise_for_status().json()


def undo(client, game, answer):
    return client.post(f"{game}/changes/{answer['change']['id']}/undo")


def history(client, game):
    """The oldest first."""
    return [change["text"] for change in reversed(client.get(f"{game}/changes").json())]


def move(client, game, action, **details):
    step = client.get(game).json()["dealer"]["step"]
    return client.post(f"{game}/dealer", json={"action": action, "step": step, **details})


def sql(data, statement, *values):
    with closing(sqlite3.connect(data / DATABASE_NAME, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


def stack_the_deck(data, game, deal):
    """Make a dealer that has not yet dealt give the cards of this deal."""
    change = "dealer = json_set(dealer, '$.seed', ?, '$.plans', json(?)), version = version + 1"
    sql(data, f"UPDATE games SET {change} WHERE id = ?", deal.seed, json.dumps(deal.plans), id_of(game))
