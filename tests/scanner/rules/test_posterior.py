import json
from dataclasses import replace

import pytest

import scanner
from scanner.results.report import Reading
from scanner.results.sheet import Origin, Sheet
from scanner.rules.editing import record_to_fields
from scanner.rules.guess import Guess
from scanner.rules.posterior import likeliest
from scanner.rules.readings import best_first
from tests.scanner.rules.sheets import sheet


def read(record, ink):
    guess, doubts = likeliest(Guess(record_to_fields(record), record), ink)
    return Sheet(Origin("photo.jpg"), guess.record, tuple(doubts))


def fields(read_sheet):
    return {doubt.field for doubt in read_sheet.doubts}


def roundabout_or_0():
    """Its lot and its box are both unclear, and must agree."""
    ink = {"lot.1.1": {"0": 0.6, "O": 0.4}, "track.roundabouts.1": {"no": 0.6, "yes": 0.4}}
    return read(sheet("0|1 2 3|", temps=1), ink | {"lot.1.3": {"2": 0.5, "": 0.002}})


def test_readings_come_best_first_and_each_once():
    costs = {"a": 1, "b": 2, "c": 4}

    def further(trial):
        return ((sum(costs[one] for one in (*trial, step)), (step,)) for step in costs if step not in trial)

    assert ["".join(sorted(trial)) for trial in best_first(further)] == [
        "a",
        "b",
        "ab",
        "c",
        "ac",
        "bc",
        "abc",
    ]


def test_confidence_is_the_share_of_the_likely_sheets():
    doubts = {doubt.field: doubt for doubt in roundabout_or_0().doubts}
    assert doubts["lot.1.1"].confidence == pytest.approx(0.36 / (0.36 + 0.16), abs=0.01)
    assert doubts["track.roundabouts.1"].confidence == pytest.approx(0.36 / (0.36 + 0.16), abs=0.01)


def test_an_answer_settles_the_doubt_that_hung_on_it():
    assert "track.roundabouts.1" not in fields(roundabout_or_0().corrected("lot.1.1", "0"))


def test_an_answer_turns_another_doubt_round_but_changes_no_other_field():
    answered = roundabout_or_0().corrected("lot.1.1", "O")
    (box,) = (doubt for doubt in answered.doubts if doubt.field == "track.roundabouts.1")
    assert (answered.value(box.field), box.alternatives) == ("no", ("yes",)) and box.confidence < 0.01
    assert scanner.score(Reading((answered,))).sheets[0].verdict == "undecided"


def test_an_empty_box_settles_those_after_it():
    unseen = {f"park.1.{box}": {"no": 0.6, "yes": 0.4} for box in (1, 2, 3)}
    covered = read(sheet("1 2 3 4 5"), unseen)
    assert fields(covered) == set(unseen)
    assert fields(covered.corrected("park.1.1", "no")) == set()
    assert fields(covered.corrected("park.1.2", "no")) == {"park.1.1"}


def test_the_question_that_settles_most_comes_first():
    ink = {"fence.1.1": {"no": 0.6, "yes": 0.4}, "fence.2.6": {"yes": 0.7, "no": 0.3}}
    (scored,) = scanner.score(Reading((read(sheet("1 _ _", "1 2 3 4 5 6|"), ink),))).sheets
    assert [doubt.field for doubt in scored.doubts] == ["fence.1.1", "fence.2.6"]
    assert [doubt.field for doubt in scored.questions] == ["fence.2.6", "fence.1.1"]


@pytest.mark.parametrize(("chance", "verdict"), [(1e-6, "illegal"), (3e-5, "undecided"), (0.2, "legal")])
def test_an_error_stands_as_far_as_the_ink_is_clear(chance, verdict):
    falling = read(sheet("5 1 9"), {"lot.1.2": {"1": 1 - chance, "7": chance}})
    assert scanner.score(Reading((falling,))).verdict == verdict


def test_a_saved_report_is_weighed_again_as_the_sheet_was():
    saved = scanner.score(Reading((roundabout_or_0(),))).to_json()
    (opened,) = scanner.read(("report.json", json.dumps(saved).encode())).sheets
    assert opened.doubts == roundabout_or_0().doubts


def test_doubts_with_no_likelihoods_stay_as_they_are():
    unclear = roundabout_or_0()
    old = replace(unclear, doubts=tuple(replace(doubt, likelihoods=()) for doubt in unclear.doubts))
    assert fields(old.corrected("lot.1.1", "0")) == fields(old) - {"lot.1.1"}
