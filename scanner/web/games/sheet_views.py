"""One sheet as the page shows it: a row of a ranking, or a screen of its own."""

from functools import lru_cache

from scanner.annotation.overlay import overlay
from scanner.results.json_shapes import LINE
from scanner.results.report import TableFinding, doubt_to_json, finding_to_json
from scanner.results.sheet import Sheet
from scanner.results.wording import provisional_text
from scanner.rules.doubt import Doubt
from scanner.rules.finding import Finding
from scanner.rules.record import Record
from scanner.web.games.kinds import Judged, View
from scanner.web.games.rows import PictureFields, StoredSheet
from scanner.web.games.towns import field_view
from scanner.web.limits import MAX_GAME_SHEETS
from templates.errors import plain_words
from templates.town.fields import record_field_ids


def finding_view(finding: Finding | TableFinding) -> View:
    return {**finding_to_json(finding), "message": plain_words(finding.message)}


def sheet_summary(stored: StoredSheet, judged: Judged) -> View:
    sheet = judged.sheet
    severities = [finding.severity for finding in judged.all_findings]
    return {
        "id": stored.id,
        "name": judged.name,
        "named": bool(sheet.known_name),
        "player": sheet.record.player,
        "source": stored.sheet.source,
        "photo": stored.has_picture,
        "rank": sheet.rank,
        "score": sheet.score.parts,
        "provisional": plain_words(provisional_text(sheet)),
        "verdict": sheet.verdict,
        "counts": {
            "errors": severities.count("error"),
            "questions": len(sheet.questions),
            "warnings": severities.count("warning"),
        },
        "values": _values(stored.sheet),
        "doubts": [doubt_to_json(doubt) for doubt in sorted(sheet.doubts, key=_urgency)],
        "findings": [finding_view(finding) for finding in sheet.findings],
    }


def _urgency(doubt: Doubt) -> tuple[bool, float]:
    return not doubt.decides, doubt.confidence


def sheet_detail(stored: StoredSheet, judged: Judged, places: PictureFields) -> View:
    sheet, findings = judged.sheet, judged.all_findings
    return {
        **sheet_summary(stored, judged),
        "standing": judged.standing,
        "parts": sheet.record.rules.score_parts,
        "findings": [finding_view(finding) for finding in findings],
        "explanation": [{**LINE.write(line), "text": plain_words(line.text)} for line in sheet.explanation],
        "marks": [mark.to_json() for mark in overlay(sheet, places.boxes, findings, stored.has_picture)],
    }


def layout_view(record: Record, places: PictureFields) -> View:
    """Each field with its place and what to call it."""
    fields = [
        {**field_view(field), "box": places.boxes[field]}
        for field in record_field_ids(record.rules)
        if field in places.boxes
    ]
    return {"size": places.size, "fields": fields, "numbers": list(record.rules.house_numbers)}


@lru_cache(4 * MAX_GAME_SHEETS)
def _values(sheet: Sheet) -> dict[str, str]:
    """Without the cache, half of a correction's time goes on the other sheets' fields."""
    return {field: value for field, value in sheet.values().items() if value}
