"""Learn a sheet's rules and layout from its codes."""

from functools import lru_cache

from scanner.vision.arrays import Pixels
from scanner.vision.qr import read_code
from scanner.vision.surface import Surface
from templates.code import Identity, parse_identity, restore_template
from templates.errors import UnreadableError
from templates.layout import Layout, sheet_layout
from templates.model import Template

IDENTITY_MODULES = (21,)
RULE_CODE_MODULES = (33, 29, 25, 37, 21)

_restored = lru_cache(maxsize=16)(restore_template)


def identify(grey: Pixels, surface: Surface, supplied: Template | None) -> tuple[Template, Layout]:
    frame = surface.frame
    identity = _identity(grey, surface)
    codes = [
        next(read_code(grey, surface, [box], RULE_CODE_MODULES), b"")
        for box in frame.rule_codes(identity.rule_codes)
    ]
    if not all(codes) and supplied is None:
        raise UnreadableError(
            "The codes that hold this custom sheet's rules, left of the streets, cannot be read. "
            "Take a closer and sharper photo, or give its template with --template."
        )
    template = _restored(identity, tuple(codes) if all(codes) else (), supplied)
    layout = sheet_layout(template.rules, frame, identity.rule_codes)
    if layout is None or identity.frame != frame.number:
        raise UnreadableError(
            "The sheet's code does not match its markers. Print it again with `sheetgen sheet`."
        )
    return template, layout


def _identity(grey: Pixels, surface: Surface) -> Identity:
    refusals: dict[bytes, UnreadableError] = {}
    for code in read_code(grey, surface, surface.frame.identity_codes, IDENTITY_MODULES):
        try:
            return parse_identity(code)
        except UnreadableError as error:
            refusals.setdefault(code, error)
    if refusals:
        raise next(iter(refusals.values()))
    raise UnreadableError(
        "Neither of the sheet's two QR codes can be read: the photo is too blurred, or they are covered or "
        "damaged. Hold the phone still, let it focus, and take it again."
    )
