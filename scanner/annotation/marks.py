"""What is drawn on the sheet itself, in the millimetres of its layout."""

from collections.abc import Mapping, Sequence

from scanner.annotation.colours import DOUBT, PEN, READING, SEVERITIES
from scanner.results.report import TableFinding
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.pen import Pen
from templates.fields import MARKED, NUMBER_KINDS, ROUNDABOUT, field_kind
from templates.layouts.frame import Box

TAG_HEIGHT = 4.6
BADGE_RADIUS = 2.5


def draw_readings(pen: Pen, fields: Mapping[str, Box], values: Mapping[str, str]) -> None:
    """Beside the ink, so that the two can be compared."""
    for field, value in values.items():
        box, kind = fields[field], field_kind(field)
        if kind in NUMBER_KINDS and value:
            _draw_tag(pen, value, box.right + 0.4, box.bottom + 0.6, READING)
        elif kind != "name" and value == MARKED:
            x, y = (box.centre[0], box.y - 1) if kind == "fence" else (box.right - 0.3, box.y + 0.3)
            pen.circle(x, y, 1.45, READING, WHITE, 0.35)
            pen.line([(x - 0.7, y + 0.05), (x - 0.2, y + 0.55), (x + 0.7, y - 0.5)], WHITE, 0.38)


def draw_writing(pen: Pen, fields: Mapping[str, Box], values: Mapping[str, str]) -> None:
    """Fill in a blank sheet, for a record that has no photo."""
    for field, value in values.items():
        box, kind = fields[field], field_kind(field)
        x, y = box.centre
        if kind == "lot" and value == ROUNDABOUT:
            pen.circle(x, y, box.h * 0.32, None, PEN, 0.7)
            pen.circle(x, y, 0.9, PEN)
        elif kind in (*NUMBER_KINDS, "name"):
            pen.text(value, x, y, min(10, box.h * 0.7), PEN, weight="bold", align="centre", fit=box.w - 2)
        elif value == MARKED and kind in ("pool", "duckling"):
            pen.rect(box.grown(0.7), None, PEN, 0.6, radius=box.h)
        elif value == MARKED:
            inner = box.grown(-0.9)
            strokes = {
                "box": [
                    [(inner.x, inner.y), (inner.right, inner.bottom)],
                    [(inner.right, inner.y), (inner.x, inner.bottom)],
                ],
                "fence": [[(x, box.y), (x, box.bottom)]],
                "used": [[(box.x, y), (box.right, y)]],
            }
            for stroke in strokes[kind]:
                pen.line(stroke, PEN, 0.65 if kind == "box" else 0.95)


def draw_doubts(pen: Pen, fields: Mapping[str, Box], doubts: Sequence[Doubt]) -> None:
    for doubt in doubts:
        box = fields[doubt.field].grown(0.7)
        pen.rect(box, None, WHITE, 1.3, radius=1.2)
        corners = [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]
        pen.line([*corners, corners[0]], DOUBT, 0.7, dash=(1.3, 1.3))
        if field_kind(doubt.field) in NUMBER_KINDS:
            readings = " or ".join(value or "–" for value in (doubt.value, *doubt.alternatives[:1]))
            _draw_tag(pen, f"{readings}?", box.right - 0.3, box.bottom - 0.1, DOUBT)
        else:
            draw_badge(pen, "?", box.right + 0.6, box.bottom + 0.6, "doubt")


def draw_findings(pen: Pen, fields: Mapping[str, Box], findings: Sequence[Finding | TableFinding]) -> None:
    """Each bears its number in the list below the sheet."""
    numbered = list(enumerate(findings, 1))
    for _, finding in sorted(numbered, key=lambda entry: entry[1].severity == "error"):
        for field in fields.keys() & finding.fields:
            pen.rect(fields[field].grown(0.3), None, SEVERITIES[finding.severity], 0.9, radius=1.2)
    badges: dict[str, int] = {}
    for number, finding in numbered:
        for field in [field for field in finding.fields if field in fields][:1]:
            x = fields[field].x + badges.get(field, 0) * 2 * BADGE_RADIUS
            draw_badge(pen, str(number), x - 0.5, fields[field].y - 0.8, finding.severity)
            badges[field] = badges.get(field, 0) + 1


def draw_badge(pen: Pen, text: str, x: float, y: float, kind: str) -> None:
    """Square for an error, round for a warning or a doubt."""
    box = Box(x, y, 0, 0).grown(BADGE_RADIUS)
    pen.rect(box, SEVERITIES.get(kind, DOUBT), WHITE, 0.4, radius=0.8 if kind == "error" else BADGE_RADIUS)
    pen.text(text, x, y, 3.7, WHITE, weight="black", align="centre", fit=box.w - 1)


def _draw_tag(pen: Pen, text: str, right: float, middle: float, colour: Colour) -> None:
    size = TAG_HEIGHT * 0.85
    width = max(TAG_HEIGHT, pen.fonts.width(text, size, "bold") + 2.2)
    pen.rect((right - width, middle - TAG_HEIGHT / 2, width, TAG_HEIGHT), colour, WHITE, 0.35, radius=1.5)
    if text == ROUNDABOUT:  # the letter would pass for a 0
        pen.circle(right - width / 2, middle, 1.4, None, WHITE, 0.35)
        pen.circle(right - width / 2, middle, 0.45, WHITE)
    else:
        pen.text(text, right - width / 2, middle, size, WHITE, weight="bold", align="centre")
