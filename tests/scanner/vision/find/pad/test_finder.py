"""Pads are found and aligned as they come, and nothing else is taken for one."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont, ImageOps

from scanner.executor import finish
from scanner.vision.find.quality import HIDDEN
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.find.survey import survey
from scanner.vision.load.pictures import load_pages
from scanner.vision.pipeline import FINDERS
from templates.errors import UnreadableError
from templates.layouts.frame import Box
from templates.layouts.pad import PADS, pad_layout
from templates.town.loader import load_template, template_from_json
from tests.scanner.vision.pictures import INK, on_table, only_sheet, sample_page, saved
from tools.bench.alignment import misplacements
from tools.pad.blank import blank_pad
from tools.pad.lookalikes import LOOKALIKES, Canvas, lookalike, value_changed
from tools.simulator.paper import pad_blank
from tools.simulator.real_paper import real_papers

PX_PER_MM = 6
FIELDS = pad_layout().fields
PARKS_COLUMN, POOLS_COLUMN = (Box(left, 126, right - left, 61) for left, right in ((23, 38.5), (39.5, 57.5)))


@pytest.fixture
def pad(shared):
    return Image.fromarray(blank_pad(shared, PX_PER_MM))


def found_in(picture, template=None):
    seen = finish(
        survey(load_pages(picture if isinstance(picture, bytes) else saved(picture, quality=88))[0], FINDERS)
    )
    return [seen.examine(sighting, template) for sighting in seen.sightings]


def cause_of_refusal(picture):
    with pytest.raises(Refusal) as refusal:
        found_in(picture)
    return refusal.value.cause


def hidden(found):
    return {field for field, share in found.visibility.items() if share < HIDDEN}


def corners(box):
    return [mm * PX_PER_MM for mm in (box.x, box.y, box.right, box.bottom)]


def scribbled(pad, colour, width_mm):
    """Every box shaded, every fence drawn, and a cross on every house."""
    ink = Image.new("RGB", pad.size, "white")
    draw, width = ImageDraw.Draw(ink), round(width_mm * PX_PER_MM)
    for field, box in FIELDS.items():
        left, top, right, bottom = corners(box)
        if field.startswith(("track", "park", "pool")):
            draw.rectangle((left, top, right, bottom), colour)
        elif field.startswith("fence"):
            draw.line((left + 5, top, right - 5, bottom), colour, width)
        elif field.startswith("lot"):
            draw.line((left, top, right, bottom, left, bottom, right, top), colour, width)
    return Image.fromarray(cv2.multiply(np.asarray(pad), np.asarray(ink), scale=1 / 255))


def with_hue_turned(pad, degrees):
    hue, *others = pad.convert("HSV").split()
    return Image.merge("HSV", (hue.point(lambda h: (h + degrees * 256 // 360) % 256), *others)).convert("RGB")


RENDITIONS = {
    "grey": lambda pad: pad.convert("L"),
    "a harsh copy": lambda pad: pad.convert("L").point(lambda level: min(max(level - 90, 0) * 2.3, 255)),
    "pale": lambda pad: ImageEnhance.Color(pad).enhance(0.3).point(lambda level: 128 + level // 2),
    "vivid": lambda pad: ImageEnhance.Contrast(ImageEnhance.Color(pad).enhance(1.8)).enhance(1.4),
    "another hue": lambda pad: with_hue_turned(pad, 25),
    "soft": lambda pad: pad.filter(ImageFilter.GaussianBlur(1.6)),
    "marker": lambda pad: scribbled(pad, INK, 1.3),
    "pencil": lambda pad: scribbled(pad, (160, 160, 165), 0.6),
}


@pytest.mark.parametrize("rendition", RENDITIONS)
def test_every_field_is_seen_and_placed_in_a_tilted_photo(pad, rendition):
    square = np.float32([(0, 0), (196, 0), (196, 196), (0, 196)])
    to_photo = cv2.getPerspectiveTransform(
        square, np.float32([(1480, 190), (1290, 1310), (260, 1230), (330, 60)])
    )
    from_pixels = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, PX_PER_MM]])
    page = np.asarray(RENDITIONS[rendition](pad).convert("RGB"))
    photo = cv2.warpPerspective(page, to_photo @ from_pixels, (1700, 1400), borderValue=(120, 85, 55))
    (found,) = found_in(Image.fromarray(photo))
    middles = np.array([box.centre for box in FIELDS.values()])
    seen = cv2.perspectiveTransform(found.surface.to_picture(middles)[None], np.linalg.inv(to_photo))[0]
    assert np.hypot(*(seen - middles).T).max() < 0.4
    assert (found.template, found.mirrored, hidden(found)) == (load_template("classic"), False, set())


@pytest.mark.parametrize("name", ["01457-curled-shadow", "12675-fewfold-bright", "01457-crumpleshard-bright"])
def test_a_home_print_is_followed_across_real_paper(shared, name):
    (paper,) = (paper for paper in real_papers(shared, "dev") if paper.file.stem == name)
    errors, _ = misplacements(pad_blank(shared), paper, np.random.default_rng(0))
    assert np.percentile(errors, 95) < 0.5


def test_a_mirrored_and_trimmed_pad(pad):
    (found,) = found_in(ImageOps.mirror(on_table(ImageOps.crop(pad, 6 * PX_PER_MM))))
    assert (found.mirrored, hidden(found)) == (True, set())


def test_bare_corners_may_be_out_of_the_picture_but_no_street(pad):
    assert len(found_in(on_table(pad, 20).rotate(10, Image.Resampling.BILINEAR))) == 1
    assert cause_of_refusal(on_table(pad).crop((0, 0, 1000, 1400))) is Cause.PARTIAL


def test_pads_and_our_sheet_in_one_photo_come_in_reading_order(pad):
    photo = Image.new("RGB", (2300, 1900), (90, 60, 40))
    photo.paste(pad.resize((900, 900)), (20, 20))
    photo.paste(sample_page().resize((1320, 933)), (950, 20))
    photo.paste(pad.resize((900, 900)).rotate(90), (500, 980))
    assert [found.layout.version == "pad" for found in found_in(photo)] == [True, False, True]


def test_a_thumb_and_glare_hide_only_their_fields(pad):
    draw = ImageDraw.Draw(pad)
    draw.ellipse(corners(FIELDS["plan.2"].grown(5)._replace(x=-20, w=43)), (205, 150, 125))
    draw.ellipse(corners(FIELDS["lot.2.6"].grown(3)), "white")
    (found,) = found_in(on_table(pad))
    assert {"plan.2", "lot.2.6"} <= hidden(found) <= {"plan.2", "lot.2.6", "fence.2.5", "fence.2.6"}


def test_the_back_of_a_pad_and_a_tiny_one_are_refused(pad):
    assert cause_of_refusal(ImageOps.mirror(pad).point(lambda level: 195 + level // 5)) is Cause.BACK
    assert cause_of_refusal(pad.resize((330, 330))) is Cause.TOO_SMALL


@pytest.mark.parametrize("kind", LOOKALIKES)
def test_a_lookalike_is_refused(shared, kind):
    picture = lookalike(blank_pad(shared, PX_PER_MM), kind, np.random.default_rng(0))
    assert cause_of_refusal(on_table(Image.fromarray(picture))) is Cause.OTHER_EDITION


@pytest.mark.parametrize("colour", [(235, 210, 120), (40, 90, 95)], ids=["pale", "dark"])
def test_a_plain_column_is_not_taken_for_glare_or_ink(pad, colour):
    ImageDraw.Draw(pad).rectangle(corners(PARKS_COLUMN), colour)
    assert cause_of_refusal(on_table(pad)) is Cause.OTHER_EDITION


def test_glare_on_a_whole_column_only_hides_it(pad):
    ImageDraw.Draw(pad).ellipse(corners(POOLS_COLUMN.grown(3)), "white")
    (found,) = found_in(on_table(pad))
    assert "track.pools.3" in hidden(found)


@pytest.mark.parametrize("colour", [(40, 110, 220), (60, 70, 10)], ids=["blue", "olive"])
def test_a_pencil_across_the_gardens_moves_no_pool(pad, colour):
    ImageDraw.Draw(pad).line([mm * PX_PER_MM for mm in (0, 118, 128, 88)], colour, 7 * PX_PER_MM)
    assert len(found_in(on_table(pad))) == 1


def test_pale_things_on_the_roads_are_another_edition(pad):
    for street in (1, 2, 3):
        for lot in (2, 5, 7, 9):
            thing = FIELDS[f"used.{street}.{lot}"].moved(4, 21)._replace(w=4, h=5)
            ImageDraw.Draw(pad).ellipse(corners(thing), (190, 200, 190))
    assert cause_of_refusal(on_table(pad)) is Cause.OTHER_EDITION


def test_an_added_box_is_seen_where_its_numeral_is_too_soft_to_tell(shared):
    picture = Image.fromarray(lookalike(blank_pad(shared, PX_PER_MM), "more_boxes", np.random.default_rng(1)))
    assert cause_of_refusal(on_table(picture.filter(ImageFilter.GaussianBlur(1.6)))) is Cause.OTHER_EDITION


@pytest.mark.parametrize("radius_mm", [3, 4.5])
def test_a_thick_ring_round_the_last_value_is_no_added_box(pad, radius_mm):
    for size in (1, 3, 5):
        *_, last = pad_layout().values[f"track.estate{size}"]
        ImageDraw.Draw(pad).ellipse(corners(last.grown(radius_mm - last.w / 2)), outline=INK, width=7)
    assert len(found_in(on_table(pad))) == 1


@pytest.mark.parametrize("scatter_mm", [0.8, 0], ids=["anyhow", "each in the middle"])
def test_blots_of_one_pen_on_the_roofs_are_no_other_edition(pad, scatter_mm):
    draw = ImageDraw.Draw(pad)
    for lot, slip in enumerate(np.random.default_rng(0).normal(0, scatter_mm, (8, 2)), 1):
        x, y = (FIELDS[f"lot.2.{lot}"].centre + slip) * PX_PER_MM
        draw.ellipse((x - 13, y - 13, x + 13, y + 13), fill=(200, 35, 45))
    assert len(found_in(on_table(pad))) == 1


def test_house_rules_on_the_same_streets(pad):
    rules = template_from_json({"tracks": {"bis": [0, 2, 4, 8]}})
    (found,) = found_in(pad, rules)
    assert found.template == rules
    assert [field for field in found.layout.fields if "track.bis" in field] == [
        f"track.bis.{n}" for n in (1, 2, 3)
    ]


@pytest.mark.parametrize(
    ("town", "cause"),
    [
        ({"extends": "ducklings"}, "ducklings"),
        ({"tracks": {"refusals": [0, 0, 1, 2, 3]}}, "more boxes"),
        ({"streets": [{"lots": 12, "pools": [2], "parks": [0, 2]}] * 3}, "other streets"),
    ],
)
def test_a_template_that_does_not_fit_says_why(pad, town, cause):
    with pytest.raises(UnreadableError, match=f"{cause}.*--template") as error:
        found_in(pad, template_from_json(town))
    assert "--" not in error.value.message.plain


def test_a_blank_pad_stays_blank_and_has_a_picture(shared):
    scan = only_sheet((shared / "pad" / "blank.pdf").read_bytes())
    assert (set(scan.values.values()), scan.doubts, scan.name) == ({"", "no"}, (), "")
    picture, printed = (
        np.ravel(p.resize((98, 98)))
        for p in (Image.fromarray(scan.picture()), Image.fromarray(blank_pad(shared, 2)))
    )
    assert np.corrcoef(picture, printed)[0, 1] > 0.9


@pytest.mark.parametrize("name", PADS)
def test_each_pad_is_a_sheet_of_its_town_and_is_refused_if_it_is_not_known(shared, name, monkeypatch):
    photo = saved(on_table(Image.fromarray(blank_pad(shared, PX_PER_MM, name))))
    scan = only_sheet(photo)
    assert (scan.template, set(scan.values.values()), scan.doubts) == (load_template(name), {"", "no"}, ())
    monkeypatch.setattr("scanner.vision.find.pad.locate.PADS", [other for other in PADS if other != name])
    with pytest.raises(Refusal):
        found_in(photo)


def test_a_template_must_have_the_pads_variant(shared):
    photo = saved(on_table(Image.fromarray(blank_pad(shared, PX_PER_MM, "winter"))))
    with pytest.raises(UnreadableError, match="the template has no lights"):
        found_in(photo, load_template("classic"))


@pytest.mark.parametrize("end", ["left", "right"])
def test_the_third_bonus_is_read_at_either_end(shared, end):
    layout, picture = pad_layout(pad="ice-cream"), Image.fromarray(blank_pad(shared, PX_PER_MM, "ice-cream"))
    box = (layout.fields if end == "left" else layout.twins)["bonus.3"]
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(7 * PX_PER_MM)
    draw.ellipse(corners(box.grown(1.2)), outline=INK, width=4)
    draw.text(np.multiply(layout.fields["lot.3.12"].centre, PX_PER_MM).tolist(), "14", INK, font, "mm")
    scan = only_sheet(saved(on_table(picture)))
    assert (scan.values["bonus.3"], scan.layout.fields["bonus.3"]) == ("yes", box)


@pytest.mark.parametrize(("start", "end", "stretch"), [(0.2, 0.3, 1.5), (0.8, 1, 1.4), (0, 0.5, 1.2)])
def test_a_pad_that_slipped_in_a_feeder_is_still_the_pad(shared, start, end, stretch):
    page, extra = blank_pad(shared, 7), (end - start) * (stretch - 1)
    fed, printed = (
        np.array(rows) * len(page) for rows in ([0, start, end + extra, 1 + extra], [0, start, end, 1])
    )
    rows = np.interp(np.arange(fed[-1]), fed, printed).astype(int).clip(max=len(page) - 1)
    (found,) = found_in(ImageOps.expand(Image.fromarray(page[rows]), 60, "white"))
    assert found.template.rules == load_template("classic").rules


def test_another_value_that_is_too_soft_to_refuse_is_still_in_doubt(shared):
    outcomes = set()
    for seed in range(4):
        picture = lookalike(blank_pad(shared, PX_PER_MM), "one_other_value", np.random.default_rng(seed))
        try:
            (found,) = found_in(on_table(Image.fromarray(picture).filter(ImageFilter.GaussianBlur(3))))
            outcomes.add("asked" if found.unsure_values else "passed")
        except Refusal:
            outcomes.add("refused")
    assert outcomes - {"refused"} == {"asked"}


def unsure_of(picture):
    return found_in(on_table(picture))[0].unsure_values


def test_a_bold_8_in_place_of_a_6_is_in_doubt(pad):
    soft, (_, _, six, _, eight) = ImageFilter.GaussianBlur(1.5), pad_layout().values["track.estate4"]
    assert unsure_of(pad.filter(soft)) == set()
    canvas = Canvas(np.array(pad), "classic", None)
    canvas.paste(canvas.view(eight.grown(-0.4)), six.grown(-0.4))
    assert unsure_of(Image.fromarray(canvas.picture).filter(soft)) == {("track.estate4", 2)}


def test_another_value_is_in_doubt_on_a_photocopy_whose_white_looks_like_glare(pad):
    def copied(picture):
        return ImageEnhance.Brightness(picture.convert("L")).enhance(1.3).convert("RGB")

    canvas = Canvas(np.array(pad), "classic", np.random.default_rng(0))
    value_changed(canvas, "track.pools", 3)
    assert ("track.pools", 3) in unsure_of(copied(Image.fromarray(canvas.picture))) - unsure_of(copied(pad))
