"""One sheet as the page shows it: a row of a ranking, or a screen of its own."""

from collections.abc import Mapping
from typing import NamedTuple, TypedDict

from scanner.annotation.overlay import overlay
from scanner.results.report import Report
from scanner.results.report_json import DoubtJson, FindingJson, LineJson
from scanner.results.wording import provisional_text
from scanner.rules.finding import Finding
from scanner.rules.verdict import Verdict
from scanner.web.games.state import Entry
from scanner.web.store.rows import PictureFields
from scanner.web.views.town import field_view
from templates.files.shapes import to_json
from templates.messages import Phrase
from templates.town.fields import record_field_ids
from templates.town.loader import template_to_json
from templates.town.model import Track


class Scored(NamedTuple):
    """An entry, and its place in its game's report."""

    entry: Entry
    report: Report
    position: int
    name: str


class SheetRow(TypedDict):
    id: str
    name: str
    named: bool  # and not only guessed
    player: str
    photo: bool
    rank: int | None
    score: Mapping[str, int]
    provisional: str
    verdict: Verdict
    counts: dict[str, int]


class SheetView(SheetRow):
    standing: str  # such as "Rank 2 of 4"
    parts: tuple[str, ...]
    values: dict[str, str]
    doubts: list[DoubtJson]
    findings: list[FindingJson]
    explanation: list[LineJson]
    marks: list[Mapping[str, object]]


class LayoutView(TypedDict):
    size: tuple[float, float]
    fields: list[dict[str, object]]  # each with its `box`
    numbers: list[int]
    tracks: dict[str, Track]
    template: object  # as in a record


def page_words(phrase: Phrase | None) -> str:
    return phrase.words("page") if phrase else ""


def finding_view(finding: Finding) -> FindingJson:
    view: FindingJson = to_json(FindingJson, finding)
    return {**view, "message": page_words(finding.problem)}


def sheet_row(scored: Scored) -> SheetRow:
    sheet = scored.report.sheets[scored.position]
    severities = [finding.severity for finding in scored.report.findings_of(scored.position)]
    return SheetRow(
        id=scored.entry.upload.id,
        name=scored.name,
        named=bool(sheet.known_name),
        player=sheet.player,
        photo=scored.entry.upload.has_picture,
        rank=sheet.rank,
        score=sheet.score.parts,
        provisional=page_words(provisional_text(sheet)),
        verdict=sheet.verdict,
        counts={
            "errors": severities.count("error"),
            "questions": len(sheet.questions),
            "warnings": severities.count("warning"),
        },
    )


def sheet_view(scored: Scored, standing: str, places: PictureFields) -> SheetView:
    sheet, findings = scored.report.sheets[scored.position], scored.report.findings_of(scored.position)
    doubts = sorted(sheet.doubts, key=lambda doubt: doubt.urgency)
    marks = overlay(sheet, places.boxes, findings, scored.entry.upload.has_picture)
    return {
        **sheet_row(scored),
        "standing": standing,
        "parts": sheet.record.rules.score_parts,
        "values": {field: value for field, value in scored.entry.sheet.values().items() if value},
        "doubts": [to_json(DoubtJson, doubt) for doubt in doubts],
        "findings": list(map(finding_view, findings)),
        "explanation": [to_json(LineJson, line) for line in sheet.explanation],
        "marks": [mark.to_json() for mark in marks],
    }


def layout_view(entry: Entry, places: PictureFields) -> LayoutView:
    rules, boxes = entry.sheet.record.rules, places.boxes
    fields = [
        {**field_view(field), "box": boxes[field]} for field in record_field_ids(rules) if field in boxes
    ]
    return LayoutView(
        size=places.size,
        fields=fields,
        numbers=list(rules.house_numbers),
        tracks=dict(rules.valued_tracks),
        template=template_to_json(entry.sheet.record.template),
    )
