from dataclasses import replace
from itertools import count

import pytest

from scanner.rules import excuses, readings
from scanner.rules.table import Entry
from tests.scanner.rules.sheets import FULL, brief, doubt, findings, rules_broken, sheet, table, verdict


def test_an_error_that_rests_on_a_doubt_is_a_warning_and_says_so():
    (finding,) = verdict(sheet("", "7 3 4"), doubt("lot.2.1", "7", "9", "1")).findings
    assert finding.severity == "warning"
    assert finding.message.endswith("This rests on a doubt, and goes away if street 2, lot 1 is 1.")


@pytest.mark.parametrize(
    "unhelpful",
    [
        doubt("lot.1.1", "7", "9"),
        doubt("lot.1.3", "4", "9"),
        doubt("lot.2.1", "", "1"),
        doubt("lot.1.1", "8", "1"),
        doubt("lot.9.9", "7", "1"),
        doubt("lot.1.1", "7", "seven"),
        doubt("name", "", "Ada"),
    ],
)
def test_other_doubts_leave_it_an_error(unhelpful):
    assert findings(sheet("7 3 4"), unhelpful) == ["order lot.1.1"]


def test_no_error_stands_among_fields_that_could_not_be_read():
    unclear = [doubt(f"lot.1.{lot}", "", "15") for lot in (5, 6, 7)]
    hidden = [replace(one, lost=True) for one in unclear]
    assert rules_broken(sheet("7 3 4"), *unclear) == rules_broken(sheet("7 3 4"), *hidden[:2]) == ["order"]
    assert rules_broken(sheet("7 3 4", "7 3 4"), *hidden) == ["(order)", "order"]


def test_only_the_doubtful_error_is_softened():
    assert rules_broken(sheet("7 3 4", "7 3 4"), doubt("lot.2.1", "7", "1")) == ["order", "(order)"]


def test_trading_one_error_for_another_of_its_rule_is_no_cure():
    assert rules_broken(sheet("25"), doubt("lot.1.1", "25", "28")) == ["range"]
    clash = sheet("1 2 3 4|5 6 7 8|", "1 2 3|", plans=[6, 0, 7])
    assert rules_broken(clash, doubt("fence.2.3", "yes", "no"), plans=("1D", "3C")) == ["plan"]


@pytest.mark.parametrize(
    ("record", "cure", "rule"),
    [
        (sheet("14 146"), doubt("lot.1.2", "146", "15"), "range"),
        (sheet("4 4b", bis=0), doubt("track.bis.1", "no", "yes"), "bis"),
        (sheet("4 4b 5", bis=2), doubt("track.bis.5", "yes", "no"), "bis"),
        (sheet("4|4b 5"), doubt("fence.1.1", "yes", "no"), "fence"),
        (sheet("O|", roundabouts=0), doubt("lot.1.1", "O", "6"), "roundabout"),
        (sheet("1 2 _*", pools=0), doubt("pool.1.3", "yes", "no"), "pool"),
        (sheet("1", parks=[2]), doubt("lot.1.2", "", "5"), "park"),
        (sheet("17"), doubt("track.temps.9", "no", "yes"), "temps"),
        (sheet("1|", estates=[0, 1, 0, 0, 0, 0]), doubt("track.estate2.1", "yes", "no"), "effects"),
        (sheet("1 2 3 4|5 6 7 8", plans=[6]), doubt("fence.1.8", "no", "yes"), "plan"),
        (sheet("1 2 3 4|5 6 7 8|", plans=[5]), doubt("plan.1", "5", "6"), "plan"),
        (sheet(template="ducklings", circled=["B1"]), doubt("duckling.B1", "yes", "no"), "duckling"),
        (sheet(template="ducklings", phases=[6]), doubt("phase.1", "6", "0"), "duckling"),
    ],
)
def test_every_kind_of_field_can_cure_an_error(record, cure, rule):
    assert rules_broken(record) == [rule]
    assert rules_broken(record, cure) == [f"({rule})"]


def test_doubts_that_help_only_together():
    record = sheet("1 2 3 4 5 6 7 8", plans=[6])
    fences = doubt("fence.1.4", "no", "yes"), doubt("fence.1.8", "no", "yes")
    assert rules_broken(record, fences[0]) == ["plan"]
    assert rules_broken(record, doubt("lot.1.1", "1", "7"), *fences) == ["(plan)"]


def test_many_doubts_that_each_help_a_little():
    record = sheet("1|_|_|_|_|_|_|_|_|_", "_|_|_|_|_|_|_|_|_|_|_")
    fences = [doubt(f"fence.{street}.{lot}", "yes", "no") for street in (1, 2) for lot in range(1, 10)]
    assert rules_broken(record, *fences) == ["(effects)"]
    assert rules_broken(record, *fences[1:]) == ["effects"]


def test_the_search_is_bounded(monkeypatch):
    trials = count()
    reread = readings.with_alternative
    monkeypatch.setattr(readings, "with_alternative", lambda *edit: (next(trials), reread(*edit))[1])
    doubts = [doubt(f"lot.{s}.{n}", str(n), "1", "7", "") for s in (1, 2, 3) for n in range(1, 11)]
    assert rules_broken(sheet(*FULL, plans=[1]), *doubts) == ["plan"]
    assert next(trials) < 3 * excuses.MAX_COMBINATIONS


def test_doubts_on_several_sheets_soften_a_finding_about_the_table():
    short = Entry(sheet("1 2 3 4"), (doubt("track.refusals.1", "no", "yes"),), "Bo")
    long = Entry(sheet("1 2 3 4 5 6"), (doubt("lot.1.6", "6", ""),), "Cy")
    ended = sheet("1 2", refusals=3)
    (finding,) = table(ended, short, long).findings
    assert (finding.rule, finding.severity) == ("turns", "warning")
    assert "refusal box 1 (Bo) is marked" in finding.message
    assert table(ended, short, long.record).findings[0].severity == "error"


def test_a_reading_that_only_muddles_a_sheet_does_not_excuse_the_table():
    long = Entry(sheet("1 2 3 4 5 7"), (doubt("lot.1.6", "7", "1"), doubt("track.bis.1", "no", "yes")))
    assert table(sheet("1 2", refusals=3), long).findings[0].severity == "error"


def test_a_doubt_on_who_was_first():
    later = sheet("1 2 3 4|5 6 7 8|", plans=[3], refusals=3)

    def at_table(one):
        return brief(table(later, Entry(later, (one,)), players=2).findings)

    assert at_table(doubt("plan.1", "3", "6")) == ["(plan) plan.1"]
    assert at_table(doubt("plan.1", "3", "5")) == ["plan plan.1"]
    assert at_table(doubt("fence.1.4", "yes", "no")) == ["plan plan.1"]


def test_a_whole_street_of_doubts_is_tried_at_once_and_only_those_needed_are_named():
    record = sheet("_|_ _ _ _|_ _ _ _ _", "1 2 3", plans=[0, 0, 7])
    doubts = [doubt(f"lot.1.{lot}", "", str(lot)) for lot in range(1, 11)]
    (finding,) = verdict(record, *doubts, doubt("lot.2.4", "", "4"), plans=("3B",)).findings
    assert finding.severity == "warning"
    assert "street 1, lot 10 is 10" in finding.message and "street 2" not in finding.message


def test_a_doubted_number_from_a_picture_may_be_none_of_its_alternatives():
    offered = doubt("lot.1.1", "7", "9")
    (finding,) = verdict(sheet("7 3 4"), replace(offered, open_ended=True)).findings
    assert finding.undecided and "goes away if street 1, lot 1 is" in finding.message
    elsewhere = replace(doubt("lot.1.3", "4", "9"), open_ended=True)
    assert rules_broken(sheet("7 3 4"), offered) == rules_broken(sheet("7 3 4"), elsewhere) == ["order"]


def test_a_cure_that_trades_errors_is_refuted_only_where_every_reading_can_be_tried():
    def at_table(unclear_lots):
        doubts = tuple(doubt(f"lot.1.{lot}", "", "12", "13", "14") for lot in range(1, unclear_lots + 1))
        return table(sheet("1", refusals=3), Entry(sheet("_ _ _ _ _ _ 7 8 9"), doubts)).findings[0]

    assert (at_table(2).rule, at_table(2).severity) == ("turns", "error")
    assert at_table(6).undecided and "too many to try" in at_table(6).message
