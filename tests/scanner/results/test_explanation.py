from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import scanner
from scanner.play.engine import to_record
from scanner.results.sheet import Origin, Sheet
from scanner.rules.analysis import AnalysedRecord
from templates import load_template
from templates.town.fields import record_field_ids
from templates.town.model import MODES
from tests.scanner.commands import RECORDS, run
from tests.scanner.rules.sheets import FULL, sheet
from tests.strategies import valid_templates
from tools.bots.games import leave_out, play_match

QUICK = {"derandomize": True, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}


def scored(*records, **options):
    sheets = (Sheet(Origin("", label=name), record) for record, name in zip(records, "ABCD", strict=False))
    return scanner.score(scanner.Reading(tuple(sheets)), **options).sheets


def lines(record, kind, **options):
    return [line for line in scored(record, **options)[0].explanation if line.kind == kind]


def check_game(template, mode, seed):
    match, random = play_match(template, seed, 3, mode, advanced=True), Random(seed)
    records = [leave_out(to_record(template, board), 0.5, random) for board in match.boards]
    records = [replace(one, written={"total": random.randrange(90), "count.1": 1}) for one in records]
    for one in scored(*records, deal=match.deal):
        sums = Counter()
        for line in one.explanation:
            sums[line.part] += line.points
            assert set(line.fields) <= set(record_field_ids(template.rules)) and line.text.endswith(".")
        assert {part: sums[part] for part in one.score.parts} == {**one.score.parts, "total": 0}
        estates = [sorted(line.fields) for line in one.explanation if line.kind == "estate"]
        assert estates == [
            sorted(f"lot.{s}.{n}" for s, n in estate) for estate in AnalysedRecord(one.record).estates
        ]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", ["classic", "ducklings"])
@settings(max_examples=4, **QUICK)
@given(st.integers(0, 10**6))
def test_the_lines_add_up_to_each_part(name, mode, seed):
    check_game(load_template(name), mode, seed)


@settings(max_examples=25, **QUICK)
@given(valid_templates(), st.sampled_from(MODES), st.integers(0, 10**6))
def test_in_any_town_too(template, mode, seed):
    check_game(template, mode, seed)


def test_each_estate_and_each_run_that_missed():
    record = sheet("1 2|3 4 5 _ 7|", "1 2 3 4 5 6 7|", estates=[0, 1, 0, 0, 0, 0])
    (estate,) = lines(record, "estate")
    assert (estate.points, estate.text) == (3, "Street 1, lots 1 and 2: an estate of 2 houses, worth 3.")
    gap, long = lines(record, "missed")
    assert (gap.points, gap.text) == (0, "Street 1, lots 3 to 7: no estate, as there is a gap at lot 6.")
    assert "7 houses long" in long.text and long.fields == tuple(f"lot.2.{lot}" for lot in range(1, 8))


def test_the_box_that_gives_a_track_its_value():
    (pools,) = (line for line in lines(sheet(*FULL, pools=2), "track") if line.part == "pools")
    assert (pools.points, pools.fields[-1]) == (6, "track.pools.3")


def test_who_had_how_many_temps():
    table = scored(sheet("1 2 3", temps=3), sheet("4 5 6", temps=1), other_temps=[2])
    (line,) = (line for line in table[1].explanation if line.part == "temps")
    assert line.text == "1 temp: third place. At the table, A had 3, another player had 2 and B had 1."


def test_each_duckling_phase():
    phases = lines(sheet("", "", "1 2 3", template="ducklings", phases=[1]), "phase")
    assert [line.points for line in phases] == [1, 0, 2]
    assert phases[2].fields == ("phase.3", "duckling.Y1", "duckling.Y2")


def test_the_tie_break():
    for one in scored(sheet("1 2|"), sheet("3|4|")):
        assert one.explanation[-1].text == "Tie at 2: B is ahead of A with more estates."


@pytest.mark.parametrize(
    ("written", "part", "cause"),
    [
        ({"total": 23}, "total", "the 3 for bis was added instead of taken off"),
        ({"total": 8}, "total", "the 9 for pools was left out"),
        ({"total": 21}, "estates", "the unfinished run on lots 1 to 4 of street 2 was counted"),
        ({"estates": 2}, "estates", "the estate on lots 3 to 7 of street 1 was missed"),
        ({"count.5": 0}, "estates", "the estate on lots 3 to 7 of street 1 was missed"),
        ({"pools": 6}, "pools", "the pool track was read at its last crossed value, 6"),
        ({"parks.1": 2}, "parks", "park track of street 1 was read at its last crossed value"),
        ({"total": 71}, "total", "two digits were swapped"),
        ({"total": 21, "estates": 7}, "total", "written as 21, but comes to 17."),
    ],
)
def test_the_likely_slip(written, part, cause):
    record = sheet("1 2|3 3b 3b 6 7|", "1 2 _ 4|", parks=[2], pools=3, written=written)
    (slip,) = lines(record, "slip")
    assert (slip.part, slip.points, cause in slip.text) == (part, 0, True)
    assert ("Perhaps" in slip.text) != cause.endswith(".")


@pytest.mark.parametrize(
    ("written", "fields"),
    [
        ({"penalties": 6, "total": -6}, []),
        ({"penalties": -6}, []),
        ({"penalties": 3}, [("written.penalties",)]),
        ({"penalties": 3, "total": -3}, [("written.penalties", "written.total")]),
    ],
)
def test_the_retail_pads_one_sum_of_penalties(written, fields):
    (one,) = scored(sheet("O|", refusals=2, written=written))
    assert [finding.fields for finding in one.findings] == fields
    assert one.value("written.penalties") == one.values()["written.penalties"] == str(written["penalties"])


@pytest.mark.parametrize("command", ["read", "score", "check"])
def test_explain_on_the_command_line(command):
    line = "7  Street 3, lots 6 to 11: an estate of 6 houses, worth 7."
    assert line in run(command, RECORDS, "--explain").stdout
    assert line not in run(command, RECORDS).stdout
