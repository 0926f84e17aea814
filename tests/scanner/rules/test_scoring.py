import json

import pytest

from scanner.rules.record_json import record_from_json
from scanner.rules.scoring import tie_break
from tests.scanner.rules.sheets import FULL, sheet, table, verdict


def score(record, **game):
    return verdict(record, **game).score


def test_totals_agree_with_another_scorer(shared):
    cases = [json.loads(line) for line in (shared / "cases" / "scores.jsonl").read_text().splitlines()]
    totals = [score(record_from_json(c["record"]), other_temps=tuple(c["other_temps"])).total for c in cases]
    assert len(cases) == 126
    assert totals == [case["total"] for case in cases]


def test_every_part_of_one_sheet():
    record = sheet(
        "1 3|4* 4b _|O|2 _ _ 15",
        parks=[1],
        plans=[8],
        estates=[0, 1, 0, 0, 0, 0],
        temps=2,
        refusals=2,
    )
    assert score(record, other_temps=(3,)).parts == {
        "plans": 8,
        "parks": 2,
        "pools": 3,
        "temps": 4,
        "estates": 3,
        "ducklings": 0,
        "bis": -1,
        "roundabouts": -3,
        "refusals": -3,
        "extras": 0,
        "total": 13,
    }


@pytest.mark.parametrize(
    ("track", "values"),
    [
        ("pools", [0, 3, 6, 9, 13, 17, 21, 26, 31, 36]),
        ("bis", [0, -1, -3, -6, -9, -12, -16, -20, -24, -28]),
        ("roundabouts", [0, -3, -8]),
        ("refusals", [0, 0, -3, -5]),
    ],
)
def test_a_track_is_worth_its_first_uncrossed_value(track, values):
    assert [score(sheet(**{track: boxes})).total for boxes in range(len(values))] == values


def test_full_park_tracks():
    assert score(sheet(*FULL, parks=[3, 4, 5])).parks == 10 + 14 + 18


def test_estates_with_empty_and_full_tracks():
    streets = ("1|2 3|4 5 6|7 8 9 10", "1 2 3 4 5|6 7 8 9 10 11")
    assert score(sheet(*streets)).estates == 1 + 2 + 3 + 4 + 5 + 6
    assert score(sheet(*streets, estates=[1, 2, 3, 4, 4, 4])).estates == 3 + 4 + 6 + 8 + 10 + 12


@pytest.mark.parametrize(
    ("street", "counts"),
    [
        ("1 2 3 4 5 6 7|8 9 10", (0, 0, 1, 0, 0, 0)),
        ("1 _ 3|4 4b|", (0, 1, 0, 0, 0, 0)),
        ("1 2 3", (0, 0, 0, 0, 0, 0)),
        ("1 2|O|1|", (1, 1, 0, 0, 0, 0)),
        ("1 2 O 1 O", (1, 1, 0, 0, 0, 0)),
    ],
)
def test_what_counts_as_an_estate(street, counts):
    assert score(sheet(street)).estate_counts == counts


@pytest.mark.parametrize(
    ("temps", "points"),
    [
        ([5, 5, 1, 0], [7, 7, 4, 0]),
        ([4, 3, 2, 1], [7, 4, 1, 0]),
        ([0, 0], [0, 0]),
        ([2, 11, 2, 1], [4, 7, 4, 1]),
    ],
)
def test_temps_are_ranked_across_the_table(temps, points):
    sheets = table(*(sheet(temps=count) for count in temps)).sheets
    assert [(one.score.temps, one.temps_from) for one in sheets] == [(value, "table") for value in points]


@pytest.mark.parametrize(
    ("temps", "written", "game", "expected"),
    [
        (2, 7, {"other_temps": (3, 3, 5)}, (1, "other-temps")),
        (2, 4, {}, (4, "written")),
        (2, 0, {}, (0, "written")),
        (2, None, {}, (7, "assumed")),
        (0, None, {}, (0, "assumed")),
        (0, 7, {}, (0, "assumed")),
        (2, 5, {}, (7, "assumed")),
        (2, 4, {"players": 1}, (7, "table")),
        (5, 7, {"mode": "solo"}, (0, "solo")),
        (6, None, {"mode": "solo"}, (7, "solo")),
        (6, None, {"mode": "aaa", "other_temps": (9,)}, (7, "solo")),
    ],
)
def test_temps_of_a_lone_sheet(temps, written, game, expected):
    result = verdict(sheet(temps=temps, written={"temps": written}), **game)
    assert (result.score.temps, result.temps_from) == expected


def test_missing_players_take_their_place_for_temps():
    sheets = table(sheet(temps=3), sheet(temps=1), other_temps=(2,)).sheets
    assert [one.score.temps for one in sheets] == [7, 1]


def test_ties_go_to_the_most_estates_then_the_smallest():
    streets = ["1 2 3 4|", "1 2|3 4|", "1|2 3 4|", "1 2 3|4|", "1|2|3 4|", "1 2 3 4 5|"]
    sheets = table(*map(sheet, streets)).sheets
    assert [one.rank for one in sheets] == [6, 5, 3, 3, 2, 1]
    scores = [one.score for one in sheets]
    assert tie_break(scores[1].standing, scores[0].standing) == 0
    assert tie_break(scores[2].standing, scores[1].standing) == 1
    assert tie_break(scores[2].standing, scores[3].standing) is None
    assert tie_break(scores[5].standing, scores[4].standing) is None


def test_a_shared_rank_skips_the_next():
    assert [one.rank for one in table(sheet("1|"), sheet("2|"), sheet()).sheets] == [1, 1, 3]


def test_the_aaa_scores_whole_pairs_of_cards():
    aaa = table(sheet(template="ducklings"), mode="aaa", aaa_cards=(7, 9, 15), aaa_points=57).aaa
    assert (aaa.ducklings, aaa.total) == (3 + 4 + 7, 71)
    assert table(sheet()).aaa is None
