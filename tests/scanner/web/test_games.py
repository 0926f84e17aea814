import io
import json
import shutil
import sqlite3

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

import scanner
from scanner.web.app import create_app
from tests.scanner.commands import PHOTOS, RECORDS, STORED, totals
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, correct, files, move, new_game
from tests.strategies import ANY_JSON

EXIF_GPS, EXIF_MAKE = 0x8825, 0x010F


def test_temps_are_ranked_again_as_sheets_arrive_and_leave(client):
    game, _ = new_game(client, BEN)
    assert totals(client.get(game).json()) == [75]
    answer = client.post(f"{game}/sheets", files=files(RECORDS / "cleo.json")).json()
    assert totals(answer["game"]) == [72, 68]
    assert totals(client.delete(f"{game}/sheets/{answer['added'][0]}").json()) == [75]


def test_a_retake_keeps_the_seat_and_a_failed_one_keeps_the_sheet(client):
    game, (first, _) = new_game(client, BEN, RECORDS / "ada.json")
    retake = f"{game}/sheets?replace={first.rpartition('/')[2]}"
    failed = client.post(retake, files=files(("blur.jpg", b"\xff\xd8\xff"))).json()
    assert (len(failed["unreadable"]), totals(failed["game"])) == (1, [75, 38])
    sheets = client.post(retake, files=files(sheet("1|"))).json()["game"]["sheets"]
    assert [(one["name"], one["score"]["total"]) for one in sheets] == [("Ben", 1), ("Ada", 38)]
    assert client.patch(first, json={"field": "name", "value": "X"}).status_code == 404


def test_a_stored_picture_keeps_nothing_of_the_camera(client, tmp_path):
    exif, photo = Image.Exif(), io.BytesIO()
    exif[EXIF_MAKE], exif[EXIF_GPS] = "Tellphone", {1: "N", 2: (52.0, 13.0, 0.0)}
    Image.open(PHOTOS / "ada.jpg").save(photo, "JPEG", quality=90, exif=exif)
    _, (stored,) = new_game(client, ("ada.jpg", photo.getvalue()))
    assert not Image.open(io.BytesIO(client.get(f"{stored}/picture.jpg").content)).getexif()
    assert b"Tellphone" not in (tmp_path / "data" / "games.sqlite3").read_bytes()


def test_a_saved_game_scores_the_same_on_the_command_line(client):
    game, (first, _) = new_game(client, BEN, RECORDS / "cleo.json", options={"other_temps": "9"})
    correct(client, first, "name", "=1+1")
    saved = client.get(f"{game}/report.json").json()
    assert scanner.score(saved).to_json() == saved
    assert ",'=1+1," in client.get(f"{game}/standings.csv").text


def test_the_dealer_audits_the_sheets_and_shows_no_card_to_come(client):
    game, _ = new_game(client, deal="basic")
    numbers = {card["number"] for card in move(client, game, "next").json()["dealer"]["hands"][0]}
    absent = next(n for n in range(1, 16) if n not in numbers)
    answer = client.post(f"{game}/sheets", files=files(sheet(str(min(numbers))), sheet(str(absent)))).json()
    assert [[f["rule"] for f in one["findings"]] for one in answer["game"]["sheets"]] == [[], ["deal"]]
    deal = client.get(f"{game}/report.json").json()["game"]["deal"]
    assert (len(deal["rounds"]), "seed" in deal) == (1, False)


def test_two_phones_that_tap_next_together_deal_one_round(client):
    game, _ = new_game(client, deal="basic")
    for _ in range(2):
        answer = client.post(f"{game}/dealer", json={"action": "next", "step": 0}).json()
    assert answer["dealer"]["round"] == 1


def test_the_reshuffle_comes_once_and_can_be_undone(client):
    game, _ = new_game(client, deal="basic")
    plan = move(client, game, "next").json()["options"]["plans"][0]
    before = move(client, game, "claim", plan=plan).json()["dealer"]
    assert move(client, game, "reshuffle").json()["dealer"]["next"] == before["next"]
    assert move(client, game, "reshuffle").status_code == 422
    assert move(client, game, "undo").json()["dealer"] == before


def test_games_stored_with_schema_1_open_whole(tmp_path):
    shutil.copy(STORED / "games-1.sqlite3", tmp_path / "games.sqlite3")
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        dealt, scored = (
            client.get(f"/api/games/{game['id']}").json() for game in client.get("/api/games").json()
        )
        assert (scored["title"], totals(scored)) == ("Friday", [38, 75])
        assert [one["name"] for one in scored["sheets"]] == ["Żaneta", "Ben"]
        photo = f"/api/games/{scored['id']}/sheets/{scored['sheets'][0]['id']}"
        assert Image.open(io.BytesIO(client.get(f"{photo}/picture.jpg").content)).width == 1800
        assert len(client.get(f"{photo}/layout").json()["fields"]) == 197
    dealer = dealt["dealer"]
    assert (dealt["title"], dealer["round"], dealer["reshuffled_after"]) == ("Mill Pond", 3, 2)
    assert [[card["number"], card["effect"]] for card in dealer["hands"][0]] == [
        [8, "bis"],
        [13, "surveyor"],
        [13, "park"],
    ]


@pytest.mark.parametrize("content", ["newer", "junk"])
def test_a_database_that_is_not_ours_is_refused_and_left_alone(tmp_path, content):
    file = tmp_path / "games.sqlite3"
    if content == "newer":
        sqlite3.connect(file).execute("PRAGMA user_version = 3").connection.close()
    else:
        file.write_text("a shopping list " * 100)
    before = file.read_bytes()
    with pytest.raises(scanner.UsageError, match="--data"):
        create_app(tmp_path)
    assert file.read_bytes() == before


REQUESTS = [
    ("POST", "/api/games", ("template", "title", "options", "deal")),
    ("PATCH", "{game}", ("title", "options")),
    ("PATCH", "{sheet}", ("field", "value")),
    ("PUT", "{game}/dealer", ("advanced",)),
    ("POST", "{game}/dealer", ("action", "step", "plan", "passes")),
    ("POST", "/api/print", ("template", "paper", "style", "per_page", "title", "players", "only", "sides")),
]
PLAUSIBLE = st.sampled_from(
    ["next", "claim", "lot.1.1", "track.bis", "name", "\ud800", 0, 2, {"players": 10**30}]
)


@settings(max_examples=150, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(REQUESTS), st.data())
def test_junk_never_gets_a_5xx_or_spoils_a_game(client, request_shape, data):
    method, path, keys = request_shape
    game, (stored,) = new_game(client, BEN, deal="basic")
    body = data.draw(st.dictionaries(st.sampled_from(keys), PLAUSIBLE | ANY_JSON, min_size=1, max_size=2))
    assert (
        client.request(method, path.format(game=game, sheet=stored), content=json.dumps(body)).status_code
        < 500
    )
    assert client.get(game).status_code == 200
