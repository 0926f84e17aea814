"""The checker against the engine: honest games are never accused, and planted faults are named."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random
from typing import get_args

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scanner.play.engine import to_record
from scanner.rules.analysis import AnalysedRecord
from scanner.rules.editing import record_from_fields, record_to_fields, with_field
from scanner.rules.finding import GameRuleId
from scanner.rules.table import Entry
from scanner.rules.variants.ducklings import flock
from templates.dealing.shuffle import deal_game
from templates.town.fields import MARK_KINDS, field_ids, field_kind
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.variants.cones import Cones
from tests.scanner.rules.sheets import doubt, table
from tests.strategies import valid_templates
from tools.bots.games import leave_out, play_match, play_table
from tools.bots.towns import mixed_town
from tools.soak import complaints, play_varied

QUICK = {"derandomize": True, "deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}


@pytest.mark.parametrize(
    ("name", "first_seed"), [*product(BUILT_IN_NAMES, [0]), *product(["classic", "ducklings"], [20, 40])]
)
def test_no_honest_player_is_accused(name, first_seed):
    template = load_template(name)
    for seed in range(first_seed, first_seed + 20):
        assert not list(complaints(template, play_varied(template, seed))), seed


@settings(max_examples=40, **QUICK)
@given(valid_templates(), st.integers(0, 10**6))
def test_nor_in_any_custom_town(template, seed):
    assert not list(complaints(template, play_varied(template, seed)))


@pytest.mark.parametrize("seed", range(10))
def test_nor_in_a_town_that_mixes_the_variants(seed):
    template = mixed_town(Random(seed))
    assert not list(complaints(template, play_varied(template, seed)))


def test_the_soak_notices_a_cheat():
    template = load_template()
    match = play_match(template, 1, 2)
    cheat = match.boards[0]._replace(claims={1: 99})
    assert any(
        "plan" in line for line in complaints(template, match._replace(boards=(cheat, match.boards[1])))
    )


def test_bots_are_seeded():
    template = load_template()
    assert play_table(template, 5, 3) == play_table(template, 5, 3) != play_table(template, 6, 3)


def test_leaving_marks_out():
    (record,) = play_table(load_template("ducklings"), 3)
    assert leave_out(record, 0, Random(1)) == record
    bare = leave_out(record, 1, Random(1))
    assert bare != record
    assert not bare.marks and not any(
        r.pools or r.used or any(lot.bis for lot in r.lots) for r in bare.streets
    )


# Each planter yields ways to spoil a legal sheet: the edits, and a field that the finding must name.


def singles(town):
    """Houses with no copy, whose number needed no temp."""
    return [run for run in town.runs if len(run.lots) == 1 and run.number in town.rules.card_numbers]


def next_box(town, track):
    return [f"{track}.{town.crossed[track] + 1}"] * (town.crossed[track] < town.boxes[track])


def plant_order(town, deal):
    for one, other in zip(singles(town), singles(town)[1:], strict=False):
        if one.street == other.street and one.lots[0] + 1 == other.lots[0]:
            yield {one.fields[0]: str(other.number), other.fields[0]: str(one.number)}, one.fields[0]


def plant_range(town, deal):
    return (({run.fields[0]: "19"}, run.fields[0]) for run in singles(town))


def plant_bis(town, deal):
    yield from (({box: "yes"}, box) for box in next_box(town, "track.bis"))
    for run in singles(town):
        if run.lots[0] not in town.avenues[run.street - 1].row.pools:
            yield {run.fields[0]: f"{run.number}b"}, run.fields[0]


def plant_fence(town, deal):
    fences = (f"fence.{run.street}.{run.lots[0]}" for run in town.runs if len(run.lots) > 1)
    return (({fence: "yes"}, fence) for fence in fences)


def plant_roundabout(town, deal):
    return (({box: "yes"}, box) for box in next_box(town, "track.roundabouts"))


def plant_pool(town, deal):
    for avenue in town.avenues:
        for lot in set(avenue.street.pools) - avenue.houses:
            yield {f"pool.{avenue.number}.{lot}": "yes"}, f"pool.{avenue.number}.{lot}"


def plant_park(town, deal):
    for avenue in town.avenues:
        if len(avenue.runs) < town.boxes[f"park.{avenue.number}"]:
            box = f"park.{avenue.number}.{len(avenue.runs) + 1}"
            yield {box: "yes"}, box


def plant_temps(town, deal):
    for run in town.runs:
        if run.number in town.rules.temp_numbers and not town.record.plans[0]:
            yield {"track.temps.1": "no"}, f"lot.{run.street}.{run.originals[0]}"


def plant_effects(town, deal):
    if len(town.runs) < 27:
        tracks = [f"track.estate{size}" for size in range(1, 7)] + ["track.temps"]
        yield {f"{track}.{town.boxes[track]}": "yes" for track in tracks}, "track.estate6.4"


def plant_plan(town, deal):
    return (({f"plan.{number}": "2"}, f"plan.{number}") for number in (1, 2, 3))


def plant_duckling(town, deal):
    return (({duckling.field: "yes"}, duckling.field) for duckling in flock(town).lost)


def plant_cone(town, deal):
    for street, lot in town.rules.variant(Cones).scoops.keys() - town.houses:
        yield {f"cone.{street}.{lot}": "yes"}, f"cone.{street}.{lot}"


def plant_turns(town, deal):
    if town.crossed["track.refusals"] in (1, 2) and not town.full:
        box = f"track.refusals.{town.crossed['track.refusals']}"
        yield {box: "no"}, box


def plant_arithmetic(town, deal):
    yield {"written.total": "999"}, "written.total"


def plant_deal(town, deal):
    cards = [
        card for cards in deal.rounds[: len(town.runs) + town.crossed["track.refusals"]] for card in cards
    ]
    dealt = {card.number + change * (card.effect == "temp") for card in cards for change in range(-2, 3)}
    for run in singles(town):
        neighbours = [other.number for other in town.runs if other.street == run.street]
        for number in town.rules.card_numbers - dealt:
            if all((other < run.number) == (other < number) for other in neighbours if other != run.number):
                yield {run.fields[0]: str(number)}, run.fields[0]


PLANTERS = {
    name.removeprefix("plant_"): planter for name, planter in globals().items() if name.startswith("plant_")
}


@cache
def legal_games(town="ducklings"):
    template = load_template(town)
    matches = [play_varied(template, seed) for seed in range(200, 260)]
    matches = [match for match in matches if len(match.boards) > 2 and match.deal.mode == "standard"]
    return [(match.deal, [to_record(template, board) for board in match.boards]) for match in matches]


def planted(rule):
    """The first sheet is the spoilt one."""
    for deal, records in legal_games("ice-cream" if rule == "cone" else "ducklings"):
        for seat, record in enumerate(records):
            for edits, field in list(PLANTERS[rule](AnalysedRecord(record), deal))[:2]:
                spoilt = record
                for edit in edits.items():
                    spoilt = with_field(spoilt, *edit)
                yield deal, [spoilt, *records[:seat], *records[seat + 1 :]], field


def test_every_rule_has_a_planted_fault():
    assert {*PLANTERS, "end", "duplicate", "town"} == set(get_args(GameRuleId))


@pytest.mark.parametrize("rule", PLANTERS)
def test_a_planted_fault_gives_one_finding_at_its_field(rule):
    cases = list(planted(rule))[:25]
    assert cases
    for deal, records, field in cases:
        result = table(
            *records, players=len(records), plans=deal.plans, deal=deal if rule == "deal" else None
        )
        reported = [*result.findings, *(finding for one in result.sheets for finding in one.findings)]
        (finding,) = [one for one in reported if one.severity == "error" or one.rule == rule]
        assert finding.rule == rule
        assert field in finding.fields


def test_a_game_broken_off_has_no_end():
    for _, records in legal_games():
        ended = [AnalysedRecord(r).full or all(r.plans) or r.crossed["track.refusals"] == 3 for r in records]
        rest = [record for record, done in zip(records, ended, strict=True) if not done]
        assert len(rest) < 2 or "end" in [finding.rule for finding in table(*rest).findings]


def test_a_misreading_that_is_doubted_never_accuses():
    random = Random(7)
    softened = 0
    for deal, (record, *others) in legal_games():
        truth = record_to_fields(record)
        fields = [
            field for field in truth if field.startswith(("lot", "plan", "phase", "fence", "pool", "duck"))
        ]
        for _ in range(15):
            misread, doubts = record, []
            for field in random.sample(fields, random.randint(1, 3)):
                is_mark = field_kind(field) in MARK_KINDS
                value = (
                    {"yes": "no", "no": "yes"}[truth[field]]
                    if is_mark
                    else random.choice(["", "1", "7", "11"])
                )
                misread = with_field(misread, field, value)
                doubts.append(doubt(field, value, truth[field]))
            result = table(Entry(misread, tuple(doubts)), *others, players=len(others) + 1, deal=deal)
            reported = [*result.findings, *(finding for one in result.sheets for finding in one.findings)]
            assert [finding for finding in reported if finding.severity == "error"] == [], doubts
            softened += any("rests on" in finding.message for finding in reported)
    assert softened > 50


@settings(max_examples=60, **QUICK)
@given(valid_templates(), st.randoms(use_true_random=True), st.sampled_from(["standard", "solo"]))
def test_any_scribbled_sheet_is_scored_and_its_findings_name_real_fields(template, random, mode):
    fields = field_ids(template.rules)
    choices = {"lot": ["", "O", "3", "3b", "7", "17", "40"], "points": ["", "0", "4", "8"], "name": [""]}
    records = [
        record_from_fields(
            template, {f: random.choice(choices.get(field_kind(f), ["no", "no", "yes"])) for f in fields}
        )
        for _ in range(2)
    ]
    result = table(*records, mode=mode, deal=replace(deal_game(template.rules, mode, 1), plans=()), players=2)
    for finding in (*result.findings, *(finding for one in result.sheets for finding in one.findings)):
        assert set(finding.fields) <= set(fields)
        assert finding.fields or finding.rule == "end"
