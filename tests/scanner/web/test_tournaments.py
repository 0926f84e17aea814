import json
import shutil
from dataclasses import replace

import pytest
from fastapi.testclient import TestClient

import scanner
from scanner.results.report_json import SheetJson
from scanner.web.app import create_app
from templates.files.shapes import to_json
from templates.tournament.file import tournament_to_json
from tests.pdf_words import lines_by_page
from tests.scanner.commands import STORED
from tests.scanner.tournament.events import NAMES, event, photos, standings_of, truth, with_a_fence_less
from tests.scanner.web.calls import correct, files, then, undo


def as_report(sheets):
    return {"sheets": [to_json(SheetJson, sheet) for sheet in sheets]}


def started(client, sheets=()):
    """The tournament's path, and the ids of its sheets."""
    answer = client.post("/api/tournaments", json={"file": tournament_to_json(event())}).raise_for_status()
    game = f"/api/games/{answer.json()['id']}"
    return game, then(client, client.post(f"{game}/sheets", files=files(as_report(sheets))))[
        "added"
    ] if sheets else []


def change(client, game, action, **body):
    return then(client, client.post(f"{game}/tournament/{action}", json=body))


def tables(view, number):
    return [[seat["player"] for seat in table] for table in view["rounds"][number - 1]["tables"]]


def exported(client, game):
    tournament = client.get(f"{game}/tournament/files/tournament.json").json()
    return scanner.score_tournament(tournament, client.get(f"{game}/report.json").json())


def test_pasted_names_give_the_command_lines_tournament_and_prints(client):
    body = {
        "roster": "Name\n" + "\n".join(NAMES),
        "rounds": 2,
        "table_size": 3,
        "seed": 1,
        "title": "Winter cup",
    }
    once = {"Idempotency-Key": "the same tap"}
    ids = {client.post("/api/tournaments", json=body, headers=once).json()["id"] for _ in range(2)}
    prints = f"/api/games/{ids.pop()}/tournament/files"
    assert not ids and client.get(f"{prints}/tournament.json").json() == tournament_to_json(event())
    pages = {
        "sheets.pdf?per_page=2": 6,
        "extra-sheets.pdf?player=Bo": 2,
        "seating.pdf": 3,
        "standings.pdf": 1,
    }
    assert {name: len(lines_by_page(client.get(f"{prints}/{name}").content)) for name in pages} == pages
    assert client.get(f"{prints}/deal-3.pdf").status_code == 404
    assert client.get("/api/games").json()[0]["summary"] == "6 players, 0 of 12 sheets in"


def test_a_list_is_checked_before_anything_is_stored(client):
    twice = {"roster": "Ada\nBo\nada"}
    assert "line 1 and line 3" in client.post("/api/tournaments/names", json=twice).json()["problem"]
    assert (
        client.post("/api/tournaments", json=twice).status_code == 422 and not client.get("/api/games").json()
    )
    saved = [("roster", ("list.csv", "Club;Name\nN;Zoë\nS;Bo".encode("cp1252")))]
    assert client.post("/api/tournaments/upload", files=saved).json()["names"] == ["Zoë", "Bo"]


def test_a_correction_moves_the_standings_and_the_export_scores_the_same(client):
    game, ids = started(client, photos().values())
    assert standings_of(client.get(game).json()) == truth()
    view = correct(client, f"{game}/sheets/{ids[0]}", "track.bis", "9")
    assert standings_of(view) == standings_of(exported(client, game)) != truth()
    assert view["rounds"][0]["tables"][0][0]["needs"] and not view["final"]
    assert standings_of(then(client, undo(client, game, view))) == truth()


def test_it_joins_the_first_releases_games_and_outlasts_a_restart(tmp_path):
    shutil.copy(STORED / "games-1.sqlite3", tmp_path / "games.sqlite3")
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        old_games = client.get("/api/games").json()
        game, _ = started(client, photos().values())
        before = change(client, game, "cards", round=2, plans=[])
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        after = client.get(game).json()
        assert client.get("/api/games").json()[1:] == old_games != []
    assert (after["rounds"], standings_of(after)) == (before["rounds"], truth())


def test_a_sheet_with_no_seat_waits_for_an_answer(client):
    sheets = photos()
    sheets[2, "Bo"] = replace(sheets[2, "Bo"], seat=None, suggested_name="Bo")
    game, _ = started(client, sheets.values())
    (waiting,) = client.get(game).json()["uncounted"]
    assert (waiting["player"], waiting["settled"]) == ("Bo", False) and "--" not in waiting["text"]
    view = change(client, game, "seat", sheets=[waiting["id"]], player="Bo", round=2)
    assert standings_of(view) == truth() and view["final"] and not view["uncounted"]


def test_of_two_different_sheets_the_organiser_sets_one_aside_and_can_undo_that(client):
    wrong = with_a_fence_less(photos()[1, "Ada"]).with_origin(source="z.jpg")
    game, ids = started(client, [*photos().values(), wrong])
    (second,) = client.get(game).json()["uncounted"]
    assert (second["id"], second["rival"]["id"], second["settled"]) == (ids[0], ids[-1], False)
    view = change(client, game, "aside", sheets=[ids[-1]])
    assert standings_of(view) == standings_of(exported(client, game)) == truth() and view["final"]
    assert not then(client, undo(client, game, view))["final"]


def test_late_leaving_swapping_renaming_and_real_cards(client):
    game, _ = started(client, [sheet for (number, _), sheet in photos().items() if number == 1])
    change(client, game, "leave", player="Ada", round=2)
    view = change(client, game, "join", player="Late", round=2)
    (mate, *_, late), (other, *_) = tables(view, 2)
    assert late == "Late" and view["seats"] == 12
    view = change(client, game, "swap", player=mate, other=other, round=2)
    assert [table[-1] for table in tables(view, 2)] == [other, mate]
    assert tables(change(client, game, "move", player="Late", round=2, table=3), 2)[2] == ["Late"]
    change(client, game, "rename", player="Ada", name="Ada L.")
    view = change(client, game, "cards", round=1, plans=list(event().rounds[0].deal.plans))
    report = exported(client, game)
    assert standings_of(view) == standings_of(report) and not report.tournament.rounds[0].deal
    assert standings_of(view)["Ada L."][2] == [truth()["Ada"][2][0], None]
    assert change(client, game, "cards", round=1, plans=None)["rounds"][0]["dealt"]


@pytest.mark.parametrize(
    ("action", "body", "cause"),
    [
        ("join", {"player": "ADA", "round": 1}, "is taken"),
        ("join", {"player": " ", "round": 1}, "Type a name"),
        ("join", {"player": "Late", "round": 3}, "no round 3"),
        ("move", {"player": "Ada", "round": 0, "table": 1}, "no round 0"),
        ("move", {"player": "Ada", "round": 1, "table": 4}, "no table 4"),
        ("swap", {"player": "Ada", "round": 1, "other": "Eve"}, "No player is called 'Eve'"),
        ("rename", {"player": "Ada", "name": "Bo"}, "is taken"),
        ("cards", {"round": 1, "plans": ["1Z"]}, "no plan"),
    ],
)
def test_a_change_that_cannot_be_is_refused_with_its_cause(client, action, body, cause):
    game, _ = started(client)
    answer = client.post(f"{game}/tournament/{action}", json=body)
    assert answer.status_code == 422 and cause in answer.json()["detail"]
    assert json.loads(client.get(f"{game}/tournament/files/tournament.json").content) == tournament_to_json(
        event()
    )
