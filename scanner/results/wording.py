"""Doubts and caveats in plain words, for the terminal, the annotated picture and the web page."""

from scanner.results.report import Report, ScoredSheet
from scanner.rules.aaa import has_phases
from scanner.rules.doubt import Doubt
from scanner.rules.scoring import TempsFrom
from scanner.rules.wording import field_named, named, reading_named
from templates.messages import Phrase


def temps_text(source: TempsFrom) -> Phrase:
    return Phrase(f"result.temps_{source.replace('-', '_')}")


def reason_text(reason: str) -> Phrase:
    return Phrase(f"result.provisional_{reason}")


def doubt_text(doubt: Doubt) -> Phrase:
    """Such as "street 2, lot 4: read 7, may be 1"."""
    others = (
        Phrase("result.alternatives", alternatives=list(map(reading_named, doubt.alternatives)))
        if doubt.alternatives
        else ""
    )
    reason = f" ({doubt.reason.rstrip('.')})" if doubt.cause else ""
    return Phrase(
        "result.doubt",
        field=field_named(doubt.field),
        reading=reading_named(doubt.value),
        others=others,
        reason=reason,
    )


def provisional_text(sheet: ScoredSheet) -> Phrase | None:
    """Why the score may change, unless it is final."""
    return named(list(map(reason_text, sheet.provisional))) if sheet.provisional else None


def aaa_text(report: Report) -> Phrase | None:
    """How the best sheet fared against the AAA, in that mode."""
    return next((outcome_text(sheet) for sheet in report.ranking if sheet.aaa), None)


def outcome_text(sheet: ScoredSheet, name: str | Phrase = "") -> Phrase | None:
    aaa, total, name = (
        sheet.aaa,
        sheet.score.total,
        name or sheet.origin.label or sheet.known_name or Phrase("result.the_player"),
    )
    if aaa is None:
        return None
    ducklings = Phrase("result.aaa_ducklings", points=aaa.ducklings)
    knows_ducklings = has_phases(sheet.record.rules) and "aaa_cards" not in aaa.missing
    outcomes = {
        "aaa": Phrase("result.aaa_wins", aaa=aaa.total, total=total),
        "player": Phrase("result.aaa_loses", name=name, total=total, aaa=aaa.total),
        "tie": Phrase("result.aaa_tie", name=name, total=total),
        "": Phrase("result.aaa_incomplete"),
    }
    return Phrase("term.sentences", items=[outcomes[sheet.winner], ducklings if knows_ducklings else None])


def part_named(part: str) -> str:
    """As a heading."""
    return str(Phrase("term.part", part=part))
