"""Learn a sheet's rules and layout, and whose it is, from its codes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from scanner.vision.arrays import Pixels
from scanner.vision.find.printed.likeness import likeness
from scanner.vision.find.printed.qr import code_patch, read_code
from scanner.vision.find.quality import AMPLE_PX_PER_UNIT, looks_blurred
from scanner.vision.flatten.surface import Surface
from templates.errors import UnreadableError
from templates.layouts.codes.holder import Seat, parse_name, parse_seat
from templates.layouts.codes.payload import (
    Identity,
    identity_code,
    parse_identity,
    restore_template,
    rule_codes,
)
from templates.layouts.codes.qr import pinned_grid
from templates.layouts.frame import MarkedFrame
from templates.layouts.layout import Layout
from templates.layouts.registry import DESIGNS
from templates.town.loader import REVISIONS, built_in
from templates.town.model import Template

IDENTITY_MODULES = (21,)
RULE_CODE_MODULES = (21, 25, 29, 33, 37)
HOLDER_CODE_MODULES = (21, 25, 29, 33, 37, 41)
SAME_CODE = 0.8  # likeness. In blurred photos the true code had 0.86 or more, and 250 others at most 0.54.

_restored = lru_cache(maxsize=16)(restore_template)


class Placing(NamedTuple):
    """One way to take a sheet's markers. Its code says which is right."""

    frame: MarkedFrame
    surface: Surface


def identify(
    grey: Pixels, placings: Sequence[Placing], supplied: Template | None
) -> tuple[Template, Layout, Placing]:
    identity = _identity(grey, placings, supplied)
    design = DESIGNS[identity.layout_version]
    placing = next((one for one in placings if (identity.frame, one.frame) in enumerate(design.frames)), None)
    if placing is None:
        raise UnreadableError("photo.wrong_markers")
    frame, surface = placing
    codes = [
        next(read_code(grey, surface, [box], RULE_CODE_MODULES), b"")
        for box in frame.rule_codes[: identity.rule_codes]
    ]
    if not all(codes) and supplied is None:
        is_sharp = surface.px_per_unit() >= AMPLE_PX_PER_UNIT and not looks_blurred(grey)
        code = "photo.rules_covered" if is_sharp else "photo.rules_blurred"
        raise UnreadableError(code, about="template", digest=identity.digest)
    template = _restored(identity, tuple(codes) if all(codes) else (), supplied)
    layout = design.place(template.rules, frame, identity.rule_codes)
    if layout is None:
        raise UnreadableError("photo.wrong_markers")
    return template, layout, placing


def read_holder(grey: Pixels, surface: Surface, frame: MarkedFrame) -> tuple[str, Seat | None]:
    """The printed name and the seat, as far as the sheet has them and they can be read."""
    codes = [next(read_code(grey, surface, [box], HOLDER_CODE_MODULES), b"") for box in frame.holder_codes]
    return parse_name(codes), next(filter(None, map(parse_seat, codes)), None)


def _identity(grey: Pixels, placings: Sequence[Placing], supplied: Template | None) -> Identity:
    refusals: dict[bytes, UnreadableError] = {}
    codes = (read_code(grey, surface, frame.identity_codes, IDENTITY_MODULES) for frame, surface in placings)
    for code in chain.from_iterable(codes):
        try:
            return parse_identity(code)
        except UnreadableError as error:
            refusals.setdefault(code, error)
    if refusals:
        raise next(iter(refusals.values()))
    best, code = max(_likest(grey, surface, frame, supplied) for frame, surface in placings)
    if best >= SAME_CODE:
        return parse_identity(code)
    raise UnreadableError("photo.no_code")


def _likest(
    grey: Pixels, surface: Surface, frame: MarkedFrame, supplied: Template | None
) -> tuple[float, bytes]:
    """The code of a built-in, or of the template given, that a blurred one looks most like, and how much."""
    towns = [*map(built_in, REVISIONS), *filter(None, [supplied])]
    known = {
        identity_code(town, version, design.frames.index(frame), count)
        for version, design in DESIGNS.items()
        if frame in design.frames
        for town in towns
        for count in (0, len(rule_codes(town)))
    }
    patches = [code_patch(grey, surface, box) for box in frame.identity_codes]
    return max((likeness(patch, pinned_grid(code)), code) for code in known for patch in patches)
