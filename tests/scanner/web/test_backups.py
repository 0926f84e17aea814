"""Restoring adds, and never replaces."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from scanner.web.store.database import DATABASE_NAME
from tests.scanner.commands import PHOTOS, RECORDS, STORED, totals
from tests.scanner.web.calls import BEN, correct, history, id_of, new_game, sql, undo


def moved(source, target):
    return restored(target, source.get("/api/backup").content)


def restored(client, backup):
    answer = client.post("/api/backup", content=backup).json()
    return answer.get("summary") or answer["detail"]


def everything(client):
    games = [f"/api/games/{row['id']}" for row in client.get("/api/games").json()]
    return [(client.get(f"{game}/report.json").json(), history(client, game)) for game in games], client.get(
        "/api/towns"
    ).json()


def test_a_backup_holds_games_pictures_history_and_towns_and_adds_them_once(client, other):
    game, (stored,) = new_game(client, PHOTOS / "ben.jpg", title="Friday")
    correct(client, stored, "name", "Bo")
    new_game(client, deal="basic")
    client.post("/api/towns", json={})
    assert moved(client, other) == "Added 2 games and 1 town."
    assert everything(other) == everything(client)
    assert other.get(f"{stored}/picture.jpg").content == client.get(f"{stored}/picture.jpg").content
    other.post(f"{game}/changes/{other.get(f'{game}/changes').json()[0]['id']}/undo").raise_for_status()
    assert other.get(game).json()["sheets"][0]["player"] == "Ben"
    assert moved(client, other) == "Nothing was added. 2 games were here already."
    assert other.get(game).json()["sheets"][0]["player"] == "Ben"


def test_a_game_that_went_two_ways_is_kept_both_ways_however_often_it_travels(client, other):
    game, (stored,) = new_game(client, BEN, title="Friday")
    moved(client, other)
    correct(client, stored, "plan.3", "7")
    correct(other, stored, "name", "Bo")
    assert "both versions are kept" in moved(client, other)
    copy, own = other.get("/api/games").json()
    assert (copy["title"], own["title"], own["id"]) == ("Friday (restored)", "Friday", id_of(game))
    path = f"/api/games/{copy['id']}"
    assert (totals(other.get(path).json()), totals(other.get(game).json())) == ([69], [75])
    assert moved(other, client).startswith("Added 1 game")
    assert [moved(*way)[:17] for way in ((client, other), (other, client))] == ["Nothing was added"] * 2
    undo(other, path, {"change": other.get(f"{path}/changes").json()[0]}).raise_for_status()
    assert totals(other.get(path).json()) == [75]
    undo(other, path, {"change": other.get(f"{path}/changes").json()[-1]}).raise_for_status()
    assert (totals(other.get(path).json()), totals(other.get(game).json())) == ([], [75])


def test_a_town_that_was_changed_since_is_kept_both_ways(client):
    path = f"/api/towns/{client.post('/api/towns', json={}).json()['id']}"
    backup, town = client.get("/api/backup").content, client.get(path).json()
    client.put(
        path,
        json={"design": {**town["design"], "title": "Later"}, "stamp": ["a", 1], "opened": town["stamp"]},
    )
    assert restored(client, backup) == "Added no games and 1 town."
    assert sorted(one["title"] for one in client.get("/api/towns").json()) == ["Later", "New town"]


@pytest.mark.parametrize(
    "damage", ["UPDATE games SET state = '{', version = 9", "UPDATE sheets SET entry = '{'"]
)
def test_a_backup_brings_back_a_game_that_is_damaged_here(client, tmp_path, damage):
    new_game(client, BEN)
    backup = client.get("/api/backup").content
    sql(tmp_path / "data", damage)
    assert restored(client, backup).startswith("Added 1 game")
    assert totals(client.get(f"/api/games/{client.get('/api/games').json()[0]['id']}").json()) == [75]


def test_a_game_that_is_damaged_in_the_backup_is_named_and_costs_no_other(client, other, tmp_path):
    game, _ = new_game(client, BEN)
    new_game(client, RECORDS / "ada.json")
    sql(tmp_path / "data", "UPDATE games SET state = '{' WHERE id = ?", id_of(game))
    assert (
        moved(client, other)
        == "Added 1 game and no towns. 1 game is damaged in the backup, and could not be added."
    )


@pytest.mark.parametrize("schema", [1, 2, 4])
def test_a_database_of_any_release_is_a_backup(client, tmp_path, schema):
    frozen = STORED / f"games-{schema}.sqlite3"
    assert restored(client, frozen.read_bytes()).startswith("Added")
    shutil.copy(frozen, tmp_path / DATABASE_NAME)
    with TestClient(create_app(tmp_path), base_url="http://localhost") as opened:
        assert everything(client) == everything(opened) and everything(client)[0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("PRAGMA user_version = 99", "newer release"),
        ("PRAGMA user_version = 0", "not a backup"),
        ("CREATE VIEW more AS SELECT 1", "not a backup"),
        ("DROP TABLE towns", "damaged"),
    ],
)
def test_another_database_is_refused(client, tmp_path, change, words):
    shutil.copy(STORED / "games-4.sqlite3", file := tmp_path / "copy")
    with closing(sqlite3.connect(file)) as db:
        db.executescript(change)
    assert (words in restored(client, file.read_bytes()), client.get("/api/games").json()) == (True, [])


def test_another_file_and_half_a_backup_are_refused(client):
    whole = (STORED / "games-4.sqlite3").read_bytes()
    answers = [
        restored(client, content) for content in (b"", json.dumps({}).encode(), whole[: len(whole) // 2])
    ]
    assert [answer.partition(".")[0].partition(",")[0] for answer in answers] == [
        "This is not a backup",
        "This is not a backup",
        "The backup is damaged or cut short",
    ]
