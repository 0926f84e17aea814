"""One annotated picture: the score on top, the sheet, and below it the findings and doubts."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from scanner.annotation import colours
from scanner.annotation.lettering import drawable
from scanner.annotation.overlay import BADGE_RADIUS, SHEET_WIDTH, badge, overlay
from scanner.annotation.rendering import blank_layout, blank_sheet, render_page
from scanner.annotation.shapes import Rect, Shape, Stroke, Text
from scanner.results.report import Report, ScoredSheet
from scanner.results.wording import doubt_text, outcome_text, part_named, provisional_text
from scanner.rules.finding import Finding
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import Fonts
from sheetgen.drawing.icons import draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.parts import part_badge
from templates.layouts.frame import Box
from templates.messages import Phrase

INK, MUTED, RULE, WARNING = map(
    Colour.parse, (colours.INK, colours.MUTED, colours.RULE, colours.SEVERITIES["warning"])
)

# Lengths are those on a full-size sheet, in millimetres. A smaller sheet is enlarged to match.
MARGIN = 8.0
HEADER_HEIGHT = 29.0
TEXT_SIZE = 4.3
LINE_HEIGHT = 5.4
REMARK_GAP = 1.6
PIXELS_PER_MM = 6.5
MOST_REMARKS = 40


class _Remark(NamedTuple):
    sign: str
    kind: str
    lines: list[str]


def annotated(report: Report, index: int, name: str) -> Image.Image:
    sheet = report.sheets[index]
    findings = report.findings_of(index)
    photo, size, fields = _ground(sheet)
    scale = SHEET_WIDTH / size[0]
    area = Box(MARGIN, HEADER_HEIGHT, SHEET_WIDTH, size[1] * scale)
    remarks = _remarks(sheet, findings)
    height = area.bottom + 12 + sum(len(remark.lines) * LINE_HEIGHT + REMARK_GAP for remark in remarks)
    document = Document((SHEET_WIDTH + 2 * MARGIN, height + MARGIN / 2), "Annotated sheet")
    with document.page() as pen:
        _draw_header(pen, sheet, drawable(name))
        pen.rect(area, None, RULE, 0.5)
        placed = {field: box.scaled(scale) for field, box in fields.items()}
        with pen.at(area.x, area.y):
            for mark in overlay(sheet, placed, findings, photo=sheet.origin.picture is not None):
                _draw(pen, mark.shapes)
        _draw_remarks(pen, remarks, area.bottom + 6, sheet)
    width_px = round((SHEET_WIDTH + 2 * MARGIN) * PIXELS_PER_MM)
    drawing = Image.fromarray(render_page(document.finish(), width_px, transparent=True))
    page = Image.new("RGB", drawing.size, colours.PAPER)
    left, top, width, height = (round(length * PIXELS_PER_MM) for length in area)
    page.paste(photo.resize((width, height), Image.Resampling.LANCZOS), (left, top))
    page.paste(drawing, mask=drawing)
    return page


def _ground(sheet: ScoredSheet) -> tuple[Image.Image, tuple[float, float], Mapping[str, Box]]:
    if sheet.origin.picture:
        with Image.open(sheet.origin.picture.file) as photo:
            return photo.convert("RGB"), sheet.origin.picture.size, sheet.origin.picture.fields
    layout = blank_layout(sheet.record.template)
    return Image.fromarray(blank_sheet(sheet.record.template)), layout.frame.size, layout.fields


def _draw(pen: Pen, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Rect(box, fill, stroke, width, radius):
                inside, edge = (Colour.parse(colour) if colour else None for colour in (fill, stroke))
                pen.rect(box, inside, edge, width, radius=radius)
            case Stroke(points, colour, width, dash):
                pen.line(points, Colour.parse(colour), width, dash=(dash, dash) if dash else ())
            case Text(text, x, y, size, colour, fit):
                pen.text(
                    drawable(text), x, y, size, Colour.parse(colour), weight="bold", align="centre", fit=fit
                )


def _draw_header(pen: Pen, sheet: ScoredSheet, name: str) -> None:
    parts, score = sheet.record.rules.score_parts, sheet.score.parts
    total = Box(MARGIN + SHEET_WIDTH - 28, 5.5, 28, 19)
    pitch = min(19.5, 175.5 / len(parts))
    left = total.x - len(parts) * pitch
    room = left - MARGIN - 4
    pen.text(name, MARGIN, 10, 9, INK, weight="black", fit=room)
    caveat = provisional_text(sheet)
    standing = (
        outcome_text(sheet, name)
        if sheet.aaa
        else Phrase("picture.rank", rank=sheet.rank)
        if sheet.rank
        else ""
    )
    facts = "  ·  ".join(str(fact) for fact in (standing, sheet.origin) if fact)
    pen.text(drawable(facts), MARGIN, 18 if caveat else 20.5, TEXT_SIZE, MUTED, fit=room)
    if caveat:
        pen.text(
            str(Phrase("picture.provisional", reasons=caveat)),
            MARGIN,
            23.8,
            TEXT_SIZE,
            WARNING,
            weight="bold",
            fit=room,
        )
    palette = Palette.of(sheet.record.template.look)
    for column, part in enumerate(parts):
        tile = total._replace(x=left + column * pitch, w=pitch - 1.5)
        pen.rect(tile, WHITE, RULE, 0.35, radius=2.2)
        draw_icon(pen, palette, part_badge(sheet.record.rules, part).icon, tile.x + 4.6, tile.y + 7.2, 6.2)
        pen.text(
            _signed(score[part]),
            tile.x + 12.6,
            tile.y + 7.4,
            6.4,
            INK,
            weight="bold",
            align="centre",
            fit=8.6,
        )
        pen.text(
            part_named(part), tile.centre[0], tile.y + 14.8, 3.1, MUTED, align="centre", fit=tile.w - 1.5
        )
    pen.rect(total, INK, radius=2.2)
    pen.text(
        _signed(score["total"]),
        total.centre[0],
        total.y + 7.4,
        11,
        WHITE,
        weight="black",
        align="centre",
        fit=25,
    )
    pen.text(part_named("total"), total.centre[0], total.y + 15.2, 3.1, WHITE, align="centre")


def _signed(points: int) -> str:
    return str(points).replace("-", "−")


def _remarks(sheet: ScoredSheet, findings: Sequence[Finding]) -> list[_Remark]:
    texts: list[tuple[str, str, str]] = [
        (str(n), f.severity, str(Phrase("picture.finding", severity=f.severity, cause=f.problem)))
        for n, f in enumerate(findings, 1)
    ]
    texts += [
        ("?", "question", str(Phrase("picture.doubt", doubt=doubt_text(doubt)))) for doubt in sheet.questions
    ]
    if len(texts) > MOST_REMARKS:
        texts[MOST_REMARKS:] = [("+", "doubt", str(Phrase("picture.more", count=len(texts) - MOST_REMARKS)))]
    return [
        _Remark(sign, kind, Fonts().wrap(drawable(text), TEXT_SIZE, SHEET_WIDTH - 8))
        for sign, kind, text in texts
    ]


def _draw_remarks(pen: Pen, remarks: Sequence[_Remark], y: float, sheet: ScoredSheet) -> None:
    for remark in remarks:
        _draw(pen, badge(remark.sign, MARGIN + BADGE_RADIUS, y, remark.kind))
        for line in remark.lines:
            pen.text(line, MARGIN + 7.5, y, TEXT_SIZE, INK)
            y += LINE_HEIGHT
        y += REMARK_GAP
    minor = len(sheet.doubts) - len(sheet.questions)
    key = [
        None if remarks else Phrase("picture.nothing"),
        Phrase("picture.estates") if any(sheet.score.estate_counts) else None,
        Phrase("picture.of_photo" if sheet.origin.picture else "picture.of_record"),
        Phrase("result.minor_doubts", count=minor) if minor else None,
    ]
    pen.text(str(Phrase("term.sentences", items=key)), MARGIN, y + 1, TEXT_SIZE, MUTED, fit=SHEET_WIDTH)
