import pytest

from scanner.rules.record_json import record_from_json, record_to_json
from templates.errors import CompanionError
from tests.scanner.rules.sheets import explanation, findings, sheet, verdict

TOWN = {"lights": {}, "extras": [{"label": "Candy"}, {"label": "Fines", "penalty": True}]}


def with_boxes(*points, street="", **more):
    return sheet(street, template=TOWN, more={"extras": list(points)}, **more)


@pytest.mark.parametrize(
    ("written", "points"), [((4, None), 4), ((4, 6), -2), ((4, -6), -2), ((), 0), ((None, 1), -1)]
)
def test_what_is_written_is_added_or_subtracted(written, points):
    score = verdict(with_boxes(*written)).score
    assert (score.extras, score.total) == (points, points)


def test_they_share_their_part_of_the_score_and_are_explained_by_their_labels():
    record = with_boxes(4, 1, street="1 2")
    assert verdict(record).score.extras == 5
    texts = " ".join(line.text for line in explanation(record))
    assert "Candy" in texts and "Fines" in texts


def test_a_sum_below_nothing_is_written_with_its_sign():
    assert findings(with_boxes(1, 3, written={"extras": -2})) == []


def test_a_record_keeps_them():
    record = with_boxes(4)
    assert record_to_json(record)["extras"] == [4, None]
    assert record_from_json(record_to_json(record)) == record


@pytest.mark.parametrize(("town", "points"), [(TOWN, [1, 2, 3]), (TOWN, [-1]), ("classic", [4])])
def test_points_with_no_box_are_refused(town, points):
    with pytest.raises(CompanionError, match="extras"):
        sheet(template=town, more={"extras": points})
