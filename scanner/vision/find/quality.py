"""Whether a picture, and a sheet in it, are good enough to read."""

from collections.abc import Mapping

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.find.finder import Sighting
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import Surface, corners_of
from templates.layouts.layout import Layout
from templates.messages import Phrase
from templates.town.fields import parse_field

LEAST_PX_PER_UNIT, AMPLE_PX_PER_UNIT = 2.0, 4.5
LEAST_PHOTO_SIDE_PX = 640
LEAST_PAGE_SIDE_PX = 100
PRINTED_PERCENT = 0.5  # of a sheet, at least, is dark print; specks and punch holes are less
FAINT_PRINT = 155  # on paper of 255
DARKEST_PAPER = 128
LIGHT_WINDOW = 1 / 10  # of the long side
HIDDEN = 0.2  # a field's visibility
MOST_HIDDEN_SHARE = 0.12
EDGE_BAND_UNITS = 10.0  # holds nothing that scores
LEAST_CONTRAST = 12  # grey levels; a picture with less shows nothing at all
SHARP_EDGE_SHARE = 0.17  # of the picture's contrast, from one pixel to the next, at 1000 pixels


def is_plain(grey: Pixels) -> bool:
    """Such as an empty page of a PDF."""
    return bool(np.ptp(grey[::3, ::3]) == 0)


def why_no_sheet(grey: Pixels, trace: Refusal | None) -> Refusal:
    """`trace` is a finder's own explanation, if it saw signs of a sheet."""
    height, width = grey.shape
    if min(height, width) >= LEAST_PAGE_SIDE_PX:
        inner = grey[height // 20 : -height // 20, width // 20 : -width // 20]  # a scanner shades the edges
        if _is_faint(inner, 0 if trace else PRINTED_PERCENT) and percentile(inner[::8, ::8]) > DARKEST_PAPER:
            return Refusal(Cause.BLANK)
    if trace:
        return trace
    if max(height, width) < LEAST_PHOTO_SIDE_PX:
        return Refusal(Cause.NO_SHEET, Phrase("photo.tiny", width=width, height=height))
    return Refusal(Cause.NO_SHEET, Phrase("photo.looks_blurred") if looks_blurred(grey) else None)


def is_ghost(grey: Pixels, surface: Surface) -> bool:
    """Whether this is a sheet's print showing through its back. A mirrored front is not faint."""
    return surface.is_mirrored and _is_faint(surface.flatten(grey, 2 / surface.frame.unit), PRINTED_PERCENT)


def _is_faint(grey: Pixels, darkest_percent: float) -> bool:
    even = evened(grey, round(max(grey.shape) * LIGHT_WINDOW))
    return percentile(even[::2, ::2], darkest_percent) > FAINT_PRINT


def looks_blurred(grey: Pixels) -> bool:
    shrink = 1000 / max(grey.shape)
    size = [max(3, round(side * shrink)) for side in grey.shape[::-1]]
    small = cv2.blur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), (2, 2)).astype(np.float32)
    darkest, brightest = np.percentile(small, (1, 99))
    edges = np.percentile(np.hypot(*np.gradient(small)), 99.5)
    return bool(brightest - darkest > LEAST_CONTRAST and edges < SHARP_EDGE_SHARE * (brightest - darkest))


def is_cut_off(grey: Pixels, sighting: Sighting) -> bool:
    frame, points = sighting.surface.frame, sighting.must_see
    points = corners_of(frame.bounds.grown(-EDGE_BAND_UNITS * frame.unit)) if points is None else points
    return bool(_are_outside(grey, sighting.surface, points).any())


def _are_outside(grey: Pixels, surface: Surface, points: Floats) -> Floats:
    places = surface.to_picture(points)
    return np.asarray(((places < 0) | (places > grey.shape[::-1])).any(axis=1))


def check_framing(grey: Pixels, sighting: Sighting) -> None:
    if is_cut_off(grey, sighting):
        raise Refusal(Cause.PARTIAL)
    if sighting.surface.px_per_unit() < LEAST_PX_PER_UNIT:
        raise Refusal(Cause.TOO_SMALL)


def check_whole(visibility: Mapping[str, float]) -> None:
    hidden = [share < HIDDEN for field, share in visibility.items() if parse_field(field).group != "written"]
    if np.mean(hidden) > MOST_HIDDEN_SHARE:
        raise Refusal(Cause.PARTIAL)


def outside(grey: Pixels, surface: Surface, layout: Layout) -> list[str]:
    """The fields whose middle is not in the picture."""
    fields = [field for field in layout.fields if field != "name"]
    beyond = _are_outside(grey, surface, np.array([layout.fields[field].centre for field in fields]))
    return [fields[index] for index in np.flatnonzero(beyond)]
