import numpy as np
import pytest

from scanner.vision.ink.account import perhaps_print, shaded_boxes, unexplained
from scanner.vision.ink.flat import FlatSheet
from templates.layouts.frame import Box
from templates.layouts.page import page_layout
from templates.town.loader import load_template

LAYOUT = page_layout(load_template("classic"), "a4", 1).layout


def inked(*boxes):
    sheet = FlatSheet(LAYOUT, np.zeros(0), np.zeros((320, 440)), np.zeros(0))
    for box in boxes:
        sheet.pen[sheet.on_map(box)] = 1
    return sheet


def middle(field, side):
    return Box(*LAYOUT.fields[field].centre, 0, 0).grown(side / 2)


@pytest.mark.parametrize("field", ["fence.2.3", "track.pools.1", "lot.1.4", "plan.2"])
def test_ink_in_a_scoring_field_that_was_read_as_blank_is_unexplained(field):
    sheet = inked(middle(field, 4))
    assert (unexplained(sheet, set()), unexplained(sheet, {field})) == ({field}, set())


def test_a_speck_and_the_players_own_sums_are_passed_over():
    assert unexplained(inked(middle("fence.2.3", 0.7), middle("written.total", 4)), set()) == set()


def test_a_number_explains_the_tail_that_it_trails_into_the_gap():
    lot, gap = LAYOUT.fields["lot.2.3"], LAYOUT.fields["fence.2.3"]
    sheet = inked(lot.grown(-3), Box(*lot.centre, gap.right - lot.centre[0], 1))
    assert (unexplained(sheet, {"lot.2.3"}), unexplained(sheet, set())) == (set(), {"lot.2.3", "fence.2.3"})


def test_ink_on_a_tracks_last_value_puts_its_boxes_in_doubt():
    *boxes, last = LAYOUT.values["track.roundabouts"]
    assert perhaps_print(inked(*boxes), ()) == set()
    assert perhaps_print(inked(last), ()) == {"track.roundabouts.1", "track.roundabouts.2"}


def test_a_firm_mark_may_overrun_onto_the_last_value():
    last = LAYOUT.values["track.roundabouts"][-1]
    assert perhaps_print(inked(last), {"track.roundabouts.2"}) == set()


def test_boxes_are_shaded_only_in_a_hand_that_shades_most():
    full, crossed = ({f"track.{track}.{box}" for box in range(1, 6)} for track in ("pools", "bis"))
    sheet = inked(*(LAYOUT.fields[box] for box in full), *(middle(box, 2) for box in crossed))
    assert shaded_boxes(sheet, full | {"track.bis.1"}) == full
    assert shaded_boxes(sheet, crossed | {"track.pools.1"}) == set()
