"""Players across games, and par for a solo game."""

import csv
import io

import pytest

from scanner.play import par
from scanner.web.regulars import plays
from templates.dealing.shuffle import deal_game
from templates.town.loader import load_template
from tests.scanner.commands import RECORDS, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.tournament.events import photos, truth
from tests.scanner.web.calls import BEN, correct, files, history, move, new_game, send
from tests.scanner.web.test_tournaments import started

TABLE = [RECORDS / f"{name}.json" for name in ("ada", "ben", "cleo")]
SOLO = {"mode": "solo"}


def players(client):
    while (answer := client.get("/api/players").json())["uncounted"]:
        pass
    return {row["name"]: row for row in answer["players"]}


def record(client, name):
    return client.get("/api/players/record", params={"player": players(client)[name]["id"]}).json()


def rename(client, old, new, **query):
    return client.post(
        "/api/players/rename", params=query, json={"player": players(client)[old]["id"], "name": new}
    )


def played_as(client, name, **settings):
    game, (stored,) = new_game(client, BEN, **settings)
    correct(client, stored, "name", name)
    return game


def test_a_record_adds_up_the_games_and_follows_their_corrections(client):
    new_game(client, *TABLE)
    game, (_, ben, _) = new_game(client, *TABLE)
    assert {name: (row["games"], row["wins"]) for name, row in players(client).items()} == {
        "Ada": (2, 0),
        "Ben": (2, 2),
        "Cleo": (2, 0),
    }
    was = next(row for row in client.get(game).json()["sheets"] if row["name"] == "Ben")["score"]["total"]
    client.delete(ben).raise_for_status()
    assert (players(client)["Ben"]["games"], players(client)["Cleo"]["wins"]) == (1, 1)
    (series,) = record(client, "Ben")["series"]
    assert series["best"]["score"]["total"] == series["mean"] == was
    client.delete(game).raise_for_status()
    assert players(client)["Cleo"]["games"] == 1


def test_towns_and_modes_are_kept_apart_and_a_doubt_is_marked(client):
    new_game(client, *TABLE)
    new_game(client, BEN, options=SOLO)
    pond, _ = new_game(client, template="ducklings")
    client.post(f"{pond}/sheets/typed", json={"values": {"name": "ben", "lot.1.1": "3"}}).raise_for_status()
    _, (unsure,) = new_game(client, with_doubt(sheet("5 1 9", "2 4"), "lot.1.2", "1", "7"))
    correct(client, unsure, "name", "Di")
    (ben,) = (name for name in players(client) if name.lower() == "ben")
    assert len({(one["town"], one["mode"]) for one in record(client, ben)["series"]}) == 3
    assert record(client, "Di")["series"][0]["provisional"] == 1


def test_a_merge_asks_first_and_can_be_taken_back(client):
    game = played_as(client, "Benny")
    played_as(client, "Ben")
    assert rename(client, "Benny", "ben").status_code == 409 and len(players(client)) == 2
    merged = rename(client, "Benny", "ben", confirmed=True).json()["id"]
    assert [(row["games"], row["spellings"]) for row in players(client).values()] == [(2, ["Benny"])]
    assert client.get(game).json()["sheets"][0]["name"] == "Benny"
    rename(client, "Ben", "Benjamin").raise_for_status()
    assert list(client.get(f"{game}/players").json().values()) == [merged]
    client.post("/api/players/part", json={"player": merged, "name": "Benny"}).raise_for_status()
    assert {name: row["games"] for name, row in players(client).items()} == {"Benjamin": 1, "Benny": 1}


def test_a_name_that_was_tried_and_given_up_is_free(client):
    played_as(client, "Sam")
    rename(client, "Sam", "Tom").raise_for_status()
    rename(client, "Tom", "Sam").raise_for_status()
    played_as(client, "Tom")
    assert {name: row["games"] for name, row in players(client).items()} == {"Sam": 1, "Tom": 1}


def test_a_game_counts_once_despite_a_second_sheet_of_one_name_or_a_restored_copy(client, other):
    game, _ = new_game(client, BEN, BEN)
    for title in ("One", "Two"):
        client.patch(game, json={"title": title}).raise_for_status()
        other.post("/api/backup", content=client.get("/api/backup").content).raise_for_status()
    assert len(other.get("/api/games").json()) == 2
    (series,) = record(other, "Ben")["series"]
    assert (series["games"], series["provisional"], series["best"]["title"][:3]) == (1, 1, "Two")


def test_two_who_sat_at_one_table_are_never_merged(client):
    new_game(client, *TABLE, title="Friday")
    refused = rename(client, "Ada", "Ben", confirmed=True)
    assert refused.status_code == 422 and "Friday" in refused.json()["detail"]


def test_a_backup_takes_the_merges_along(client, other):
    played_as(client, "Benny")
    rename(client, "Benny", "Benjamin").raise_for_status()
    backup = client.get("/api/backup").content
    other.post("/api/backup", content=backup).raise_for_status()
    assert list(players(other)) == ["Benjamin"]


def test_each_round_of_a_tournament_is_a_game(client):
    started(client, photos().values())
    for name, (_, total, *_) in truth().items():
        (series,) = record(client, name)["series"]
        assert (series["games"], 2 * series["mean"]) == (2, total)


@pytest.mark.parametrize(
    ("language", "separator"), [("en-GB", ","), ("fr-FR,en;q=0.5", ";"), ("ja, de", ";")]
)
def test_the_table_of_plays_is_whole_and_opens_in_that_languages_excel(
    client, monkeypatch, language, separator
):
    monkeypatch.setattr(plays, "_CATCH_UP_SECONDS", 0)
    new_game(client, *TABLE)
    played_as(client, "=1+1")
    saved = client.get("/api/players/plays.csv", headers={"Accept-Language": language}).content
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig")), delimiter=separator))
    assert {row["player"]: row["won"] for row in rows} == {"Ben": "1", "Cleo": "0", "Ada": "0", "'=1+1": ""}


def test_each_phone_reads_one_game_in_its_own_language(client):
    game, _ = new_game(client)
    client.post(f"{game}/sheets", files=files(sheet("5 1 9")), headers={"Accept-Language": "de"})
    assert history(client, game) == ["Added Sheet 1."]
    stored = f"{game}/sheets/{client.get(game).json()['sheets'][0]['id']}"
    for language, street in (("fr", "Rue 1"), ("de", "Straße 1"), ("ja", "Street 1")):
        assert street in client.get(stored, headers={"Accept-Language": language}).text
    assert "Sheet" not in client.get(f"{game}/changes", headers={"Accept-Language": "fr"}).text


@pytest.fixture
def few_bots(monkeypatch):
    monkeypatch.setattr(par, "BOTS", 4)


def test_a_solo_score_is_placed_among_bots_and_earlier_games(client, few_bots):
    first, (good,) = new_game(client, sheet("1 2 3|4 5 6|"), options=SOLO)
    correct(client, good, "name", "Ben")
    dealt, _ = new_game(client, options=SOLO, deal="basic")
    move(client, dealt, "next")
    send(client, dealt, sheet("1 2 3"))
    correct(client, f"{dealt}/sheets/{client.get(dealt).json()['sheets'][0]['id']}", "name", "Ben")
    before, after = (client.get(f"{game}/par").json() for game in (first, dealt))
    (early,), (late,) = before["sheets"], after["sheets"]
    assert (before["same_cards"], after["same_cards"]) == (False, True)
    assert early["beaten"] == sum(total < early["total"] for total in before["totals"])
    assert (late["beaten"], len(after["totals"])) == (0, 4)
    assert (early["earlier_best"], late["earlier_best"]) == (None, early["total"])


def test_the_bots_totals_follow_from_the_cards(few_bots):
    rules = load_template("classic").rules
    totals = [list(par.bot_totals(rules, deal_game(rules, "solo", seed, 1), False)) for seed in (1, 1, 2)]
    assert totals[0] == totals[1] != totals[2]
