"""Doubts and caveats in plain words, for the terminal, the annotated picture and the web page."""

from scanner.results.report import ScoredSheet
from scanner.rules.doubt import Doubt
from scanner.rules.wording import field_named, listing, reading_named

TEMPS_FROM = {
    "table": "ranked across the table",
    "solo": "scored by the solo rule",
    "other-temps": "ranked against the other players' temps that were given",
    "written": "the points that the player wrote",
    "assumed": "first place is assumed, as a lone sheet cannot rank them",
}


def field_label(field: str) -> str:
    match field.split("."):
        case ["used", street, lot]:
            return f"the plan line above lot {lot} of street {street}"
    return field_named(field)


def doubt_text(doubt: Doubt) -> str:
    """Such as "street 2, lot 4: read 7, may be 1"."""
    others = f", may be {listing(map(reading_named, doubt.alternatives), 'or')}" if doubt.alternatives else ""
    reason = f" ({doubt.reason.rstrip('.')})" if doubt.reason else ""
    return f"{field_label(doubt.field)}: read {reading_named(doubt.value)}{others}{reason}"


def provisional_text(sheet: ScoredSheet) -> str:
    """Why the score may change; empty if it is final."""
    reasons = {
        "errors": "rule errors",
        "doubts": "open doubts",
        "unreadable": "an unreadable input at the table",
    }
    return listing(reasons[reason] for reason in sheet.provisional) if sheet.provisional else ""
