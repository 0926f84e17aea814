"""Account for all ink. A network says "no mark" just as firmly of ink that it was never shown.

A stroke is explained if most of it lies in fields that were read as filled. What is left, and touches a
scoring field that was read as blank, may be a way of marking it that we do not know.
"""

from collections import Counter
from collections.abc import Collection, Iterator

import cv2
import numpy as np

from scanner.vision.ink.flat import MAP_PX_PER_UNIT, FlatSheet
from templates.layouts.frame import Box
from templates.layouts.layout import Layout
from templates.town.fields import field_kind, parse_field
from templates.town.variant import FieldKind

# How far beside, and above and below, its box a filled field's ink goes.
EXPLAINS_UNITS: dict[FieldKind, tuple[float, float]] = {
    "lot": (0.0, 1.5),
    "points": (1.5, 1.5),
    "name": (1.5, 1.5),
    "box": (0.9, 0.9),
    "fence": (2.0, 5.0),
    "used": (2.5, 1.8),
    "pool": (2.6, 2.6),
    "token": (2.6, 2.6),
    "ring": (2.6, 2.6),
}
# Where ink might mean something in a blank field. The other kinds change no score.
REACH_UNITS: dict[FieldKind, tuple[float, float]] = {
    "lot": (-1.5, -1.0),
    "points": (-1.0, -1.0),
    "box": (0.8, 0.8),
    "fence": (0.8, 1.0),
}
INKED = 0.5
SHADED = 0.93  # of the inside of a box; a thick cross covers less
# A player who seems to cross no boxes may mark them in a way that the pen network hardly sees.
FEW_BOXES, FAINTLY_INKED = 3, 0.15
ON_PRINTED_VALUE = 0.25  # how much ink counts there: the pen network may take a bold numeral for it
LEAST_INK_SQUARE_UNITS = 1.2  # less is a speck


def _zones(layout: Layout, field: str, margins: tuple[float, float]) -> Iterator[Box]:
    parsed, box = parse_field(field), layout.fields[field]
    beside, above = (margin * layout.scale for margin in margins)
    yield Box(box.x - beside, box.y - above, box.w + 2 * beside, box.h + 2 * above)
    if parsed.track in layout.values:
        yield layout.values[parsed.track][parsed.number - 1]
    if parsed.kind == "used":  # it may be a ring round the number
        yield layout.fields[f"lot.{parsed.street}.{parsed.number}"].grown(layout.scale)


def shaded_boxes(sheet: FlatSheet, filled: Collection[str]) -> set[str]:
    """Those that are full of ink, if that is this player's way of marking."""
    marked = {field: sheet.layout.fields[field] for field in filled if field_kind(field) == "box"}
    shaded = {
        field
        for field, box in marked.items()
        if sheet.pen[sheet.on_map(box.grown(-0.15 * box.h))].mean() > SHADED
    }
    return shaded if len(shaded) > max(FEW_BOXES, len(marked) / 2) else set()


def perhaps_print(sheet: FlatSheet, firm: Collection[str]) -> set[str]:
    """The boxes of each track whose last value seems inked. It has no box, so blurred print may seem so.

    If the box before it is among the `firm` marks, that mark has only overrun.
    """
    return {
        f"{track}.{box}"
        for track, places in sheet.layout.values.items()
        if sheet.pen[sheet.on_map(places[-1])].mean() > FAINTLY_INKED
        and f"{track}.{len(places) - 1}" not in firm
        for box in range(1, len(places))
    }


def pale_values(sheet: FlatSheet, filled: Collection[str]) -> set[str]:
    """The filled boxes whose only ink is pale, and lies on a value that is printed beside them."""
    boxes = (field for field in filled if parse_field(field).track in sheet.layout.values)
    peaks = {
        box: [sheet.pen[sheet.on_map(zone)].max() for zone in _zones(sheet.layout, box, (0, 0))]
        for box in boxes
    }
    return {box for box, (own, value) in peaks.items() if own < FAINTLY_INKED < value < INKED}


def unexplained(sheet: FlatSheet, filled: Collection[str]) -> set[str]:
    """The scoring fields, not among `filled`, with ink that no reading explains."""
    layout, explained = sheet.layout, np.zeros(sheet.pen.shape, bool)
    for field in (*filled, "name"):
        for zone in _zones(layout, field, EXPLAINS_UNITS[parse_field(field).kind]):
            explained[sheet.on_map(zone)] = True
    counts = Counter(parse_field(field).kind for field in filled)
    inked = sheet.pen > (FAINTLY_INKED if counts["box"] < FEW_BOXES < counts["lot"] else INKED)
    count, labels = cv2.connectedComponents(inked.view(np.uint8))
    strokes = np.asarray(labels, np.int32)
    sizes, outside = (np.bincount(strokes[where], minlength=count) for where in (inked, inked & ~explained))
    stray = ((2 * outside > sizes)[strokes] & ~explained).astype(np.float32)
    for places in layout.values.values():
        for place in places:
            stray[sheet.on_map(place.grown(-0.1 * place.h))] *= ON_PRINTED_VALUE
    return {
        field
        for field in layout.fields.keys() - filled
        if (parsed := parse_field(field)).kind in REACH_UNITS
        and parsed.group != "written"
        and max(stray[sheet.on_map(zone)].sum() for zone in _zones(layout, field, REACH_UNITS[parsed.kind]))
        >= LEAST_INK_SQUARE_UNITS * MAP_PX_PER_UNIT**2
    }
