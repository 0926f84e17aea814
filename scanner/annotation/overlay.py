"""What a picture or the page draws over a sheet: its estates, readings, doubts and findings."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from scanner.annotation.colours import DOUBT, ESTATE, MUTED, READING, SEVERITIES, WHITE
from scanner.annotation.shapes import (
    Rect,
    Shape,
    Stroke,
    Text,
    circle,
    rounded,
    scaled,
    shape_to_json,
)
from scanner.annotation.writing import written
from scanner.results.report import ScoredSheet
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from templates.layouts.frame import Box
from templates.messages import Phrase
from templates.town.fields import MARKED, NUMBER_KINDS, ROUNDABOUT, field_kind

# Lengths are millimetres on a sheet of this width, and shrink with a smaller one.
SHEET_WIDTH = 297.0
TAG_HEIGHT = 4.6
BADGE_RADIUS = 2.5
_LETTER_WIDTH = 0.53  # of the size

MarkKind = Literal["estate", "writing", "reading", "tick", "question", "doubt", "error", "warning", "badge"]
Boxes = Mapping[str, Box]


class Mark(NamedTuple):
    kind: MarkKind  # a `question` is a doubt that matters; a `badge` bears a finding's number
    box: Box  # of what it is about
    text: str
    fields: tuple[str, ...]
    shapes: tuple[Shape, ...]

    def to_json(self) -> dict[str, object]:
        about = {"kind": self.kind, "box": rounded(self.box), "text": self.text, "fields": list(self.fields)}
        return {**about, "shapes": [shape_to_json(shape) for shape in self.shapes]}


def overlay(
    sheet: ScoredSheet,
    boxes: Mapping[str, Sequence[float]],
    findings: Sequence[Finding],
    photo: bool = True,
) -> list[Mark]:
    """In the order of drawing, and in the millimetres of `boxes`. A field that has no box is left out.

    Without a `photo`, the sheet is a blank one, and what the record holds is written on it.
    """
    given = {field: Box(*box) for field, box in boxes.items()}
    unit = (min(box.x for box in given.values()) + max(box.right for box in given.values())) / SHEET_WIDTH
    full = {field: box.scaled(1 / unit) for field, box in given.items()}
    doubts = [doubt for doubt in sheet.doubts if doubt.field in full]
    marks = (
        *_estates(sheet, full),
        *_outlines(findings, full),
        *(_readings(sheet, full) if photo else _writing(sheet, full)),
        *(_doubt(doubt, full[doubt.field]) for doubt in sorted(doubts, key=lambda doubt: doubt.matters)),
        *_badges(findings, full),
    )
    return [
        mark._replace(box=mark.box.scaled(unit), shapes=tuple(scaled(shape, unit) for shape in mark.shapes))
        for mark in marks
    ]


def badge(text: str, x: float, y: float, kind: str) -> tuple[Shape, ...]:
    """Square for an error, round for a warning or a doubt."""
    disc = circle(x, y, BADGE_RADIUS, {**SEVERITIES, "question": DOUBT}.get(kind, MUTED), WHITE, 0.4)
    return disc._replace(radius=0.8) if kind == "error" else disc, Text(
        text, x, y, 3.7, WHITE, disc.box.w - 1
    )


def _estates(sheet: ScoredSheet, boxes: Boxes) -> Iterator[Mark]:
    for line in sheet.explanation:
        if line.kind == "estate" and (lots := [boxes[field] for field in line.fields if field in boxes]):
            left, top = min(lot.x for lot in lots), min(lot.y for lot in lots)
            right, bottom = max(lot.right for lot in lots), max(lot.bottom for lot in lots)
            # It keeps out of the gaps at its ends, where the ink of the fences is.
            box, text = Box(left + 0.3, top - 0.5, right - left - 0.6, bottom - top + 1), f"+{line.points}"
            tag = _tag(text, box.x + 1.5 + _tag_width(text), box.y - 1.2, ESTATE)
            yield Mark("estate", box, text, line.fields, (Rect(box, None, ESTATE, 0.7, 1.6), *tag))


def _readings(sheet: ScoredSheet, boxes: Boxes) -> Iterator[Mark]:
    """Beside the ink, so that the two can be compared."""
    asked = {doubt.field for doubt in sheet.questions}
    for field, value in sheet.values().items():
        if field not in boxes or field in asked:
            continue
        box, kind = boxes[field], field_kind(field)
        if kind in NUMBER_KINDS and value:
            yield Mark(
                "reading", box, value, (field,), _tag(value, box.right + 0.4, box.bottom + 0.6, READING)
            )
        elif kind != "name" and value == MARKED:
            x, y = (box.centre[0], box.y - 1) if kind == "fence" else (box.right - 0.3, box.y + 0.3)
            tick = Stroke(((x - 0.7, y + 0.05), (x - 0.2, y + 0.55), (x + 0.7, y - 0.5)), WHITE, 0.38)
            yield Mark("tick", box, "", (field,), (circle(x, y, 1.45, READING, WHITE, 0.35), tick))


def _writing(sheet: ScoredSheet, boxes: Boxes) -> Iterator[Mark]:
    for field, value in sheet.values().items():
        if field in boxes and (shapes := written(field, value, boxes[field])):
            yield Mark("writing", boxes[field], value, (field,), shapes)


def _doubt(doubt: Doubt, field: Box) -> Mark:
    box = field.grown(0.7 if doubt.matters else -0.3)
    corners = (
        (box.x, box.y),
        (box.right, box.y),
        (box.right, box.bottom),
        (box.x, box.bottom),
        (box.x, box.y),
    )
    if not doubt.matters:
        return Mark("doubt", field, "", (doubt.field,), (Stroke(corners, MUTED, 0.3, 0.8),))
    if field_kind(doubt.field) in NUMBER_KINDS:
        readings = [value or "–" for value in (doubt.value, *doubt.alternatives[:1])]
        text = str(Phrase("term.or_reading", readings=readings))
        sign = _tag(text, box.right - 0.3, box.bottom - 0.1, DOUBT)
    else:
        text, sign = "?", badge("?", box.right + 0.6, box.bottom + 0.6, "question")
    outline = (Rect(box, None, WHITE, 1.3, 1.2), Stroke(corners, DOUBT, 0.7, 1.3))
    return Mark("question", field, text, (doubt.field,), (*outline, *sign))


def _outlines(findings: Sequence[Finding], boxes: Boxes) -> Iterator[Mark]:
    severities: tuple[MarkKind, ...] = ("warning", "error")  # errors are drawn on top
    for severity in severities:
        blamed = (field for finding in findings if finding.severity == severity for field in finding.fields)
        for field in dict.fromkeys(filter(boxes.__contains__, blamed)):
            outline = Rect(boxes[field].grown(0.3), None, SEVERITIES[severity], 0.9, 1.2)
            halo = outline._replace(stroke=WHITE, width=1.5)  # the retail pad has orange and red of its own
            yield Mark(severity, boxes[field], "", (field,), (halo, outline))


def _badges(findings: Sequence[Finding], boxes: Boxes) -> Iterator[Mark]:
    """Each finding bears its number in the list that goes with the sheet."""
    taken: Counter[str] = Counter()
    for number, finding in enumerate(findings, 1):
        if field := next(filter(boxes.__contains__, finding.fields), None):
            box = boxes[field]
            x = box.x - 0.5 + taken[field] * 2 * BADGE_RADIUS
            yield Mark(
                "badge",
                box,
                str(number),
                finding.fields,
                badge(str(number), x, box.bottom + 0.4, finding.severity),
            )
            taken[field] += 1


def _tag_width(text: str) -> float:
    return max(TAG_HEIGHT, len(text) * TAG_HEIGHT * 0.85 * _LETTER_WIDTH + 2)


def _tag(text: str, right: float, middle: float, colour: str) -> tuple[Shape, ...]:
    width = _tag_width(text)
    x, chip = right - width / 2, Box(right - width, middle - TAG_HEIGHT / 2, width, TAG_HEIGHT)
    ground = Rect(chip, colour, WHITE, 0.35, 1.5)
    if text == ROUNDABOUT:  # the letter would pass for a 0
        return ground, circle(x, middle, 1.4, None, WHITE, 0.35), circle(x, middle, 0.45, WHITE)
    return ground, Text(text, x, middle, TAG_HEIGHT * 0.85, WHITE, width - 1.2)
