"""Files as they come give the clean result."""

import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageDraw, ImageOps

from scanner.vision.pipeline import scan_file
from tests.scanner.vision.pictures import (
    on_table,
    only_sheet,
    sample_page,
    sample_record,
    saved,
    values_of,
    written_page,
)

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
    upright = np.asarray(scan.picture().convert("L").resize((90, 64)), float)
    assert np.corrcoef(upright.ravel(), np.ravel(sample_page().convert("L").resize((90, 64))))[0, 1] > 0.95


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_many_pages_and_a_bad_one_among_them(kind):
    others = [Image.new("RGB", (800, 600), "white"), sample_page("cleo")]
    first, empty, last = scan_file(saved(sample_page(), kind, save_all=True, append_images=others))
    assert (first.page, first.values) == (1, values_of(sample_record()))
    assert str(empty).startswith("Page 2: No score sheet")
    assert (last.page, last.values) == (3, values_of(sample_record("cleo")))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_an_uncut_page_gives_the_upper_sheet_first_even_upside_down(paper):
    records = sample_record(), sample_record("cleo")
    photo = on_table(written_page(*records, paper=paper)).rotate(172, Image.Resampling.BICUBIC, expand=True)
    assert [scan.values for scan in scan_file(saved(photo))] == [values_of(record) for record in records]


def test_several_sheets_in_one_photo():
    photo = Image.new("RGB", (4000, 3000), (90, 60, 40))
    players = {"ada": ((60, 40), 3), "ben": ((2050, 90), -4), "cleo": ((900, 1500), 184)}
    for player, (corner, turn) in players.items():
        sheet = sample_page(player).resize((1750, 1237)).convert("RGBA")
        sheet = sheet.rotate(turn, Image.Resampling.BICUBIC, expand=True)
        photo.paste(sheet, corner, sheet)
    assert [scan.values for scan in scan_file(saved(photo))] == [values_of(sample_record(p)) for p in players]


def test_a_neighbours_sheet_reaching_in_is_a_note():
    photo = Image.new("RGB", (3000, 1700), (90, 60, 40))
    photo.paste(sample_page(), (50, 100))
    photo.paste(sample_page("cleo"), (2170, 100))
    scan = only_sheet(saved(photo))
    assert scan.values == values_of(sample_record())
    assert "only partly" in scan.notes[0]


def test_a_thumb_may_hide_a_marker_and_a_code():
    page = sample_page()
    ImageDraw.Draw(page).ellipse((-150, -150, 330, 220), (205, 150, 125))
    assert only_sheet(saved(on_table(page))).values == values_of(sample_record())
