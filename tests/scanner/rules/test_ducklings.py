import pytest

from tests.scanner.rules.sheets import FULL, brief, findings, sheet, table, verdict

ALL_YELLOW = ("_ _ 3 4 5", "_ 2 3 4", "1 2 3")
THREE_YELLOW_TWO_BLACK = ("_ _ 3 4 5 _ _ _ 9 10", "_ 2 _ 4 _ _ _ _ _ 10", "1 2 3")


def town(*streets, **marks):
    return sheet(*streets, template="ducklings", **marks)


@pytest.mark.parametrize(
    ("streets", "home"),
    [
        (FULL, 16),
        (ALL_YELLOW, 8),
        (THREE_YELLOW_TWO_BLACK, 5),
        ((*ALL_YELLOW[:2], "_ 2 3"), 0),
        ((*ALL_YELLOW[:2], "1|1b|3"), 8),
        ((*ALL_YELLOW[:2], "1 2|O|"), 1),
    ],
)
def test_a_blank_phase_3_scores_the_ducklings_home_at_the_end(streets, home):
    assert verdict(town(*streets)).score.ducklings == home


@pytest.mark.parametrize(
    ("phases", "points", "blank"),
    [([8, 3, 12], 23, []), ([8, None, None], 24, [2]), ([0, 0, 0], 0, []), ([None, 5, None], 21, [1])],
)
def test_written_phases_count(phases, points, blank):
    result = verdict(town(*FULL, phases=phases))
    assert result.score.ducklings == points
    assert brief(result.findings) == [f"(duckling) phase.{phase}" for phase in blank]


@pytest.mark.parametrize("mode", ["solo", "aaa"])
def test_a_blank_phase_3_in_a_solo_game_gets_a_warning(mode):
    assert findings(town(*ALL_YELLOW, phases=[0]), mode=mode) == ["(duckling) phase.3"]
    assert verdict(town(*ALL_YELLOW), mode=mode).score.ducklings == 8
    assert findings(town(*ALL_YELLOW, phases=[0, 0, 0]), mode=mode) == []


def test_found_but_not_circled_counts_as_circled():
    record = town("", "", "1 2 3", circled=["Y2"])
    assert findings(record) == ["(duckling) duckling.Y1"]
    assert verdict(record).score.ducklings == 2


@pytest.mark.parametrize("street", ["1 2", "1 2|O|"])
def test_circled_without_two_numbered_houses(street):
    record = town("", "", street, circled=["Y1", "Y2"])
    assert findings(record) == ["duckling duckling.Y2"]
    assert verdict(record).score.ducklings == 1


@pytest.mark.parametrize(
    ("phases", "expected"),
    [
        ([3, 2, 5], []),
        ([4, 2, 5], ["duckling phase.1"]),
        ([3, 3, None], ["duckling phase.2"]),
        ([3, 2, 6], ["duckling phase.3"]),
        ([3, 2, 4], ["duckling phase.1 phase.2 phase.3"]),
        ([3, None, 0], ["duckling phase.1 phase.3"]),
    ],
)
def test_phases_against_the_ducklings_home(phases, expected):
    assert findings(town(*THREE_YELLOW_TWO_BLACK, phases=phases)) == expected


def test_a_phase_needs_somebody_who_completed_it():
    def at_table(*sheets, **game):
        return [finding for finding in brief(table(*sheets, **game).findings) if "duckling" in finding]

    behind = town(*THREE_YELLOW_TWO_BLACK, phases=[3])
    assert at_table(town(*ALL_YELLOW, phases=[8]), behind, players=2) == []
    assert at_table(behind, behind, players=2) == ["duckling phase.1"]
    assert at_table(behind, behind, players=3) == ["(duckling) phase.1"]
    assert at_table(town(*ALL_YELLOW), town(*THREE_YELLOW_TWO_BLACK, phases=[3, 1])) == ["(duckling) phase.2"]
    assert at_table(town(phases=[0, 0, 0]), town(), players=2) == []


def errors_at_table(*sheets, **game):
    return [(one.fields, one.sheets) for one in table(*sheets, **game).findings if one.severity == "error"]


SEVEN_YELLOW = ("_ _ 3 4 _ 6", "_ 2 3 4", "1 2 3")


@pytest.mark.parametrize(("first", "is_wrong"), [(8, False), (None, False), (5, True), (0, True)])
def test_whoever_brought_a_phase_about_scored_it_whole(first, is_wrong):
    sheets = town(*ALL_YELLOW, phases=[first]), town(*SEVEN_YELLOW, phases=[7])
    assert [fields for fields, _ in errors_at_table(*sheets, players=2)] == [("phase.1",)] * is_wrong
    assert errors_at_table(*sheets) == []


@pytest.mark.parametrize(("last", "is_wrong"), [(7, False), (None, False), (3, True), (0, True)])
def test_phase_3_came_at_the_end_unless_somebody_has_all_home(last, is_wrong):
    sheets = town(*ALL_YELLOW, phases=[8, None, 8]), town(*SEVEN_YELLOW, phases=[0, None, last])
    assert errors_at_table(*sheets, players=2) == [(("phase.3",), (1,))] * is_wrong
    assert errors_at_table(*sheets) == []


def test_phase_3_may_have_come_early():
    assert errors_at_table(town(*FULL, phases=[8, 8, 16]), town(*FULL, phases=[2, 3, 9]), players=2) == []
