"""Photos that the reader once got wrong, and a few simulated ones. The figures come from tools.evaluate."""

from pathlib import Path

import pytest

import scanner
from tools.evaluation.cases import GROUPS, make_case
from tools.evaluation.real_ink import make_real_ink_case
from tools.evaluation.trial import try_case
from tools.simulator.evening import Simulator
from tools.simulator.habits import UNTRAINED_DEV

TOTALS = {
    "values-crossed": 89,
    "boxes-ringed": 55,
    "fences-on-walls": 43,
    "numbers-ringed": 29,
    "tiny": 58,
    "bare-b": 40,
    "streak-cleo": 68,
    "streak-ben": 75,
    "creases-ada": 38,
    "show-through-ben": 75,
    "holes-cleo": 68,
}


def scored(shared: Path, name):
    (sheet,) = scanner.score(shared / "faults" / "photos" / f"{name}.jpg").sheets
    assert [finding for finding in sheet.findings if finding.severity == "error"] == []
    return sheet


@pytest.mark.parametrize("name", TOTALS)
def test_habits_and_damage_leave_the_total_right(shared, name):
    assert scored(shared, name).score.total == TOTALS[name]


@pytest.mark.parametrize(
    ("name", "other_temps", "total"),
    [
        ("rings-what-counts", 4, 33),
        ("doodles", 4, 39),
        ("numbers-high", 4, 45),
    ],
)
def test_adding_up_doodles_and_high_numbers_leave_the_total_right(shared, name, other_temps, total):
    (sheet,) = scanner.score(shared / "faults" / "reading" / f"{name}.jpg", other_temps=[other_temps]).sheets
    assert (sheet.score.total, sheet.verdict != "illegal") == (total, True)


def test_the_boxes_under_a_stamp_are_asked_about_and_their_answers_mend_the_total(shared):
    photo = shared / "faults" / "reading" / "ben-imprint-tracks.jpg"
    truth = {"track.estate1.1": "yes", "track.estate3.1": "yes", "track.estate3.2": "no"}
    asked = {doubt.field for doubt in scanner.score(photo, other_temps=[0]).sheets[0].questions}
    assert {"track.estate3.1"} <= asked <= truth.keys()
    answers = [f"{field}={truth[field]}" for field in sorted(asked)]
    (sheet,) = scanner.score(scanner.read(photo, corrections=answers), other_temps=[0]).sheets
    assert (sheet.score.total, sheet.provisional) == (75, ())


def test_what_glare_hides_is_asked(shared):
    assert {"lot.2.6", "fence.2.6"} <= {doubt.field for doubt in scored(shared, "glare-cleo").questions}


@pytest.mark.parametrize(
    "name", ["good", "real-paper", "formats", "pad-good", "swapped", "blank", *GROUPS["towns"]]
)
def test_handwritten_sheets_are_read_with_no_silent_mistake(shared, name):
    for number in range(3):
        trial = try_case(make_case(Simulator(shared, "dev"), name, number))
        counts = trial.tally.counts
        assert counts["read"] == counts["of read"] and (counts["wrong final"], counts["accused"]) == (0, 0)
        assert counts["legal"] == 0 if name == "swapped" else counts["illegal"] == 0
        assert counts["marks"] >= counts["of marks"] - 2
        assert [miss for _, miss in trial.misread if not miss.doubted and miss.field.startswith("lot.")] == []


@pytest.mark.parametrize("habit", UNTRAINED_DEV)
def test_an_unknown_habit_gives_no_wrong_final_total_and_no_accusation(shared, habit):
    for number in (1, 2):
        counts = try_case(make_case(Simulator(shared, "dev"), habit, number)).tally.counts
        assert (counts["read"], counts["wrong final"], counts["accused"]) == (1, 0, 0)


@pytest.mark.parametrize("number", [*range(27), 29, 380])  # each kind, and two clear 19s
def test_a_planted_mistake_is_not_legal(shared, number):
    counts = try_case(make_case(Simulator(shared, "dev"), "our-mistakes", number)).tally.counts
    assert (counts["read"], counts["legal"]) == (1, 0)


def test_real_pencil_with_ruled_lines_round_it_is_read(shared):
    counts = try_case(make_real_ink_case(Simulator(shared, "dev"), 0)).tally.counts
    assert counts["lots"] >= counts["of lots"] - 1 > 30


@pytest.mark.parametrize("number", [34, 42])
def test_noise_builds_no_house_on_a_blank_pad(shared, number):
    trial = try_case(make_case(Simulator(shared, "dev"), "pad-blank", number))
    assert (trial.misread, trial.tally.counts["final"]) == ([], 1)


@pytest.mark.parametrize("number", [31, 130])
def test_boxes_that_are_shaded_in_are_neither_covered_nor_cancelled(shared, number):
    trial = try_case(make_case(Simulator(shared, "train"), "good", number))
    assert (trial.tally.counts["totals"], trial.tally.counts["final"]) == (1, 1)


@pytest.mark.parametrize("number", [72, 207])
def test_houses_that_drown_in_a_shadows_noise_accuse_nobody(shared, number):
    counts = try_case(make_case(Simulator(shared, "dev"), "hard", number)).tally.counts
    assert (counts["read"], counts["wrong final"], counts["accused"]) == (1, 0, 0)
