"""Two-sided scans, and stopping."""

from threading import Event

import pytest
from PIL import Image, ImageDraw, ImageOps

from scanner.executor import finish
from scanner.intake.photos import read_picture
from tests.scanner.vision.pictures import sample_page, saved


def scanned(*pages, stop=None):
    data = saved(pages[0], "PDF", save_all=True, append_images=pages[1:])
    return finish(read_picture("scan.pdf", data, None, "builtin", None, stop))


def punched_back():
    back = Image.new("RGB", (1500, 1060), (246, 246, 244))
    for x in (550, 950):
        ImageDraw.Draw(back).circle((x, 70), 15, "black")
    return back


def ghostly_back(percent):
    return Image.blend(
        Image.new("RGB", sample_page().size, "white"), ImageOps.mirror(sample_page()), percent / 100
    )


@pytest.mark.parametrize("back", [punched_back, lambda: ghostly_back(4), lambda: ghostly_back(30)])
def test_the_back_of_a_sheet_is_a_note(back):
    reading = scanned(sample_page(), back())
    assert (len(reading.sheets), reading.unreadable) == (1, ())
    assert reading.notes == ("A page of scan.pdf is blank, or the back of a sheet, and was passed over.",)


def test_a_mirrored_front_is_a_sheet():
    assert len(scanned(sample_page(), ImageOps.mirror(sample_page("cleo"))).sheets) == 2


def test_backs_alone_are_unreadable():
    (unreadable,) = scanned(ghostly_back(12), punched_back()).unreadable
    assert "Scan the other side" in unreadable.message


def test_no_further_page_is_read_after_a_stop():
    stop = Event()
    stop.set()
    assert len(scanned(sample_page(), sample_page("cleo"), stop=stop).sheets) == 1
