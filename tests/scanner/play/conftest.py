from functools import cache

import pytest

from scanner.play.playtest import series, workers

_played_once = cache(series.play_fixture)


@pytest.fixture(autouse=True)
def games_are_played_once(monkeypatch, request):
    """Every playtest plays the built-in town too. A game depends only on its fixture, so tests share them."""
    if "other_processes" not in request.node.name:
        monkeypatch.setattr(workers, "play_fixture", _played_once)
