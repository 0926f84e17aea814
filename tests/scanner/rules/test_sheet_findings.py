import pytest

from tests.scanner.rules.sheets import FULL, findings, rules_broken, sheet, verdict


@pytest.mark.parametrize(
    ("street", "expected"),
    [
        ("1 _ 5 _ _ 15", []),
        ("9|O|1 2|O|1", []),
        ("5|O|5", []),
        ("1 2 15 4 5 6", ["order lot.1.3"]),
        ("4 5 6 1 8", ["order lot.1.4"]),
        ("1 2 5 9 7 10", ["order lot.1.4 lot.1.5"]),
        ("1 2 8 4 5 6 7 3 9", ["order lot.1.3 lot.1.8"]),
        ("9 _ _ 7", ["order lot.1.1 lot.1.4"]),
        ("5 _ 5", ["order lot.1.1 lot.1.3"]),
        ("5 5b _ 5", ["order lot.1.4"]),
        ("5 9 5 10", ["order lot.1.3"]),
        ("9 9b 9b 3 10", ["order lot.1.4"]),
        ("1 2|O|7 8 3 9", ["order lot.1.6"]),
        ("1 2 18 4", ["range lot.1.3"]),
        ("-1 2", ["range lot.1.1"]),
        ("1 146 146b", ["range lot.1.2 lot.1.3"]),
    ],
)
def test_order_and_range(street, expected):
    assert findings(sheet(street)) == expected


def test_order_speaks_plainly():
    (finding,) = verdict(sheet("", "1 9 7")).findings
    assert finding.message.startswith("Street 2: 9 stands left of 7. Numbers must rise.")


def test_range_follows_the_deck():
    town = {"deck": {"inherit": False, "3": {"park": 6}, "10": {"temp": 6}}}
    assert findings(sheet("1 3 5 8 12", template=town, temps=4)) == []
    assert findings(sheet("0 3 6 13", template=town)) == ["range lot.1.1", "range lot.1.3", "range lot.1.4"]
    no_temps = {"deck": {"inherit": False, "3": {"park": 12}}}
    assert findings(sheet("3 4", template=no_temps)) == ["range lot.1.2"]


@pytest.mark.parametrize(
    ("street", "boxes", "expected"),
    [
        ("1 4b 4 4b", 2, []),
        ("1 2 4 4b 4b 4b", 3, []),
        ("1 4 4 4", 2, []),
        ("1 4 4b 4", 2, []),
        ("1 4b", 1, ["bis lot.1.2"]),
        ("1 4b", 0, ["bis lot.1.2"]),
        ("1 4b 4b", 2, ["bis lot.1.2 lot.1.3"]),
        ("4|O|4b", 1, ["bis lot.1.3"]),
        ("1 4 4b", 0, ["bis lot.1.3 track.bis.1"]),
        ("1 4 4", 0, ["bis lot.1.2 lot.1.3 track.bis.1"]),
        ("1 4", 1, ["bis track.bis.1"]),
        ("1 4|4b", 1, ["fence fence.1.2"]),
        ("1 4|4", 0, ["fence fence.1.2"]),
        ("5 _ 5", 1, ["order lot.1.1 lot.1.3"]),
    ],
)
def test_copies_and_their_fences(street, boxes, expected):
    assert findings(sheet(street, bis=boxes)) == expected


def test_a_full_bis_track_allows_no_further_copy():
    assert findings(sheet("1 1 1 1 1 1 1 1 1 1", FULL[1], bis=9)) == []
    assert rules_broken(sheet("1 1 1 1 1 1 1 1 1 1", FULL[1], "2 2", bis=9)) == ["bis"]


@pytest.mark.parametrize(
    ("street", "boxes", "expected"),
    [
        ("O|_ _ _ _ _ _ _ _|O", 2, []),
        ("O|O|O|", 2, ["roundabout lot.1.1 lot.1.2 lot.1.3"]),
        ("O|", 0, ["roundabout lot.1.1 track.roundabouts.1"]),
        ("O|", 2, ["roundabout lot.1.1 track.roundabouts.2"]),
        ("1|O 1", 1, ["(roundabout) fence.1.2"]),
    ],
)
def test_roundabouts(street, boxes, expected):
    assert findings(sheet(street, roundabouts=boxes)) == expected


@pytest.mark.parametrize(
    ("street", "boxes", "expected"),
    [
        ("1 2 3* 4 5 6 7* 8*", 3, []),
        ("1 2 3 4 5 6 7 8", 3, []),
        ("1 2 _*", 1, ["pool pool.1.3"]),
        ("1 2 _*", 0, ["pool pool.1.3"]),
        ("1 2|O*|", 1, ["pool pool.1.3"]),
        ("1 2 2b*", 1, ["pool pool.1.3"]),
        ("1 2 2*", 1, []),
        ("1 2b 2*", 1, []),
        ("1 2 3 _ _ _ 7* 7*", 2, ["pool pool.1.7 pool.1.8"]),
        ("1 2 3*", 0, ["pool pool.1.3 track.pools.1"]),
        ("1 2 3", 2, ["pool track.pools.2"]),
        ("1 2 2b", 1, ["pool track.pools.1"]),
        ("1 2 _ _ _ _ 7 7", 2, ["pool track.pools.2"]),
        ("1 2 3* _ _ _ 7", 2, ["(pool) track.pools.2"]),
    ],
)
def test_pools(street, boxes, expected):
    numbers = [token.strip("*b") for token in street.split() if token[0].isdigit()]
    assert findings(sheet(street, pools=boxes, bis=len(numbers) - len(set(numbers)))) == expected


def test_parks_need_card_houses_in_their_street():
    assert findings(sheet("1 2 3", parks=[3])) == []
    assert findings(sheet("1 2 2b", "5", parks=[3])) == ["park park.1.3"]
    assert findings(sheet("", "1|2", parks=[2])) == ["park park.1.1 park.1.2"]


def test_temps_for_numbers_beyond_the_deck():
    assert findings(sheet("0 16 17", temps=3)) == []
    assert findings(sheet("0 0b 5", temps=1)) == []
    assert findings(sheet("0 5 17", temps=1)) == ["temps lot.1.1 lot.1.3 track.temps.2"]
    assert findings(sheet("0 16 17", template={"tracks": {"temps": 2}}, temps=2)) == []


def test_each_card_house_gives_one_effect():
    spent = {"estates": [1, 0, 0, 0, 0, 0], "parks": [1], "temps": 1}
    assert findings(sheet("1|2 3* 4 5 6 6b", **spent)) == []
    assert findings(sheet("1|2 3* 4 5|6 6b", **spent)) == [
        "effects fence.1.1 fence.1.5 park.1.1 track.pools.1 track.estate1.1 track.bis.1 track.temps.1"
    ]


def test_fences_beside_a_roundabout_are_free():
    assert findings(sheet("1|O|_|")) == []
    assert findings(sheet("1|O|_|_|")) == ["effects fence.1.3 fence.1.4"]


def test_effects_of_one_street():
    assert findings(sheet("0 2 3*", FULL[1], parks=[1], temps=1)) == []
    assert findings(sheet("0 2 3*", FULL[1], parks=[2], temps=1)) == [
        "effects park.1.1 park.1.2 pool.1.3 lot.1.1"
    ]


@pytest.mark.parametrize("mode", ["solo", "aaa"])
def test_a_solo_deck_has_27_rounds(mode):
    assert findings(sheet(*FULL[:2], "1 2 3 4 4b", refusals=2), mode=mode) == []
    too_long = sheet(*FULL[:2], "1 2 3 4 5", refusals=2)
    assert rules_broken(too_long, mode=mode) == ["turns"]
    assert findings(too_long) == []


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ({"parks.1": 2, "parks": 2, "count.2": 2, "estates.2": 4, "estates": 4, "bis": 1, "total": 5}, []),
        ({"bis": -1, "ducklings": 0}, []),
        ({"total": 6}, ["(arithmetic) written.total"]),
        ({"total": -5}, ["(arithmetic) written.total"]),
        ({"parks": 4, "total": 5}, ["(arithmetic) written.parks"]),
        ({"bis": 3, "total": 3}, ["(arithmetic) written.bis written.total"]),
        (
            {"count.2": 3, "estates": 6, "total": 7},
            ["(arithmetic) written.count.2 written.estates written.total"],
        ),
        ({"parks.1": 4, "total": 50}, ["(arithmetic) written.parks.1", "(arithmetic) written.total"]),
    ],
)
def test_written_sums_are_compared_and_never_count(written, expected):
    record = sheet("1 2|3 3b|5", parks=[1], written=written)
    assert findings(record) == expected
    assert verdict(record).score.total == 5
