"""A database of schema 2, with dealers of format 2, beside what its release showed of it."""

import io
import json
import shutil

import pytest
from fastapi.testclient import TestClient
from PIL import Image

from scanner.web.app import create_app
from scanner.web.store import DATABASE_NAME
from tests.scanner.commands import STORED, holds, totals
from tests.scanner.web.calls import history, move

SHOWN = json.loads((STORED / "games-2.json").read_text(encoding="utf-8"))
PATHS = {game["title"]: f"/api/games/{game_id}" for game_id, game in SHOWN["games"].items()}


@pytest.fixture
def client(tmp_path):
    shutil.copy(STORED / "games-2.sqlite3", tmp_path / DATABASE_NAME)
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        yield client


@pytest.mark.parametrize("was", SHOWN["games"].values(), ids=list(PATHS))
def test_each_game_opens_whole(client, was):
    game = PATHS[was["title"]]
    view = client.get(game).json()
    assert (view["title"], view.get("people")) == (was["title"], was["people"])
    assert history(client, game) == was["history"]
    assert holds(view.get("dealer"), was["dealer"])
    assert holds(client.get(f"{game}/report.json").json(), was["report"])
    if "tournament" in was:
        assert holds(client.get(f"{game}/tournament/files/tournament.json").json(), was["tournament"])


def test_its_town_and_picture_are_there(client):
    assert {town: client.get(f"/api/towns/{town}").json()["design"] for town in SHOWN["towns"]} == SHOWN[
        "towns"
    ]
    game = PATHS["Friday"]
    picture = client.get(f"{game}/sheets/{client.get(game).json()['sheets'][0]['id']}/picture.jpg")
    assert Image.open(io.BytesIO(picture.content)).width == 1800


def test_its_history_can_be_undone_and_its_dealer_goes_on(client):
    game = PATHS["Friday"]
    changes = {change["text"]: change["id"] for change in client.get(f"{game}/changes").json()}
    for text in ("Ada is now called Żaneta.", "Removed Ben."):
        client.post(f"{game}/changes/{changes[text]}/undo").raise_for_status()
    view = client.get(game).json()
    assert [sheet["player"] for sheet in view["sheets"]] == ["Cleo", "Ada", "Ben", "Ben"]
    assert totals(view) == [68, 38, 72, 72]
    move(client, PATHS["Dealt"], "next", round=5).raise_for_status()
    assert client.get(PATHS["Dealt"]).json()["dealer"]["round"] == 6


def test_a_request_that_it_answered_is_still_answered_once(client):
    game = PATHS["Friday"]
    stored = f"{game}/sheets/{client.get(game).json()['sheets'][1]['id']}"
    again = client.patch(
        stored, json={"field": "name", "value": "Żaneta"}, headers={"Idempotency-Key": "frozen-rename"}
    )
    assert again.json()["change"]["text"] == "Ada is now called Żaneta."
