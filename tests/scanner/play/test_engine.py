"""The rules of play, each worked out from the text."""

import pytest

from scanner.play.engine import IllegalMoveError, Move, apply_move, legal_moves, outcomes, start_match
from templates.dealing.deal import Deal, Special
from templates.town.loader import template_from_json
from templates.town.model import Card

END = Move("end")
TINY = {"streets": [{"lots": 4, "pools": [2], "parks": [0, 2]}]}


def game(*rounds, town="classic", players=1, mode="standard", plans=(), **deal):
    """A round is written "8 park", and shows that card three times."""
    cards = tuple((Card(int(text.split()[0]), text.split()[1]),) * 3 for text in (*rounds, "1 park"))
    return start_match(template_from_json(town).rules, Deal(mode, plans, cards, **deal), players)


def play(match, *moves):
    for move in moves:
        match = apply_move(match, move)
    return match


def write(lot, number, effect, street=1):
    return Move("write", (street, lot), number, effect)


def offered(match, kind):
    return [move for move in legal_moves(match) if move.kind == kind]


def test_numbers_rise_strictly_and_may_leave_gaps():
    match = play(game("8 park", "8 park", "9 park", town=TINY), write(2, 8, "park"), END)
    assert {move.kind for move in legal_moves(match)} == {"refuse"}
    match = play(match, Move("refuse"), END)
    assert {move.place for move in legal_moves(match)} == {(1, 3), (1, 4)}
    with pytest.raises(IllegalMoveError):
        play(match, write(1, 9, "park"))


def test_nobody_refuses_by_choice_or_is_forced_to_use_a_temp():
    match = game("8 park", "8 temp", town=TINY)
    assert not offered(match, "refuse")
    match = play(match, write(2, 8, "park"), END)
    assert offered(match, "refuse")
    assert {move.number for move in offered(match, "write")} == {6, 7, 9, 10}


def test_a_temp_stops_at_0_and_a_change_of_0_crosses_a_box():
    match = game("1 temp")
    assert {move.number for move in legal_moves(match)} == {0, 1, 2, 3}
    assert play(match, write(1, 1, "temp")).board.crossed["track.temps"] == 1


def test_a_pool_needs_a_lot_with_one():
    assert offered(play(game("8 pool"), write(3, 8, "pool")), "pool")
    assert not offered(play(game("8 pool"), write(4, 8, "pool")), "pool")


def test_a_full_track_cannot_be_used():
    match = game("1 park", "2 park", town=TINY)
    match = play(match, write(1, 1, "park"), Move("park", (1, 1)), END, write(2, 2, "park"))
    assert legal_moves(match) == [END]


def test_a_copy_crosses_no_fence_and_is_never_fenced_off():
    match = game("5 surveyor", "9 bis", "10 surveyor")
    match = play(match, write(2, 5, "surveyor"), Move("fence", (1, 2)), END, write(1, 9, "bis", street=2))
    assert {move.place for move in offered(match, "copy")} == {(1, 1), (2, 2)}
    match = play(match, Move("copy", (1, 1), 5, houses=((1, 2),)), END, write(5, 10, "surveyor"))
    assert (1, 1) not in {move.place for move in offered(match, "fence")}


def test_numbering_starts_afresh_beyond_a_roundabout():
    match = play(game("15 park", "2 park", town=TINY, advanced=True), write(1, 15, "park"), END)
    match = play(match, Move("roundabout", (1, 2)))
    assert match.board.fences == {(1, 1), (1, 2)}
    assert {move.place for move in offered(match, "write")} == {(1, 3), (1, 4)}
    assert not offered(game("8 park"), "roundabout")


def test_the_third_refusal_ends_the_game():
    match = play(game(*["8 park"] * 9, town=TINY), write(2, 8, "park"), END, *[Move("refuse"), END] * 2)
    assert not match.over
    match = play(match, Move("refuse"), END)
    assert (match.over, legal_moves(match), outcomes(match)[0].points["refusals"]) == (True, [], -5)


def test_those_who_meet_a_plan_in_the_same_round_are_all_first():
    town = {"plans": {"1Z": {"kind": "temps", "count": 1, "first": 6, "later": 3}}}
    hire, claim = write(1, 8, "temp"), Move("claim", number=1)
    match = game("8 temp", "9 park", town=town, players=3, plans=("1Z",))
    match = play(match, hire, claim, END, hire, claim, END, hire, END)
    match = play(match, *[write(2, 9, "park"), END] * 2, write(2, 9, "park"), claim)
    assert [board.claims[1] for board in match.boards] == [6, 6, 3]


def test_the_solo_card_scores_every_phase_at_once():
    match = game("1 park", "2 park", "3 park", town="ducklings", mode="solo", specials=(Special(3, "solo"),))
    for lot in (1, 2, 3):
        match = play(match, write(lot, lot, "park", street=3), END)
    assert [match.board.ledger[f"phase.{phase}"] for phase in (1, 2, 3)] == [1, 0, 1]
