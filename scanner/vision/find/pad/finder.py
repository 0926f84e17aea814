"""The finder of the retail pad: its artwork says where a sheet lies, and that it is the base game's."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from scanner.vision.find.finder import Found, Search, Sighting
from scanner.vision.find.pad.align import align_pad
from scanner.vision.find.pad.coverage import Coverage
from scanner.vision.find.pad.edition import difference
from scanner.vision.find.pad.locate import locate_pads
from scanner.vision.find.quality import looks_blurred
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.flatten.surface import Surface
from scanner.vision.load.page import Photo
from templates.errors import UnreadableError
from templates.layouts.pad import PAD_TOWN, misfit, pad_layout
from templates.messages import Phrase
from templates.town.loader import built_in
from templates.town.model import Template

OUTERMOST_FIELDS = ("lot.1.1", "lot.3.1", "plan.1", "plan.3", "track.refusals.3", "park.1.3")


def find_pads(photo: Photo, taken: Sequence[Surface], thorough: bool) -> Search:
    pads = locate_pads(photo.grey, taken, thorough)
    scoring = np.array([pad_layout().fields[field].centre for field in OUTERMOST_FIELDS])
    return Search([Sighting(pad, partial(_examine, photo, pad), must_see=scoring) for pad in pads])


def _examine(photo: Photo, surface: Surface, house_rules: Template | None) -> Found:
    fit = align_pad(photo.grey, surface)
    coverage = Coverage(fit)
    if how := difference(photo, coverage):
        raise (
            Refusal(Cause.BLURRED)
            if looks_blurred(photo.grey)
            else Refusal(Cause.OTHER_EDITION, Phrase("photo.difference", difference=how))
        )
    template = house_rules or built_in(PAD_TOWN)
    if cause := misfit(template.rules):
        raise UnreadableError("photo.pad_template", about="template", misfit=cause)
    layout = pad_layout(template.rules)
    visibility = {
        field: coverage.visibility(field, box) for field, box in layout.fields.items() if field != "name"
    }
    return Found(fit.surface, layout, template, visibility)
