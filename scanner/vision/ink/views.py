"""The part of a flat sheet that a network is shown for each field."""

import cv2
import numpy as np

from scanner.vision.arrays import Pixels
from templates.layouts.frame import Box
from templates.layouts.layout import Layout
from templates.town.fields import parse_field
from templates.town.variant import FieldKind

PX_PER_UNIT = 6
LIGHT_WINDOW_PX = 14 * PX_PER_UNIT  # wider than a box scribbled full, or a roof of the pad
PEN_MAP_SHRINK = 3  # the pen map is this much coarser than the flat sheet
SIDE_MULTIPLE_PX = 24  # the pen network halves its map three times
NUMBER_SIZE = (96, 64)
MARK_SIZE = (48, 48)
MARK_SUPERSAMPLING = 2
# How much a view shows beside, and above and below, its field.
# Ink strays, and a neighbour's is known by where it comes from.
MARGINS_UNITS: dict[FieldKind, tuple[float, float]] = {
    "lot": (3.0, 2.2),
    "points": (3.0, 2.2),
    "box": (4.0, 4.0),
    "fence": (5.5, 4.0),
    "used": (2.5, 2.5),
    "pool": (3.8, 3.8),
    "token": (4.0, 4.0),
    "ring": (4.0, 4.0),
}
CLOSEST_ZOOM = 0.55
CLOSE_MARGIN_UNITS = 2.0


def view_of(layout: Layout, field: str) -> Box:
    """In millimetres."""
    parsed, box = parse_field(field), layout.fields[field]
    if parsed.kind == "used":  # some ring the number instead
        box = box._replace(h=layout.fields[f"lot.{parsed.street}.{parsed.number}"].bottom - box.y)
    beside, above = (margin * layout.scale for margin in MARGINS_UNITS[parsed.kind])
    return Box(box.x - beside, box.y - above, box.w + 2 * beside, box.h + 2 * above)


def close_up(view: Box, writing: Box, unit: float) -> Box:
    """A view of the same shape that small writing fills better."""
    needed = writing.grown(CLOSE_MARGIN_UNITS * unit)
    zoom = min(max(needed.w / view.w, needed.h / view.h, CLOSEST_ZOOM), 1.0)
    width, height = view.w * zoom, view.h * zoom
    left = min(max(writing.centre[0] - width / 2, view.x), view.right - width)
    top = min(max(writing.centre[1] - height / 2, view.y), view.bottom - height)
    return Box(left, top, width, height)


def cut(
    picture: Pixels, view_px: Box, size: tuple[int, int], supersampling: int = 1, slant: float = 0
) -> Pixels:
    width, height = size[0] * supersampling, size[1] * supersampling
    across, down = view_px.w / width, view_px.h / height
    left = view_px.x - slant * view_px.h / 2
    matrix = np.array(
        [[across, slant * down, left + across / 2 - 0.5], [0, down, view_px.y + down / 2 - 0.5]]
    )
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(picture, matrix, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(crop, size, interpolation=cv2.INTER_AREA) if supersampling > 1 else crop
