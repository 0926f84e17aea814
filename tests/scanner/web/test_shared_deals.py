"""A link gives the same cards on a scorer that has never heard of the game."""

import base64
import json
import zlib

import pytest

from templates.town.loader import load_template, template_to_json
from tests.scanner.commands import ROOT, STORED
from tests.scanner.web.calls import id_of, move, new_game

FROZEN = json.loads((STORED / "deal-link-1.json").read_text(encoding="utf-8"))
RIVERSIDE = template_to_json(load_template(ROOT / "samples" / "templates" / "riverside.toml"))


def token_of(client, game):
    shared = client.get(f"{game}/dealer/link", params={"page": "https://example.org/app/"}).json()
    assert shared["svg"].startswith("<svg")
    return shared["link"].removeprefix("https://example.org/app/#/cards/")


def opened(client, token):
    answer = client.post("/api/games/shared", json={"token": token}).raise_for_status()
    return f"/api/games/{answer.json()['id']}"


def dealer(client, game):
    return client.get(game).json()["dealer"]


@pytest.mark.parametrize("town", ["classic", "ducklings", RIVERSIDE])
def test_a_table_s_deal_goes_on_where_it_is(client, other, town):
    game, _ = new_game(client, deal="advanced", template=town, people=["Żaneta", "Bo"])
    for action in ("next", "next", "claim", "reshuffle", "next"):
        move(client, game, action, plan=dealer(client, game)["plans"][0]["id"]).raise_for_status()
    theirs = opened(other, token_of(client, game))
    for _ in range(3):
        assert dealer(other, theirs) == dealer(client, game)
        for one, path in ((client, game), (other, theirs)):
            move(one, path, "next").raise_for_status()
    assert other.get(theirs).json()["people"] == ["Żaneta", "Bo"]


def test_a_new_link_catches_a_phone_up_and_an_old_one_does_not_take_it_back(client, other):
    game, _ = new_game(client, deal="basic")
    theirs = opened(other, old := token_of(client, game))
    for action in ("next", "claim", "reshuffle", "next"):
        move(client, game, action, plan=dealer(client, game)["plans"][0]["id"])
    for _ in range(2):
        move(other, theirs, "next")
    assert [opened(other, token) for token in (token_of(client, game), old)] == [theirs, theirs]
    assert dealer(other, theirs) == dealer(client, game)
    assert (opened(client, old), len(other.get("/api/games").json())) == (game, 1)


@pytest.mark.parametrize("mode", ["solo", "aaa"])
def test_a_deal_for_one_starts_again(client, other, mode):
    game, _ = new_game(client, deal="basic", options={"mode": mode})
    move(client, game, "next")
    first = dealer(client, game)
    move(client, game, "next")
    move(other, theirs := opened(other, token_of(client, game)), "next")
    assert dealer(other, theirs) == first and id_of(theirs) != id_of(game)


def test_a_game_with_the_longest_title_can_be_passed_on_again(client, other):
    new_game(other, title="x" * 80)
    game, _ = new_game(client, deal="basic", title="x" * 80)
    assert opened(client, token_of(other, opened(other, token_of(client, game)))) == game


def test_an_expert_deal_says_why_it_cannot_be_shared(client):
    game, _ = new_game(client, deal="basic", options={"mode": "expert", "players": 2})
    assert "what a neighbour passes" in client.get(f"{game}/dealer/link?page=x").json()["detail"]


def test_a_link_of_format_1_gives_its_cards(client):
    view = dealer(client, opened(client, FROZEN["token"]))
    cards = [[card["number"], card["effect"]] for card in view["hands"][0]]
    assert (view["round"], view["reshuffled_after"], cards) == (3, 2, FROZEN["cards"])


def edited(**changes):
    value = json.loads(zlib.decompress(base64.urlsafe_b64decode(FROZEN["token"] + "==")))
    return base64.urlsafe_b64encode(zlib.compress(json.dumps(value | changes).encode())).decode()


@pytest.mark.parametrize(
    ("token", "words"),
    [
        (FROZEN["token"][:-3], "damaged"),
        ("", "damaged"),
        ("é", "damaged"),
        (edited(round=999), "damaged"),
        (edited(plans=["9Z"]), "damaged"),
        (edited(calls=[{"action": "family", "round": 1, "subject": "swans"}]), "damaged"),
        (edited(title="x" * 400_000), "damaged"),
        (edited(format=2), "newer release"),
    ],
    ids=range(8),
)
def test_a_bad_link_is_refused_and_makes_no_game(client, token, words):
    assert words in client.post("/api/games/shared", json={"token": token}).json()["detail"]
    assert client.get("/api/games").json() == []
