"""The bots that play to win."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scanner.play.engine import Move, apply_move, start_match
from scanner.play.playtest.series import Fixture, Setting, play_fixture
from scanner.play.strategists import PLANNER, STRATEGIES, Strategist, view_of
from templates.dealing.deal import Deal
from templates.dealing.shuffle import deal_game
from templates.town.loader import BUILT_IN_NAMES, load_template, template_from_json
from templates.town.model import Card
from tests.strategies import valid_templates
from tools.soak import complaints

CLASSIC = load_template("classic").rules


def first_turn(match, as_round_began=None):
    bot, seat, moves = Strategist(STRATEGIES[0], match.board.rules, Random(0)), match.seat, []
    seen = as_round_began or match.boards
    while not moves or moves[-1].kind != "end":
        moves.append(bot.choose(view_of(match, seen)))
        match = apply_move(match, moves[-1])
        assert match.seat == seat or moves[-1].kind == "end"
    return moves


@settings(max_examples=15, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(valid_templates(), st.integers(1, 2), st.booleans())
def test_any_town_is_played_to_its_end_with_moves_that_the_engine_accepts(template, players, advanced):
    game = play_fixture(Fixture(Setting(template.rules, players, 0, advanced), 0))
    assert len(game.seats) == players
    assert min(seat.rank for seat in game.seats) == 1


def test_a_view_holds_neither_the_cards_to_come_nor_what_a_rival_wrote_this_round():
    deal = deal_game(CLASSIC, seed=1)
    other_future = replace(deal, rounds=(deal.rounds[0], *deal_game(CLASSIC, seed=2).rounds[1:]), seed=2)
    views = []
    for cards, lot in ((deal, 1), (other_future, 9)):
        match = began = start_match(CLASSIC, cards, players=2)
        card = next(card for card in match.cards if card.effect != "temp")
        for move in (Move("write", (1, lot), card.number, card.effect), Move("end")):
            match = apply_move(match, move)
        views.append(view_of(match, began.boards))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    ("rules", "taken"),
    [
        ({"tracks": {"pools": [0, 30, 60]}}, "pool"),
        ({"streets": [{"lots": 10, "pools": [5], "parks": [0, 30, 60]}]}, "park"),
        ({"tracks": {"estate2": [2, 40]}}, "agent"),
    ],
)
def test_what_a_bot_takes_follows_the_towns_values(rules, taken):
    cards = (Card(8, "pool"), Card(8, "park"), Card(8, "agent"))
    match = start_match(template_from_json(rules).rules, Deal("standard", (), (cards,) * 2), players=2)
    assert [move.kind for move in first_turn(match)] == ["write", taken, "end"]


@pytest.mark.parametrize(("rivals_pools", "claims"), [(0, True), (9, False)])
def test_only_a_leader_ends_the_game_with_the_last_plan(rivals_pools, claims):
    rules = template_from_json({"plans": {"3Z": {"kind": "temps", "count": 1, "first": 2, "later": 1}}}).rules
    match = start_match(rules, Deal("standard", ("1A", "2A", "3Z"), ((Card(8, "temp"),) * 3,) * 2), players=2)
    own, rival = match.boards
    for _ in range(rivals_pools):
        rival = rival.cross("track.pools")
    match = match._replace(boards=(own._replace(claims={1: 8, 2: 11}), rival))
    assert any(move.kind == "claim" for move in first_turn(match)) == claims


@pytest.mark.parametrize(
    ("town", "plan"),
    [
        (town, plan.id)
        for town in BUILT_IN_NAMES[2:]
        for plan in load_template(town).rules.plans
        if plan.set == 3
    ],
)
def test_planners_meet_each_seasonal_plan_and_the_checker_agrees(town, plan):
    template = load_template(town)
    for seed in range(12):
        deal = replace(deal_game(template.rules, seed=seed), plans=("1A", "2A", plan))
        match = start_match(template.rules, deal, players=2)
        bots = [Strategist(PLANNER, template.rules, Random(seat)) for seat in range(2)]
        while not match.over:
            match = apply_move(match, bots[match.seat].choose(view_of(match, match.boards)))
        assert list(complaints(template, match)) == []
        if any(3 in board.claims for board in match.boards):
            return
    pytest.fail("nobody met it")
