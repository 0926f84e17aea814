"""Why a picture cannot be read, and what to do about it."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.decide.decode import LEAST_VISIBILITY
from scanner.vision.find.printed.locate import Sighting
from scanner.vision.find.printed.markers import corners_of
from scanner.vision.flatten.surface import Surface
from templates.errors import UnreadableError
from templates.fields import field_kind
from templates.layouts.frame import MARKER_SIDE
from templates.layouts.one import Layout

LEAST_PX_PER_UNIT = 2.0
CLEAR_PX_PER_UNIT = 4.0  # below this, a little blur hides markers
LEAST_PHOTO_SIDE_PX = 640
MOST_HIDDEN_SHARE = 0.12
LEAST_CONTRAST = 12  # grey levels; a picture with less shows nothing at all
SHARP_EDGE_SHARE = 0.17  # of the picture's contrast, from one pixel to the next, at 1000 pixels

TOO_SMALL = "The sheet is too small in the picture to read. Move closer, and send the photo at full size."
BLURRED = "The photo is too blurred to read. Hold the phone still, let it focus, and take it again."
PARTIAL = (
    "Only part of the sheet can be seen. Take the photo again with the whole sheet in it, "
    "all four corners included, and nothing lying on it."
)
UNCLEAR = (
    "Too few of the sheet's black squares can be made out: it is small or blurred, or partly hidden. "
    "Move closer, hold the phone still, and take in the whole sheet."
)
NO_SHEET = (
    "No score sheet was found. Photograph the whole sheet, sharp and close, with the black squares round its "
    "edge. The publisher's own pad has none and cannot be read: print ours, with `sheetgen sheet`."
)


def why_no_sheet(sighting: Sighting) -> UnreadableError:
    if any(len(group) > 1 for group in sighting.groups):
        side_px = sighting.groups[0][0].side_px
        if side_px < MARKER_SIDE * LEAST_PX_PER_UNIT:
            return UnreadableError(TOO_SMALL)
        if _looks_blurred(sighting.grey):
            return UnreadableError(BLURRED)
        return UnreadableError(UNCLEAR if side_px < MARKER_SIDE * CLEAR_PX_PER_UNIT else PARTIAL)
    if max(sighting.grey.shape) < LEAST_PHOTO_SIDE_PX:
        height, width = sighting.grey.shape
        return UnreadableError(
            f"{NO_SHEET} At {width} × {height} pixels, this picture is too small in any case."
        )
    if _looks_blurred(sighting.grey):
        return UnreadableError(f"The photo looks blurred. {NO_SHEET}")
    return UnreadableError(NO_SHEET)


def _looks_blurred(grey: Pixels) -> bool:
    shrink = 1000 / max(grey.shape)
    size = [max(3, round(side * shrink)) for side in grey.shape[::-1]]
    small = cv2.blur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), (2, 2)).astype(np.float32)
    darkest, brightest = np.percentile(small, (1, 99))
    edges = np.percentile(np.hypot(*np.gradient(small)), 99.5)
    return bool(brightest - darkest > LEAST_CONTRAST and edges < SHARP_EDGE_SHARE * (brightest - darkest))


def is_cut_off(grey: Pixels, surface: Surface, tolerance_units: float = 10.0) -> bool:
    """Whether more than the markers' own band is missing from the picture."""
    inner = surface.to_picture(corners_of(surface.frame.bounds.grown(-tolerance_units * surface.frame.unit)))
    return bool((inner < 0).any() or (inner > grey.shape[::-1]).any())


def check_size(surface: Surface) -> None:
    if surface.px_per_unit() < LEAST_PX_PER_UNIT:
        raise UnreadableError(TOO_SMALL)


def check_whole(visibility: dict[str, float]) -> None:
    hidden = [
        share < LEAST_VISIBILITY for field, share in visibility.items() if not field.startswith("written.")
    ]
    if np.mean(hidden) > MOST_HIDDEN_SHARE:
        raise UnreadableError(PARTIAL)


def outside(grey: Pixels, surface: Surface, layout: Layout) -> list[str]:
    """The fields whose middle is not in the picture."""
    fields = [field for field in layout.fields if field_kind(field) != "name"]
    centres = surface.to_picture(np.array([layout.fields[field].centre for field in fields]))
    beyond = ((centres < 0) | (centres > grey.shape[::-1])).any(axis=1)
    return [fields[index] for index in np.flatnonzero(beyond)]
