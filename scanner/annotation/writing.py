"""A blank sheet filled in, for a record that has no photo."""

from collections.abc import Iterator, Mapping

from scanner.annotation.colours import PEN
from scanner.annotation.shapes import Rect, Shape, Stroke, Text, circle
from templates.fields import MARKED, NUMBER_KINDS, ROUNDABOUT, field_kind
from templates.layouts.frame import Box


def writing(values: Mapping[str, str], boxes: Mapping[str, Box]) -> Iterator[Shape]:
    for field in (field for field in values if values[field] and field in boxes):
        box, kind, value = boxes[field], field_kind(field), values[field]
        x, y = box.centre
        if kind == "lot" and value == ROUNDABOUT:
            yield circle(x, y, box.h * 0.32, None, PEN, 0.7)
            yield circle(x, y, 0.9, PEN)
        elif kind in (*NUMBER_KINDS, "name"):
            yield Text(value, x, y, min(10, box.h * 0.7), PEN, box.w - 2)
        elif value != MARKED:
            continue
        elif kind in ("pool", "duckling"):
            yield Rect(box.grown(0.7), None, PEN, 0.6, min(box.w, box.h) / 2 + 0.7)
        elif kind == "box":
            inner = box.grown(-0.9)
            yield Stroke(((inner.x, inner.y), (inner.right, inner.bottom)), PEN, 0.65)
            yield Stroke(((inner.right, inner.y), (inner.x, inner.bottom)), PEN, 0.65)
        else:
            yield Stroke(((x, box.y), (x, box.bottom)) if kind == "fence" else ((box.x, y), (box.right, y)), PEN, 0.95)
