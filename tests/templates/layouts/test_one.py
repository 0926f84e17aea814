from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from templates.errors import TemplateError, UsageError
from templates.fields import field_ids, field_kind
from templates.layouts.frame import ARRANGEMENTS, FRAMES, Box
from templates.layouts.one import sheet_layout
from templates.layouts.page import page_layout
from templates.loader import load_template, template_from_json
from tests.strategies import valid_templates

LEAST_SIZES = {"lot": (12, 9), "points": (9, 9), "box": (4, 4)}
ROUNDING = 0.011


def assert_readable(layout, rules):
    assert sorted(layout.fields) == sorted(field_ids(rules))
    frame = layout.frame
    boxes = [*layout.fields.values(), *frame.markers.values(), *frame.identity_codes, *layout.rule_codes]
    assert not [(a, b) for a, b in combinations(boxes, 2) if a.overlaps(b)]
    inside = Box(0, 0, *frame.size).grown(ROUNDING - 6)
    assert all(
        b.x >= inside.x and b.y >= inside.y and b.right <= inside.right and b.bottom <= inside.bottom
        for b in boxes
    )
    for field, box in layout.fields.items():
        width, height = LEAST_SIZES.get(field_kind(field), (1, 1))
        assert box.w >= width and box.h >= height, field


@pytest.mark.parametrize("frame", FRAMES, ids=lambda frame: str(frame.size))
@pytest.mark.parametrize("town", ["classic", "ducklings"])
def test_the_built_ins_fit_every_paper(town, frame):
    rules = load_template(town).rules
    assert_readable(sheet_layout(rules, frame), rules)


@settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(valid_templates(), st.sampled_from(list(ARRANGEMENTS)))
def test_any_town_is_readable_or_refused(template, paper):
    try:
        page = page_layout(template, *paper)
    except TemplateError as error:
        assert "does not fit" in str(error)
    else:
        assert_readable(page.layout, template.rules)


def test_streets_are_aligned_at_their_right_ends():
    fields = page_layout(load_template()).layout.fields
    assert fields["lot.1.4"].x == fields["lot.2.5"].x == fields["lot.3.6"].x


def test_wording_and_colours_move_nothing():
    plain = page_layout(load_template())
    assert page_layout(template_from_json({"extends": "classic", "title": "Elsewhere"})) == plain


def test_a_town_too_large_names_the_papers_that_would_do():
    town = template_from_json({"extends": "classic", "streets": [{"lots": 14}] * 4})
    with pytest.raises(TemplateError, match="It fits --paper a4 or --paper letter"):
        page_layout(town, "a5")


def test_a_half_size_sheet_is_the_smallest():
    with pytest.raises(UsageError, match="smallest"):
        page_layout(load_template(), "a5", 2)
