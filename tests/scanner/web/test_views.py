import time
from concurrent.futures import ThreadPoolExecutor

from scanner.web.games import views
from tests.scanner.web.calls import BEN, correct, new_game

PHONES = 6


def test_changes_that_pile_up_share_a_scoring_and_each_phone_sees_its_own(client, monkeypatch):
    game, sheets = new_game(client, *[BEN] * PHONES)
    last_version = client.get(game).json()["version"] + PHONES
    score, scored = views._game_view, []

    def score_once_all_have_arrived(snapshot):
        deadline = time.monotonic() + 30
        while client.get("/api/games").json()[0]["version"] < last_version and time.monotonic() < deadline:
            time.sleep(0.01)
        scored.append(snapshot.game.version)
        return score(snapshot)

    monkeypatch.setattr(views, "_game_view", score_once_all_have_arrived)
    with ThreadPoolExecutor(PHONES) as phones:
        answers = list(phones.map(lambda n: correct(client, sheets[n], "name", f"Phone {n}"), range(PHONES)))
    assert [answer["sheets"][n]["name"] for n, answer in enumerate(answers)] == [
        f"Phone {n}" for n in range(PHONES)
    ]
    assert len(scored) <= 2
