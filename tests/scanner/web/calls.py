"""What the page sends, for any httpx client."""

import json

from scanner.rules.record import record_to_json
from tests.scanner.commands import RECORDS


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


def correct(client, sheet, field, value):
    return client.patch(sheet, json={"field": field, "value": value}).raise_for_status().json()


def move(client, game, action, **details):
    step = client.get(game).json()["dealer"]["step"]
    return client.post(f"{game}/dealer", json={"action": action, "step": step, **details})


BEN = RECORDS / "ben.json"
