"""Files as they come give the clean result."""

import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageOps

from tests.scanner.vision.pictures import (
    on_table,
    only_sheet,
    refusal,
    sample_page,
    sample_record,
    saved,
    scans_of,
    values_of,
    written_page,
)
from tools.simulator.paper import pad_blank, rendered

EXIF_ORIENTATION = 0x0112


def heic(page):
    file = io.BytesIO()
    pillow_heif.from_pillow(page).save(file, quality=70, enc_params={"preset": "ultrafast"})
    return file.getvalue()


def on_transparent_ground(page):
    layered = Image.new("RGBA", page.size, "black")
    layered.putalpha(ImageOps.invert(page.convert("L")))
    return saved(layered, "PNG")


def clipped_by_5_mm(page):
    return saved(ImageOps.crop(page, round(5 * page.width / 297)))


def thresholded(page, level):
    return saved(
        page.convert("L").point(lambda grey: 255 * (grey > level), "1"), "TIFF", compression="group4"
    )


FILES = {
    "mirrored": lambda page: saved(ImageOps.mirror(on_table(page))),
    "turned": lambda page: saved(on_table(page).rotate(217, Image.Resampling.BICUBIC, expand=True)),
    "heic": heic,
    "webp": lambda page: saved(page, "WEBP", method=0),
    "png": lambda page: saved(page, "PNG", compress_level=1),
    "palette": lambda page: saved(page, "GIF"),
    "cmyk": lambda page: saved(page.convert("CMYK")),
    "progressive": lambda page: saved(page, progressive=True),
    "16 bits": lambda page: saved(Image.fromarray(np.asarray(page.convert("L")) * np.uint16(257)), "PNG"),
    "transparent": on_transparent_ground,
    "bilevel": lambda page: thresholded(page, 160),
    "bilevel without outlines": lambda page: thresholded(page, 95),
    "dithered": lambda page: saved(page.convert("1"), "TIFF", compression="group4"),
    "shrunk unevenly": lambda page: saved(page.resize((int(page.width * 0.95), int(page.height * 0.83)))),
    "clipped": clipped_by_5_mm,
    "very dark": lambda page: saved(on_table(page).point(lambda level: level // 9), quality=90),
    "washed out": lambda page: saved(on_table(page).point(lambda level: 205 + level // 5), quality=90),
    "small in a large photo": lambda page: saved(on_table(page.resize((1300, 919)), 1400)),
}


@pytest.mark.parametrize("kind", FILES)
def test_file_gives_the_clean_result(kind):
    assert only_sheet(FILES[kind](sample_page())).values == values_of(sample_record())


@pytest.mark.parametrize(
    ("orientation", "stored"),
    [
        (0, None),
        (2, "FLIP_LEFT_RIGHT"),
        (3, "ROTATE_180"),
        (5, "TRANSPOSE"),
        (6, "ROTATE_90"),
        (7, "TRANSVERSE"),
    ],
)
def test_any_exif_orientation(orientation, stored):
    page = sample_page().transpose(Image.Transpose[stored]) if stored else sample_page()
    exif = Image.Exif()
    exif[EXIF_ORIENTATION] = orientation
    scan = only_sheet(saved(page, exif=exif))
    assert scan.values == values_of(sample_record())
    upright = np.asarray(Image.fromarray(scan.picture()).convert("L").resize((90, 64)), float)
    assert np.corrcoef(upright.ravel(), np.ravel(sample_page().convert("L").resize((90, 64))))[0, 1] > 0.95


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_many_pages_and_a_bad_one_among_them(kind):
    others = [Image.new("RGB", (800, 600), "white"), sample_page("cleo")]
    first, empty, last = scans_of(saved(sample_page(), kind, save_all=True, append_images=others))
    assert (first.page, first.values) == (1, values_of(sample_record()))
    assert str(empty).startswith("Page 2: No score sheet")
    assert (last.page, last.values) == (3, values_of(sample_record("cleo")))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_an_uncut_page_gives_the_upper_sheet_first_even_upside_down(paper):
    records = sample_record(), sample_record("cleo")
    photo = on_table(written_page(*records, paper=paper)).rotate(172, Image.Resampling.BICUBIC, expand=True)
    assert [scan.values for scan in scans_of(saved(photo))] == [values_of(record) for record in records]


def test_several_sheets_in_one_photo():
    photo = Image.new("RGB", (4000, 3000), (90, 60, 40))
    players = {"ada": ((60, 40), 3), "ben": ((2050, 90), -4), "cleo": ((900, 1500), 184)}
    for player, (corner, turn) in players.items():
        sheet = sample_page(player).resize((1750, 1237)).convert("RGBA")
        sheet = sheet.rotate(turn, Image.Resampling.BICUBIC, expand=True)
        photo.paste(sheet, corner, sheet)
    assert [scan.values for scan in scans_of(saved(photo))] == [values_of(sample_record(p)) for p in players]


@pytest.mark.parametrize(("share", "is_missed"), [(0.2, False), (0.34, True), (0.45, True)])
def test_a_neighbours_sheet_reaching_in_is_a_note_and_from_a_third_on_is_missed(share, is_missed):
    photo = Image.new("RGB", (2170 + round(share * 2100), 1700), (90, 60, 40))
    photo.paste(sample_page(), (50, 100))
    photo.paste(sample_page("cleo"), (2170, 100))
    scan = only_sheet(saved(photo))
    assert scan.values == values_of(sample_record())
    assert (scan.beside_unread, any("only partly" in note.message for note in scan.notes)) == (
        is_missed,
        not is_missed,
    )


@pytest.mark.parametrize("share", [0.34, 0.45])
@pytest.mark.parametrize("way", [(1, 0), (0, 1), (-1, 0), (0, -1)])
@pytest.mark.parametrize("kind", ["ours", "pad"])
def test_a_sheet_that_a_feeder_pulled_in_under_another_is_missed(shared, kind, way, share):
    page = sample_page() if kind == "ours" else Image.fromarray(rendered(pad_blank(shared), 1600))
    shift = [round(step * share * side) for step, side in zip(way, page.size, strict=True)]
    scan = Image.new("RGB", (page.width + abs(shift[0]), page.height + abs(shift[1])))
    scan.paste(page, [max(step, 0) for step in shift])
    scan.paste(page, [max(-step, 0) for step in shift])
    assert only_sheet(saved(scan, quality=90)).beside_unread


def test_a_feeders_jpeg_gives_its_height_at_the_end():
    data = saved(sample_page())
    height = data.index(b"\xff\xc0") + 5
    for unknown in (b"\xff\xff", b"\0\0"):
        lines = b"\xff\xdc\0\4" + data[height : height + 2]
        fed = data[:height] + unknown + data[height + 2 : -2] + lines + data[-2:]
        assert only_sheet(fed).values == values_of(sample_record())


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_may_lack_its_end_marker_but_no_more(progressive):
    data = saved(sample_page(), progressive=progressive)
    assert only_sheet(data[:-2]).values == values_of(sample_record())
    assert "cut short" in refusal(data[:-5000])


def test_an_avif_of_the_general_brand():
    data = saved(sample_page(), "AVIF", speed=10)
    assert only_sheet(data.replace(b"ftypavif", b"ftypmif1", 1)).values == values_of(sample_record())


def test_a_thumb_may_hide_a_marker_and_a_code():
    page = sample_page()
    ImageDraw.Draw(page).ellipse((-150, -150, 330, 220), (205, 150, 125))
    assert only_sheet(saved(on_table(page))).values == values_of(sample_record())
