"""What a deal's special cards settle: the phases that came, and the AAA's points for them."""

from dataclasses import replace

import pytest

from templates.dealing.deal import Deal, Special
from templates.town.model import Card
from templates.variants.ducklings import Ducklings
from tests.scanner.rules.sheets import brief, doubt, findings, sheet, table, verdict

ALL_YELLOW = ("_ _ 3 4 5", "_ 2 3 4", "1 2 3")
SOME = ("1 2 3 4 5", "1 2 3 4", "1 2")  # 11 rounds, and one yellow duckling home
NUMBERS = (1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5)


def town(*streets, **marks):
    return sheet(*streets, template="ducklings", **marks)


def dealt(mode="aaa", numbers=NUMBERS, **specials):
    rounds = tuple((Card(number, "park"),) * 3 for number in numbers)
    deal = Deal(mode, (), rounds, tuple(Special(when, card) for card, when in specials.items()))
    return {"mode": mode, "deal": deal}


@pytest.mark.parametrize(
    ("specials", "phases", "cards"),
    [
        ({"plan1": 5, "plan2": 9, "plan3": 2}, [1, 0, 1], (5, 9, 9)),
        ({"plan1": 11, "plan2": 12}, [1, None, 1], (11, 0, 11)),
        ({"plan3": 4}, [None, None, 1], (0, 0, 11)),
        ({}, [None, None, 1], (None, None, None)),
    ],
)
def test_the_cards_settle_a_phase_that_the_player_did_not_bring(specials, phases, cards):
    result = verdict(town(*SOME, phases=phases), **dealt(**specials), aaa_points=0)
    assert (result.aaa.cards, result.findings) == (cards, ())
    assert result.aaa.ducklings == sum((count or 0) // 2 for count in cards)
    assert (result.aaa.wins is None) == (None in cards)


def test_only_a_phase_that_the_player_brought_at_an_unknown_time_is_asked_for():
    early = dealt(numbers=(1, 2, 2, 3, 3, 3, 4, 4, 5, 9, 10, 11), plan1=20, plan2=12)
    record = town(*ALL_YELLOW[:2], "1 2 3 9 10 11", phases=[8, 0, 8])
    assert verdict(record, **early).aaa.cards == (None, 12, 12)
    assert verdict(record, **early, aaa_cards=(10,), aaa_points=0).aaa.total == 17
    late = dealt(numbers=(9, 10, 11, 1, 2, 2, 3, 3, 3, 4, 4, 5), plan1=20, plan2=12)
    assert verdict(record, **late).aaa.cards == (12, 12, 12)


def test_a_figure_less_than_the_family_shows_that_the_card_came_first():
    game = dealt(numbers=(1, 2, 2, 3, 3, 3, 4, 4, 5, 9, 10, 11), plan1=6, plan2=20)
    assert verdict(town(*ALL_YELLOW[:2], "1 2 3 9 10 11", phases=[2, None, 8]), **game).aaa.cards == (
        6,
        0,
        12,
    )


@pytest.mark.parametrize(("mode", "card"), [("solo", "solo"), ("aaa", "plan1")])
def test_a_phase_is_written_if_and_only_if_its_card_was_drawn(mode, card):
    def found(phase_1, when, *doubts):
        game = dealt(mode, (*NUMBERS, 1), **{card: when})
        return findings(town(*SOME, phases=[phase_1, 0, 1]), *doubts, **game)

    assert (found(1, 11), found(None, 12), found(0, 12)) == ([], [], [])
    assert found(1, 12) == ["duckling phase.1"]
    assert found(None, 11) == ["(duckling) phase.1"]
    assert found(1, 12, doubt("track.refusals.1", "no", "yes")) == ["(duckling) phase.1"]


def test_a_phase_that_another_sheet_has_written():
    done, blank = town(*ALL_YELLOW, phases=[8]), town("_ _ _ _ _ 6 7 8", "_ _ _ _ 1 2 3 4", "1 2")
    (finding,) = (one for one in table(done, blank).findings if one.rule == "duckling")
    assert (brief([finding]), finding.sheets) == (["(duckling) phase.1"], (1,))


def test_in_a_town_with_one_family_phase_3_may_come_before_the_others_card():
    record = town(*SOME, phases=[1, 0, 1])
    yellow_only = replace(record.rules, variants=(Ducklings(record.rules.variant(Ducklings).families[:1]),))
    lonely = replace(record, template=replace(record.template, rules=yellow_only))
    game = {"mode": "aaa", "aaa_cards": (5, 9, 5)}
    assert (findings(record, **game), findings(lonely, **game)) == (["(duckling)"], [])
