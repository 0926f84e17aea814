"""One annotated picture: the score on top, the sheet, and below it the findings and doubts."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from scanner.annotation import marks
from scanner.annotation.colours import INK, MUTED, PAPER, READING, RULE, SEVERITIES
from scanner.annotation.rendering import blank_layout, blank_sheet, render_page
from scanner.results.report import Report, ScoredSheet, TableFinding
from scanner.results.wording import doubt_text, provisional_text
from scanner.rules.finding import Finding
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import Fonts, printable
from sheetgen.drawing.icons import draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.panels import PART_ICONS
from templates.errors import UsageError
from templates.layouts.frame import Box

# Lengths are those on a full-size sheet, in millimetres. A smaller sheet is enlarged to match.
SHEET_WIDTH = 297.0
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
    findings: list[Finding | TableFinding] = [*sheet.findings]
    findings += [finding for finding in report.findings if index in finding.sheets]
    photo, size, fields = _ground(sheet)
    scale = SHEET_WIDTH / size[0]
    area = Box(MARGIN, HEADER_HEIGHT, SHEET_WIDTH, size[1] * scale)
    remarks = _remarks(sheet, findings)
    height = area.bottom + 12 + sum(len(remark.lines) * LINE_HEIGHT + REMARK_GAP for remark in remarks)
    document = Document((SHEET_WIDTH + 2 * MARGIN, height + MARGIN / 2), "Annotated sheet")
    with document.page() as pen:
        _draw_header(pen, sheet, name)
        pen.rect(area, None, RULE, 0.5)
        placed = {f: Box(*(n * scale for n in box)).moved(area.x, area.y) for f, box in fields.items()}
        _draw_marks(pen, sheet, placed, findings)
        _draw_remarks(pen, remarks, area.bottom + 6, with_photo=sheet.picture is not None)
    overlay = render_page(
        document.finish(), round((SHEET_WIDTH + 2 * MARGIN) * PIXELS_PER_MM), transparent=True
    )
    page = Image.new("RGB", overlay.size, tuple(round(channel * 255) for channel in PAPER))
    left, top, width, height = (round(length * PIXELS_PER_MM) for length in area)
    page.paste(photo.resize((width, height), Image.Resampling.LANCZOS), (left, top))
    page.paste(overlay, mask=overlay)
    return page


def _ground(sheet: ScoredSheet) -> tuple[Image.Image, tuple[float, float], Mapping[str, Box]]:
    if sheet.picture:
        with Image.open(sheet.picture.file) as photo:
            return photo.convert("RGB"), sheet.picture.size, sheet.picture.fields
    layout = blank_layout(sheet.record.template)
    return blank_sheet(sheet.record.template), layout.frame.size, layout.fields


def _draw_marks(
    pen: Pen, sheet: ScoredSheet, fields: Mapping[str, Box], findings: Sequence[Finding | TableFinding]
) -> None:
    values = sheet.values()
    marks.draw_findings(pen, fields, findings)
    if sheet.picture:
        doubted = {doubt.field for doubt in sheet.doubts}
        marks.draw_readings(pen, fields, {f: value for f, value in values.items() if f not in doubted})
    else:
        marks.draw_writing(pen, fields, {**values, "name": _drawable(values["name"])})
    marks.draw_doubts(pen, fields, sheet.doubts)


def _draw_header(pen: Pen, sheet: ScoredSheet, name: str) -> None:
    parts, score = sheet.record.rules.score_parts, sheet.score.parts
    total = Box(MARGIN + SHEET_WIDTH - 28, 5.5, 28, 19)
    pitch = 19.5
    left = total.x - len(parts) * pitch
    room = left - MARGIN - 4
    pen.text(_drawable(name), MARGIN, 11, 9, INK, weight="black", fit=room)
    caveat = provisional_text(sheet)
    facts = [f"Rank {sheet.rank}" if sheet.rank else "", f"Provisional: {caveat}" if caveat else sheet.origin]
    colour = SEVERITIES["warning"] if caveat else MUTED
    pen.text(_drawable("  ·  ".join(filter(None, facts))), MARGIN, 20.5, TEXT_SIZE, colour, fit=room)
    palette = Palette.of(sheet.record.template.look)
    for column, part in enumerate(parts):
        tile = total._replace(x=left + column * pitch, w=pitch - 1.5)
        pen.rect(tile, WHITE, RULE, 0.35, radius=2.2)
        draw_icon(pen, palette, PART_ICONS[part], tile.x + 4.6, tile.y + 7.2, 6.2)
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
            part.capitalize(), tile.centre[0], tile.y + 14.8, 3.1, MUTED, align="centre", fit=tile.w - 1.5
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
    pen.text("Total", total.centre[0], total.y + 15.2, 3.1, WHITE, align="centre")


def _remarks(sheet: ScoredSheet, findings: Sequence[Finding | TableFinding]) -> list[_Remark]:
    texts = [
        (str(n), f.severity, f"{f.severity.capitalize()}. {f.message}") for n, f in enumerate(findings, 1)
    ]
    texts += [("?", "doubt", f"Doubt about {doubt_text(doubt)}.") for doubt in sheet.doubts]
    if len(texts) > MOST_REMARKS:
        texts[MOST_REMARKS:] = [("+", "doubt", f"And {len(texts) - MOST_REMARKS} more: see the report.")]
    return [
        _Remark(sign, kind, Fonts().wrap(_drawable(text), TEXT_SIZE, SHEET_WIDTH - 8))
        for sign, kind, text in texts
    ]


def _draw_remarks(pen: Pen, remarks: Sequence[_Remark], y: float, *, with_photo: bool) -> None:
    for remark in remarks:
        marks.draw_badge(pen, remark.sign, MARGIN + marks.BADGE_RADIUS, y, remark.kind)
        for line in remark.lines:
            pen.text(line, MARGIN + 7.5, y, TEXT_SIZE, INK)
            y += LINE_HEIGHT
        y += REMARK_GAP
    source = "Green tags and ticks show what was read." if with_photo else "Drawn from a record, not a photo."
    all_clear = "" if remarks else "No findings and no doubts. "
    pen.text(all_clear + source, MARGIN, y + 1, TEXT_SIZE, MUTED if remarks else READING)


def _signed(points: int) -> str:
    return str(points).replace("-", "−")


def _drawable(text: str, most: int = 600) -> str:
    """A letter that the font lacks must not cost the picture."""
    return "".join(letter if _in_font(letter) else "?" for letter in printable(text[:most]))


def _in_font(letter: str) -> bool:
    try:
        Fonts().runs(letter, "regular")
    except UsageError:
        return False
    return True
