"""The artwork leaves the reader what it needs, whatever the town and its colours."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
import zxingcpp
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from sheetgen import sheet_pdf
from templates.errors import TemplateError
from templates.layouts.frame import ARRANGEMENTS, MARKER_DICTIONARY, PAPERS, Box
from templates.layouts.page import page_layout
from templates.town.fields import field_kind
from templates.town.loader import load_template, parse_template, template_from_json
from templates.variants.ducklings import Ducklings
from templates.variants.eggs import Eggs
from tests.sheetgen.printed import PIXELS_PER_MM, grey, rendered, text_in, within
from tests.strategies import valid_templates

SAMPLES = sorted((Path(__file__).parents[3] / "samples" / "templates").glob("*.toml"))
BLUR_MM = 0.2  # how far an edge spreads when it is rendered


def recoloured(template, colour_for):
    colours = {key: colour_for(key) for key in template.look.colours}
    return replace(template, look=replace(template.look, colours=colours))


def check_codes(picture, page):
    scale, markers = page.layout.scale, page.layout.frame.markers
    pixels = (picture * 255).round().astype(np.uint8)
    detector = cv2.aruco.ArucoDetector(
        cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, MARKER_DICTIONARY))
    )
    corners, ids, _ = detector.detectMarkers(pixels)
    assert sorted(ids.ravel()) == sorted(markers)
    for marker, quad in zip(ids.ravel(), corners, strict=True):
        box = markers[marker]
        expected = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        assert np.abs(quad[0] / PIXELS_PER_MM - expected).max() < 0.3
    for box, payload in page.codes:
        (code,) = zxingcpp.read_barcodes(pixels[within(box.grown(1.4 * scale))])
        assert code.bytes == payload
    for box, zone in [(box, 1.2) for box in markers.values()] + [(box, 1.5) for box, _ in page.codes]:
        ring = picture.copy()
        ring[within(box.grown(BLUR_MM))] = 1
        assert ring[within(box.grown(zone * scale - BLUR_MM))].min() > 0.97


def check_fields(picture, template, layout):
    scale, with_eggs = layout.scale, {"lot.{}.{}".format(*lot) for lot in template.rules.variant(Eggs).on}
    with_values = {box for boxes in layout.values.values() for box in boxes}
    for name, box in layout.fields.items():
        kind = field_kind(name)
        if kind in ("lot", "points", "box"):
            darkest = picture[within(box.grown(-0.45 * scale - BLUR_MM))].min()
            least, most = (
                (0.5, 0.6) if box in with_values else (0.69, 0.9) if name in with_eggs else (0.99, 1)
            )
            assert least < darkest <= most, name
            for edge in edges(box, scale):
                darkest = picture[within(edge)].min(axis=int(edge.h > edge.w))
                assert darkest.min() > 0.44 and darkest.max() < 0.53, name
        elif kind in ("fence", "used"):
            inside = picture[within(box.grown(-BLUR_MM))]
            assert inside.min() > 0.79 and inside.max() > 0.99, name
            assert kind == "used" or np.percentile(inside, 30) < 0.83, name
        elif kind == "name":
            assert picture[within(box.grown(-0.5 * layout.frame.unit))].min() > 0.99


def edges(box, scale):
    """Thin strips along the four sides, less the rounded corners."""
    corner, reach = 1.1 * scale, 0.12
    for y in (box.y, box.bottom):
        yield Box(box.x + corner, y - reach, box.w - 2 * corner, 2 * reach)
    for x in (box.x, box.right):
        yield Box(x - reach, box.y + corner, 2 * reach, box.h - 2 * corner)


def check_pencil_shows(picture, template, layout):
    """Close to a field, whatever is dark is also thin: a letter, an outline or a detail."""
    side = round(0.9 * layout.scale * PIXELS_PER_MM)
    broad = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    ducks = [box for name, box in layout.fields.items() if name.startswith("duckling.")]
    for family in template.rules.variant(Ducklings).families:
        home = layout.fields["lot.{}.{}".format(*family.parent)]
        ducks += [home.grown(8.2 * layout.scale), layout.areas["panel.ducklings"]]
    for box in (*ducks, *layout.frame.markers.values(), *layout.frame.identity_codes, *layout.rule_codes):
        broad[within(box.grown(BLUR_MM))] = 1
    for name, box in layout.fields.items():
        if field_kind(name) in ("lot", "fence", "used", "pool", "duckling"):
            near = broad[within(box.grown(2))]
            assert (near < 0.69).sum() < (2 * layout.scale * PIXELS_PER_MM) ** 2, name


def check_sheet(template, paper, per_page, style, layout=None):
    page = page_layout(template, paper, per_page, layout)
    options = {"paper": paper, "per_page": per_page, "style": style, "layout": layout}
    whole = grey(sheet_pdf(template, **options, label="Table 12"))
    for x, y in page.origins:
        shift = np.float32([[1, 0, -x * PIXELS_PER_MM], [0, 1, -y * PIXELS_PER_MM]])
        size = [round(mm * PIXELS_PER_MM) for mm in page.layout.frame.size]
        picture = cv2.warpAffine(whole, shift, size, flags=cv2.INTER_NEAREST, borderValue=1)
        check_codes(picture, page)
        check_fields(picture, template, page.layout)
        check_pencil_shows(picture, template, page.layout)


@pytest.mark.parametrize(("paper", "per_page"), ARRANGEMENTS)
@pytest.mark.parametrize(("name", "style"), [("classic", "mono"), ("ducklings", "color")])
def test_built_in_sheets_suit_the_reader(name, style, paper, per_page):
    check_sheet(load_template(name), paper, per_page, style)


@pytest.mark.parametrize(("paper", "style"), [("a4", "color"), ("a5", "mono")])
@pytest.mark.parametrize("name", ["winter", "easter", "ice-cream"])
def test_so_do_the_seasonal_towns(name, paper, style):
    check_sheet(load_template(name), paper, 1, style)


def test_so_does_layout_2():
    check_sheet(load_template("ducklings"), "a4", 2, "color", layout=2)


@pytest.mark.parametrize(("paper", "per_page"), ARRANGEMENTS)
def test_nothing_is_printed_where_an_inkjet_leaves_the_short_edges_bare(paper, per_page):
    town = template_from_json({"extends": "ice-cream", "tracks": {"bis": [0, 2, 4]}})
    picture = grey(sheet_pdf(town, paper=paper, per_page=per_page, players=["Kai"], label="Table 12"))
    along = picture if picture.shape[0] > picture.shape[1] else picture.T
    bare = int((12.7 - BLUR_MM) * PIXELS_PER_MM)
    assert min(along[:bare].min(), along[-bare:].min()) > 0.99


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_sample_towns_suit_the_reader(path):
    check_sheet(load_template(path), "a4", 1, "color")


@pytest.mark.parametrize("colour", ["#000000", "#ffffff", "#0000ff"])
def test_no_choice_of_colours_hides_pencil_or_outlines(colour):
    check_sheet(recoloured(load_template("ducklings"), lambda _: colour), "a5", 1, "color")


@pytest.mark.parametrize("words", ["", "Wg " * 80, "W" * 240], ids=["empty", "many", "unbroken"])
def test_no_wording_reaches_a_field_or_a_code(words):
    template = load_template("ducklings")
    look = replace(template.look, title=words[:80], wording=dict.fromkeys(template.look.wording, words))
    check_sheet(replace(template, look=look), "letter", 2, "color")


@settings(
    max_examples=12,
    phases=[Phase.generate],
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(valid_templates(), st.sampled_from(list(ARRANGEMENTS)), st.randoms(use_true_random=False))
def test_random_towns_suit_the_reader(template, paper, random):
    try:
        page_layout(template, *paper)
    except TemplateError:
        assume(False)
    check_sheet(recoloured(template, lambda _: f"#{random.randrange(2**24):06x}"), *paper, "color")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_landscape_fills_the_town_beside_its_rule_codes(paper):
    template = parse_template(b"[[streets]]\nlots = 4\npools = [2]\nparks = [0, 3, 6]")
    layout = page_layout(template, paper).layout
    town, left = layout.areas["town"], layout.rule_codes[0].right + 5
    top = rendered(sheet_pdf(template, paper=paper))[
        within(Box(left, town.y + 1.5, town.right - left - 5, 1))
    ]
    assert (top.min(axis=2) < 250).mean() > 0.9


def test_each_track_value_is_printed_at_its_place_and_penalties_have_no_sign():
    template = load_template("classic")
    pdf, layout = sheet_pdf(template), page_layout(template).layout
    printed = {track: [text_in(pdf, box) for box in boxes] for track, boxes in layout.values.items()}
    assert printed["park.2"] == ["0", "2", "4", "6", "14"]
    assert printed["track.pools"] == ["0", "3", "6", "9", "13", "17", "21", "26", "31", "36"]
    assert printed["track.estate5"] == ["5", "6", "7", "8", "10"]
    assert printed["track.roundabouts"] == ["0", "3", "8"]
    assert printed["track.refusals"] == ["0", "0", "3", "5"]


def test_the_line_of_sums_has_every_part_and_sign():
    template = load_template("ducklings")
    sums = text_in(sheet_pdf(template), page_layout(template).layout.areas["sums"])
    for part in (*template.rules.score_parts, "total"):
        assert template.look.wording[part] in sums
    assert "7/4/1" in sums
    assert [sign for sign in sums if sign in "+−="] == list("+++++−−−=")


def test_the_duckling_sheet_has_its_reminder_and_phases():
    template = load_template("ducklings")
    text = text_in(sheet_pdf(template))
    for key in ("duckling_reminder", "phase1", "phase2", "phase3"):
        assert template.look.wording[key] in text


def test_the_families_differ_in_mono_and_a_cross_shows_on_both():
    template = load_template("ducklings")
    picture, fields = grey(sheet_pdf(template, style="mono")), page_layout(template).layout.fields
    yellow, black = (picture[within(fields[f"duckling.{duckling}"].grown(-1.5))] for duckling in ("Y3", "B4"))
    assert np.median(yellow) > 0.9
    assert 0.5 < np.median(black) < 0.6


def test_a_parent_is_labelled_and_the_key_names_its_four_pictures():
    template = load_template("ducklings")
    pdf, layout, words = sheet_pdf(template), page_layout(template).layout, template.look.wording
    for home in ("3.1", "1.10"):
        assert text_in(pdf, layout.fields[f"used.{home}"].moved(0, -3)) == words["parent"]
    key = text_in(pdf, layout.areas["key"])
    assert all(words[name] in key for name in ("key_fence", "key_bis", "roundabout", "key_plan"))
    assert "×" not in text_in(pdf)


def test_mono_is_grey_and_takes_less_ink():
    template = load_template("ducklings")
    mono, colour = (rendered(sheet_pdf(template, style=style)) for style in ("mono", "color"))
    assert np.ptp(mono, axis=2).max() == 0
    assert np.ptp(colour, axis=2).max() > 100
    assert (255 - mono).mean() < 0.85 * (255 - colour).mean()


def test_wording_and_colours_come_from_the_template():
    classic = load_template("classic")
    look = replace(classic.look, wording={**classic.look.wording, "estates": "Lotissements"})
    assert text_in(sheet_pdf(replace(classic, look=look))).count("Lotissements") == 2
    green = recoloured(classic, lambda key: "#00aa00" if key == "accent" else classic.look.colours[key])
    title = rendered(sheet_pdf(green))[within(page_layout(green).layout.areas["title"])]
    assert (title == (0, 170, 0)).all(axis=2).mean() > 0.1
