import re

import pytest

from scanner.play.engine import to_record
from scanner.play.variants.ducklings import aaa_stack_at_phases
from templates import load_template
from templates.dealing.shuffle import deal_game
from templates.town.loader import template_from_json
from tests.scanner.rules.sheets import sheet
from tests.scanner.web.bot_games import SMALL_POND, played
from tests.scanner.web.calls import BEN, files, move, new_game, sheets_of, stack_the_deck, then, undo

EXPERT = {"mode": "expert", "players": 3}


def dealing(client, *actions, **settings):
    """The game's path, and its view."""
    game, _ = new_game(client, deal="basic", **settings)
    for action in actions:
        move(client, game, action).raise_for_status()
    return game, client.get(game).json()


def test_the_dealer_audits_the_sheets_and_shows_no_card_to_come(client):
    game, view = dealing(client, "next")
    numbers = {card["number"] for card in view["dealer"]["hands"][0]}
    absent = next(n for n in range(1, 16) if n not in numbers)
    client.post(f"{game}/sheets", files=files(sheet(str(min(numbers))), sheet(str(absent))))
    assert [[f["rule"] for f in one["findings"]] for one in sheets_of(client, game)] == [[], ["deal"]]
    deal = client.get(f"{game}/report.json").json()["game"]["deal"]
    assert (len(deal["rounds"]), "seed" in deal) == (1, False)


@pytest.mark.parametrize(("action", "rounds"), [("next", 3), ("undo", 1)])
def test_two_phones_that_tap_together_make_one_move_and_the_second_is_told(client, action, rounds):
    game, screen = dealing(client, "next", "next")
    move(client, game, action, screen)
    answer = then(client, move(client, game, action, screen))
    assert (answer["dealer"]["round"], answer["change"], "had" in answer["notice"]) == (rounds, None, True)


def test_a_claim_that_crosses_another_move_counts_for_the_round_that_was_seen(client):
    game, screen = dealing(client, "next")
    first, second, _ = screen["options"]["plans"]
    move(client, game, "claim", screen, plan=first)
    move(client, game, "next", screen)
    dealer = then(client, move(client, game, "claim", screen, plan=second))["dealer"]
    assert (dealer["round"], [plan["claimed_in"] for plan in dealer["plans"]]) == (2, [1, 1, None])
    assert "the same points" in move(client, game, "claim", screen, plan=first).json()["notice"]


def test_a_move_from_a_round_that_was_taken_back_is_refused_aloud(client):
    game, screen = dealing(client, "next", "next")
    move(client, game, "undo")
    answer = move(client, game, "claim", screen, plan=screen["options"]["plans"][0])
    assert (answer.status_code, "back to round 1" in answer.json()["detail"]) == (409, True)


def test_a_claimed_plan_keeps_the_points_that_it_was_claimed_for(client):
    game, view = dealing(client, "next")
    plan = next(plan for plan in view["town"]["plans"] if plan["id"] == view["options"]["plans"][0])
    move(client, game, "claim", plan=plan["id"])
    state = then(client, move(client, game, "next"))["dealer"]["plans"][0]
    assert (state["claimed_for"], state["later"]) == (plan["first"], True)


def test_the_reshuffle_comes_once_in_the_round_of_the_first_claim(client):
    game, view = dealing(client, "next")
    first, second, _ = view["options"]["plans"]
    assert move(client, game, "reshuffle").status_code == 422
    before = then(client, move(client, game, "claim", plan=first))["dealer"]
    assert then(client, move(client, game, "reshuffle"))["dealer"]["next"] == before["next"]
    assert move(client, game, "reshuffle").status_code == 422
    assert then(client, move(client, game, "undo"))["dealer"] == before
    move(client, game, "next")
    assert not then(client, move(client, game, "claim", plan=second))["dealer"]["can_reshuffle"]
    assert move(client, game, "reshuffle").status_code == 422


def test_the_last_round_shows_no_next_effects(client):
    _, view = dealing(client, *["next"] * 35)
    assert (view["dealer"]["last_round"], view["dealer"]["next"]) == (35, [])


def test_the_plans_that_a_dealer_drew_go_with_it(client):
    game, _ = new_game(client, BEN, options={"plans": "3F"})
    before = client.get(game).json()
    started = then(client, client.put(f"{game}/dealer", json={}))
    assert (started["options"], started["sheets"]) == (before["options"], before["sheets"])
    assert then(client, move(client, game, "next"))["options"]["plans"][2] == "3F"
    stopped = then(client, client.delete(f"{game}/dealer"))
    assert (stopped["options"], stopped["sheets"]) == (before["options"], before["sheets"])
    assert then(client, undo(client, game, stopped))["dealer"]["round"] == 1


@pytest.mark.parametrize("options", [{"plans": ""}, {"plans": "1K"}, {"mode": "solo"}, {"players": 4}])
def test_settings_that_do_not_fit_a_running_deal_need_a_new_one(client, options):
    game, before = dealing(client, "next", options=EXPERT)
    refused = client.patch(game, json={"options": options})
    assert (refused.status_code, refused.json()["about"]) == (409, "redeal")
    again = then(client, client.patch(f"{game}?confirmed=true", json={"options": options}))
    assert (again["dealer"]["round"], len(again["dealer"]["plans"])) == (0, 3)
    assert then(client, undo(client, game, again))["dealer"] == before["dealer"]


def test_a_new_town_under_a_running_deal_can_be_undone_and_redone(client):
    game, before = dealing(client, "next")
    changed = then(client, client.patch(f"{game}?confirmed=true", json={"template": "ducklings"}))
    undone = then(client, undo(client, game, changed))
    assert (undone["dealer"], undone["town"]) == (before["dealer"], before["town"])
    assert undo(client, game, undone).json()["about"] == "redeal"
    assert then(client, undo(client, game, undone, confirmed=True))["dealer"] == changed["dealer"]


def test_before_the_first_cards_the_hands_follow_the_number_of_players(client):
    game, view = dealing(client, options=EXPERT)
    assert (
        then(client, client.patch(game, json={"options": {"players": 5}}))["options"]["plans"]
        == view["options"]["plans"]
    )
    assert len(then(client, move(client, game, "next"))["dealer"]["hands"]) == 5


def test_passes_wait_on_the_server_until_everyone_has_chosen(client):
    game, view = dealing(client, "next", options=EXPERT, people=["Ada", "Bo"])
    for seat, card in ((0, 1), (2, 0), (0, 2)):
        move(client, game, "pass", seat=seat, card=card)
    assert move(client, game, "next").json()["detail"] == "Bo must still choose a card to pass on."
    move(client, game, "pass", seat=1, card=1)
    before, after = view["dealer"]["hands"], then(client, move(client, game, "next"))["dealer"]["hands"]
    assert [hand[0] for hand in after] == [before[2][0], before[0][2], before[1][1]]
    assert move(client, game, "pass", view, seat=0, card=0).status_code == 409
    assert then(client, move(client, game, "undo"))["dealer"]["passes"] == [2, 1, 0]


def test_a_round_in_the_middle_cannot_be_undone(client):
    game, _ = dealing(client)
    first = move(client, game, "next").json()
    move(client, game, "next")
    assert (undo(client, game, first).status_code, client.get(game).json()["dealer"]["round"]) == (409, 2)


def ducklings_after(client, answer):
    (shown,) = then(client, answer)["dealer"]["variants"]
    return shown


def phases(client, answer):
    """Each with its round."""
    return dict(map(int, re.findall(r"\d+", fact)) for fact in ducklings_after(client, answer)["facts"])


def test_at_a_table_two_families_of_two_players_are_not_phase_3(client):
    game, _ = dealing(client, "next", template="ducklings")
    move(client, game, "call", subject="black")
    move(client, game, "next")
    assert phases(client, move(client, game, "call", subject="yellow")) == {2: 1, 1: 2}
    assert "already came in round 1" in move(client, game, "call", subject="black").json()["notice"]
    move(client, game, "next")
    assert phases(client, move(client, game, "call", subject="both")) == {2: 1, 1: 2, 3: 3}


def test_a_streets_bonus_goes_to_those_who_reach_its_last_cone_in_the_first_round(client):
    game, _ = dealing(client, "next", template="ice-cream")
    (shown,) = then(client, move(client, game, "call", subject="bonus.2"))["dealer"]["variants"]
    assert shown["facts"] == ["The bonus of street 2 was won in round 1."]
    assert [call["subject"] for call in shown["calls"]] == ["bonus.1", "bonus.3"]
    assert "rings the bonus" in move(client, game, "call", subject="bonus.2").json()["notice"]
    move(client, game, "next")
    assert "cross it out" in move(client, game, "call", subject="bonus.2").json()["notice"]


def test_the_solo_card_brings_every_phase_that_is_left(client, tmp_path):
    deal = deal_game(load_template("ducklings").rules, "solo", 1)
    game, _ = dealing(client, template="ducklings", options={"mode": "solo"})
    stack_the_deck(tmp_path / "data", game, deal)
    move(client, game, "next")
    move(client, game, "call", subject="yellow")
    drawn = deal.specials[0].round
    for _ in range(drawn - 1):
        answer = move(client, game, "next")
    assert (phases(client, answer), ducklings_after(client, answer)["calls"]) == (
        {1: 1, 2: drawn, 3: drawn},
        [],
    )


@pytest.mark.parametrize("seed", [0, 3, 4, 11, 12])
def test_the_dealer_counts_the_aaa_s_cards_as_the_engine_does(client, tmp_path, seed):
    template = template_from_json(SMALL_POND)
    match, rounds = played(template, "aaa", seed)
    game, _ = dealing(client, template=SMALL_POND, options={"mode": "aaa", "aaa_points": 30})
    stack_the_deck(tmp_path / "data", game, match.deal)
    called = set()
    for turn in rounds:
        move(client, game, "next")
        for family in turn.homes - called:
            move(client, game, "call", subject="both" if len(turn.homes) == 2 else family)
        called = turn.homes
    move(client, game, "next")  # one too many, as people do
    view = then(client, client.post(f"{game}/sheets", files=files(to_record(template, match.boards[0]))))
    assert view["aaa"]["total"] == 30 + sum(cards // 2 for cards in aaa_stack_at_phases(match))
    assert (view["aaa"]["complete"], view["sheets"][0]["counts"]["errors"]) == (True, 0)


def test_play_again_starts_one_game_with_the_same_people(client):
    game, _ = dealing(client, title="Friday", template="ducklings", options=EXPERT, people=["Ada"])
    client.post(f"{game}/sheets", files=files(BEN))
    first, second = (client.post(f"{game}/again").json()["next"] for _ in range(2))
    following = client.get(f"/api/games/{first}").json()
    assert (first, following["title"], following["sheets"]) == (second, "Friday (2)", [])
    assert (following["dealer"]["seats"], following["town"]["variants"]) == (
        ["Ada", "Ben", "Player 3"],
        ["ducklings"],
    )


def test_a_sheet_far_shorter_than_the_aaa_s_stack_is_remarked_on(client):
    game, _ = dealing(client, "next", "next", "next", template="ducklings", options={"mode": "aaa"})
    view = then(client, client.post(f"{game}/sheets", files=files(sheet("5", template="ducklings"))))
    assert view["problem"].startswith("3 rounds were dealt, but the sheet shows 1.")
