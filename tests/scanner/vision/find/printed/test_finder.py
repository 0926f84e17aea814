"""Our own sheets are found by their markers, and known by their codes."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from scanner.executor import finish
from scanner.vision.find.printed.finder import find_printed
from scanner.vision.find.survey import survey
from scanner.vision.load.pictures import load_pages
from sheetgen.sheet import SheetFor, sheets_pdf
from sheetgen.sheet.pages import ARTWORK
from templates.errors import UnreadableError
from templates.layouts.codes.holder import Seat
from templates.layouts.page import page_layout
from templates.layouts.registry import DESIGNS
from templates.town.loader import load_template, template_from_json
from tests.frozen_sheets import FOLDERS, frozen_sheets
from tests.scanner.vision.pictures import blank_values, saved, scans_of
from tools.simulator.paper import layout_1_blanks

PX_PER_MM = 2100 / 297
SEAT = Seat.of("k3Tq", 2, 3, "Kai")
KAI = SheetFor("Kai", "Round 2", SEAT)
FRAME = page_layout(load_template(), layout=2).frame
EACH_LAYOUT = pytest.mark.parametrize("version", list(DESIGNS))


def printed(template="classic", sheet=KAI, version=2):
    if version == 1:
        pdf = layout_1_blanks()[load_template(template), "a4", 1, "color"].pdf
    else:
        pdf = sheets_pdf(template, [sheet], layout=version)
    return Image.fromarray(finish(load_pages(pdf)[0].decode(2100))).resize((2100, 1485))


def area(box, margin=1.0):
    box = box.grown(margin)
    return tuple(round(mm * PX_PER_MM) for mm in (box.x, box.y, box.right, box.bottom))


def changed(page, box, change, margin=1.5):
    part = np.array(page.crop(area(box, margin)))
    page.paste(Image.fromarray(change(part)), area(box, margin)[:2])
    return page


def hidden(page, *boxes):
    for box in boxes:
        ImageDraw.Draw(page).rectangle(area(box), (215, 170, 140))
    return page


def found(page, supplied=None):
    seen = finish(survey(load_pages(saved(page))[0], [find_printed]))
    (sighting,) = seen.sightings
    return seen.examine(sighting, supplied)


@pytest.fixture
def nothing_decodes(monkeypatch):
    monkeypatch.setattr("scanner.vision.find.printed.identify.read_code", lambda *_: iter(()))


@pytest.mark.parametrize("frozen", frozen_sheets())
def test_released_sheets_scan_for_ever(frozen):
    template = frozen["template"]
    scans = scans_of(frozen["pdf"], template=template if frozen["needs_template"] else None)
    seat = Seat(**frozen["seat"]) if "seat" in frozen else None
    assert [(s.layout.version, s.template.rules, s.printed_name, s.seat) for s in scans] == [
        (frozen["version"], template.rules, frozen.get("name", ""), seat)
    ] * frozen["per_page"]
    assert all((scan.values, scan.doubts) == (blank_values(template), ()) for scan in scans)


@EACH_LAYOUT
def test_rules_that_did_not_fit_are_asked_for_and_never_guessed(version):
    (refusal,) = scans_of((FOLDERS[version] / "digest-only.pdf").read_bytes())
    assert "--template" in str(refusal)
    assert "--template" not in refusal.message.plain


@pytest.mark.parametrize("version", [2, 3])
def test_of_layouts_with_the_same_markers_the_code_chooses_the_geometry(version):
    assert found(printed(version=version)).layout.version == version


def test_a_sheet_from_a_newer_release_says_so(monkeypatch):
    monkeypatch.setitem(DESIGNS, 4, DESIGNS[3])
    monkeypatch.setitem(ARTWORK, 4, ARTWORK[3])
    page = printed(version=4)
    monkeypatch.delitem(DESIGNS, 4)
    with pytest.raises(UnreadableError, match="newer release"):
        found(page)


def test_a_code_among_another_layouts_markers_is_refused():
    page, old = printed(), printed(version=1)
    code = old.crop(area(DESIGNS[1].frames[0].identity_codes[0], 0))
    for box in FRAME.identity_codes:
        changed(page, box, lambda part: cv2.resize(np.array(code), part.shape[1::-1]), margin=0)
    with pytest.raises(UnreadableError, match="does not match its markers"):
        found(page)


@pytest.mark.parametrize("name", ["Kai", "Ωμέγα Παπαδοπούλου", "Ångström-Żółkiewska y Pérez " * 7 + "III"])
def test_a_printed_name_comes_back_exactly(name):
    assert found(printed(sheet=SheetFor(name))).printed_name == name


@pytest.mark.parametrize("corner", [0, 1])
def test_a_thumb_may_hide_a_corners_marker_and_code(corner):
    sheet = found(hidden(printed(), list(FRAME.markers.values())[-corner], FRAME.identity_codes[corner]))
    assert (sheet.template, sheet.printed_name, sheet.seat) == (load_template(), "Kai", SEAT)


def test_a_sheet_whose_name_or_seat_is_hidden_is_still_found():
    name_code, seat_code = FRAME.holder_codes
    unnamed, unseated = (found(hidden(printed(), code)) for code in (name_code, seat_code))
    assert (unnamed.printed_name, unnamed.seat) == ("", SEAT)
    assert (unseated.printed_name, unseated.seat) == ("Kai", None)


def shaken(part):
    return cv2.filter2D(part, -1, np.eye(9) / 9)


def wrinkled(part):
    x, y = np.meshgrid(*(np.arange(side, dtype=np.float32) for side in part.shape[1::-1]))
    return cv2.remap(part, x + 4 * np.sin(y / 20), y, cv2.INTER_LINEAR, borderValue=(255, 255, 255))


@pytest.mark.parametrize("spoil", [shaken, wrinkled])
def test_a_spoilt_seat_is_read(spoil):
    assert found(changed(printed(), FRAME.holder_codes[1], spoil)).seat == SEAT


def test_a_marker_turned_by_a_crumpled_corner_stays_with_its_sheet():
    def turned(part):
        return np.array(Image.fromarray(part).rotate(30, Image.Resampling.BILINEAR, fillcolor="white"))

    page = changed(printed(), list(FRAME.markers.values())[3], turned, margin=2)
    (sighting,) = finish(survey(load_pages(saved(page))[0], [find_printed])).sightings
    assert len(sighting.surface.anchors) == 4 * len(FRAME.markers)


def with_smeared_codes(template, version):
    page = printed(template, SheetFor(), version)
    for box in DESIGNS[version].frames[0].identity_codes:
        blur = ImageFilter.GaussianBlur(0.82 * box.w / 21 * PX_PER_MM)
        page.paste(page.crop(area(box, 2)).filter(blur), area(box, 2)[:2])
    return page


@EACH_LAYOUT
@pytest.mark.parametrize("town", ["classic", "ducklings"])
def test_a_built_ins_code_is_recognised_though_it_cannot_be_decoded(town, version, nothing_decodes):
    assert found(with_smeared_codes(town, version)).template == load_template(town)


@pytest.mark.parametrize("version", list(ARTWORK))
@pytest.mark.parametrize("points", [4, 5, 6])
def test_a_blurred_custom_code_is_never_taken_for_classic(points, version, nothing_decodes):
    town = template_from_json({"tracks": {"estate1": [1, points]}})
    page = with_smeared_codes(town, version)
    with pytest.raises(UnreadableError, match="QR codes"):
        found(page)
    assert found(page, town).template == town
