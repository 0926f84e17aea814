"""Looking at a PDF as a printer or a reader would."""

import io

import numpy as np
import pypdfium2
from pypdf import PdfReader

PIXELS_PER_MM = 10
POINTS_PER_MM = 72 / 25.4


def pages(pdf):
    return PdfReader(io.BytesIO(pdf)).pages


def rendered(pdf, page=0):
    """RGB pixels, PIXELS_PER_MM of them to a millimetre."""
    document = pypdfium2.PdfDocument(pdf)
    try:
        return np.array(document[page].render(scale=PIXELS_PER_MM / POINTS_PER_MM).to_pil().convert("RGB"))
    finally:
        document.close()


def grey(pdf, page=0):
    """From 0 for black to 1 for white."""
    return rendered(pdf, page) @ np.array([0.299, 0.587, 0.114], np.float32) / 255


def within(box):
    """The index of a box's pixels."""
    left, top, right, bottom = (round(mm * PIXELS_PER_MM) for mm in (box.x, box.y, box.right, box.bottom))
    return np.s_[top:bottom, left:right]


def text_in(pdf, box=None, page=0):
    document = pypdfium2.PdfDocument(pdf)
    try:
        height = document[page].get_height()
        letters = document[page].get_textpage()
        if box is None:
            return " ".join(letters.get_text_bounded().split())
        left, top, right, bottom = (mm * POINTS_PER_MM for mm in (box.x, box.y, box.right, box.bottom))
        return " ".join(letters.get_text_bounded(left, height - bottom, right, height - top).split())
    finally:
        document.close()


def resources(holder):
    """The resources of a page, and of every form drawn on it."""
    own = holder["/Resources"]
    yield own
    for form in own.get("/XObject", {}).values():
        if form["/Subtype"] == "/Form":
            yield from resources(form.get_object())
