"""Doubts and caveats in plain words, for the terminal, the annotated picture and the web page."""

from scanner.report import ScoredSheet
from scanner.rules.doubt import Doubt
from scanner.rules.wording import count_of, field_named, listing, reading_named

TEMPS_FROM = {
    "table": "ranked across the table",
    "solo": "scored by the solo rule",
    "other-temps": "ranked against the other players' temps that were given",
    "written": "the points that the player wrote",
    "assumed": "first place is assumed, as a lone sheet cannot rank them",
}


def doubt_text(doubt: Doubt) -> str:
    """Such as "street 2, lot 4: read 7, may be 1"."""
    others = f", may be {listing(map(reading_named, doubt.alternatives), 'or')}" if doubt.alternatives else ""
    reason = f" ({doubt.reason.rstrip('.')})" if doubt.reason else ""
    return f"{field_named(doubt.field)}: read {reading_named(doubt.value)}{others}{reason}"


def provisional_text(sheet: ScoredSheet) -> str:
    """Why the score may change; empty if it is final."""
    reasons = {
        "errors": "a rule error",
        "doubts": count_of(len(sheet.doubts), "open doubt"),
        "unreadable": "an unreadable input at the table",
    }
    return listing(reasons[reason] for reason in sheet.provisional) if sheet.provisional else ""
