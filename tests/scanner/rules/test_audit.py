from dataclasses import replace
from itertools import permutations, product
from random import Random

import highspy
import pytest

from scanner.play.engine import to_record
from scanner.rules import audit
from scanner.rules.analysis import AnalysedRecord
from scanner.rules.audit.matching import match_numbers
from scanner.rules.audit.puzzle import build_puzzle
from scanner.rules.audit.solver import fewest_unexplained
from scanner.rules.audit.witness import find_witness
from scanner.rules.game import Game
from templates import Deal, deal_from_json, deal_game, load_template
from templates.town.model import EFFECTS, Card
from tests.scanner.rules.sheets import FULL, doubt, findings, rules_broken, sheet
from tools.bots.games import play_match


def dealt(*rounds, mode="standard"):
    """A round of fewer than three cards repeats its last."""
    cards = [[card.split() for card in text.split(",")] for text in rounds]
    deal = deal_from_json({"mode": mode, "rounds": [(some + some[-1:] * 2)[:3] for some in cards]})
    return {"deal": deal, "mode": mode}


@pytest.mark.parametrize(
    ("record", "rounds", "expected"),
    [
        (sheet(), ["3 park"], []),
        (sheet("3 8"), ["8 park, 2 pool", "3 bis", "9 temp"], []),
        (sheet("3 9"), ["8 park", "3 bis", "9 temp"], ["deal lot.1.2"]),
        (sheet("3 8"), ["8 park, 3 pool", "5 bis"], ["deal lot.1.1 lot.1.2"]),
        (sheet("3 8", parks=[1]), ["8 park, 3 pool", "5 bis"], ["deal lot.1.1 lot.1.2"]),
        (sheet("3 3b 8"), ["8 park", "3 bis"], []),
        (sheet("3 3b 8"), ["8 park", "3 agent"], ["deal track.bis.1"]),
        (sheet("3|"), ["3 surveyor"], []),
        (sheet("3|"), ["3 park, 4 surveyor"], ["deal fence.1.1"]),
        (sheet("3|O|"), ["3 park"], []),
        (sheet("3", estates=[0, 0, 1, 0, 0, 0]), ["3 park"], ["deal track.estate3.1"]),
        (sheet("3", "8", parks=[0, 1]), ["8 park", "3 bis"], []),
        (sheet("3", "8", parks=[1]), ["8 park", "3 bis"], ["deal park.1.1"]),
        (sheet("3| 8", parks=[1]), ["3 park, 3 surveyor", "8 bis"], ["deal fence.1.1 park.1.1"]),
        (sheet("1 _ 3*"), ["3 pool", "1 bis"], []),
        (sheet("1 _ 3*"), ["3 bis", "1 pool"], ["deal pool.1.3"]),
        (sheet("1 _ 3", pools=1), ["3 bis", "1 pool"], ["deal track.pools.1"]),
        (sheet("_ _ 3*", "5"), ["3 bis", "5 pool"], ["deal pool.1.3"]),
        (sheet("_ _ 3", "5", pools=1), ["3 bis", "5 pool"], []),
        (sheet("6 10", temps=2), ["8 temp", "8 temp"], []),
        (sheet("8", temps=1), ["8 temp"], []),
        (sheet("8"), ["8 temp"], []),
        (sheet("5", temps=1), ["8 temp"], ["deal lot.1.1"]),
        (sheet("7"), ["8 temp"], ["deal lot.1.1 track.temps.1"]),
        (sheet("8", temps=1), ["8 park"], ["deal track.temps.1"]),
        (sheet("6 10", template={"tracks": {"temps": 1}}, temps=1), ["8 temp", "8 temp"], []),
        (sheet("3 8"), ["3 bis"], ["deal lot.1.2"]),
    ],
)
def test_numbers_and_effects_must_come_from_the_cards(record, rounds, expected):
    assert findings(record, **dealt(*rounds)) == expected


@pytest.mark.parametrize("mode", ["solo", "aaa"])
def test_solo_takes_number_and_effect_from_two_cards(mode):
    game = dealt("3 park, 8 surveyor, 9 bis", mode=mode)
    assert findings(sheet("3|"), **game) == []
    assert findings(sheet("3", parks=[1]), **game) == ["deal park.1.1"]


@pytest.mark.parametrize(
    ("street", "refused", "legal"),
    [
        ("1 _ 3 4", "5 park", True),
        ("1 _ 3 4", "5 park, 2 bis", False),
        ("1 _ 3 4", "3 temp", True),
        ("1 _ _|O", "2 park", True),
    ],
)
def test_a_refusal_needs_three_numbers_that_do_not_fit(street, refused, legal):
    record = sheet(street, template={"streets": [{"lots": 4}]}, refusals=1)
    houses = [f"{token} agent" for token in street.replace("|", " ").split() if token.isdigit()]
    # The refusal could also have come in the round of any house, which then has no card.
    blamed = "deal lot.1.1 lot.1.3 lot.1.4 track.refusals.1"
    assert findings(record, **dealt(*houses, refused)) == ([] if legal else [blamed])


def test_expert_games_are_not_audited():
    record = sheet("1 2 3")
    assert findings(record, mode="expert", deal=deal_game(record.rules, "expert", 1, 2)) == []


def test_the_deal_gives_the_plans():
    record = sheet("1 2 3 4|5 6 7 8|", plans=[6])
    rounds = dealt(*(f"{number} surveyor" for number in range(1, 9)))["deal"].rounds
    assert findings(record, deal=Deal("standard", ("1D",), rounds)) == []
    assert findings(record, deal=Deal("standard", ("1F",), rounds)) == ["plan plan.1"]
    assert findings(record, deal=Deal("standard", ("1F",), rounds), plans=("1D",)) == []


@pytest.mark.parametrize(
    ("record", "rule"),
    [
        (sheet("3 88", parks=[1]), "range"),
        (sheet("3 8", parks=[3]), "park"),
        (sheet("3 8", bis=1), "bis"),
        (sheet("3|8|_|"), "effects"),
    ],
)
def test_what_another_rule_names_is_not_named_again(record, rule):
    assert rules_broken(record, **dealt("3 agent", "8 park")) == [rule]


def test_a_solo_game_that_is_too_long_is_not_audited_too():
    assert rules_broken(sheet(*FULL), mode="solo", deal=deal_game(sheet().rules, "solo", 1)) == ["turns"]


def test_doubts_and_the_deal():
    game = dealt("1 park", "8 agent")
    assert rules_broken(sheet("7 8"), doubt("lot.1.1", "7", "1"), **game) == ["(deal)"]
    assert rules_broken(sheet("7 8"), doubt("lot.1.1", "7", "2", "77", "7b"), **game) == ["deal"]
    assert rules_broken(sheet("1|8"), doubt("fence.1.1", "yes", "no"), **game) == ["(deal)"]
    assert rules_broken(sheet("1|8|"), doubt("fence.1.3", "no", "yes"), **game) == ["deal"]


def audit_of_a_sheet_that_needs_the_solver():
    template = load_template()
    match = play_match(template, seed=1)
    record = to_record(template, match.boards[0])
    agents = {f"track.estate{size}": record.rules.box_counts[f"track.estate{size}"] for size in (4, 5, 6)}
    plain = dict.fromkeys(("park.1", "park.2", "park.3", "track.estate1", "track.estate2"), 0)
    greedy = replace(record, crossed={**record.crossed, **plain, **agents})
    return list(audit.check_deal(AnalysedRecord(greedy), Game(deal=match.deal)))


def test_past_the_time_limit_the_audit_is_undecided(monkeypatch):
    monkeypatch.setattr(audit.solver, "TIME_LIMIT_SECONDS", 0)
    (finding,) = audit_of_a_sheet_that_needs_the_solver()
    assert (finding.severity, "took more than 0 seconds" in finding.message) == ("warning", True)


def test_a_failure_of_the_solver_is_not_called_a_lack_of_time(monkeypatch):
    monkeypatch.setattr(highspy.Highs, "getModelStatus", lambda _: highspy.HighsModelStatus.kSolveError)
    (finding,) = audit_of_a_sheet_that_needs_the_solver()
    assert finding.message.endswith("HiGHS, failed with the status 'Solve error'.")


def test_a_program_that_runs_the_solver_with_two_threads_gets_the_right_verdict_and_is_left_alone():
    def host_solves():
        host = highspy.Highs()
        host.setOptionValue("output_flag", False)
        host.setOptionValue("threads", 2)
        host.addVar(0, 1)
        return host.run() == highspy.HighsStatus.kOk

    assert host_solves()
    assert [finding.severity for finding in audit_of_a_sheet_that_needs_the_solver()] == ["error"]
    assert host_solves()


def fewest_by_trying_everything(puzzle):
    totals = []
    for rounds in permutations(range(puzzle.rounds)):
        options = [
            [o for o in slot.options if o.round == n] for slot, n in zip(puzzle.slots, rounds, strict=True)
        ]
        for chosen in product(*options):
            served = [option.need for option in chosen]
            missing = sum(max(need.marks - served.count(n), 0) for n, need in enumerate(puzzle.needs))
            totals.append(missing + max(sum(option.shifted for option in chosen) - puzzle.shifts, 0))
    return min(totals, default=None)


def test_matching_search_and_solver_agree_with_trying_everything():
    random = Random(1)
    seen = set()
    for _ in range(150):
        rounds = [[Card(random.randint(3, 6), random.choice(EFFECTS)) for _ in range(3)] for _ in range(5)]
        street = random.choice(["3 4 5*", "3|4 5", "3|4 5 5b"])
        record = sheet(
            street, "4 6", parks=[random.randint(0, 1), random.randint(0, 1)], temps=random.randint(0, 1)
        )
        puzzle = build_puzzle(AnalysedRecord(record), Deal(random.choice(["standard", "solo"]), (), rounds))
        fewest, chosen = fewest_by_trying_everything(puzzle), match_numbers(puzzle).chosen
        seen.add(fewest)
        assert (len(chosen) == len(puzzle.slots)) == (fewest is not None)
        if fewest is not None:
            assert fewest_unexplained(puzzle) == fewest
            assert find_witness(puzzle, chosen, 100) == (fewest == 0)
    assert {None, 0, 1, 2} <= seen
