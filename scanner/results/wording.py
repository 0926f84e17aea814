"""Doubts and caveats in plain words, for the terminal, the annotated picture and the web page."""

from scanner.results.report import Report, ScoredSheet
from scanner.rules.doubt import Doubt
from scanner.rules.wording import field_named, listing, reading_named

TEMPS_FROM = {
    "table": "ranked across the table",
    "solo": "scored by the solo rule",
    "other-temps": "ranked against the other players' temps that were given",
    "written": "the points that the player wrote",
    "assumed": "first place is assumed, as a lone sheet cannot rank them",
}
PROVISIONAL = {
    "errors": "rule errors",
    "doubts": "open doubts",
    "unreadable": "a possible sheet that is unreadable or was left out",
    "temps": "temp points that a missing sheet could change",
    "missing": "a missing sheet",
    "duplicate": "two sheets for one player",
    "blank": "a blank sheet",
}


def doubt_text(doubt: Doubt) -> str:
    """Such as "street 2, lot 4: read 7, may be 1"."""
    others = f", may be {listing(map(reading_named, doubt.alternatives), 'or')}" if doubt.alternatives else ""
    reason = f" ({doubt.reason.rstrip('.')})" if doubt.reason else ""
    return f"{field_named(doubt.field)}: read {reading_named(doubt.value)}{others}{reason}"


def provisional_text(sheet: ScoredSheet) -> str:
    """Why the score may change; empty if it is final."""
    return listing(PROVISIONAL[reason] for reason in sheet.provisional) if sheet.provisional else ""


def aaa_text(report: Report) -> str:
    """How the best sheet fared against the AAA; empty in other modes."""
    return next((outcome_text(sheet) for sheet in report.ranking if sheet.aaa), "")


def outcome_text(sheet: ScoredSheet, name: str = "") -> str:
    aaa, total, name = sheet.aaa, sheet.score.total, name or sheet.label or sheet.known_name or "The player"
    if aaa is None:
        return ""
    ducklings = f" The AAA's ducklings come to {aaa.ducklings}."
    ducklings *= bool(sheet.record.rules.families) and "aaa_cards" not in aaa.missing
    outcomes = {
        "aaa": f"The AAA wins, {aaa.total} to {total}.",
        "player": f"{name} beats the AAA, {total} to {aaa.total}.",
        "tie": f"{name} and the AAA tie at {total}.",
        "": "Who won is not known, as the AAA's score is incomplete.",
    }
    return outcomes[sheet.winner] + ducklings
