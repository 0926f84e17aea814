"""The geometry of the layouts that we print."""

from dataclasses import replace
from itertools import combinations, product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from templates.errors import TemplateError, UsageError
from templates.layouts.frame import ARRANGEMENTS
from templates.layouts.page import page_layout
from templates.layouts.registry import DESIGNS
from templates.town.fields import field_ids, field_kind
from templates.town.loader import BUILT_IN_NAMES, load_template, template_from_json
from templates.town.model import Street
from tests.strategies import valid_templates

LEAST_SIZES = {"lot": (12, 9), "points": (9, 9), "box": (4, 4)}
ROUNDING = 0.011
EACH_LAYOUT = pytest.mark.parametrize("version", DESIGNS)


def lie_within(boxes, size, beside, above):
    return all(
        min(box.x, size[0] - box.right) > beside - ROUNDING
        and min(box.y, size[1] - box.bottom) > above - ROUNDING
        for box in boxes
    )


def assert_readable(page, rules):
    layout = page.layout
    assert sorted(layout.fields) == sorted(field_ids(rules))
    frame = layout.frame
    boxes = [*layout.fields.values(), *frame.markers.values(), *frame.identity_codes, *layout.rule_codes]
    boxes += [places[-1] for places in layout.values.values()]
    assert not [(a, b) for a, b in combinations(boxes, 2) if a.overlaps(b)]
    assert lie_within(boxes, frame.size, 2.5, 2.5)  # of a cut between two sheets
    short_edge = 12.7 if page.version == 3 else 6
    on_page = [box.moved(*origin) for box in boxes for origin in page.origins]
    is_wide = page.page_size[0] > page.page_size[1]
    assert lie_within(on_page, page.page_size, *((short_edge, 6) if is_wide else (6, short_edge)))
    for field, box in layout.fields.items():
        width, height = LEAST_SIZES.get(field_kind(field), (1, 1))
        assert box.w >= width and box.h >= height, field


@pytest.mark.parametrize("paper", ARRANGEMENTS)
@pytest.mark.parametrize(
    ("town", "version"), [*product(["classic", "ducklings"], (1, 2)), *product(BUILT_IN_NAMES, [3])]
)
def test_the_built_ins_fit_every_paper(town, paper, version):
    template = load_template(town)
    assert_readable(page_layout(template, *paper, version), template.rules)


@settings(max_examples=80, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(valid_templates(), st.sampled_from(list(ARRANGEMENTS)), st.sampled_from(list(DESIGNS)))
def test_any_town_is_readable_or_refused(template, paper, version):
    try:
        page = page_layout(template, *paper, version)
    except TemplateError as error:
        assert "does not fit" in str(error)
    except UsageError as error:
        assert version < 3 and "layout 3" in str(error).lower()
    else:
        assert_readable(page, template.rules)


def assert_fits_layout_2_if_it_fits_layout_1(rules, frame, rule_codes):
    old, new = (
        DESIGNS[version].place(rules, DESIGNS[version].frames[frame], rule_codes) for version in (1, 2)
    )
    assert new or not old
    return bool(old)


@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(valid_templates(only_ducklings=True), st.integers(0, len(DESIGNS[1].frames) - 1))
def test_a_town_that_fits_layout_1_fits_layout_2(template, frame):
    assert_fits_layout_2_if_it_fits_layout_1(template.rules, frame, 0)


@pytest.mark.parametrize("frame", [2, 3], ids=["half A4", "half Letter"])
def test_so_do_the_widest_tracks_and_streets_on_a_half_sheet(frame):
    rules, fitting = load_template("ducklings").rules, 0
    for small, large, others, temps in product(range(1, 10), range(1, 10), (12, 16, 20), (12, 24)):
        estates, values = (tuple(range(small)),) * 3 + (tuple(range(large)),) * 3, tuple(range(others))
        tracks = replace(rules.tracks, estates=estates, pools=values, bis=values, temps=temps)
        fitting += assert_fits_layout_2_if_it_fits_layout_1(replace(rules, tracks=tracks), frame, 0)
    for lots, parks, codes in product((10, 11, 12, 13), range(1, 11), range(4)):
        streets = (Street(lots, (), tuple(range(parks))),) * 3
        fitting += assert_fits_layout_2_if_it_fits_layout_1(
            replace(rules, streets=streets, variants=()), frame, codes
        )
    assert fitting > 100


@pytest.mark.parametrize("paper", ARRANGEMENTS)
@pytest.mark.parametrize("town", ["classic", "ducklings"])
def test_layout_2_has_values_in_boxes_that_stand_apart(town, paper):
    layout = page_layout(load_template(town), *paper, 2).layout
    for track, (*boxed, _) in layout.values.items():
        assert boxed == [layout.fields[f"{track}.{n}"] for n in range(1, len(boxed) + 1)]
    ticks = [
        box.grown(0.6 * layout.scale) for name, box in layout.fields.items() if field_kind(name) == "box"
    ]
    assert not [(a, b) for a, b in combinations(ticks, 2) if a.overlaps(b)]
    for aside in (layout.areas["key"], *layout.frame.holder_codes):
        assert not any(aside.grown(layout.scale).overlaps(box) for box in layout.fields.values())


def test_any_three_markers_tell_the_frame():
    frames = [frame for version in (1, 2) for frame in DESIGNS[version].frames]
    assert max(len(a.markers.keys() & b.markers.keys()) for a, b in combinations(frames, 2)) < 3


@pytest.mark.parametrize("paper", ARRANGEMENTS)
def test_layout_3_has_the_markers_of_layout_2_on_the_same_paper(paper):
    old, new = (page_layout(load_template(), *paper, version).frame for version in (2, 3))
    assert new.markers.keys() == old.markers.keys() and new.markers != old.markers


@EACH_LAYOUT
def test_streets_are_aligned_at_their_right_ends(version):
    fields = page_layout(load_template(), layout=version).layout.fields
    assert fields["lot.1.4"].x == fields["lot.2.5"].x == fields["lot.3.6"].x


def test_wording_and_colours_move_nothing():
    plain = page_layout(load_template())
    assert page_layout(template_from_json({"extends": "classic", "title": "Elsewhere"})) == plain


def test_a_town_too_large_names_the_papers_that_would_do():
    town = template_from_json({"extends": "classic", "streets": [{"lots": 14}] * 4})
    with pytest.raises(TemplateError, match="It fits --paper a4 or --paper letter") as refusal:
        page_layout(town, "a5")
    assert refusal.value.message.plain.endswith("It fits A4 or Letter.")


def test_a_half_size_sheet_is_the_smallest():
    with pytest.raises(UsageError, match="smallest"):
        page_layout(load_template(), "a5", 2)
