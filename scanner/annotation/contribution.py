"""What a player may send to have the reader measured: a sheet's picture and its true record, with no name."""

import hashlib
import io
import zipfile
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import dist

import numpy as np

from scanner.results.report import ScoredSheet
from scanner.rules.record_json import record_to_json
from scanner.vision.load.pictures import CODECS
from templates.errors import UsageError
from templates.files.jsontext import format_json
from templates.layouts.frame import Box
from templates.layouts.registry import DESIGNS
from templates.town.model import Rules

PICTURE, RECORD = "sheet.jpg", "record.json"
OVERRUN = 0.14  # of the name's height. Any more would touch a marker.
_WHOLE_PX = 10_000
_SAME_PLACE_MM = 0.5


async def contribution(
    sheet: ScoredSheet, jpeg: bytes, size: tuple[float, float], fields: Mapping[str, Box]
) -> tuple[str, bytes]:
    """A file name and a zip. Neither tells whose the sheet is, where it came from, or when."""
    if sheet.questions:
        raise UsageError("output.contribute_questions")
    rgb = (await CODECS.side.decode(jpeg, "JPEG", 0, _WHOLE_PX)).copy()
    for box in _personal(sheet.record.rules, Box(*fields["name"])):
        left, top, width, height = (max(0, round(mm * rgb.shape[1] / size[0])) for mm in box)
        patch = rgb[top : top + height, left : left + width]
        patch[:] = np.percentile(patch, 70, axis=(0, 1))
    record = format_json(record_to_json(replace(sheet.record, player="", round=None)))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo(PICTURE), await CODECS.side.encode(rgb, "JPEG"))
        archive.writestr(zipfile.ZipInfo(RECORD), record)
    return f"sheet-{hashlib.sha256(jpeg).hexdigest()[:10]}.zip", file.getvalue()


def _personal(rules: Rules, name: Box) -> Iterator[Box]:
    """On our sheets the title too, with the codes of a printed name and a seat that lie in it."""
    yield name.grown(OVERRUN * name.h)
    variants = {variant.name() for variant in rules.variants}
    for design in DESIGNS.values():
        for frame in design.frames if variants <= set(design.variants) else ():
            layouts = (design.place(rules, frame, codes) for codes in range(len(frame.rule_codes) + 1))
            for layout in filter(None, layouts):
                if dist(layout.fields["name"], name) < _SAME_PLACE_MM:
                    yield from (
                        box.grown(frame.unit / 2) for box in (layout.areas["title"], *frame.holder_codes)
                    )
