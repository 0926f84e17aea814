"""What the page sends, for any httpx client."""

import json
import sqlite3
from contextlib import closing

from scanner.rules.record_json import record_to_json
from scanner.web.store.database import DATABASE_NAME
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


def then(client, answer):
    """A change's outcome, with the game as the page then asks for it."""
    game = "/".join(answer.raise_for_status().url.path.split("/")[:4])
    return {**client.get(game).json(), **answer.json()}


def send(client, game, *items, replace=None):
    query = {"replace": id_of(replace)} if replace else None
    return then(client, client.post(f"{game}/sheets", params=query, files=files(*items)))


def correct(client, sheet, field, value):
    return then(client, client.patch(sheet, json={"field": field, "value": value}))


def undo(client, game, answer, **query):
    return client.post(f"{game}/changes/{answer['change']['id']}/undo", params=query)


def sheets_of(client, game):
    """Each as its own screen shows it."""
    return [
        client.get(f"{game}/sheets/{row['id']}").json()["sheet"] for row in client.get(game).json()["sheets"]
    ]


def history(client, game):
    """The oldest first."""
    return [change["text"] for change in reversed(client.get(f"{game}/changes").json())]


def move(client, game, action, screen=None, **details):
    """On the dealer's screen, or on one that may be old."""
    dealer = (screen or client.get(game).json())["dealer"]
    return client.post(
        f"{game}/dealer", json={"action": action, "step": dealer["step"], "round": dealer["round"], **details}
    )


def sql(data, statement, *values):
    with closing(sqlite3.connect(data / DATABASE_NAME, timeout=30)) as db, db:
        return db.execute(statement, values).fetchall()


def stack_the_deck(data, game, deal):
    """Make a dealer that has not yet dealt give the cards of this deal."""
    ((state,),) = sql(data, "SELECT state FROM games WHERE id = ?", id_of(game))
    (dealer,) = json.loads(state)["dealers"].values()
    dealers = json.dumps({deal.seed: {**dealer, "seed": deal.seed, "plans": deal.plans}})
    change = "state = json_set(state, '$.dealers', json(?)), version = version + 1"
    sql(data, f"UPDATE games SET {change} WHERE id = ?", dealers, id_of(game))
