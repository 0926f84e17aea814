"""From a sheet that was found to the value of each of its fields."""

from dataclasses import dataclass

import cv2

from scanner.rules.doubt import Doubt
from scanner.vision.arrays import Pixels
from scanner.vision.decide.decode import decode
from scanner.vision.find.finder import Found
from scanner.vision.ink import tesseract
from scanner.vision.ink.crops import flat_sheet
from scanner.vision.ink.networks import read_ink
from scanner.vision.result import Engine


@dataclass(frozen=True)
class Entries:
    """What the player put on a sheet."""

    values: dict[str, str]
    doubts: tuple[Doubt, ...]
    suggested_name: str
    notes: tuple[str, ...]


def read_entries(rgb: Pixels, found: Found, engine: Engine) -> Entries:
    grey, surface, layout = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), found.surface, found.layout
    sheet = flat_sheet(grey, surface, layout)
    values, doubts = decode(found.template, read_ink(sheet), found.visibility)
    if engine == "tesseract":
        values, doubts = tesseract.reread_numbers(grey, surface, layout.fields, values, doubts)
    if found.printed_name or not tesseract.has_name(sheet):
        return Entries(values, tuple(doubts), "", ())
    if not tesseract.is_installed():
        advice = f"Reading players' names needs Tesseract. {tesseract.HOW_TO_INSTALL}"
        return Entries(values, tuple(doubts), "", (advice,))
    return Entries(values, tuple(doubts), tesseract.read_name(grey, surface, layout.fields["name"]), ())
