"""Towns that are made, kept, reviewed and playtested through the page's requests."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from scanner.web.app import create_app
from scanner.web.designer import playtests
from scanner.web.designer.design import design_of
from scanner.web.designer.review import review
from templates.town.loader import BUILT_IN_NAMES, load_template, parse_template, template_from_json
from tests.scanner.commands import ROOT
from tests.scanner.play.towns import hamlet

FROZEN = ROOT / "tests" / "frozen" / "designer"
SAMPLES = sorted((ROOT / "samples" / "templates").glob("*.toml"))


def new_town(client, template="classic", **headers):
    town = (
        f"/api/towns/{client.post('/api/towns', json={'template': template}, headers=headers).json()['id']}"
    )
    return town, client.get(town).json()


def save(client, town, opened, stamp, title):
    body = {"design": {**opened["design"], "title": title}, "stamp": stamp, "opened": opened["stamp"]}
    return client.put(town, json=body).status_code


def titles(client):
    return [town["title"] for town in client.get("/api/towns").json()]


def changed(town, *path_and_value):
    design = place = design_of(load_template(town))
    *path, last, value = path_and_value
    for key in path:
        place = place[key]
    place[last] = value
    return design


@pytest.mark.parametrize("source", [*BUILT_IN_NAMES, *SAMPLES], ids=lambda source: str(source)[-18:])
def test_a_design_and_its_toml_are_the_town_that_it_started_from(client, source):
    template = load_template(source)
    design = design_of(template)
    assert template_from_json(design) == template
    assert parse_template(client.post("/api/designs/toml", json={"design": design}).content) == template
    assert review(design) == {"remarks": [], "mended": {}}


def test_towns_are_kept_across_restarts_with_their_mistakes(tmp_path):
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        new_town(client)
        town, opened = new_town(client, "ducklings")
        opened["design"]["tracks"]["pools"][1] = "x"
        assert (opened["design"]["title"], save(client, town, opened, ["a", 1], "Pond")) == (
            "New town 2",
            200,
        )
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        listed = client.get("/api/towns").json()
        assert [(each["title"], each["sound"]) for each in listed] == [("Pond", False), ("New town", True)]
        assert client.get(town).json()["review"]["remarks"][0]["key"] == "tracks.pools[2]"
        client.delete(town)
        assert (client.get(town).status_code, titles(client)) == (404, ["New town"])


def test_the_frozen_towns_open_whole(tmp_path):
    shutil.copy(FROZEN / "towns-2.sqlite3", tmp_path / "games.sqlite3")
    designs = json.loads((FROZEN / "towns-2.json").read_text(encoding="utf-8"))
    with TestClient(create_app(tmp_path), base_url="http://localhost") as client:
        assert {town: client.get(f"/api/towns/{town}").json()["design"] for town in designs} == designs
        listed = [(town["title"], town.get("lots")) for town in client.get("/api/towns").json()]
    assert listed == [("Half done", None), ("Le Petit Hameau", [5, 6, 7]), ("Mill Pond", [11, 12])]


def test_a_request_that_comes_twice_makes_one_town(client):
    assert len({new_town(client, **{"Idempotency-Key": "once"})[0] for _ in range(2)}) == 1


def test_a_late_save_loses_to_a_newer_one_and_another_phone_is_told(client):
    town, opened = new_town(client)
    assert [save(client, town, opened, ["a", step], f"Step {step}") for step in (2, 1, 2)] == [200] * 3
    assert (save(client, town, opened, ["b", 9], "Other"), titles(client)) == (409, ["Step 2"])
    assert save(client, town, client.get(town).json(), ["b", 1], "Other") == 200
    assert (save(client, town, opened, ["a", 3], "Step 3"), titles(client)) == (409, ["Other"])


def test_a_damaged_town_leaves_the_others_and_can_be_deleted(client, tmp_path):
    town, _ = new_town(client)
    with closing(sqlite3.connect(tmp_path / "data" / "games.sqlite3")) as db, db:
        db.execute("UPDATE towns SET design = '{\"tit'")
    new_town(client)
    assert (titles(client), client.get(town).status_code) == (["New town", "A damaged town"], 410)
    client.delete(town)
    assert titles(client) == ["New town"]


@pytest.mark.parametrize(
    ("design", "remark"),
    [
        (
            changed("classic", "streets", 1, "parks", 2, ""),
            ("streets[2].parks[3]", "error", "Value 3 must be a whole number from 0 to 99."),
        ),
        (
            changed("classic", "plans", "1A", "later", 9),
            ("plans.1A", "error", "Its later value (9) must not be above its first (8)."),
        ),
        (
            changed("classic", "plans", "1J", "count", 12),
            ("plans.1J", "error", "Nobody could meet this plan: the temp track has fewer than 12 boxes."),
        ),
        (
            changed("classic", "tracks", "temps", 6),
            ("plans.1J", "warning", "Left out of the game: the temp track has fewer than 7 boxes."),
        ),
        (
            changed("classic", "tracks", "bis", 1, 5),
            ("tracks.bis", "warning", "These values fall, so crossing a box can lower them. Is that meant?"),
        ),
        (
            changed("ducklings", "ducklings", "black", "between", ["1.9-1.10", "1.1-1.2"]),
            (
                "ducklings.black.between[2]",
                "error",
                "A black duckling does not fit: no chain of black ducklings joins it to its parent at lot 10"
                " of street 1.",
            ),
        ),
        (
            changed("ducklings", "ducklings", "black", "between", []),
            (
                "ducklings.black.between",
                "error",
                "The black family must have a duckling. Tap a place for one on the map.",
            ),
        ),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_a_remark_names_its_control_in_a_players_words(design, remark):
    assert [tuple(each.values()) for each in review(design)["remarks"]] == [remark]


def test_the_ducklings_that_fit_are_offered_when_a_street_shrinks():
    design = changed("ducklings", "streets", 0, "lots", 9)
    answer = review(design)
    assert {"ducklings.yellow", "ducklings.black"} <= {remark["key"] for remark in answer["remarks"]}
    offered = answer["mended"]["ducklings"]
    assert (len(offered["yellow"]["between"]), offered["black"]) == (5, False)
    assert review({**design, "ducklings": offered})["mended"] == {}


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"plans": False},
        {"ducklings": {"yellow": 3}},
        {"extends": "ducklings", "ducklings": {"black": {"parent": "1.1"}}},
    ],
)
def test_any_design_gets_a_review(client, design):
    answer = client.post("/api/designs/review", json={"design": design})
    assert (answer.status_code, bool(answer.json()["remarks"])) == (200, bool(design))


def test_a_playtest_runs_while_it_is_asked_about_and_a_new_title_needs_no_new_games(client, monkeypatch):
    monkeypatch.setattr(playtests, "usable_cores", lambda: 0)
    town = hamlet(plans={"1A": {"kind": "estates", "sizes": [1], "first": 40, "later": 20}})
    trial = {"design": design_of(town), "games": 5, "players": 2}
    assert client.post("/api/designs/playtest.pdf", json=trial).status_code == 409
    while "progress" in (answer := client.post("/api/designs/playtest", json=trial).json()):
        time.sleep(0.2)
    assert any("40 is too much" in warning for warning in answer["result"]["warnings"])
    trial["design"]["title"] = "Renamed"
    assert client.post("/api/designs/playtest", json=trial).json()["result"]["title"] == "Renamed"
    assert client.post("/api/designs/playtest.pdf", json=trial).content.startswith(b"%PDF")


def test_a_playtest_that_nobody_waits_for_makes_way_for_the_next(monkeypatch):
    async def endless(template, games, players, progress, **_):
        while games > 1:
            progress(1, 2)
            time.sleep(0.01)
        raise LookupError("the second ran")

    monkeypatch.setattr(playtests, "run_playtest", endless)
    monkeypatch.setattr(playtests, "_PATIENCE_WITH_QUEUE_SECONDS", 0.05)
    with closing(playtests.Playtests()) as queue, pytest.raises(LookupError, match="the second ran"):
        queue.ask(hamlet(), 2, 4)
        for _ in range(500):
            queue.ask(hamlet(), 1, 4)
            time.sleep(0.02)
