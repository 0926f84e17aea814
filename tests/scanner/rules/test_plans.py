from dataclasses import replace

import pytest

from scanner.play.engine.board import empty_board
from scanner.play.engine.goals import ways_to_claim
from scanner.rules.analysis import AnalysedRecord
from templates.errors import UsageError
from tests.scanner.rules.sheets import FULL, brief, findings, sheet, table

ESTATE_PLANS = {
    "1A": ([1, 1, 1, 1, 1, 1], 8, 4),
    "1B": ([2, 2, 2, 2], 8, 4),
    "1C": ([3, 3, 3], 8, 4),
    "1D": ([4, 4], 6, 3),
    "1E": ([5, 5], 8, 4),
    "1F": ([6, 6], 10, 6),
    "2A": ([1, 1, 1, 6], 11, 6),
    "2B": ([2, 2, 5], 10, 6),
    "2C": ([3, 3, 4], 12, 7),
    "2D": ([3, 6], 8, 4),
    "2E": ([4, 5], 9, 5),
    "2F": ([1, 1, 1, 4], 9, 5),
    "3A": ([1, 2, 6], 12, 7),
    "3B": ([1, 4, 5], 13, 7),
    "3C": ([3, 4], 7, 3),
    "3D": ([2, 5], 7, 3),
    "3E": ([1, 2, 2, 3], 11, 6),
    "3F": ([2, 3, 5], 13, 7),
}
POOLS = ("1 2 3* 4 5 6 7* 8* 9 10", "1* 2 3 4* 5 6 7 8* 9 10 11", "1 2* 3 4 5 6 7* 8 9 10 11* 12")
ROUNDED = "1 2 3* 4 5 6 7* 8*|O|"


def with_estates(sizes):
    """All in street 3."""
    numbers = iter(range(1, 13))
    return sheet("", "", "".join(" ".join(str(next(numbers)) for _ in range(size)) + "|" for size in sizes))


def ducklings(*streets):
    return sheet(*streets, template="ducklings")


ROADS = ("_ _ 3 _ _ _ _ _ 9", "_ 2 _ 4 _ _ 7 _ 9 10")
HEDGES = ("_ _ 3 4 5 _ _ _ 9 10", "_ 2 3 4 _ 6 7 _ 9 10")
FIVE_EACH = ("_ _ _ _ _ _ _ _ 9 10", "_ 2 3 4 _ _ _ _ 9 10")
OTHER_PLANS = {
    "1G": (8, 4, sheet("", "", FULL[2]), sheet(*FULL[:2], FULL[2].replace("12", "_"))),
    "1H": (6, 3, sheet("1 2 3 4|O|1 2 3 4 5"), sheet("_ 2 3 4|O|1 2 3 4 5", FULL[1])),
    "1I": (8, 3, sheet("1 1b 1b 2 2b 3 3b 3b", FULL[1]), sheet("1 1b 1b 2 2b 3 3b", "1 1b 2 3")),
    "1J": (6, 3, sheet(FULL[0], temps=7), sheet(FULL[0], temps=6)),
    "1K": (7, 4, sheet("O|_ _ _ _ _ _ _ _ 9", *FULL[1:]), sheet("_ _ _ _ _ _ _ _ _ 9", *FULL[1:])),
    "2G": (7, 4, sheet(*FULL, parks=[3, 0, 5]), sheet(*FULL, parks=[3, 3, 4])),
    "2H": (10, 5, sheet(ROUNDED, parks=[3]), sheet(POOLS[0], "O|", parks=[3])),
    "2I": (7, 4, sheet(POOLS[0], "", POOLS[2]), sheet(POOLS[0], "1* 2 3 4*", "1 2* 3 4 5 6 7*")),
    "2J": (10, 5, sheet("", "", POOLS[2], parks=[0, 0, 5]), sheet(*POOLS, parks=[3, 4, 4])),
    "2K": (8, 3, sheet("", POOLS[1], parks=[0, 4]), sheet("", POOLS[1].replace("8*", "8"), parks=[0, 4])),
    "3G": (8, 4, ducklings(*ROADS, "_ _ 3 _ _ _ _ 8 _ 10"), ducklings(*ROADS, "_ _ 3 _ _ _ _|O|_ 10")),
    "3H": (10, 5, ducklings(*HEDGES), ducklings(HEDGES[0], HEDGES[1].replace("6", "_"))),
    "3I": (
        7,
        3,
        ducklings(*FIVE_EACH, "1 2 3 _ _ _ _ _ 9 10"),
        ducklings(*FIVE_EACH, "1 2 3 _ _ _ _ _ _ 10"),
    ),
}
PLANS = {
    **{
        plan: (first, later, with_estates(sizes), with_estates([*sizes[:-1], sizes[-1] - 1 or 2]))
        for plan, (sizes, first, later) in ESTATE_PLANS.items()
    },
    **OTHER_PLANS,
}


def claiming(record, **points):
    return replace(record, plans=tuple(points.get(f"set{number}") for number in "123"))


def engine_allows(record, plan_id):
    town = AnalysedRecord(record)
    lots = {(s, n): lot for s, row in enumerate(record.streets, 1) for n, lot in enumerate(row.lots, 1)}
    board = empty_board(record.rules)._replace(
        numbers={place: lots[place].number for place in town.houses},
        roundabouts=frozenset(town.roundabouts),
        copies=frozenset(place for place, lot in lots.items() if lot.bis),
        fences=frozenset((s, n) for s, row in enumerate(record.streets, 1) for n in row.fences),
        pools=frozenset((s, n) for s, row in enumerate(record.streets, 1) for n in row.pools),
        crossed=record.crossed,
        spare_boxes={track: boxes - record.crossed[track] for track, boxes in town.boxes.items()},
    )
    return bool(ways_to_claim(board, next(plan for plan in record.rules.plans if plan.id == plan_id)))


def test_all_31_plans_are_covered():
    assert set(PLANS) == {plan.id for record in (sheet(), ducklings()) for plan in record.rules.plans}
    assert len(PLANS) == 31


@pytest.mark.parametrize("plan", PLANS)
def test_each_plan_met_and_just_missed(plan):
    first, later, met, missed = PLANS[plan]
    slot, fault = f"set{plan[0]}", [f"plan plan.{plan[0]}"]
    for points in (first, later):
        assert findings(claiming(met, **{slot: points}), plans=(plan,)) == []
        assert findings(claiming(met, **{slot: points})) == []
        assert findings(claiming(missed, **{slot: points}), plans=(plan,)) == fault
    assert findings(claiming(met, **{slot: first + 1}), plans=(plan,)) == fault
    assert engine_allows(met, plan)
    assert not engine_allows(missed, plan)


@pytest.mark.parametrize(
    ("streets", "plans", "points", "expected"),
    [
        (["1 2 3 4|5 6 7 8|", "1 2 3|"], ("1D", "3C"), [6, 0, 7], ["plan plan.1 plan.3"]),
        (["1 2 3 4|5 6 7 8|", "1 2 3|4 5 6 7|"], ("1D", "3C"), [6, 0, 7], []),
        (["1 2 3|4 5 6 7|8 9 10"], ("1H", "3C"), [6, 0, 7], ["plan plan.1 plan.3"]),
        ([FULL[0], "1 2 3|4 5 6 7|"], ("1H", "3C"), [6, 0, 7], []),
        (["1 2 3|4 5 6 7|8 9 10", *FULL[1:]], ("1K", "3C"), [7, 0, 7], ["plan plan.1 plan.3"]),
        (["1|2 3 4|5 6 7 8|9 10", *FULL[1:]], ("1K", "3C"), [7, 0, 7], []),
        (["O|2 3 4|5 6 7 8|9 10", *FULL[1:]], ("1K", "3C"), [7, 0, 7], []),
        (["1 1b 1b|2 2b 2b 2b|", FULL[1]], ("1I", "3C"), [8, 0, 7], []),
        (
            ["1 2 3 4|5 6 7 8|", "1 2 3 4|5 6 7 8 9|", "1 2 3|"],
            ("1D", "2E", "3C"),
            [6, 9, 7],
            ["plan plan.1 plan.2 plan.3"],
        ),
    ],
)
def test_a_house_serves_one_plan(streets, plans, points, expected):
    assert findings(sheet(*streets, plans=points), plans=plans) == expected


@pytest.mark.parametrize(
    ("streets", "tracks", "met"),
    [
        (FULL, {"pools": 6}, True),
        (FULL, {"pools": 5}, False),
        ((POOLS[0], FULL[1], "1 2*"), {"pools": 7}, True),
        ((POOLS[0], FULL[1], "1 2*"), {"pools": 6}, False),
        (("1 2 3 4 5 6 7 7", FULL[1], "1 2"), {"pools": 6, "bis": 1}, False),
        (("1 2 2 4 5 6 7 8", FULL[1], "1 2"), {"pools": 6, "bis": 1}, True),
        (("1 2 2b 4 5 6 7 8", FULL[1], "1 2"), {"pools": 6}, False),
    ],
)
def test_pools_left_uncircled_may_be_wherever_the_plan_needs(streets, tracks, met):
    found = findings(sheet(*streets, plans=[0, 7], **tracks), plans=("2I",))
    assert [finding for finding in found if not finding.startswith("(pool)")] == ["plan plan.2"] * (not met)


def test_uncircled_pools_need_cards_of_their_own():
    def claim(street):
        return findings(sheet(FULL[0], street, parks=[0, 4], pools=3, plans=[0, 8]), plans=("2K",))

    assert claim("1 2 3 4 5 6 _ 8") == []
    assert claim("1 2 3 4 5 _ _ 8") == ["plan plan.2"]


def test_copies_count_without_their_letters():
    assert findings(sheet("1 1 1 2 2 3 3 3", FULL[1], bis=5, plans=[8]), plans=("1I",)) == []


def test_a_fence_through_a_copy_is_not_blamed_twice():
    assert findings(sheet("1 2|2b|4 5 6 7|", plans=[0, 0, 7]), plans=("3C",)) == ["fence fence.1.2"]


def test_plans_that_are_not_given_are_worked_out():
    assert findings(sheet("1 2 3 4|5 6 7 8|", plans=[3])) == []
    assert findings(sheet("1 2 3 4|5 6 7 8|", plans=[8])) == ["plan plan.1"]
    assert findings(sheet("1 2 3 4|5 6 7 8|", plans=[9])) == ["plan plan.1"]
    assert findings(sheet("1 2 3 4|5 6 7 8|", "1 2 3|", plans=[6, 0, 7])) == ["plan plan.1 plan.3"]
    assert findings(sheet("1 2 3 4|5 6 7 8|", "1 2 3|", plans=[6, 0, 7], temps=7)) == []
    assert findings(sheet("1 2 3 4|5 6 7 8|", plans=[6, 0, 7]), plans=("1d",)) == ["plan plan.3"]


def test_a_street_with_no_pools_is_no_ground_for_an_error():
    town = {"streets": [{"lots": 4, "pools": [1]}, {"lots": 4, "pools": [2]}, {"lots": 4}]}

    def claim(*streets):
        return findings(sheet(*streets, template=town, plans=[0, 7]), plans=("2I",))

    assert claim("1*", "1 2*") == []
    assert claim("1*") == ["(plan) plan.2"]
    assert claim("1") == ["plan plan.2"]


@pytest.mark.parametrize(("plans", "cause"), [(("3G",), "no plan '3G'"), (("1A", "1B"), "same set")])
def test_plans_that_cannot_be_in_play(plans, cause):
    with pytest.raises(UsageError, match=cause):
        findings(sheet(), plans=plans)


FOURS = "1 2 3 4|5 6 7 8|"


def at_table(*claims, **game):
    sheets = (sheet(street, plans=points, refusals=3) for street, points in claims)
    result = table(*sheets, **game)
    return brief(result.findings), [brief(one.findings) for one in result.sheets]


@pytest.mark.parametrize("plans", [(), ("1D",)])
def test_somebody_was_first_to_a_plan(plans):
    assert at_table((FOURS, [6]), (FOURS, [3]), (FOURS, [6]), plans=plans, players=3)[0] == []
    assert at_table((FOURS, [3]), (FOURS, [3]), plans=plans, players=2) == (["plan plan.1"], [[], []])
    assert at_table((FOURS, [3]), (FOURS, []), plans=plans, players=3)[0] == ["(plan) plan.1"]
    assert at_table((FOURS, [3]), (FOURS, []), plans=plans)[0] == ["(plan) plan.1"]
    assert at_table((FOURS, [3]), (FOURS, [3]), plans=plans, players=2, mode="solo")[0] == []
    assert at_table((FOURS, [3]), plans=plans, players=1) == ([], [[]])


def test_a_miswritten_first_value_accuses_nobody_else():
    assert at_table((FOURS, [5]), (FOURS, [3]), players=2) == ([], [["plan plan.1"], []])


def test_a_table_shares_its_plans():
    assert at_table((FOURS, [6]), ("1 2|3 4|5 6|7 8|", [8])) == (["plan plan.1"], [[], []])


def test_the_one_whose_plan_differs_is_blamed_alone():
    fours, twos = sheet(FOURS, plans=[6], refusals=3), sheet("1 2|3 4|5 6|7 8|", plans=[8], refusals=3)
    assert [finding.sheets for finding in table(fours, twos, fours).findings] == [(1,)]
    assert [finding.sheets for finding in table(fours, twos).findings] == [(0, 1)]


def test_a_table_shares_one_choice_of_all_its_plans():
    # Only 1D explains the first sheet, and the second can spare no estates for it.
    first = sheet(FOURS, "1 2 3", plans=[6], refusals=3)
    second = sheet(FOURS, "1 2 3|", plans=[6, 0, 7], temps=7, refusals=3)
    result = table(first, second)
    assert brief(result.findings) == ["plan plan.1 plan.3"]
    assert not any(one.findings for one in result.sheets)


def test_seven_points_may_be_a_first_value_or_a_later_one():
    estates = sheet("1 2 3|4 5 6|7 8 9 10", "1 2 3 4", plans=[0, 7], refusals=3)
    assert brief(table(estates, estates, players=2).findings) == ["plan plan.2"]
    parks_too = sheet("1 2 3|4 5 6|7 8 9 10", "1 2 3 4", plans=[0, 7], parks=[3, 4], refusals=3)
    assert brief(table(parks_too, parks_too, players=2).findings) == []


def test_nobody_need_be_first_to_a_plan_whose_two_values_are_equal():
    town = {"extends": "classic", "plans": {"1D": {"first": 3, "later": 3}}}
    fours = sheet(FOURS, template=town, plans=[3], refusals=3)
    assert brief(table(fours, fours, plans=("1D",), players=2).findings) == []
