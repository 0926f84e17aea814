"""Plan lines bind where they are whole."""

from functools import reduce

import pytest

from scanner.rules.editing import with_field
from tests.scanner.rules.sheets import FULL, doubt, rules_broken, sheet, table, verdict

SPLIT = sheet("1 2|3 4|5 6 7 8|", "1 2 3 4|", plans=[6])  # 1D asks for 4 and 4


def lined(record, **streets):
    fields = [f"used.{street[1:]}.{lot}" for street, lots in streets.items() for lot in lots]
    return reduce(lambda so_far, field: with_field(so_far, field, "yes"), fields, record)


@pytest.mark.parametrize(
    ("lines", "broken"),
    [
        ({}, []),
        ({"s1": range(5, 9), "s2": range(1, 5)}, []),
        ({"s1": range(1, 9)}, ["plan"]),
        ({"s1": range(1, 10)}, ["plan"]),  # the ninth is above an empty lot
        ({"s1": range(1, 8)}, []),
        ({"s1": range(1, 9), "s2": [1]}, []),
    ],
)
def test_a_fence_through_an_estate_that_served(lines, broken):
    assert rules_broken(lined(SPLIT, **lines), plans=("1D",)) == broken


def test_each_choice_of_plans_is_judged_by_its_own_count():
    record = lined(sheet("1|2|3|4|5|6|7 8 9 10", "1 2|3 4|5 6|7 8|", plans=[8]), s1=range(3, 9))
    assert [rules_broken(record, plans=plans) for plans in ((), ("1A",), ("1B",))] == [[], ["plan"], []]


def test_a_street_plan_uses_its_houses_but_no_roundabout():
    record = sheet("1 2 3 4|O|5 6 7 8 9", FULL[1], plans=[6])
    assert rules_broken(lined(record, s1=range(1, 11)), plans=("1H",)) == []
    assert rules_broken(lined(record, s2=range(1, 10)), plans=("1H",)) == ["plan"]


def test_a_table_shares_its_choice():
    wrong = lined(sheet("1|2|3|4|5|6|7 8 9 10", "1 2|3 4|5 6|7 8|", plans=[8]), s1=range(3, 9))
    only_ones = sheet("1|2|3|4|5|6|7 8 9 10", "1 2 3 4 5 6 7 8", plans=[8])
    assert [one.rule for one in table(wrong, only_ones).findings if one.severity == "error"] == ["plan"]


def test_a_doubtful_line_is_asked_about_only_where_it_decides():
    unsure = doubt("used.1.8", "no", "yes")
    for lots, decides in ((range(1, 8), True), (range(1, 7), False)):
        result = verdict(lined(SPLIT, s1=lots), unsure, plans=("1D",))
        assert (result.verdict == "undecided", result.doubts[0].matters) == (decides, decides)
