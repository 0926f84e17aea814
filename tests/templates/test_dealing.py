from collections import Counter
from itertools import pairwise

import pytest

from templates import UsageError, deal_from_json, deal_game, deal_to_json, load_template
from templates.dealing.shuffle import expert_hands, reshuffle
from templates.town.model import MODES

RULES = load_template().rules


@pytest.mark.parametrize("mode", MODES)
def test_a_deal_survives_json(mode):
    deal = deal_game(RULES, mode, seed=5, players=3, advanced=True)
    assert deal_from_json(deal_to_json(deal)) == deal != deal_game(RULES, mode, 6, 3, True)


def test_a_pair_is_the_effect_of_one_card_and_the_number_of_the_next():
    rounds = deal_game(RULES, seed=1).rounds
    assert len(rounds) >= 35  # 33 lots and 2 refusals
    cards = Counter(
        (pair.number, later.effect)
        for now, following in pairwise(rounds[:27])
        for pair, later in zip(now, following, strict=True)
    )
    assert cards <= Counter((card.number, card.effect) for card in RULES.deck)
    assert cards.total() == 78


@pytest.mark.parametrize(("mode", "cards"), [("solo", ["solo"]), ("aaa", ["plan1", "plan2", "plan3"])])
def test_a_solo_deal_is_the_whole_deck_with_its_specials_in_the_bottom_half(mode, cards):
    for seed in range(40):
        deal = deal_game(RULES, mode, seed)
        assert sorted(card for three in deal.rounds for card in three) == list(RULES.deck)
        assert sorted(special.card for special in deal.specials) == cards
        assert all(14 <= special.round <= 27 for special in deal.specials)


def test_advanced_plans_come_only_in_the_advanced_game():
    def drawn(advanced):
        return {plan for seed in range(150) for plan in deal_game(RULES, "solo", seed, 1, advanced).plans}

    assert (len(drawn(False)), len(drawn(True))) == (18, 28)


def test_the_reshuffle_keeps_the_past_and_the_top_cards_and_comes_once():
    deal = deal_game(RULES, seed=2)
    after = reshuffle(deal, RULES, 9)
    assert (after.rounds[:9], after.next_effects(9)) == (deal.rounds[:9], deal.next_effects(9))
    assert after.rounds[9:] != deal.rounds[9:]
    with pytest.raises(UsageError, match="already"):
        reshuffle(after, RULES, 12)


def test_experts_pass_a_card_on_and_the_deck_is_refilled():
    deal = deal_game(RULES, "expert", seed=3, players=8)
    assert expert_hands(deal, [[2] * 8])[1][0] == deal.hands[0][2]
    held = Counter(card for hand in expert_hands(deal, [[0] * 8] * 30) for card in hand)
    assert held.total() == 24 and held <= Counter(RULES.deck)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"rounds": [[[8, "park"]] * 2]}, r"rounds\[1\]"),
        ({"rounds": [[[8, "prak"]] * 3]}, "Did you mean 'park'"),
        ({"round": []}, "Did you mean 'rounds'"),
        ({"format": 2}, "newer release"),
    ],
)
def test_a_wrong_deal_is_refused_with_its_place(value, message):
    with pytest.raises(UsageError, match=message):
        deal_from_json(value)


def test_the_corners_announce_the_effects_of_the_next_round():
    deal = deal_game(RULES, seed=1)
    assert deal.next_effects(1) == tuple(pair.effect for pair in deal.rounds[1])
    assert deal.next_effects(len(deal.rounds)) == deal_game(RULES, "solo").next_effects(1) == ()
