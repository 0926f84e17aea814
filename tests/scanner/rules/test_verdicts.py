"""Legal, illegal or undecided, and the question that decides."""

from dataclasses import replace
from functools import reduce
from itertools import product
from random import Random

import pytest

from scanner.rules import audit
from scanner.rules.audit.highs import UndecidedError
from scanner.rules.editing import field_value, with_alternative, with_field
from scanner.rules.table import Entry
from templates import load_template
from templates.dealing.deal import Deal
from templates.town.model import Card
from tests.scanner.rules.sheets import doubt, sheet, table, verdict
from tools.bots.games import play_table


def outcome(result):
    return result.verdict, [one.field for one in result.doubts if one.decides]


@pytest.mark.parametrize(
    ("street", "doubts", "expected"),
    [
        ("2 5 8|", [], ("legal", [])),
        ("2 5 8|", [doubt("lot.1.2", "5", "6", "")], ("legal", [])),
        ("2 5 8|", [doubt("fence.1.3", "yes", "no"), doubt("lot.1.2", "5", "9")], ("undecided", ["lot.1.2"])),
        (
            "2 5 8",
            [doubt("lot.1.1", "2", "4"), doubt("lot.1.2", "5", "3")],
            ("undecided", ["lot.1.1", "lot.1.2"]),
        ),
        ("2 5 8", [doubt("lot.1.2", "5")], ("undecided", ["lot.1.2"])),
        ("2 9 8", [], ("illegal", [])),
        ("2 9 8", [doubt("lot.1.1", "2", ""), doubt("lot.1.2", "9", "4")], ("undecided", ["lot.1.2"])),
        ("2 9 8", [doubt("lot.1.2", "9", "10")], ("illegal", [])),
    ],
)
def test_a_lone_sheet(street, doubts, expected):
    assert outcome(verdict(sheet(street), *doubts)) == expected


def test_an_excuse_must_bring_no_new_error_on_its_sheet():
    assert verdict(sheet("2 9 8"), doubt("lot.1.2", "9", "8")).verdict == "illegal"  # a copy with no bis box


def test_unless_another_doubt_removes_that_one_too():
    result = verdict(sheet("2 9 8"), doubt("lot.1.2", "9", "8"), doubt("track.bis.1", "no", "yes"))
    assert outcome(result) == ("undecided", ["lot.1.2", "track.bis.1"])


def test_an_excuse_must_bring_no_new_error_at_the_table():
    unsure, other = Entry(sheet("2 9 8"), (doubt("lot.1.2", "9", ""),)), sheet("1 2 3")
    assert [table(unsure, *others).sheets[0].verdict for others in ([], [other])] == ["undecided", "illegal"]
    both = replace(unsure, doubts=(doubt("lot.1.2", "9", "", "4"),))
    assert table(both, other).sheets[0].findings[0].message.endswith("lot 2 is 4.")


def test_nor_against_the_deal():
    deal = Deal("standard", (), tuple((Card(number, "park"),) * 3 for number in (2, 4, 8)))
    verdicts = [verdict(sheet("2 9 8"), doubt("lot.1.2", "9", other), deal=deal).verdict for other in "45"]
    assert verdicts == ["undecided", "illegal"]


def test_two_errors_that_need_different_answers_to_one_question():
    """A 16 would be in order, and a 3 would need no temp. Only a blank does both."""
    assert verdict(sheet("15 0"), doubt("lot.1.2", "0", "16", "3")).verdict == "illegal"
    assert verdict(sheet("15 0"), doubt("lot.1.2", "0", "16", "3", "")).verdict == "undecided"


def test_a_question_about_one_sheet_can_decide_for_another():
    short, long = sheet("1", refusals=3), Entry(sheet("1 2 3"), (doubt("lot.1.4", "", "7"),))
    agreeing = replace(long, record=sheet("1 2 3 4"), doubts=(doubt("lot.1.4", "4", ""),))
    assert [outcome(one) for one in table(short, long).sheets] == [("legal", []), ("undecided", ["lot.1.4"])]
    assert [one.verdict for one in table(short, agreeing).sheets] == ["legal", "undecided"]
    results = table(sheet(refusals=3), agreeing).sheets
    assert [(one.verdict, one.waits_for_answer) for one in results] == [
        ("undecided", True),
        ("undecided", False),
    ]


def test_an_audit_that_runs_out(monkeypatch):
    def run_out(*_):
        raise UndecidedError("audit.timed_out", seconds=1)

    monkeypatch.setattr(audit, "_gap", run_out)
    deal = Deal("standard", (), ((Card(13, "park"),) * 3,))
    assert verdict(sheet("13"), deal=deal).verdict == "undecided"


@pytest.mark.parametrize("seed", range(40))
def test_the_verdict_is_that_of_trying_every_answer(seed):
    """Up to three fields are misread or miswritten, and each doubt may or may not offer the truth."""
    random, (record, other) = (
        Random(seed),
        play_table(load_template(("classic", "ducklings")[seed % 2]), seed, 2),
    )
    doubts = []
    for lot in random.sample(range(1, 11), 3):
        field = random.choice([f"lot.2.{lot}", f"lot.2.{lot}", f"fence.2.{lot}"])
        values = ["yes", "no"] if "fence" in field else [field_value(record, field), "", str(lot + 2)]
        read, *offered = dict.fromkeys(
            values if random.random() < 0.5 else random.sample(values, len(values))
        )
        record = with_field(record, field, read)
        doubts.append(doubt(field, read, *offered[: random.choice([1, 2])]))
    doubts = tuple(one for one in doubts if one.alternatives)

    def worst(entry):
        verdicts = {one.verdict for one in table(entry, other, players=2).sheets}
        return next(one for one in ("illegal", "undecided", "legal") if one in verdicts)

    answers = product(*([(one, value) for value in (one.value, *one.alternatives)] for one in doubts))
    found = {
        worst(reduce(lambda so_far, answer: with_alternative(so_far, *answer), given, record))
        for given in answers
    }
    assert worst(Entry(record, doubts)) == (found.pop() if len(found) == 1 else "undecided")
