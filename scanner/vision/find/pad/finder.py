"""The finder of the retail pads: the artwork says where a sheet lies, and of which pad it is."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.find.finder import Found, Search, Sighting
from scanner.vision.find.pad.align import COARSE, STRETCHED, align_pad
from scanner.vision.find.pad.comparison import Comparison
from scanner.vision.find.pad.coverage import Coverage
from scanner.vision.find.pad.locate import locate_pads
from scanner.vision.find.quality import looks_blurred
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.flatten.surface import Surface
from scanner.vision.load.page import Photo
from templates.errors import UnreadableError
from templates.layouts.pad import misfit, pad_layout, pad_town
from templates.town.model import Template


def find_pads(photo: Photo, taken: Sequence[Surface], thorough: bool) -> Search:
    return Search(
        [
            Sighting(surface, partial(_examine, photo, pad, surface), must_see=_scoring_places(pad))
            for pad, surface in locate_pads(photo.grey, taken, thorough)
        ]
    )


def _scoring_places(pad: str) -> Floats:
    fields = pad_layout(pad=pad).fields
    return np.array(
        [box.centre for field, box in fields.items() if not field.startswith(("written", "name"))]
    )


def _examine(photo: Photo, pad: str, surface: Surface, house_rules: Template | None) -> Found:
    for first in (COARSE, STRETCHED):  # a feeder that slips moves the print further than bent paper does
        coverage = Coverage(align_pad(photo.grey, pad, surface, first))
        if not (comparison := Comparison(photo.rgb, coverage)).is_other_edition():
            break
    else:
        raise Refusal(Cause.BLURRED if looks_blurred(photo.grey) else Cause.OTHER_EDITION)
    template = house_rules or pad_town(pad)
    if cause := misfit(template.rules, pad):
        raise UnreadableError("photo.pad_template", about="template", misfit=cause)
    layout = pad_layout(template.rules, pad)
    visibility = {
        field: coverage.visibility(field, box) for field, box in layout.fields.items() if field != "name"
    }
    unsure = frozenset() if house_rules else comparison.unsure_values()
    return Found(coverage.fit.surface, layout, template, visibility, unsure_values=unsure)
