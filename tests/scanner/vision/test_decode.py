import itertools

import numpy as np
import pytest

from scanner.vision.decide.decode import decode
from scanner.vision.ink.networks import Ink
from scanner.vision.ink.spelling import ALPHABET, GAP, value_probabilities
from templates.loader import load_template
from tests.scanner.vision.pictures import blank_values


def decoded(written, town="classic", corrections=None):
    """`written` has a value for clear ink, and each candidate's probability for the rest."""
    template = load_template(town)
    fields = blank_values(template) | written
    candidates = {field: odds if isinstance(odds, dict) else {odds: 1.0} for field, odds in fields.items()}
    values, doubts = decode(template, Ink(candidates, corrections or {}), {})
    return values, {doubt.field: doubt for doubt in doubts}


def between_5_and_9(odds):
    return decoded({"lot.1.1": "5", "lot.1.2": odds, "lot.1.3": "9"})


def test_the_rules_break_a_near_tie_and_that_is_a_doubt():
    values, doubts = between_5_and_9({"1": 0.6, "7": 0.4})
    assert values["lot.1.2"] == "7"
    assert doubts["lot.1.2"].alternatives == ("1",)


def test_ink_and_rules_that_agree_leave_no_doubt():
    values, doubts = between_5_and_9({"7": 0.9, "1": 0.1})
    assert (values["lot.1.2"], doubts) == ("7", {})


def test_clear_ink_is_never_overruled():
    values, doubts = between_5_and_9({"1": 0.99999, "7": 0.00001})
    assert (values["lot.1.2"], doubts) == ("1", {})


def test_a_mistake_that_could_be_a_misreading_stands_with_a_doubt():
    values, doubts = between_5_and_9({"1": 0.995, "7": 0.005})
    assert values["lot.1.2"] == "1"
    assert doubts["lot.1.2"].alternatives == ("7",)


def test_two_legal_readings_are_a_doubt():
    values, doubts = between_5_and_9({"6": 0.7, "8": 0.3})
    assert (values["lot.1.2"], doubts["lot.1.2"].confidence) == ("6", 0.7)


def test_a_crossed_bis_box_tells_1b_from_16():
    ink = {"lot.1.1": "1", "lot.1.2": {"16": 0.7, "1b": 0.3}}
    assert decoded(ink)[0]["lot.1.2"] == "16"
    assert decoded(ink | {"track.bis.1": "yes"})[0]["lot.1.2"] == "1b"


def test_a_crossed_roundabout_box_tells_a_roundabout_from_0():
    ink = {"lot.1.1": {"0": 0.7, "O": 0.3}, "fence.1.1": "yes"}
    assert decoded(ink)[0]["lot.1.1"] == "0"
    assert decoded(ink | {"track.roundabouts.1": "yes"})[0]["lot.1.1"] == "O"


def test_a_circled_duckling_speaks_for_a_faint_house():
    ink = {"lot.3.1": "2", "lot.3.2": {"": 0.6, "4": 0.4}, "duckling.Y1": "yes"}
    assert decoded(ink, "ducklings")[0]["lot.3.2"] == "4"


def test_plan_points_lean_to_what_a_plan_pays():
    assert decoded({"plan.3": {"1": 0.6, "7": 0.4}})[0]["plan.3"] == "7"


def test_a_clearly_wrong_sum_stands_and_a_penalty_loses_its_minus():
    values, doubts = decoded({"written.total": "50", "written.bis": "-3"})
    assert (values["written.total"], values["written.bis"], doubts) == ("50", "3", {})


def test_boxes_out_of_order_are_a_doubt_but_temps_go_in_any_order():
    _, doubts = decoded({"track.pools.1": "yes", "track.pools.3": "yes", "track.temps.7": "yes"})
    assert set(doubts) == {"track.pools.2", "track.pools.3"}


def test_a_correction_is_a_doubt_even_if_it_reads_clearly():
    _, doubts = decoded({"lot.1.1": {"5": 1.0, "3": 1e-9}}, corrections={"lot.1.1": 0.9})
    assert doubts["lot.1.1"].alternatives[0] == "3"


@pytest.mark.parametrize("spelling", ["", "1", "11", "4b", "14b"])
def test_probabilities_equal_the_sum_over_every_path(spelling):
    symbols = [ALPHABET.index(symbol) for symbol in f"{GAP}14b"]
    steps = np.zeros((5, len(ALPHABET)))
    steps[:, symbols] = np.random.default_rng(0).dirichlet(np.ones(len(symbols)), len(steps))
    expected = sum(
        np.prod(steps[np.arange(len(steps)), path])
        for path in itertools.product(symbols, repeat=len(steps))
        if "".join(ALPHABET[symbol] for symbol, _ in itertools.groupby(path)).replace(GAP, "") == spelling
    )
    assert value_probabilities(steps[None], "lot", 100)[0][spelling] == pytest.approx(expected)


def test_a_covered_lot_offers_what_would_fit_so_nobody_is_accused():
    template = load_template("ducklings")
    fields = blank_values(template) | {
        "lot.3.1": "4",
        "lot.3.3": "6",
        "duckling.Y1": "yes",
        "duckling.Y2": "yes",
    }
    ink = Ink({field: {value: 1.0} for field, value in fields.items()})
    values, (doubt,) = decode(template, ink, {"lot.3.2": 0.0})
    assert (values["lot.3.2"], doubt.alternatives[0]) == ("", "5")


def test_a_wild_number_yields_to_a_usual_one_but_stands_if_clear():
    assert between_5_and_9({"77": 0.99, "7": 0.01})[0]["lot.1.2"] == "7"
    assert between_5_and_9({"77": 0.99999, "7": 0.00001})[0]["lot.1.2"] == "77"


def test_the_players_own_sum_speaks_for_a_reading():
    ink = {"fence.1.1": {"no": 0.7, "yes": 0.3}, "lot.1.1": "4"}
    assert decoded(ink)[0]["fence.1.1"] == "no"
    assert decoded(ink | {"written.total": "1"})[0]["fence.1.1"] == "yes"


def test_a_ring_whose_dot_is_lost_is_a_roundabout_only_if_the_sheet_says_so():
    ink = {"lot.1.1": "9", "lot.1.2": "0", "lot.1.3": "2", "fence.1.1": "yes", "fence.1.2": "yes"}
    values, doubts = decoded(ink | {"track.roundabouts.1": "yes"})
    assert (values["lot.1.2"], doubts["lot.1.2"].alternatives) == ("O", ("0",))
    values, doubts = decoded({"lot.1.1": "0", "track.temps.1": "yes"})
    assert (values["lot.1.1"], doubts) == ("0", {})


def test_a_1_where_only_11_fits_stands_with_a_doubt():
    values, doubts = decoded({"lot.1.1": "9", "lot.1.2": "10", "lot.1.3": "1", "lot.1.4": "12"})
    assert (values["lot.1.3"], doubts["lot.1.3"].alternatives) == ("1", ("11",))


def test_a_smudge_counts_for_less_on_a_sheet_with_no_house():
    smudge = {"track.refusals.1": {"yes": 0.8, "no": 0.2}}
    assert decoded(smudge)[0]["track.refusals.1"] == "no"
    assert decoded(smudge | {"lot.1.1": "5"})[0]["track.refusals.1"] == "yes"


def streets_of(*streets):
    return {
        f"lot.{street}.{lot}": value
        for street, values in enumerate(streets, 1)
        for lot, value in enumerate(values.split(), 1)
    }


def test_a_hand_whose_7_looks_like_a_1_gets_doubts_however_clear_the_ink():
    ink = streets_of("5 6 1 8", "3 6 1 8 10")
    values, doubts = decoded(ink)
    assert ink.items() <= values.items()
    assert {field: doubt.alternatives for field, doubt in doubts.items()} == {
        "lot.1.3": ("7",),
        "lot.2.3": ("7",),
    }


@pytest.mark.parametrize("streets", [("2 9 6 4 12",), ("5 6 3 8", "3 6 2 8")], ids=["swap", "unrelated"])
def test_mistakes_that_no_one_digit_explains_stand(streets):
    assert decoded(streets_of(*streets))[1] == {}
