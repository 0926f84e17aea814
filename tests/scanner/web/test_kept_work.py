"""No score is final too soon, and nothing that a person made goes without a question."""

import pytest
from fastapi.testclient import TestClient

import scanner
from scanner.cli.serve import lan_access
from scanner.web.app import create_app
from scanner.web.designer.design import design_of
from templates.town.loader import load_template
from tests.scanner.commands import PHOTOS, RECORDS, totals, with_doubt
from tests.scanner.rules.sheets import sheet
from tests.scanner.tournament.events import photos
from tests.scanner.web.calls import BEN, correct, history, id_of, move, new_game, send, sheets_of, then, undo
from tests.scanner.web.test_tournaments import started

ADA, CLEO = RECORDS / "ada.json", RECORDS / "cleo.json"
ROW = "1 2 3 4 5 6 7|"


@pytest.mark.parametrize("options", [{}, {"players": 2}])
def test_a_third_name_keeps_two_sheets_provisional(client, options):
    game, _ = new_game(client, people=["Ben", "Cleo"], options=options)
    client.patch(game, json={"people": ["Ben", "Cleo", "Ada"]}).raise_for_status()
    view = send(client, game, BEN, CLEO)
    assert view["missing"] and all(one["provisional"] for one in view["sheets"])
    view = send(client, game, ADA)
    assert totals(view) == [72, 68, 38] and not any(one["provisional"] for one in view["sheets"])


def test_a_third_name_gets_a_hand(client):
    game, _ = new_game(client, people=["Ben", "Cleo"], options={"mode": "expert", "players": 2}, deal="basic")
    client.patch(game, json={"people": ["Ben", "Cleo", "Ada"]}).raise_for_status()
    dealer = then(client, move(client, game, "next"))["dealer"]
    assert (dealer["seats"], len(dealer["hands"])) == (["Ben", "Cleo", "Ada"], 3)


def test_a_retake_with_a_rivals_sheet_asks_though_they_built_nearly_alike(client):
    shared = "1 2 3 4 5 6 7 8 9 10"
    ben, cleo = sheet(shared, "3 4 9"), sheet(shared, "3 5 9")
    game, (bens, cleos) = new_game(client, ben, cleo)
    correct(client, bens, "name", "Ben")
    answer = send(client, game, ben, replace=cleos)
    assert "like Ben's sheet" in answer["question"]["text"]
    assert [one["id"] for one in answer["sheets"]] == [id_of(bens), id_of(cleos)]


def test_corrections_and_the_name_outlast_two_retakes(client):
    photo = with_doubt(sheet(ROW), "lot.1.2", "2", "")
    game, (stored,) = new_game(client, photo)
    correct(client, stored, "lot.1.2", "2")
    correct(client, stored, "name", "Żaneta")
    for _ in range(2):
        (stored,) = send(client, game, photo, replace=stored)["added"]
    (shown,) = sheets_of(client, game)
    assert (shown["id"], shown["name"], shown["doubts"]) == (stored, "Żaneta", [])
    worse = send(client, game, sheet("1 _ 3 4 5 6 7|"), replace=stored)
    assert "you corrected street 1, lot 2 (2)" in worse["question"]["text"]


def test_a_rename_outlasts_a_retake_that_has_the_printed_name(client):
    game, (stored,) = new_game(client, BEN)
    correct(client, stored, "name", "Benny")
    assert [one["name"] for one in send(client, game, BEN, replace=stored)["sheets"]] == ["Benny"]


def test_undoing_a_retake_keeps_the_corrections_made_since(client):
    game, (stored,) = new_game(client, sheet(ROW))
    retaken = send(client, game, sheet(ROW), replace=stored)
    correct(client, f"{game}/sheets/{retaken['added'][0]}", "lot.1.8", "12")
    undo(client, game, retaken).raise_for_status()
    (shown,) = sheets_of(client, game)
    assert (shown["id"], shown["values"]["lot.1.8"]) == (id_of(stored), "12")
    assert "12" in history(client, game)[-2]


def test_a_tournaments_unplayed_sheets_count_for_nothing(client):
    game, _ = started(client)
    view = send(
        client, game, ("sheets.pdf", client.get(f"{game}/tournament/files/sheets.pdf?per_page=2").content)
    )
    assert (len(view["added"]), view["counted"], view["final"]) == (12, 0, False)
    assert client.get("/api/games").json()[0]["summary"] == "6 players, 0 of 12 sheets in"


def test_a_sheet_sent_twice_does_not_stand_in_for_a_missing_one(client):
    *sheets, _ = photos().values()
    game, _ = started(client, [*sheets, sheets[0]])
    assert client.get("/api/games").json()[0]["summary"] == "6 players, 11 of 12 sheets in"
    assert client.get(game).json()["counted"] == 11


def test_a_player_who_leaves_loses_counted_rounds_only_after_a_question(client):
    game, _ = started(client, [one for (number, _), one in photos().items() if number == 1])
    leave = f"{game}/tournament/leave"
    asked = client.post(leave, json={"player": "Bo", "round": 1})
    assert (asked.status_code, asked.json()["about"], client.get(game).json()["counted"]) == (
        409,
        "uncount",
        6,
    )
    assert then(client, client.post(leave, json={"player": "Cy", "round": 2}))["counted"] == 6
    assert (
        then(client, client.post(f"{leave}?confirmed=true", json={"player": "Bo", "round": 1}))["counted"]
        == 5
    )


def test_only_the_host_deletes_a_game_or_learns_the_cards_to_come(tmp_path):
    access = lan_access(["192.0.2.7"], 8765)  # only a name here: the test client opens no socket
    app, token = create_app(tmp_path, access), {"authorization": f"Bearer {access.token}"}
    with TestClient(
        app, base_url="http://localhost:8765", client=("127.0.0.1", 50000), headers=token
    ) as host:
        guest = TestClient(app, base_url="http://192.0.2.7:8765", client=("192.0.2.8", 50000), headers=token)
        game, _ = new_game(guest, deal="basic")
        for path in ("/api/backup", f"{game}/dealer/link?page=x"):
            assert (guest.get(path).status_code, host.get(path).status_code) == (403, 200)
        assert guest.post("/api/backup", content=host.get("/api/backup").content).status_code == 403
        assert (guest.delete(game).status_code, guest.get(game).status_code) == (403, 200)
        assert (host.delete(game).status_code, guest.get(game).status_code) == (200, 404)


def test_a_print_whose_codes_lack_its_rules_is_read_after_its_town_is_edited_and_deleted(client):
    design = design_of(load_template())
    design["streets"][0]["lots"] = 12
    town = f"/api/towns/{client.post('/api/towns', json={'template': design}).json()['id']}"
    job = {"template": design, "per_page": 2}
    assert "do not fit" in client.post("/api/print/preview", json=job).headers["X-Notes"]
    pdf = client.post("/api/print", json=job).content
    client.delete(town).raise_for_status()
    game, _ = new_game(client)
    view = send(client, game, ("sheets.pdf", pdf))
    assert (view["unreadable"], totals(view), view["town"]["lots"][0]) == ([], [0, 0], 12)


def replaced(client, game, stored, new):
    """The outcome, and the new sheet's path."""
    waiting = f"{game}/sheets/{send(client, game, new, replace=stored)['question']['sheet']}"
    return then(client, client.post(f"{waiting}/accept", json={"replace": id_of(stored)})), waiting


@pytest.mark.parametrize(("field", "value"), [("plan.3", "7"), ("name", "Benny")])
def test_no_undo_carries_an_answer_to_another_players_sheet(client, field, value):
    game, (_, cleos) = new_game(client, ADA, CLEO)
    taken_back = then(client, undo(client, game, correct(client, cleos, field, value)))
    retaken, bens = replaced(client, game, cleos, BEN)
    assert undo(client, game, taken_back).status_code == 409
    answered = correct(client, bens, field, value)
    assert undo(client, game, retaken).status_code == 409
    undo(client, game, answered).raise_for_status()
    undo(client, game, retaken).raise_for_status()
    assert totals(send(client, game, BEN)) == [38, 68, 72]


def test_a_correction_that_a_retake_dropped_can_be_undone_once_it_is_back(client):
    game, (stored,) = new_game(client, BEN)
    corrected = correct(client, stored, "plan.3", "7")
    retaken, _ = replaced(client, game, stored, BEN)
    assert undo(client, game, corrected).json()["change"] is None
    assert totals(then(client, undo(client, game, retaken))) == [69]
    assert totals(then(client, undo(client, game, corrected))) == [75]


def test_undoing_a_retake_keeps_a_field_that_was_corrected_anew(client):
    game, (stored,) = new_game(client, BEN)
    correct(client, stored, "plan.3", "7")
    retaken, new = replaced(client, game, stored, BEN)
    correct(client, new, "plan.3", "3")
    assert totals(then(client, undo(client, game, retaken))) == [65]


def test_a_retake_asks_before_it_drops_the_corrections_of_a_saved_report(client):
    game, (stored,) = new_game(client, scanner.score(scanner.read(BEN, corrections=["plan.3=7"])).to_json())
    assert "reads 1 field otherwise" in send(client, game, BEN, replace=stored)["question"]["text"]


def test_a_missing_players_temps_stop_counting_when_their_sheet_comes(client):
    game, _ = new_game(client, ADA, BEN, people=["Ada", "Ben", "Cleo"])
    client.patch(game, json={"options": {"other_temps": "9"}}).raise_for_status()
    view = send(client, game, CLEO)
    assert totals(view) == [38, 72, 68] and view["problem"]


@pytest.mark.parametrize(
    ("settings", "sheets", "people"),
    [
        ({"people": ["Ada", "Benjamin"]}, (ADA, BEN), ["Ada", "Benjamin"]),
        ({"people": ["Ada", "Ben"], "options": {"players": 2}}, (ADA, BEN, CLEO), ["Ada", "Ben", "Cleo"]),
    ],
)
def test_the_next_game_has_each_player_once(client, settings, sheets, people):
    game, _ = new_game(client, *sheets, **settings)
    assert client.get(f"/api/games/{client.post(f'{game}/again').json()['next']}").json()["people"] == people


def test_a_retake_with_a_strangers_sheet_names_no_rival_who_shares_a_few_houses(client):
    game, (bens, cleos) = new_game(client, sheet("1 2 3 4 5 6 7 8 9 10"), sheet("", "3 5 9 10 11 12"))
    correct(client, bens, "name", "Ben")
    answer = send(client, game, sheet("1 2 7 8 9 10 11 12 13 14"), replace=cleos)
    assert "like another player's sheet" in answer["question"]["text"]


def test_a_second_photo_of_a_sheet_offers_to_replace_the_first(client):
    photo = PHOTOS / "ada.jpg"
    game, _ = new_game(client, photo)
    again = send(client, game, ("again.jpg", photo.read_bytes() + b"\0"))
    assert len(again["sheets"]) == 1 and "photographed again" in str(again["question"])


def test_a_list_of_records_leaves_the_mode_as_it_was_chosen(client):
    game, _ = new_game(client, ("table.json", f"[{BEN.read_text()}]"), options={"mode": "solo"})
    assert client.get(game).json()["options"]["mode"] == "solo"
