"""The figures are only as honest as the tools that measure them."""

from dataclasses import replace
from itertools import combinations, product
from typing import get_args

import scanner
from scanner.rules.doubt import Doubt
from scanner.rules.finding import GameRuleId, error
from scanner.rules.verdict import VERDICTS
from tests.scanner.vision.pictures import SAMPLES
from tools.evaluation.cases import GROUPS, make_case
from tools.evaluation.mistakes import MISTAKES
from tools.evaluation.tally import Tally
from tools.evaluation.variant_mistakes import VARIANT_MISTAKES
from tools.simulator.evening import Simulator
from tools.simulator.habits import TRAINED, UNTRAINED_DEV, UNTRAINED_TEST
from tools.simulator.hands import load_hands
from tools.simulator.real_paper import real_papers


def test_no_writer_is_on_two_sides(shared):
    splits = [load_hands(shared, split).writers for split in ("train", "dev", "test")]
    writers = [{(source, name) for source, names in split.items() for name in names} for split in splits]
    assert all(one and other and one.isdisjoint(other) for one, other in combinations(writers, 2))


def test_no_paper_that_is_reported_on_is_trained_or_tuned_on(shared):
    train, dev, test = ({p.file.name[:5] for p in real_papers(shared, s)} for s in ("train", "dev", "test"))
    assert (train | dev, test) == ({"01457", "12675"}, {"05028", "11883"})


def test_an_untrained_habit_draws_what_no_trained_one_does():
    trained = {change for changes in TRAINED.values() for change in changes.items()}
    for changes in (*UNTRAINED_DEV.values(), *UNTRAINED_TEST.values()):
        assert next(iter(changes.items())) not in trained


def test_a_case_follows_from_its_number(shared):
    simulator = Simulator(shared, "dev")
    assert (
        make_case(simulator, "hard", 1) == make_case(simulator, "hard", 1) != make_case(simulator, "hard", 3)
    )


def test_the_tally_tells_a_wrong_final_total_from_a_questioned_one():
    (truth,) = scanner.score(SAMPLES / "records" / "ben.json", other_temps=[0]).sheets
    (wrong,) = scanner.score(
        scanner.read(SAMPLES / "records" / "ben.json", corrections=["plan.3=7"]), other_temps=[0]
    ).sheets
    questioned = replace(
        wrong, doubts=(Doubt("plan.3", "7", ("13",), 0.5, matters=True),), provisional=("doubts",)
    )
    accused = replace(truth, findings=(error("order", "", [], ""),), provisional=("errors",))
    tally = Tally()
    for sheet in (truth, wrong, questioned, accused, None):
        tally.add(truth, sheet)
    assert [tally.share(name) for name in ("read", "totals", "final", "offered")] == [4 / 5, 2 / 5, 1 / 5, 1]
    assert tally.counts["wrong final"] == 1


def test_the_tally_counts_wrong_verdicts_both_ways():
    tally = Tally()
    for truth, verdict in [*product(("legal", "illegal"), VERDICTS), ("illegal", "legal")]:
        tally.add_verdict(truth, verdict)
    assert (tally.counts["accused"], tally.counts["passed"], tally.share("undecided")) == (1, 2, 2 / 7)


def test_a_mistake_is_planted_against_every_rule_that_gives_errors():
    planted = {mistake.rule for mistake in (MISTAKES | VARIANT_MISTAKES).values()}
    assert planted == set(get_args(GameRuleId)) - {"duplicate", "town", "end", "arithmetic"}
    assert sum(photos.photos for photos in GROUPS["mistakes"].values()) >= 300
