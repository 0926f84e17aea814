"""A doubt matters if its answer can change a score, a rank or a finding at the table."""

from dataclasses import replace
from functools import reduce
from itertools import product
from random import Random

import pytest

import scanner
from scanner.play.engine import to_record
from scanner.results.sheet import Origin, Sheet
from scanner.rules import audit
from templates import load_template
from templates.town.fields import MARK_KINDS, field_kind
from templates.town.model import MODES
from tests.scanner.commands import run, with_doubt, write
from tests.scanner.rules.sheets import doubt, sheet
from tools.bots.games import play_match


def scored(*sheets, **options):
    return scanner.score(scanner.Reading(tuple(sheets)), **options)


def handed(record, *doubts, table=""):
    return Sheet(Origin("photo.jpg", table=table), record, doubts)


def asked(*sheets, **options):
    return [one.field for scored_sheet in scored(*sheets, **options).sheets for one in scored_sheet.questions]


@pytest.mark.parametrize(
    ("unsure", "matters"),
    [
        (doubt("lot.1.2", "5", "6", "4"), False),
        (doubt("lot.1.2", "5", "6", "1"), True),
        (doubt("lot.1.2", "5", "8"), True),
        (doubt("lot.1.2", "5", ""), True),
        (doubt("lot.1.2", "5"), True),
        (replace(doubt("lot.1.2", "5", "6"), overruled=True), True),
        (doubt("lot.2.5", "", "9"), False),
        (doubt("fence.1.3", "yes", "no"), True),
        (doubt("fence.2.5", "no", "yes"), False),
        (doubt("used.1.1", "no", "yes"), False),
        (doubt("used.1.1", "no"), False),
        (doubt("park.1.3", "no", "yes"), True),
        (doubt("track.estate3.1", "no", "yes"), True),
        (doubt("track.estate6.1", "no", "yes"), False),
        (doubt("track.refusals.1", "no", "yes"), False),
        (doubt("written.total", "", "3"), False),
        (doubt("written.total", "", "8"), True),
    ],
)
def test_on_a_lone_sheet(unsure, matters):
    (one,) = scored(handed(sheet("2 5 8|"), unsure)).sheets
    assert (one.doubts[0].matters, one.provisional) == (matters, ("doubts",) * matters)


@pytest.mark.parametrize(
    ("street", "doubts"),
    [
        ("2 5 8", [doubt("lot.1.1", "2", "4"), doubt("lot.1.2", "5", "3")]),
        ("_ 5 8 9", [doubt("fence.1.1", "no", "yes"), doubt("fence.1.3", "no", "yes")]),
        ("_ _ _ 9|", [doubt(f"lot.1.{lot}", "", str(lot)) for lot in (1, 2, 3)]),
        ("_ _ _ _ _ 9|", [doubt(f"lot.1.{lot}", "", str(lot)) for lot in range(1, 6)]),
    ],
)
def test_doubts_that_count_only_together(street, doubts):
    record, harmless = sheet(street, "1 5 9"), doubt("lot.2.2", "5", "6")
    assert asked(handed(record, *doubts[1:], harmless)) == []
    assert asked(handed(record, *doubts, harmless)) == [one.field for one in doubts]


def test_a_box_changes_its_tracks_count_and_so_anothers_temps():
    unsure = handed(sheet("1 2 3 4 5", temps=3), doubt("track.temps.3", "yes", "no"))
    assert asked(unsure, handed(sheet("5 6 7 8 9", temps=2))) == ["track.temps.3"]
    assert asked(unsure, handed(sheet("5 6 7 8 9", temps=1))) == []
    rival = handed(sheet("5 6 7 8 9", temps=1), doubt("track.temps.7", "no", "yes"))
    assert asked(unsure, rival) == ["track.temps.3", "track.temps.7"]


def test_a_house_that_scores_nothing_counts_as_a_round():
    unsure = handed(sheet("1 2 3"), doubt("lot.1.3", "3", ""))
    assert (asked(unsure), asked(unsure, handed(sheet("5 6 7")))) == ([], ["lot.1.3"])


def test_a_tie_break_matters_only_in_a_tie():
    unsure = handed(sheet("1 2|"), doubt("fence.1.1", "no", "yes"), table="one")
    tied, behind = handed(sheet("5 6|"), table="two"), handed(sheet("5 6"), table="two")
    for options in ({}, {"tables": True}):
        assert (asked(unsure, tied, **options), asked(unsure, behind, **options)) == (["fence.1.1"], [])


def test_a_number_matters_if_the_deal_tells_the_readings_apart():
    deal = {"rounds": [[[5, "park"], [6, "park"], [9, "park"]]]}
    assert asked(handed(sheet("5"), doubt("lot.1.1", "5", "6")), deal=deal) == []
    assert asked(handed(sheet("5"), doubt("lot.1.1", "5", "3")), deal=deal) == ["lot.1.1"]


@pytest.mark.usefixtures("empty_folder")
def test_only_those_are_put_to_the_player_and_overruling_is_saved():
    saved = with_doubt(sheet("2 5 8"), "lot.1.2", "5", "6")
    assert "doubt" not in run("score", write("r.json", saved)).stdout
    assert '"matters": false' in run("read", "r.json", "--json").stdout
    saved["sheets"][0]["doubts"][0]["overruled"] = True
    assert scanner.score(scanner.score(saved).to_json()).sheets[0].provisional == ("doubts",)


def outcome(report):
    def gist(findings):
        return [(one.rule, one.severity, one.fields) for one in findings]

    return [(one.score.parts, one.rank, gist(one.findings)) for one in report.sheets], gist(report.findings)


def random_doubt(plain, field, random):
    value = plain.value(field)
    if field_kind(field) in MARK_KINDS:
        return doubt(field, value, "no" if value == "yes" else "yes")
    number = int(value) if value.isdigit() else 7
    return doubt(field, value, random.choice([str(number + 1), str(abs(number - 1)), "" if value else "9"]))


@pytest.mark.parametrize("seed", range(24))
def test_against_trying_every_answer(seed):
    random, template = Random(seed), load_template("ducklings")
    match = play_match(template, seed, 2, MODES[seed % 4], advanced=True)
    options = {"deal": match.deal} if seed % 3 == 0 else {"mode": match.deal.mode}
    first, *others = (handed(to_record(template, board)) for board in match.boards)
    fields = random.sample(
        [field for field in first.values() if field_kind(field) not in ("name", "used")], 7
    )
    doubts = [random_doubt(first, field, random) for field in fields]

    def answered(answers):
        corrected = reduce(lambda one, answer: one.corrected(*answer), answers, first)
        return outcome(scored(corrected, *others, **options))

    questions = asked(replace(first, doubts=tuple(doubts)), *others, **options)
    as_read = answered([])
    for one in doubts:
        assert one.field in questions or answered([(one.field, one.alternatives[0])]) == as_read
    harmless = [
        [(one.field, value) for value in (one.value, *one.alternatives)]
        for one in doubts
        if one.field not in questions
    ]
    assert all(answered(answers) == as_read for answers in product(*harmless))
    for one in doubts:
        alone = asked(replace(first, doubts=(one,)), *others, **options)
        assert bool(alone) == (answered([(one.field, one.alternatives[0])]) != as_read), one


def test_a_correction_audits_only_the_corrected_sheet(monkeypatch):
    template = load_template()
    match = play_match(template, 77, 4)
    sheets = [handed(to_record(template, board)) for board in match.boards]
    scored(*sheets, deal=match.deal)
    audited, build = [], audit.build_puzzle
    monkeypatch.setattr(
        audit, "build_puzzle", lambda town, deal: (audited.append(town), build(town, deal))[1]
    )
    sheets[0] = sheets[0].corrected("name", "Ada").corrected("written.total", "3")
    sheets[1] = sheets[1].corrected("lot.1.1", "0")
    scored(*sheets, deal=match.deal)
    assert [town.record.streets for town in audited] == [sheets[1].record.streets]
