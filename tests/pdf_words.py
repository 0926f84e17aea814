"""The text of a PDF with its places, as a PDF viewer finds it."""

from math import degrees
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from templates.layouts.frame import Box

MM = 25.4 / 72


class Line(NamedTuple):
    text: str
    box: Box  # of its ink, in millimetres from the top left
    turn: int  # degrees clockwise


def lines_by_page(pdf):
    return [page_lines(page) for page in pypdfium2.PdfDocument(pdf)]


def page_lines(page):
    text, height = page.get_textpage(), page.get_height()
    pieces = {}
    for index in range(text.count_chars()):
        piece = raw.FPDFText_GetTextObject(text, index)
        if piece and not raw.FPDFText_IsGenerated(text, index):
            pieces.setdefault(bytes(piece), []).append(index)
    lines = []
    for indexes in pieces.values():
        lefts, bottoms, rights, tops = zip(*(text.get_charbox(index) for index in indexes), strict=True)
        box = (min(lefts), height - max(tops), max(rights) - min(lefts), max(tops) - min(bottoms))
        letters = "".join(chr(raw.FPDFText_GetUnicode(text, index)) for index in indexes)
        turn = round(degrees(raw.FPDFText_GetCharAngle(text, indexes[0]))) % 360
        lines.append(Line(letters, Box(*(length * MM for length in box)), turn))
    return lines
