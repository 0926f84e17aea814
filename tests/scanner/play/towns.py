"""A small, sound town, whose games are quick."""

from templates.town.loader import template_from_json

HAMLET = {
    "title": "Hamlet",
    "streets": [{"lots": 7, "pools": [2, 6], "parks": [0, 2, 8]}] * 2,
    "tracks": {"estate4": [4], "estate5": [5], "estate6": [6], "roundabouts": [0, 2]},
    "plans": {
        "inherit": False,
        "1A": {"kind": "estates", "sizes": [2, 2, 2], "first": 6, "later": 3},
        "2A": {"kind": "parks", "count": 2, "first": 6, "later": 3, "advanced": True},
        "3A": {"kind": "estates", "sizes": [1, 3, 3], "first": 7, "later": 4},
    },
}


def hamlet(**changes):
    merged = {
        key: HAMLET.get(key, {}) | value if isinstance(value, dict) else value
        for key, value in changes.items()
    }
    return template_from_json(HAMLET | merged)
