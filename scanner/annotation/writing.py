"""A blank sheet filled in, for a record that has no photo."""

from scanner.annotation.colours import PEN
from scanner.annotation.shapes import Rect, Shape, Stroke, Text, circle
from templates.layouts.frame import Box
from templates.town.fields import MARKED, NUMBER_KINDS, ROUNDABOUT, field_kind


def written(field: str, value: str, box: Box) -> tuple[Shape, ...]:
    kind, (x, y) = field_kind(field), box.centre
    if kind == "lot" and value == ROUNDABOUT:
        return circle(x, y, box.h * 0.32, None, PEN, 0.7), circle(x, y, 0.9, PEN)
    if kind in (*NUMBER_KINDS, "name"):
        return (Text(value, x, y, min(10, box.h * 0.7), PEN, box.w - 2),) if value else ()
    if value != MARKED:
        return ()
    if kind in ("pool", "token", "ring"):
        return (Rect(box.grown(0.7), None, PEN, 0.6, min(box.w, box.h) / 2 + 0.7),)
    if kind == "box":
        inner = box.grown(-0.9)
        ends = ((inner.x, inner.right), (inner.right, inner.x))
        return tuple(Stroke(((top, inner.y), (bottom, inner.bottom)), PEN, 0.65) for top, bottom in ends)
    return (
        Stroke(((x, box.y), (x, box.bottom)) if kind == "fence" else ((box.x, y), (box.right, y)), PEN, 0.95),
    )
