"""What the last release stored, and what a disk can do to it."""

import errno
import io
import json
import shutil
import tempfile

import pytest
from fastapi.testclient import TestClient
from PIL import Image

import scanner
from scanner.web.app import create_app
from scanner.web.store import database as store
from tests.scanner.commands import STORED, totals
from tests.scanner.web.calls import BEN, correct, files, id_of, move, new_game, sql, then, undo

DEALERS = json.loads((STORED / "dealers-1.json").read_text(encoding="utf-8"))
"""What the release showed for each game of dealers-1.sqlite3."""


def opened(data, frozen=None):
    if frozen:
        shutil.copy(STORED / frozen, data / store.DATABASE_NAME)
    return TestClient(create_app(data), base_url="http://localhost")


def test_games_stored_with_schema_1_open_whole(tmp_path):
    with opened(tmp_path, "games-1.sqlite3") as client:
        dealt, scored = (
            client.get(f"/api/games/{game['id']}").json() for game in client.get("/api/games").json()
        )
        assert (scored["title"], totals(scored)) == ("Friday", [38, 75])
        assert [one["name"] for one in scored["sheets"]] == ["Żaneta", "Ben"]
        game = f"/api/games/{scored['id']}"
        photo = f"{game}/sheets/{scored['sheets'][0]['id']}"
        assert Image.open(io.BytesIO(client.get(f"{photo}/picture.jpg").content)).width == 1800
        assert len(client.get(f"{photo}/layout").json()["fields"]) == 197
        assert any(mark["kind"] == "estate" for mark in client.get(photo).json()["sheet"]["marks"])
        assert (
            then(client, undo(client, game, correct(client, photo, "plan.1", "8")))["sheets"]
            == scored["sheets"]
        )
    dealer = dealt["dealer"]
    assert (dealt["title"], dealer["round"], dealer["reshuffled_after"]) == ("Mill Pond", 3, 2)
    cards = [[card["number"], card["effect"]] for card in dealer["hands"][0]]
    assert cards == [[8, "bis"], [13, "surveyor"], [13, "park"]]


@pytest.mark.parametrize("game_id", DEALERS, ids=[game["title"] for game in DEALERS.values()])
def test_a_dealer_stored_in_mid_game_goes_on_where_it_was(tmp_path, game_id):
    was, game = DEALERS[game_id], f"/api/games/{game_id}"
    with opened(tmp_path, "dealers-1.sqlite3") as client:
        view = client.get(game).json()
        assert (view["title"], view["options"], totals(view)) == (was["title"], was["options"], was["totals"])
        for key in (
            "step",
            "round",
            "last_round",
            "hands",
            "starter",
            "next",
            "reshuffled_after",
            "last_move",
        ):
            assert view["dealer"][key] == was["dealer"][key]
        plans = zip(view["dealer"]["plans"], was["dealer"]["plans"], strict=True)
        assert all(plan.items() >= old.items() for plan, old in plans)
        assert client.get(f"{game}/report.json").json()["game"].get("deal") == was["deal"]
        for seat in range(len(view["dealer"]["seats"])):
            move(client, game, "pass", seat=seat, card=0).raise_for_status()
        view, going_on = client.get(game).json(), move(client, game, "next").json()
    with opened(tmp_path) as client:
        assert client.get(game).json()["dealer"]["round"] == was["dealer"]["round"] + 1
        assert then(client, undo(client, game, going_on))["dealer"] == view["dealer"]


def test_an_upgrade_that_fails_leaves_the_old_version_whole(tmp_path, monkeypatch):
    migrations = shutil.copytree(store._MIGRATIONS, tmp_path / "migrations")
    (migrations / "2-zzz.sql").write_text("nonsense;")
    with monkeypatch.context() as patch, pytest.raises(scanner.UsageError):
        patch.setattr(store, "_MIGRATIONS", migrations)
        opened(tmp_path, "dealers-1.sqlite3")
    assert (tmp_path / store.DATABASE_NAME).read_bytes() == (STORED / "dealers-1.sqlite3").read_bytes()


@pytest.mark.parametrize("content", ["newer", "junk"])
def test_a_database_that_is_not_ours_is_refused_and_left_alone(tmp_path, content):
    file = tmp_path / store.DATABASE_NAME
    if content == "newer":
        sql(tmp_path, f"PRAGMA user_version = {store.SCHEMA_VERSION + 1}")
    else:
        file.write_text("a shopping list " * 100)
    before = file.read_bytes()
    with pytest.raises(scanner.UsageError, match="--data"):
        create_app(tmp_path)
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        "state = '{\"mo'",
        "state = '[]'",
        "state = NULL",
        "state = CAST(x'ff00fe' AS TEXT)",
        "state = json_set(state, '$.mode', 'chess')",
        "state = json_set(state, '$.template', 'atlantis')",
        "state = json_set(state, '$.dealers.1', json('{\"seed\": 1}'))",
        'state = replace(state, \'"plans": ["\', \'"plans": ["1Z", "\')',
        "created = 7",
        "kind = 'quiz'",
    ],
)
def test_a_damaged_row_costs_only_its_own_game_and_says_so(tmp_path, damage):
    with opened(tmp_path) as client:
        (sound, _), (damaged, _) = new_game(client, BEN), new_game(client, deal="basic")
    sql(tmp_path, f"UPDATE games SET {damage} WHERE id = ?", id_of(damaged))
    with opened(tmp_path) as client:
        assert [game.get("damaged", False) for game in client.get("/api/games").json()] == [True, False]
        assert "damaged" in client.get(damaged).json()["detail"]
        assert totals(client.get(sound).json()) == [75]
        client.delete(damaged)
        assert len(client.get("/api/games").json()) == 1


def test_a_damaged_sheet_leaves_its_table_provisional_until_it_is_removed(tmp_path):
    with opened(tmp_path) as client:
        game, (_, damaged) = new_game(client, BEN, BEN, options={"other_temps": "0"})
    sql(tmp_path, "UPDATE sheets SET entry = substr(entry, 1, 99) WHERE id = ?", id_of(damaged))
    with opened(tmp_path) as client:
        view = client.get(game).json()
        assert (view["damaged"], "unreadable" in view["sheets"][0]["provisional"]) == ([id_of(damaged)], True)
        assert then(client, client.delete(damaged))["sheets"][0]["provisional"] == ""


@pytest.mark.parametrize("table", ["games", "sheets", "changes", "sqlite_autoindex_games_1"])
def test_a_damaged_page_is_named_and_never_a_bare_failure(tmp_path, table):
    with opened(tmp_path) as client:
        games = [new_game(client, BEN)[0] for _ in range(2)]
    ((page, size),) = sql(
        tmp_path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?", table
    )
    with (tmp_path / store.DATABASE_NAME).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    with opened(tmp_path) as client:
        assert [game["damaged"] for game in client.get("/api/games").json()] == [True, True]
        assert "damaged" in client.get(games[0]).json()["detail"]
        assert client.post("/api/games", json={}).status_code in (201, 410)


def test_a_deleted_game_gives_back_its_room_and_leaves_no_name(tmp_path):
    file = tmp_path / store.DATABASE_NAME
    with opened(tmp_path, "games-1.sqlite3") as client:
        before, game = file.stat().st_size, f"/api/games/{client.get('/api/games').json()[1]['id']}"
        stored = f"{game}/sheets/{client.get(game).json()['sheets'][0]['id']}"
        client.patch(stored, json={"field": "name", "value": "Quirinus"}, headers={"Idempotency-Key": "k"})
        client.delete(game)
    assert file.stat().st_size < before / 3 and b"Quirinus" not in file.read_bytes()


def test_a_full_temporary_folder_is_named(client, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    game, _ = new_game(client)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    answer = client.post(f"{game}/sheets", files=files(("large.jpg", bytes(300_000))))
    assert (answer.status_code, "temporary folder" in answer.json()["detail"]) == (507, True)


def test_a_full_disk_changes_nothing_and_says_so(client):
    game, _ = new_game(client, BEN)
    with client.app.state.context.store.transaction() as db:
        db.execute("PRAGMA max_page_count = 1")
    answer = client.post(f"{game}/sheets", files=files(*[BEN] * 9), headers={"Idempotency-Key": "k"})
    assert (answer.status_code, "full" in answer.json()["detail"]) == (503, True)
    assert totals(client.get(game).json()) == [75]
