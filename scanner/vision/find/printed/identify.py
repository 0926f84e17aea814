"""Learn a sheet's rules and layout, and whose it is, from its codes."""

from functools import lru_cache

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


def identify(
    grey: Pixels, surface: Surface, frame: MarkedFrame, supplied: Template | None
) -> tuple[Template, Layout]:
    identity = _identity(grey, surface, frame, supplied)
    codes = [
        next(read_code(grey, surface, [box], RULE_CODE_MODULES), b"")
        for box in frame.rule_codes[: identity.rule_codes]
    ]
    if not all(codes) and supplied is None:
        is_sharp = surface.px_per_unit() >= AMPLE_PX_PER_UNIT and not looks_blurred(grey)
        code = "photo.rules_covered" if is_sharp else "photo.rules_blurred"
        raise UnreadableError(code, about="template", digest=identity.digest)
    template = _restored(identity, tuple(codes) if all(codes) else (), supplied)
    design = DESIGNS[identity.layout_version]
    is_its_frame = (identity.frame, frame) in enumerate(design.frames)
    layout = design.place(template.rules, frame, identity.rule_codes) if is_its_frame else None
    if layout is None:
        raise UnreadableError("photo.wrong_markers")
    return template, layout


def read_holder(grey: Pixels, surface: Surface, frame: MarkedFrame) -> tuple[str, Seat | None]:
    """The printed name and the seat, as far as the sheet has them and they can be read."""
    codes = [next(read_code(grey, surface, [box], HOLDER_CODE_MODULES), b"") for box in frame.holder_codes]
    return parse_name(codes), next(filter(None, map(parse_seat, codes)), None)


def _identity(grey: Pixels, surface: Surface, frame: MarkedFrame, supplied: Template | None) -> Identity:
    refusals: dict[bytes, UnreadableError] = {}
    for code in read_code(grey, surface, frame.identity_codes, IDENTITY_MODULES):
        try:
            return parse_identity(code)
        except UnreadableError as error:
            refusals.setdefault(code, error)
    if refusals:
        raise next(iter(refusals.values()))
    if code := _recognised(grey, surface, frame, supplied):
        return parse_identity(code)
    raise UnreadableError("photo.no_code")


def _recognised(grey: Pixels, surface: Surface, frame: MarkedFrame, supplied: Template | None) -> bytes:
    """The code of a built-in, or of the template given, if a blurred one is plainly that. Else empty."""
    towns = [*map(built_in, REVISIONS), *filter(None, [supplied])]
    known = {
        identity_code(town, version, design.frames.index(frame), count)
        for version, design in DESIGNS.items()
        if frame in design.frames
        for town in towns
        for count in (0, len(rule_codes(town)))
    }
    patches = [code_patch(grey, surface, box) for box in frame.identity_codes]
    best, code = max((likeness(patch, pinned_grid(code)), code) for code in known for patch in patches)
    return code if best >= SAME_CODE else b""
