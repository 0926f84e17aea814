from itertools import combinations

import pytest

from templates.layouts.pad import PADS, misfit, pad_layout, pad_town
from templates.town.fields import field_kind, record_field_ids


@pytest.mark.parametrize("pad", PADS)
def test_a_pad_has_every_field_but_some_sums(pad):
    missing = set(record_field_ids(pad_town(pad).rules)) ^ set(pad_layout(pad=pad).fields)
    assert missing == {"written.estates", "written.roundabouts", "written.refusals"}


@pytest.mark.parametrize("pad", PADS)
def test_no_field_reaches_the_middle_of_another(pad):
    boxes = [box for field, box in pad_layout(pad=pad).fields.items() if field_kind(field) != "name"]
    for first, second in combinations(boxes, 2):
        x, y = first.centre
        assert not (second.x < x < second.right and second.y < y < second.bottom)
        assert pad == "ice-cream" or not first.grown(-0.5).overlaps(second.grown(-0.5))  # cones cover houses


@pytest.mark.parametrize("pad", PADS[1:])
def test_a_pad_cannot_be_scored_without_its_variant(pad):
    assert misfit(pad_town(pad).rules, pad) is None
    assert misfit(pad_town().rules, pad).code == "photo.pad_has"
