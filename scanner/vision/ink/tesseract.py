"""Tesseract suggests the player's name, and on request reads the numbers. Without it, all else works."""

import re
import shutil
import sys
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from scanner.rules.doubt import Doubt
from scanner.vision.arrays import Pixels, percentile
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import Surface
from scanner.vision.ink.flat import FlatSheet
from templates.errors import UsageError
from templates.layouts.frame import Box
from templates.messages import Phrase
from templates.town.fields import NUMBER_KINDS, field_kind

CAN_RUN = sys.platform != "emscripten"  # a browser starts no programs
HOW_TO_INSTALL = Phrase("photo.install_tesseract")
DISAGREES = Phrase("doubt.engines_differ")
PX_PER_UNIT = 8.0
BORDER_PX = 16
TIMEOUT_SECONDS = 60
NAME_INK = 0.25  # of the brightness of the paper, that it takes away
NAME_HEIGHT = 0.8  # of its field; circles from the street below reach into the rest
NAME_PX_PER_MM = 3
LEAST_NAME_MM2 = 2.5
LEAST_NAME_CONFIDENCE = 35  # per cent
STRAY_WORD_GAP = 40  # below the surest word's confidence
LONGEST_NAME = 100
OUTLINE_UNITS = 0.6
# Each is used if it is installed. A word in one script comes out as nonsense in another.
NAME_LANGUAGES = ("eng", "pol", "ell", "rus")
ONE_LINE = "--psm 7"


def is_installed() -> bool:
    """A program that uses us may have told pytesseract where it is. Importing that only to ask is slow."""
    configured = sys.modules.get("pytesseract.pytesseract")  # another thread may be halfway through it
    return shutil.which(getattr(configured, "tesseract_cmd", "tesseract")) is not None


def require() -> None:
    if not is_installed():
        raise UsageError("photo.needs_tesseract", how_to_install=HOW_TO_INSTALL)


def has_name(sheet: FlatSheet) -> bool:
    """Whether the name field holds more than its printed rule."""
    box = sheet.layout.fields["name"].grown(-sheet.layout.scale)
    box = box._replace(h=box.h * NAME_HEIGHT)
    size = (round(box.w * NAME_PX_PER_MM), round(box.h * NAME_PX_PER_MM))
    patch = (~sheet.crop(box, size, supersampling=2))[..., :3].min(axis=2)
    inked_px = np.count_nonzero(patch < (1 - NAME_INK) * percentile(patch))
    return bool(inked_px / NAME_PX_PER_MM**2 > LEAST_NAME_MM2)


@cache
def _name_languages() -> str:
    import pytesseract

    installed = pytesseract.get_languages()
    return "+".join(language for language in NAME_LANGUAGES if language in installed)


def read_name(rgb: Pixels, surface: Surface, box: Box) -> str:
    """Empty if Tesseract is unsure, or fails: a name is not worth losing a score for."""
    import pytesseract

    try:
        words = _words([_patch(rgb, surface, box)], ONE_LINE, _name_languages() or None)[0]
    except (pytesseract.TesseractError, OSError, RuntimeError):
        return ""
    # A circle that strays in from the street below comes out as one more word, but an unsure one.
    least = max([LEAST_NAME_CONFIDENCE, *(confidence - STRAY_WORD_GAP for _, confidence in words)])
    kept = [text for text, confidence in words if confidence >= least and any(map(str.isalnum, text))]
    return " ".join(kept).strip("_|‘'\" ")[:LONGEST_NAME]


def reread_numbers(
    rgb: Pixels, surface: Surface, boxes: Mapping[str, Box], values: dict[str, str], doubts: list[Doubt]
) -> tuple[dict[str, str], list[Doubt]]:
    """Tesseract's reading of each field that holds a number. It cannot tell a roundabout or an empty lot."""
    import pytesseract

    fields = [f for f, value in values.items() if field_kind(f) in NUMBER_KINDS and value[:1].isdigit()]
    patches = [_patch(rgb, surface, boxes[f].grown(-OUTLINE_UNITS * surface.frame.unit)) for f in fields]
    try:
        readings = (
            _words(patches, f"{ONE_LINE} -c tessedit_char_whitelist=0123456789bB", None) if fields else []
        )
    except (pytesseract.TesseractError, OSError, RuntimeError) as error:
        raise UsageError("photo.tesseract_failed", reason=str(error)) from error
    reread, by_field = dict(values), {doubt.field: doubt for doubt in doubts}
    for field, words in zip(fields, readings, strict=True):
        pattern = r"(\d{1,2})(b?)" if field_kind(field) == "lot" else r"(\d{1,3})()"
        match = re.match(pattern, "".join(text for text, _ in words).lower())
        reread[field] = f"{int(match[1])}{match[2]}" if match else ""
        if reread[field] != values[field]:
            confidence = min((confidence for _, confidence in words), default=0) / 200
            by_field[field] = Doubt(
                field,
                reread[field],
                (values[field],),
                round(confidence, 2),
                DISAGREES,
                open_ended=True,
                lost=True,
            )
    return reread, sorted(by_field.values(), key=lambda doubt: doubt.confidence)


def _patch(rgb: Pixels, surface: Surface, box: Box) -> Pixels:
    flat = surface.flatten(rgb, PX_PER_UNIT / surface.frame.unit, box)
    patch = evened(cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), round(4 * PX_PER_UNIT))
    return np.pad(cv2.normalize(patch, patch, 0, 255, cv2.NORM_MINMAX), BORDER_PX, constant_values=255)


def _words(patches: list[Pixels], config: str, languages: str | None) -> list[list[tuple[str, float]]]:
    """Each patch's words and their confidence. They go as pages of one file: Tesseract starts slowly."""
    import pytesseract
    from PIL import Image

    first, *others = map(Image.fromarray, patches)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "fields.tiff")
        first.save(file, save_all=True, append_images=others, dpi=(300, 300))
        table: dict[str, list[Any]] = pytesseract.image_to_data(
            str(file), languages, config, output_type=pytesseract.Output.DICT, timeout=TIMEOUT_SECONDS
        )
    words: list[list[tuple[str, float]]] = [[] for _ in patches]
    for page, text, confidence in zip(
        *(table.get(key, []) for key in ("page_num", "text", "conf")), strict=False
    ):
        if str(text).strip():
            words[page - 1].append((str(text).strip(), max(float(confidence), 0)))
    return words
