"""A database of each schema since 2, beside what its release showed of it."""

import io
import json
import shutil

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from scanner.web.app import create_app
from scanner.web.store.database import DATABASE_NAME
from tests.scanner.commands import STORED, holds, totals
from tests.scanner.web.calls import history, move, sql
from tests.scanner.web.test_regulars import players

SHOWN = {n: json.loads((STORED / f"games-{n}.json").read_text(encoding="utf-8")) for n in (2, 4, 5)}


@pytest.fixture(params=SHOWN)
def schema(request):
    return request.param


@pytest.fixture
def paths(schema):
    return {game["title"]: f"/api/games/{game_id}" for game_id, game in SHOWN[schema]["games"].items()}


@pytest.fixture
def client(tmp_path, schema):
    shutil.copy(STORED / f"games-{schema}.sqlite3", tmp_path / DATABASE_NAME)
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize("number", range(len(SHOWN[2]["games"])))
def test_each_game_opens_whole(client, schema, paths, number):
    was = list(SHOWN[schema]["games"].values())[number]
    game = paths[was["title"]]
    view = client.get(game).json()
    assert (view["title"], view.get("people")) == (was["title"], was["people"])
    assert history(client, game) == was["history"]
    assert holds(view.get("dealer"), was["dealer"])
    assert holds(client.get(f"{game}/report.json").json(), was["report"])
    if "tournament" in was:
        assert holds(client.get(f"{game}/tournament/files/tournament.json").json(), was["tournament"])


def test_its_games_count_in_the_players_records(client, schema):
    games = {name: row["games"] for name, row in players(client).items()}
    unmerged = {"Ada": 2, "Bodil": 2, "Zoë": 2, "Cy": 1, "Cleo": 1, "Żaneta": 1, "Ben": 1}
    assert games == SHOWN[schema].get("players", unmerged)


def test_its_town_and_picture_are_there(client, schema, paths):
    towns = SHOWN[schema]["towns"]
    assert {town: client.get(f"/api/towns/{town}").json()["design"] for town in towns} == towns
    game = paths["Friday"]
    picture = client.get(f"{game}/sheets/{client.get(game).json()['sheets'][0]['id']}/picture.jpg")
    assert Image.open(io.BytesIO(picture.content)).width == 1800


def test_its_history_can_be_undone_and_its_dealer_goes_on(client, paths):
    game = paths["Friday"]
    changes = {change["text"]: change["id"] for change in client.get(f"{game}/changes").json()}
    for text in ("Ada is now called Żaneta.", "Removed Ben."):
        client.post(f"{game}/changes/{changes[text]}/undo").raise_for_status()
    view = client.get(game).json()
    assert [sheet["player"] for sheet in view["sheets"]] == ["Cleo", "Ada", "Ben", "Ben"]
    assert totals(view) == [68, 38, 72, 72]
    move(client, paths["Dealt"], "next").raise_for_status()
    assert client.get(paths["Dealt"]).json()["dealer"]["round"] == 6


def test_a_request_that_it_answered_is_still_answered_once(client, paths):
    game = paths["Friday"]
    stored = f"{game}/sheets/{client.get(game).json()['sheets'][1]['id']}"
    again = client.patch(
        stored, json={"field": "name", "value": "Żaneta"}, headers={"Idempotency-Key": "frozen-rename"}
    )
    assert again.json()["change"]["text"] == "Ada is now called Żaneta."


@pytest.mark.parametrize(
    "damage", ["options = '{\"mo'", "template = '\"atlantis\"'", "dealer = '{\"seed\": 1}'"]
)
def test_a_damaged_game_holds_up_no_others_upgrade_and_is_tried_again(tmp_path, damage):
    shutil.copy(STORED / "games-2.sqlite3", tmp_path / DATABASE_NAME)
    game = next(game_id for game_id, was in SHOWN[2]["games"].items() if was["title"] == "Friday")
    (whole,) = sql(tmp_path, "SELECT options, template, dealer FROM games WHERE id = ?", game)
    for change, values, damaged in (
        (damage, (), [game]),
        ("options = ?, template = ?, dealer = ?", whole, []),
    ):
        sql(tmp_path, f"UPDATE games SET {change} WHERE id = ?", *values, game)
        with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
            assert [row["id"] for row in client.get("/api/games").json() if row.get("damaged")] == damaged
