import numpy as np
import pytest

from scanner.vision.decide.choice import HIDDEN, UNEXPLAINED, choose
from scanner.vision.ink.evidence import Evidence
from scanner.vision.ink.signs import SIGNS, shape_space
from templates.town.loader import load_template
from tests.scanner.vision.pictures import blank_values


def decoded(written, town="classic", hidden=(), unexplained=(), shapes=None):
    """`written` has a look for clear ink, and each look's probability for the rest."""
    template = load_template(town)
    fields = blank_values(template) | written
    looks = {field: odds if isinstance(odds, dict) else {odds: 1.0} for field, odds in fields.items()}
    evidence = Evidence(looks, frozenset(hidden), frozenset(unexplained), shapes or {})
    values, doubts = choose(template, evidence)
    return values, {doubt.field: doubt for doubt in doubts}


def houses(count):
    """Enough card houses for any marks to be legal."""
    return {f"lot.3.{lot}": str(lot) for lot in range(1, count + 1)}


def boxes(track, *looks):
    return {f"{track}.{box}": look for box, look in enumerate(looks, 1)}


def between_5_and_9(odds):
    return decoded({"lot.1.1": "5", "lot.1.2": odds, "lot.1.3": "9"})


def test_the_street_breaks_a_near_tie_between_two_numbers():
    values, doubts = between_5_and_9({"1": 0.6, "7": 0.4})
    assert (values["lot.1.2"], doubts) == ("7", {})


def test_a_near_tie_that_changes_the_score_is_a_doubt():
    _, doubts = between_5_and_9({"": 0.9, "7": 0.1})
    assert {doubts["lot.1.2"].value, *doubts["lot.1.2"].alternatives} == {"", "7"}


def test_a_number_that_the_rules_chose_against_the_ink_is_a_doubt():
    values, doubts = between_5_and_9({"1": 0.99, "7": 0.01})
    assert values["lot.1.2"] == "7"
    assert (doubts["lot.1.2"].alternatives, doubts["lot.1.2"].overruled) == (("1",), True)


def test_ink_and_rules_that_agree_leave_no_doubt():
    values, doubts = between_5_and_9({"7": 0.9, "1": 0.1})
    assert (values["lot.1.2"], doubts) == ("7", {})


def test_clear_ink_is_never_overruled():
    values, doubts = between_5_and_9({"1": 0.999999, "7": 0.000001})
    assert (values["lot.1.2"], doubts) == ("1", {})


def test_a_mistake_that_could_be_a_misreading_stands_with_a_doubt():
    values, doubts = between_5_and_9({"1": 0.99995, "7": 0.00005})
    assert values["lot.1.2"] == "1"
    assert doubts["lot.1.2"].alternatives[0] == "7"


def test_two_legal_readings_are_a_doubt():
    values, doubts = between_5_and_9({"6": 0.7, "8": 0.3})
    assert (values["lot.1.2"], doubts["lot.1.2"].confidence) == ("6", pytest.approx(0.7, abs=0.005))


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
    _, doubts = decoded(houses(12) | boxes("park.3", "yes", "no", "yes") | {"track.temps.7": "yes"})
    assert set(doubts) == {"park.3.2", "park.3.3"}


def test_a_track_is_read_as_a_whole():
    faint, smudged = {"yes": 0.3, "no": 0.7}, {"yes": 0.7, "no": 0.3}
    values, doubts = decoded(houses(12) | boxes("park.3", "yes", faint, "yes", "no", smudged))
    assert [values[f"park.3.{box}"] for box in range(1, 6)] == ["yes", "yes", "yes", "no", "no"]
    assert all(doubt.confidence > 0.95 for doubt in doubts.values())


def test_a_ring_after_the_crosses_shows_the_tracks_worth_if_the_player_does_that():
    ink = houses(12) | boxes("park.3", "yes", "yes", "ringed") | boxes("track.estate3", "yes", "ringed")
    values, doubts = decoded(ink | boxes("track.estate2", "yes", "ringed") | boxes("park.1", "ringed"))
    assert {values[box] for box in ("park.3.3", "track.estate3.2", "track.estate2.2", "park.1.1")} == {"no"}
    assert doubts == {}


@pytest.mark.parametrize("odd", ["ringed", "cancelled"])
def test_an_odd_mark_at_a_tracks_end_is_a_doubt_unless_it_is_the_players_way(odd):
    crosses = houses(12) | boxes("track.temps", *["yes"] * 5) | boxes("park.3", "yes", "yes", odd)
    assert set(decoded(crosses)[1]) == {"park.3.3"}
    values, doubts = decoded(houses(12) | boxes("track.temps", *[odd] * 5) | boxes("park.3", odd, odd, odd))
    assert (values["park.3.3"], doubts) == ("yes", {})


def test_an_unclear_temp_among_crossed_ones_is_crossed():
    values, _ = decoded(houses(6) | boxes("track.temps", "yes", "yes", {"yes": 0.45, "no": 0.55}, "yes"))
    assert values["track.temps.3"] == "yes"


def test_a_letter_alone_copies_the_house_on_its_side_of_the_fence():
    ink = {"lot.1.1": "4", "lot.1.2": "b", "lot.1.3": "b", "lot.1.4": "7"} | boxes("track.bis", "yes", "yes")
    for fence, copy in (("fence.1.1", "7b"), ("fence.1.3", "4b")):
        values, doubts = decoded(houses(5) | ink | {fence: "yes"})
        assert (values["lot.1.2"], values["lot.1.3"], doubts) == (copy, copy, {})


def test_a_dash_means_empty_and_a_scrawl_is_a_doubt():
    assert between_5_and_9("-") == between_5_and_9("")
    doubt = between_5_and_9("?")[1]["lot.1.2"]
    assert {doubt.value, *doubt.alternatives} == {"", "6", "7", "8"}


def test_ink_that_no_reading_explains_is_a_doubt():
    values, doubts = decoded(houses(4), unexplained=["fence.3.2"])
    assert (values["fence.3.2"], doubts["fence.3.2"].cause) == ("no", UNEXPLAINED)


def test_unknown_ink_that_is_the_players_way_of_marking_counts_and_is_still_asked():
    fences = ["fence.3.1", "fence.3.2", "fence.3.4"]
    values, doubts = decoded(houses(8), unexplained=fences)
    assert {(values[fence], doubts[fence].cause) for fence in fences} == {("yes", UNEXPLAINED)}
    assert (values["fence.3.3"], doubts["fence.3.3"].alternatives) == ("no", ("yes",))


def test_two_unclear_houses_side_by_side_are_mended_together():
    ink = {"lot.1.1": "5", "lot.1.2": {"O": 0.7, "6": 0.3}, "lot.1.3": {"0": 0.7, "8": 0.3}, "lot.1.4": "10"}
    values, doubts = decoded(ink)
    assert (values["lot.1.2"], values["lot.1.3"]) == ("6", "8") and "O" in doubts["lot.1.2"].alternatives


def test_an_unclear_sum_counts_only_among_others():
    ink = houses(4) | boxes("track.temps", "yes") | {"written.temps": {"4": 0.7, "": 0.3}}
    assert decoded(ink)[0]["written.temps"] == ""
    assert decoded(ink | {"written.parks": "0", "written.pools": "0"})[0]["written.temps"] == "4"


def test_a_covered_lot_is_read_as_what_would_fit_and_always_asked_about():
    ink = {"lot.3.1": "4", "lot.3.3": "6", "duckling.Y1": "yes", "duckling.Y2": "yes"}
    values, doubts = decoded(ink, "ducklings", hidden=["lot.3.2"])
    assert (values["lot.3.2"], doubts["lot.3.2"].alternatives[0]) == ("5", "")
    assert (doubts["lot.3.2"].cause, doubts["lot.3.2"].lost) == (HIDDEN, True)


def test_a_covered_box_far_past_a_tracks_end_is_no_doubt():
    assert decoded(houses(3), hidden=["track.pools.8"])[1] == {}
    assert set(decoded(houses(3), hidden=["track.pools.1"])[1]) == {"track.pools.1"}


def test_a_wild_number_yields_to_a_usual_one_but_is_offered_if_clear():
    assert between_5_and_9({"77": 0.99, "7": 0.01})[0]["lot.1.2"] == "7"
    doubt = between_5_and_9({"77": 0.99999, "7": 0.00001})[1]["lot.1.2"]
    assert "77" in (doubt.value, *doubt.alternatives)


def test_the_players_own_sum_speaks_for_a_reading():
    ink = {"fence.1.1": {"no": 0.7, "yes": 0.3}, "lot.1.1": "4"}
    assert decoded(ink)[0]["fence.1.1"] == "no"
    assert decoded(ink | {"written.total": "1"})[0]["fence.1.1"] == "yes"


def test_a_clear_0_yields_to_the_roundabout_that_the_sheet_speaks_for_but_is_asked_about():
    ink = {"lot.1.1": "9", "lot.1.2": "0", "lot.1.3": "2", "fence.1.1": "yes", "fence.1.2": "yes"}
    values, doubts = decoded(ink | {"track.roundabouts.1": "yes"})
    assert (values["lot.1.2"], doubts["lot.1.2"].alternatives) == ("O", ("0",))
    values, doubts = decoded({"lot.1.1": "0", "track.temps.1": "yes"})
    assert (values["lot.1.1"], doubts) == ("0", {})


def streets_of(*streets):
    return {
        f"lot.{street}.{lot}": value
        for street, values in enumerate(streets, 1)
        for lot, value in enumerate(values.split(), 1)
    }


def test_clear_numbers_in_no_order_stand():
    ink = streets_of("9 4 7 1 8 3 6 2 5 1", "7 2 9 5 1 8 4 6 3 9 2", "8 5 1 7 3 9 2 6 4 8 1 5")
    assert ink.items() <= decoded(ink)[0].items()


def test_a_hand_whose_7_looks_like_a_1_is_read_so_all_over_the_sheet():
    ink = streets_of("5 6 1 8", "3 6 1 8 10", "4 5 1 9") | {
        "plan.3": "1",
        "fence.1.3": "yes",
        "fence.2.4": "yes",
    }
    values, _ = decoded(ink)
    assert [values[field] for field in ("lot.1.3", "lot.2.3", "lot.3.3", "lot.2.5", "plan.3")] == [
        "7",
        "7",
        "7",
        "10",
        "7",
    ]


@pytest.mark.parametrize(
    "streets", [("2 9 6 4 12",), ("5 6 3 8", "3 6 2 8"), ("5 6 1 8",)], ids=["swap", "unrelated", "one slip"]
)
def test_mistakes_that_no_one_digit_explains_stand(streets):
    values, doubts = decoded(streets_of(*streets))
    assert streets_of(*streets).items() <= values.items()
    assert not [other for doubt in doubts.values() for other in doubt.alternatives if other.isdigit()]


@pytest.mark.parametrize(("street", "meant"), [("5 6 3 8", "7"), ("10 11 2 13", "12"), ("4 5 16 7", "6")])
def test_in_a_hand_that_is_unclear_elsewhere_a_clear_mistake_is_asked_first(street, meant):
    values, doubts = decoded(streets_of(street) | UNCLEAR)
    assert {values["lot.1.3"], doubts["lot.1.3"].alternatives[0]} == {street.split()[2], meant}


UNCLEAR = {"lot.3.12": {"14": 0.8, "15": 0.2}}


def test_a_misread_house_is_asked_about_though_a_plan_with_its_streets_number_is_wrong_too():
    _, doubts = decoded(streets_of("5 6 3 8") | UNCLEAR | {"plan.1": "99"})
    assert "7" in (doubts["lot.1.3"].value, *doubts["lot.1.3"].alternatives)


def test_two_houses_read_alike_across_a_fence_are_asked_about():
    _, doubts = decoded(streets_of("4 5 5 7") | {"lot.1.3": {"5": 0.999, "6": 0.001}, "fence.1.2": "yes"})
    assert "6" in doubts["lot.1.3"].alternatives


def test_a_letter_read_as_a_third_digit_is_asked_about():
    _, doubts = decoded(streets_of("11 12 123 13") | UNCLEAR | {"track.bis.1": "yes"})
    assert "12b" in doubts["lot.1.3"].alternatives


def test_the_same_slip_twice_is_asked_about_in_the_neatest_hand():
    values, doubts = decoded(streets_of("10 11 11 13", "1 1 3"))
    readings = {field: {values[field], *doubt.alternatives} for field, doubt in doubts.items()}
    assert (readings["lot.1.3"], readings["lot.2.2"]) == ({"11", "12"}, {"1", "2"})


def test_a_wrong_sum_lets_a_faint_reading_that_mends_it_be_asked_about():
    ink = {"lot.1.1": "4", "fence.1.1": {"no": 0.9999, "yes": 0.0001}}
    assert decoded(ink | {"written.total": "0"})[1] == {}
    assert decoded(ink | {"written.total": "1"})[1]["fence.1.1"].alternatives == ("yes",)


def test_a_wild_number_always_offers_its_lookalike():
    _, doubts = decoded(streets_of("9 10 22 13"))
    assert {"12", "22"} <= {doubts["lot.1.3"].value, *doubts["lot.1.3"].alternatives}


def test_a_confusion_that_the_streets_show_spares_a_clear_digit_elsewhere():
    clear = streets_of("", "6 7 3 9")
    assert decoded(clear)[1] == {}
    wavering = {"lot.1.1": "7", "lot.1.2": {"8": 0.8, "3": 0.2}, "lot.1.3": "9"}
    values, doubts = decoded(clear | wavering)
    assert (values["lot.2.3"], doubts["lot.2.3"].alternatives) == ("3", ("8",))


def test_many_mistakes_are_mended_by_their_faint_readings():
    ink = streets_of("3 4 5 6 7 8", "3 4 5 6 7 8", "3 4 5 6 7 8")
    misread = {field: {"14": 0.98, ink[field]: 0.02} for field in ink if field[-1] in "24"}
    assert ink.items() <= decoded(ink | misread)[0].items()


def test_a_hand_whose_5_looks_like_a_b_makes_no_copies_without_their_boxes():
    ink = streets_of("3 _ 7", "3 _ 7", "3 _ 7")
    values, doubts = decoded(ink | {field: {"b": 0.995, "5": 0.005} for field in ink if ink[field] == "_"})
    assert ({values[lot] for lot in ("lot.1.2", "lot.2.2", "lot.3.2")}, doubts) == ({"5"}, {})


def test_a_printed_value_that_may_be_another_is_asked_about_only_where_it_counts():
    template = load_template("classic")
    looks = {field: {look: 1.0} for field, look in (blank_values(template) | houses(3)).items()}
    evidence = Evidence(
        looks | {"park.3.1": {"yes": 1.0}}, unsure_values=frozenset({("park.3", 1), ("park.2", 1)})
    )
    (doubt,) = choose(template, evidence)[1]
    assert (doubt.field, doubt.alternatives) == ("park.3.2", ()) and "worth 2" in doubt.reason


def test_an_unclear_cross_counts_as_empty_only_in_a_hand_that_crosses_out_fields():
    ink = {"lot.1.1": {"-": 0.7, "8": 0.3}}
    assert decoded(ink)[0]["lot.1.1"] == "8"
    assert decoded(ink | {"lot.2.1": "-"})[0]["lot.1.1"] == ""


def test_a_lone_cross_that_could_be_a_hasty_digit_is_asked_about():
    ink = {"lot.1.1": "7", "lot.1.2": {"-": 0.998, "8": 0.002}, "lot.1.3": "9"}
    values, doubts = decoded(ink)
    assert (values["lot.1.2"], doubts["lot.1.2"].alternatives) == ("", ("8",))
    assert decoded(ink | {"lot.2.1": "-"})[1] == {}


def test_a_sum_that_comes_out_right_is_no_doubt():
    ink = {"lot.1.1": "4", "fence.1.1": "yes", "written.total": {"7": 0.98, "1": 0.02}}
    values, doubts = decoded(ink)
    assert (values["written.total"], doubts) == ("1", {})


def odd_six():
    """The shape of a 6 that is halfway to an 8."""
    usual = shape_space().usual
    return (usual[[SIGNS.index("6")]] + usual[[SIGNS.index("8")]]) / 2


def test_an_unclear_digit_is_read_as_the_players_others_that_it_resembles():
    ink = streets_of("5 6 7", "5 6 7") | {"lot.3.1": {"8": 0.6, "6": 0.4}}
    assert decoded(ink)[0]["lot.3.1"] == "8"
    shapes = dict.fromkeys(["lot.1.2", "lot.2.2", "lot.3.1"], odd_six())
    assert decoded(ink, shapes=shapes)[0]["lot.3.1"] == "6"


def test_a_clear_digit_that_resembles_the_players_others_stands_but_is_spared():
    ink = streets_of("5 6 7", "5 6 7", "5 8 7") | {"lot.3.2": {"8": 1 - 1e-6, "6": 1e-6}}
    shapes = dict.fromkeys(["lot.1.2", "lot.2.2"], odd_six())
    values, doubts = decoded(ink, shapes=shapes | {"lot.3.2": odd_six()})
    assert (values["lot.3.2"], doubts["lot.3.2"].alternatives) == ("8", ("6",))
    plain_eight = np.array([shape_space().usual[SIGNS.index("8")]])
    plain = decoded(ink, shapes=shapes | {"lot.3.2": plain_eight})[1]
    assert plain["lot.3.2"].confidence > doubts["lot.3.2"].confidence
