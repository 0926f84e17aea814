"""Whether a picture, and a sheet in it, are good enough to read."""

from collections.abc import Mapping

import cv2
import numpy as np

from scanner.vision.arrays import Pixels
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.flatten.surface import Surface, corners_of
from templates.layouts.layout import Layout

LEAST_PX_PER_UNIT = 2.0
LEAST_PHOTO_SIDE_PX = 640
HIDDEN = 0.2  # a field's visibility
MOST_HIDDEN_SHARE = 0.12
EDGE_BAND_UNITS = 10.0  # holds nothing that scores
LEAST_CONTRAST = 12  # grey levels; a picture with less shows nothing at all
SHARP_EDGE_SHARE = 0.17  # of the picture's contrast, from one pixel to the next, at 1000 pixels


def is_plain(grey: Pixels) -> bool:
    """Such as an empty page of a PDF."""
    return bool(np.ptp(grey[::3, ::3]) == 0)


def why_no_sheet(grey: Pixels) -> Refusal:
    height, width = grey.shape
    if max(height, width) < LEAST_PHOTO_SIDE_PX:
        return Refusal(
            Cause.NO_SHEET, f"At {width} × {height} pixels, this picture is too small in any case."
        )
    return Refusal(Cause.NO_SHEET, "This photo looks blurred." if looks_blurred(grey) else "")


def looks_blurred(grey: Pixels) -> bool:
    shrink = 1000 / max(grey.shape)
    size = [max(3, round(side * shrink)) for side in grey.shape[::-1]]
    small = cv2.blur(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), (2, 2)).astype(np.float32)
    darkest, brightest = np.percentile(small, (1, 99))
    edges = np.percentile(np.hypot(*np.gradient(small)), 99.5)
    return bool(brightest - darkest > LEAST_CONTRAST and edges < SHARP_EDGE_SHARE * (brightest - darkest))


def is_cut_off(grey: Pixels, surface: Surface) -> bool:
    inner = surface.to_picture(corners_of(surface.frame.bounds.grown(-EDGE_BAND_UNITS * surface.frame.unit)))
    return bool((inner < 0).any() or (inner > grey.shape[::-1]).any())


def check_framing(grey: Pixels, surface: Surface) -> None:
    if is_cut_off(grey, surface):
        raise Refusal(Cause.PARTIAL)
    if surface.px_per_unit() < LEAST_PX_PER_UNIT:
        raise Refusal(Cause.TOO_SMALL)


def check_whole(visibility: Mapping[str, float]) -> None:
    hidden = [share < HIDDEN for field, share in visibility.items() if not field.startswith("written.")]
    if np.mean(hidden) > MOST_HIDDEN_SHARE:
        raise Refusal(Cause.PARTIAL)


def outside(grey: Pixels, surface: Surface, layout: Layout) -> list[str]:
    """The fields whose middle is not in the picture."""
    fields = [field for field in layout.fields if field != "name"]
    centres = surface.to_picture(np.array([layout.fields[field].centre for field in fields]))
    beyond = ((centres < 0) | (centres > grey.shape[::-1])).any(axis=1)
    return [fields[index] for index in np.flatnonzero(beyond)]
