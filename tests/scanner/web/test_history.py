"""Every change can be undone, and changes from two phones are merged or refused aloud."""

import pytest

import scanner
from tests.scanner.commands import RECORDS, totals, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.calls import BEN, correct, files, history, id_of, new_game, send, sheets_of, then, undo

ROW = "1 2 3 4 5 6 7|"
CHANGES = {
    "an answer": lambda client, game, one: client.patch(one, json={"field": "lot.1.2", "value": "7"}),
    "a confirmation": lambda client, game, one: client.patch(one, json={"field": "lot.1.2", "value": "1"}),
    "a name": lambda client, game, one: client.patch(one, json={"field": "name", "value": "Ada"}),
    "a box": lambda client, game, one: client.patch(one, json={"field": "track.temps.4", "value": "yes"}),
    "a count": lambda client, game, one: client.patch(one, json={"field": "track.pools", "value": "3"}),
    "a removal": lambda client, game, one: client.delete(one),
    "a sheet": lambda client, game, one: client.post(f"{game}/sheets", files=files(BEN)),
    "a retake": lambda client, game, one: client.post(
        f"{game}/sheets?replace={id_of(one)}", files=files(sheet("5 1 9"))
    ),
    "settings": lambda client, game, one: client.patch(
        game, json={"title": "X", "options": {"mode": "solo", "plans": "2B"}}
    ),
    "a town": lambda client, game, one: client.patch(game, json={"template": "ducklings", "people": ["Bo"]}),
    "a dealer": lambda client, game, one: client.put(f"{game}/dealer", json={}),
}


def state(client, game):
    view = {**client.get(game).json(), "sheets": sheets_of(client, game)}
    return {key: value for key, value in view.items() if key not in ("version", "history")}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_undone_whole_and_so_is_its_undoing(client, change):
    doubted = with_doubt(sheet("5 1 9"), "lot.1.2", "1", "7")
    doubted["sheets"][0] |= {
        "suggested_name": "Aba",
        "record": doubted["sheets"][0]["record"] | {"player": "Aba"},
    }
    game, (stored,) = new_game(client, doubted, options={"plans": "3A"})
    before = state(client, game)
    made = CHANGES[change](client, game, stored).json()
    after = state(client, game)
    undone = then(client, undo(client, game, made))
    assert state(client, game) == before != after
    assert undo(client, game, made).json()["notice"] == "That had already been undone."
    undo(client, game, undone)
    assert state(client, game) == after
    said = made["change"]["text"]
    assert history(client, game)[-3:] == [said, f"Undone: {said}", f"Redone: {said}"]


def test_an_undo_spares_later_changes_and_is_refused_if_it_cannot(client):
    game, (stored,) = new_game(client, sheet("1 2 3"))
    first, second = correct(client, stored, "lot.1.3", "5"), correct(client, stored, "fence.1.1", "yes")
    assert first["change"]["text"] == "Sheet 1: street 1, lot 3 is now 5 (was 3)."
    correct(client, stored, "fence.1.2", "yes")
    correct(client, stored, "lot.1.3", "6")
    assert undo(client, game, first).status_code == 409
    undo(client, game, second).raise_for_status()
    values = sheets_of(client, game)[0]["values"]
    assert [values[field] for field in ("lot.1.3", "fence.1.1", "fence.1.2")] == ["6", "no", "yes"]


def test_an_answer_that_a_phone_has_not_seen_is_not_overwritten(client):
    _, (stored,) = new_game(client, sheet("1 2 3"))
    first, same, other = (
        client.patch(stored, json={"field": "lot.1.3", "value": value, "seen": "3"}) for value in "557"
    )
    assert [first.status_code, same.status_code, other.status_code] == [200, 200, 409]
    assert "street 1, lot 3 to 5" in other.json()["detail"]


def test_two_phones_set_different_plans_and_collide_on_the_same(client):
    game, _ = new_game(client)
    answers = [
        client.patch(game, json={"options": {"plans": plan}, "seen": {"options": {"plans": ""}}})
        for plan in ("1A", "2C", "1B")
    ]
    assert [answer.status_code for answer in answers] == [200, 200, 409]
    assert client.get(game).json()["options"]["plans"] == ["1A", "2C"]


def test_the_aaa_s_figures_outlast_another_mode(client):
    game, _ = new_game(client, BEN, options={"mode": "aaa", "aaa_points": 80})
    assert then(client, client.patch(game, json={"options": {"mode": "solo"}}))["aaa"] is None
    aaa = then(client, client.patch(game, json={"options": {"mode": "aaa"}}))["aaa"]
    assert (aaa["wins"], aaa["text"]) == (True, "The AAA wins, 80 to 68.")


def test_a_saved_report_says_what_settings_it_brings(client):
    game, _ = new_game(client)
    answer = client.post(f"{game}/sheets", files=files(scanner.score(BEN, mode="solo").to_json())).json()
    assert "Mode: Solo." in answer["notes"][-1] and "Mode: Solo." in answer["change"]["text"]
    assert then(client, undo(client, game, answer))["options"]["mode"] == "standard"
    client.post(f"{game}/sheets", files=files(BEN))
    later = send(client, game, scanner.score(BEN, mode="solo").to_json())
    assert ("other settings" in later["notes"][-1], later["options"]["mode"]) == (True, "standard")


@pytest.mark.parametrize(
    ("new", "worry"),
    [
        (sheet(), "No writing"),
        (RECORDS / "ada.json", "like Ada's sheet"),
        (sheet("2 4 6 8 10"), "like another player's sheet"),
        (sheet(ROW), "you corrected street 1, lot 7 (9)"),
    ],
)
def test_a_retake_that_may_lose_work_asks_first(client, new, worry):
    game, (stored,) = new_game(client, sheet(ROW))
    correct(client, stored, "lot.1.7", "9")
    answer = send(client, game, new, replace=stored)
    assert worry in answer["question"]["text"]
    assert [one["id"] for one in answer["sheets"]] == [id_of(stored)]
    waiting = answer["question"]["sheet"]
    accepted = then(client, client.post(f"{game}/sheets/{waiting}/accept", json={"replace": id_of(stored)}))
    assert [one["id"] for one in accepted["sheets"]] == [waiting] == [client.get(stored).json()["successor"]]


def test_a_retake_of_the_same_sheet_keeps_the_answers_that_it_agrees_with(client):
    photo = with_doubt(sheet(ROW), "lot.1.2", "2", "")
    game, (stored,) = new_game(client, photo)
    correct(client, stored, "lot.1.2", "2")
    send(client, game, photo, replace=stored)
    (new,) = sheets_of(client, game)
    assert new["id"] != id_of(stored) and new["doubts"] == []


def test_a_retake_of_a_sheet_that_is_gone_can_still_be_added(client):
    game, (stored,) = new_game(client, BEN)
    client.delete(stored)
    question = send(client, game, BEN, replace=stored)["question"]
    assert totals(then(client, client.post(f"{game}/sheets/{question['sheet']}/accept", json={}))) == [75]
