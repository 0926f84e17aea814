"""The figures are only as honest as the tools that measure them."""

from dataclasses import replace
from itertools import combinations

import pytest

from scanner.rules.doubt import Doubt
from scanner.vision.pipeline import scan_file
from tests.scanner.vision.pictures import only_sheet, sample_page, sample_record, saved
from tools.evaluation.cases import make_case
from tools.evaluation.real_ink import make_real_ink_case
from tools.evaluation.tally import Tally
from tools.simulator.evening import Simulator
from tools.simulator.hands import load_hands


def test_no_writer_is_on_two_sides(shared):
    splits = [load_hands(shared, split).writers for split in ("train", "dev", "test")]
    writers = [{(source, name) for source, names in split.items() for name in names} for split in splits]
    assert all(one and other and one.isdisjoint(other) for one, other in combinations(writers, 2))


def test_a_case_follows_from_its_number(shared):
    simulator = Simulator(shared, "dev")
    assert (
        make_case(simulator, "hard", 1) == make_case(simulator, "hard", 1) != make_case(simulator, "hard", 3)
    )


def test_the_tally_tells_a_silent_misreading_from_a_doubted_one():
    scan, tally = only_sheet(saved(sample_page())), Tally()
    misread = replace(scan, values={**scan.values, "plan.3": "7"}, doubts=())
    for read in (scan, misread, replace(misread, doubts=(Doubt("plan.3", "7", ("13",), 0.5),)), None):
        tally.add(sample_record(), read)
    names = ("Sheets read", "Totals exact", "Sheets with a misread field not among the doubts")
    assert [tally.share(name) for name in names] == [3 / 4, 1 / 4, 1 / 3]


@pytest.mark.parametrize("name", ["good", "hard", "a5", "two-up", "four-streets", "swapped", "blank"])
def test_handwritten_sheets_are_read(shared, name):
    """A coarse guard against a broken reader. The figures come from tools.evaluate."""
    tally = Tally()
    for number in range(3):
        case = make_case(Simulator(shared, "dev"), name, number)
        for record, scan in zip(case.records, scan_file(case.photo), strict=True):
            # The photos differ between library versions, and some hold digits that a person would doubt.
            wrong = tally.add(record, scan)
            assert len(wrong) <= 2 and sum(not miss.doubted for miss in wrong) <= 1
    assert tally.counts["Faults of order found"] == (3 if name == "swapped" else 0)


def test_real_pencil_with_ruled_lines_round_it_is_read(shared):
    case = make_real_ink_case(Simulator(shared, "dev"), 0)
    wrong = Tally().add(case.records[0], only_sheet(case.photo))
    assert len([miss for miss in wrong if miss.field.startswith("lot.")]) <= 1
