import pytest

from tests.scanner.rules.sheets import rules_broken, sheet, verdict

ONE_POINT_EACH = {"eggs": {"lots": {"1.1": 1, "1.2": 2}, "points": [[1, 1], [2, 2], [3, 3]]}}


@pytest.mark.parametrize("number", range(18))
def test_the_loops_of_a_number_collect_the_eggs_of_its_lot(number):
    loops = {6: 1, 9: 1, 16: 1, 0: 2, 8: 2, 10: 2}.get(number, 0)
    collected = [
        verdict(sheet(row, template=ONE_POINT_EACH)).score.extras for row in (f"{number}", f"_ {number}")
    ]
    assert collected == [min(loops, 1), loops]


@pytest.mark.parametrize(
    ("streets", "points"),
    [
        (("_ _ 6 8 9 _ 10",), 0),
        (("_ _ 6 8 9 _ 10 _ _ 16",), 5),
        (("_ _ 6 8 9 _ 10 _ _ 16", "0 _ _ 6 _ 8"), 10),
        (("_ _ 6 8 9 _ 10 _ _ 16", "0 _ _ 6 _ 8 10 _ 16", "_ _ 6"), 20),
        (("_ _ 6 8 9 _ 10 _ _ 16", "0 _ _ 6 _ 8 10 _ 16", "_ _ 6 _ 8 9 _ 10"), 35),
    ],
    ids=["5 eggs", "6", "10", "14", "19"],
)
def test_the_points_rise_in_steps(streets, points):
    assert verdict(sheet(*streets, template="easter")).score.extras == points


def test_a_bis_copy_collects_too():
    assert verdict(sheet("8 8b", template=ONE_POINT_EACH)).score.extras == 3


@pytest.mark.parametrize(
    ("plan", "points", "met", "unmet"),
    [
        ("3M", 7, ("", "", "_ _ 6 _ 8 9 _ 10 10b 10b"), ("", "", "_ _ 6 _ 8 9 _ 10 11 12")),
        ("3N", 10, ("1 2|3 4 5|7 11 12 13|",), ("1 2|3 4 5|7 8 12 13|",)),
        (
            "3P",
            8,
            ("_ _|6 8 9|", "_ _ _ _|5 9 10|", "_ _ _|7 8 9|"),
            ("_ _|6 8 9|", "_ _ _ _|5 9 10|", "_ _ _|7 8 11|"),
        ),
    ],
)
def test_its_plans(plan, points, met, unmet):
    records = (sheet(*one, template="easter", plans=[None, None, points]) for one in (met, unmet))
    assert [rules_broken(record, plans=(plan,)) for record in records] == [[], ["plan"]]
