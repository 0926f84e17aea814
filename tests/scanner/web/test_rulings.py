"""The organiser's rulings, and changes that do not get in each other's way."""

import pytest

from templates.errors import UsageError
from templates.tournament.file import tournament_from_json
from tests.pdf_words import lines_by_page
from tests.scanner.tournament.events import photos, standing, standings_of, truth
from tests.scanner.web.calls import history, send, undo
from tests.scanner.web.test_regulars import players, record
from tests.scanner.web.test_tournaments import as_report, change, exported, started


def is_final(client, game):
    return not any(one.provisional for one in exported(client, game).standings)


def with_an_error():
    sheets = photos()
    return sheets | {(1, "Ada"): sheets[1, "Ada"].corrected("plan.1", "99")}


def test_an_accepted_sheet_counts_less_its_penalty_and_the_standings_say_so(client):
    game, _ = started(client, with_an_error().values())
    before = standing(exported(client, game), "Ada")
    assert "errors" in before.provisional
    ruled = change(client, game, "rule", player="Ada", round=1, ruling="accepted", penalty=5)
    report = exported(client, game)
    assert is_final(client, game) and standing(report, "Ada").total == before.total - 5
    assert standings_of(ruled) == standings_of(report.to_json())
    assert report.verdict == "illegal"  # a ruling does not unsay the error
    printed = str(lines_by_page(client.get(f"{game}/tournament/files/standings.pdf").content))
    assert "†" in printed and "5 points" in report.to_csv()
    undo(client, game, ruled).raise_for_status()
    assert standing(exported(client, game), "Ada") == before


def test_a_penalty_counts_in_the_players_record_too(client):
    game, _ = started(client, [sheet for (number, _), sheet in with_an_error().items() if number == 1])
    before = record(client, "Ada")["series"][0]
    change(client, game, "rule", player="Ada", round=1, ruling="accepted", penalty=500)
    after = record(client, "Ada")["series"][0]
    assert (before["wins"], after["wins"], after["mean"]) == (1, 0, before["mean"] - 500)


def test_a_lost_sheet_accuses_no_table_mate_and_counts_if_it_turns_up(client):
    sheets = photos()
    lost = sheets.pop((2, "Bo"))
    game, _ = started(client, sheets.values())
    assert not is_final(client, game)
    change(client, game, "rule", player="Bo", round=2, ruling="lost")
    report = exported(client, game)
    assert is_final(client, game) and report.verdict != "illegal"
    assert not any(row["wins_open"] for row in players(client).values())
    assert (standing(report, "Bo").states[1], standing(report, "Bo").rounds[1]) == ("lost", None)
    assert standings_of(send(client, game, as_report([lost]))) == truth()


@pytest.mark.parametrize(("ruling", "is_in"), [("lost", True), ("accepted", False)])
def test_a_ruling_must_fit_the_seat(client, ruling, is_in):
    game, _ = started(client, [photos()[1, "Ada"]] * is_in)
    order = {"player": "Ada", "round": 1, "ruling": ruling}
    assert client.post(f"{game}/tournament/rule", json=order).status_code == 409


def test_a_ruling_follows_a_rename_and_a_typed_one_is_checked(client):
    game, _ = started(client)
    file = f"{game}/tournament/files/tournament.json"
    assert client.get(file).json()["format"] == 1
    change(client, game, "rule", player="Bo", round=2, ruling="lost")
    change(client, game, "rename", player="Bo", name="Bob")
    saved = client.get(file).json()
    assert (saved["format"], list(saved["rounds"][1]["rulings"])) == (2, ["Bob"])
    saved["rounds"][1]["rulings"]["Nobody"] = saved["rounds"][1]["rulings"]["Bob"]
    with pytest.raises(UsageError, match="Nobody"):
        tournament_from_json(saved)


def test_one_of_three_renames_is_undone_and_an_old_name_is_free(client):
    game, _ = started(client, photos().values())
    renames = [change(client, game, "rename", player=name, name=f"{name} B") for name in ("Ada", "Bo", "Cy")]
    undo(client, game, renames[1]).raise_for_status()
    standings = standings_of(change(client, game, "rename", player="Di", name="Ada"))
    assert [standings[new] for new in ("Ada B", "Bo", "Cy B", "Ada")] == [
        truth()[old] for old in ("Ada", "Bo", "Cy", "Di")
    ]


def test_the_history_says_what_became_of_an_added_sheet(client):
    own = photos()[2, "Ada"]
    game, _ = started(client, [own])
    send(client, game, as_report([own.corrected("plan.1", "99")]))
    first, second = history(client, game)[-2:]
    assert "round 2" in first and "second" in second
