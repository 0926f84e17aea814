"""Inherited plans and ducklings that a changed town makes impossible."""

import pytest

from templates.town.loader import load_template, template_from_json
from templates.variants.ducklings import Ducklings

GARDENED = {"pools": [1], "parks": [0, 2]}


def town(*lengths, extends="classic", **sections):
    streets = {"streets": [{"lots": lots, **GARDENED} for lots in lengths]} if lengths else {}
    return template_from_json({"extends": extends, **streets, **sections})


def dropped_plans(template):
    gone = {plan.id for plan in load_template(template.base).rules.plans}
    gone -= {plan.id for plan in template.rules.plans}
    assert {note.split()[2][:2] for note in template.notes if note.startswith("Dropped plan")} == gone
    return " ".join(sorted(gone))


def duckling_ids(template):
    return " ".join(duckling.id for duckling in template.rules.variant(Ducklings).all)


@pytest.mark.parametrize(
    ("lengths", "dropped"),
    [
        ((10, 11), "1G 2J"),
        ((12,), "1G 2G 2I 2J 2K"),
        ((11,), "1F 1G 2G 2I 2J 2K"),
        ((6, 6, 6), ""),
        ((5, 5, 5), "1F 1I 2A 2D 3A"),
        ((5, 5), "1C 1F 1G 1I 2A 2C 2D 2J 3A"),
    ],
)
def test_plans_that_the_streets_cannot_hold(lengths, dropped):
    assert dropped_plans(town(*lengths)) == dropped


@pytest.mark.parametrize(
    ("tracks", "dropped"),
    [
        ({"bis": [0] * 6, "temps": 7, "pools": [0] * 7, "roundabouts": [0, 1]}, ""),
        ({"bis": [0] * 5}, "1I"),
        ({"temps": 6}, "1J"),
        ({"pools": [0] * 6}, "2I"),
        ({"pools": [0] * 3}, "2H 2I 2J 2K"),
        ({"roundabouts": []}, "2H"),
    ],
)
def test_plans_that_the_tracks_are_too_short_for(tracks, dropped):
    assert dropped_plans(town(tracks=tracks)) == dropped


def test_plans_whose_effect_the_deck_lacks():
    assert dropped_plans(town(deck={"inherit": False, "5": {"park": 9, "temp": 9}})) == "1I 2H 2I 2J 2K"


def test_a_park_and_a_pool_each_need_a_house():
    street = {"lots": 6, "pools": [1, 2, 3], "parks": [0, 1, 2, 3]}
    assert dropped_plans(town(streets=[street] * 3)) == "2H"
    assert dropped_plans(town(streets=[{**street, "parks": [0] * 5}] * 3)) == "2H 2J 2K"


def test_inherited_tracks_never_make_a_town_an_error():
    for street in ({"lots": 4}, {"lots": 14, "pools": list(range(1, 15))}):
        assert town(streets=[street], extends="ducklings").rules.tracks == load_template().rules.tracks


def test_a_set_left_empty_is_noted():
    template = town(extends="ducklings", ducklings=False)
    assert dropped_plans(template) == "3G 3H 3I"
    assert "Set 3 has no plans left" in template.notes[-1]


def test_ducklings_stay_while_the_streets_keep_their_steps():
    template = town(12, 13, 14, extends="ducklings")
    assert (template.rules.variant(Ducklings).families, template.notes) == (
        load_template("ducklings").rules.variant(Ducklings).families,
        (),
    )


def test_a_misaligned_duckling_takes_those_beyond_it_along():
    template = town(10, 11, 11, extends="ducklings")
    assert duckling_ids(template) == "Y1 Y2 B1 B2 B3"
    assert "Y3: lots 2.2 and 3.3 do not stand one above the other" in template.notes[0]
    assert "Y4, Y5, Y6, Y7, Y8, which could then never get home" in template.notes[0]
    assert dropped_plans(template) == "3I"


def test_a_family_goes_with_its_parent():
    template = town(9, 10, 11, extends="ducklings")
    assert [family.name for family in template.rules.variant(Ducklings).families] == ["yellow"]
    assert "black ducklings and their parent: the town has no lot 1.10" in template.notes[0]


def test_an_inherited_duckling_gives_way_to_the_templates_own():
    template = town(extends="ducklings", ducklings={"black": {"parent": "2.2", "between": ["2.2-2.3"]}})
    assert duckling_ids(template) == "Y1 Y2 Y3 B1"
