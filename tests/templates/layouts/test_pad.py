from itertools import combinations

from templates.layouts.pad import PAD_TOWN, pad_layout
from templates.town.fields import field_kind, record_field_ids
from templates.town.loader import built_in


def test_the_pad_has_every_field_but_three_sums():
    missing = set(record_field_ids(built_in(PAD_TOWN).rules)) ^ set(pad_layout().fields)
    assert missing == {"written.estates", "written.roundabouts", "written.refusals"}


def test_no_field_reaches_the_middle_of_another():
    boxes = [box for field, box in pad_layout().fields.items() if field_kind(field) != "name"]
    for first, second in combinations(boxes, 2):
        assert not first.grown(-0.5).overlaps(second.grown(-0.5))
