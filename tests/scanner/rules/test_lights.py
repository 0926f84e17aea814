import pytest

from tests.scanner.rules.sheets import explanation, rules_broken, sheet, verdict


def winter(*streets, **more):
    return sheet(*streets, template="winter", **more)


@pytest.mark.parametrize(
    ("street", "points"),
    [
        ("", 0),
        ("1 3 5", 0),
        ("1 2", 2),
        ("1 2 4 5 6 8", 3),
        ("1 2|3 3b 4", 5),
        ("1 2 _ 3 4", 2),
        ("1 2|O|3 4 5", 3),
    ],
)
def test_a_street_scores_its_longest_string(street, points):
    assert verdict(winter(street)).score.extras == points


def test_the_streets_add_up_and_each_is_explained():
    record = winter("1 2 3", "", "7 8")
    assert (verdict(record).score.extras, verdict(record).score.total) == (5, 5)
    lines = [(line.points, line.fields) for line in explanation(record) if line.kind == "extra"]
    assert lines == [(3, ("lot.1.1", "lot.1.2", "lot.1.3")), (0, ()), (2, ("lot.3.1", "lot.3.2"))]


@pytest.mark.parametrize(
    ("plan", "points", "met", "unmet"),
    [
        ("3J", 10, ("", "", "1 2 3 4 5 6|8 9 10 11 12 13"), ("", "", "1 2 3 4 5 6|8 9 10 11 12 14")),
        ("3K", 14, ("1 2 3 4 5|6 7 8 9 10",), ("1 2 3 4 5 6 7 8 9 11",)),
        ("3L", 10, ("1 3 5|6 8 10|",), ("1 3 5|6 8 9|",)),
    ],
)
def test_its_plans(plan, points, met, unmet):
    found = [rules_broken(winter(*one, plans=[None, None, points]), plans=(plan,)) for one in (met, unmet)]
    assert found == [[], ["plan"]]


def test_a_wrong_sum_of_a_street_is_pointed_out():
    assert rules_broken(winter("1 2 3", written={"extras.1": 3, "extras": 3})) == []
    assert rules_broken(winter("1 2 3", written={"extras.1": 2, "extras": 2})) == ["(arithmetic)"]
