import pytest

from scanner.rules.record_json import record_from_json, record_to_json
from templates.errors import CompanionError
from tests.scanner.rules.sheets import FULL, brief, doubt, findings, rules_broken, sheet, table, verdict


def shore(*streets, sold=(), bonuses=(), **more):
    cones = {"sold": list(sold), "bonuses": list(bonuses)}
    return sheet(*streets, template="ice-cream", more={"cones": cones}, **more)


def test_a_cone_scores_its_scoops_and_a_bonus_one_for_each_cone_of_its_street():
    record = shore(FULL[0], "_ _ _ 4", sold=["1.10", "1.5", "1.1", "2.4"], bonuses=[1])
    assert verdict(record).score.extras == 1 + 3 + 1 + 3 + 1
    assert findings(record) == []


def test_a_record_keeps_its_cones():
    record = shore(FULL[0], sold=["1.10", "1.1"], bonuses=[1])
    assert record_to_json(record)["cones"] == {"sold": ["1.1", "1.10"], "bonuses": [1]}
    assert record_from_json(record_to_json(record)) == record


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"sold": ["1.2"]}, "no cone at '1.2'"),
        ({"sold": [1.1]}, "1.10"),
        ({"bonuses": [4]}, "street 4"),
    ],
)
def test_a_wrong_record_says_why(more, cause):
    with pytest.raises(CompanionError, match=cause):
        shore(**more)


def test_a_town_without_cones_takes_none():
    with pytest.raises(CompanionError, match="cones"):
        sheet(more={"cones": {"sold": ["1.1"]}})


@pytest.mark.parametrize("street", ["", "_ _ _ _|O|"])
def test_only_a_numbered_house_buys_a_cone(street):
    assert findings(shore(street, sold=["1.5"])) == ["cone cone.1.5"]


@pytest.mark.parametrize(
    ("street", "reaching", "short"), [(1, [1], [2, 10]), (2, [10, 11], [1, 9]), (3, [1, 11, 12], [2, 10])]
)
def test_a_bonus_needs_a_house_at_or_past_the_last_cone(street, reaching, short):
    def is_accused(lot):
        record = shore(*[""] * (street - 1), "_ " * (lot - 1) + "7", bonuses=[street])
        return f"cone bonus.{street}" in findings(record)

    assert [lot for lot in reaching + short if is_accused(lot)] == short


def test_the_house_furthest_along_must_have_sold_its_cone():
    assert findings(shore("_ _ 3 _ 5", sold=["1.5"])) == ["(cone) cone.1.3"]
    assert findings(shore("_ _ 3 _ 5", sold=["1.3"])) == []


def test_a_truck_that_may_start_at_either_end_is_doubted_only_if_both_ends_are_unsold():
    assert findings(shore("", "", "_ 2 _ 4", sold=["3.2"])) == []
    assert findings(shore("", "", "_ 2 _ 4")) == ["(cone) cone.3.2 cone.3.4"]


def test_somebody_must_have_won_the_bonus_of_a_street_that_was_driven():
    driven, behind = shore("1", sold=["1.1"]), shore("_ 2")
    assert "(cone) bonus.1" in brief(table(driven, behind, players=2).findings)
    winner = shore("1", sold=["1.1"], bonuses=[1])
    assert "(cone) bonus.1" not in brief(table(driven, winner, players=2).findings)
    assert findings(driven, mode="solo") == ["(cone) bonus.1"]


def test_a_doubted_ring_accuses_nobody():
    assert verdict(shore(sold=["1.5"]), doubt("cone.1.5", "yes", "no")).verdict == "undecided"


SECOND = ["2.1", "2.2", "2.4", "2.5", "2.7", "2.9", "2.10"]
FOURS = ("_ _|3 4 5 6|", "_ _ _ _ _ _|7 8 9 10|", "1 2 3 4|")
IN_FOURS = ["1.3", "1.5", "1.6", "2.7", "2.9", "2.10", "3.1", "3.2", "3.4"]


@pytest.mark.parametrize(
    ("plan", "points", "streets", "met", "unmet"),
    [
        ("3Q", 6, ("", FULL[1]), SECOND, SECOND[1:]),
        ("3R", 7, ("", "", "1 2 3|4 5 6 7|8 9 10 11 12"), [], ["3.4"]),
        ("3S", 8, FOURS, IN_FOURS, IN_FOURS[:-1]),
    ],
)
def test_its_plans(plan, points, streets, met, unmet):
    records = (shore(*streets, sold=sold, plans=[None, None, points]) for sold in (met, unmet))
    assert ["plan" in rules_broken(record, plans=(plan,)) for record in records] == [False, True]
