"""Copies, fences and roundabouts: `bis`, `fence` and `roundabout`."""

from collections.abc import Iterator

from scanner.rules.analysis import AnalysedRecord, Run
from scanner.rules.finding import Finding, error, warning
from scanner.rules.wording import boxes_crossed, lots_named
from templates.errors import Problem
from templates.messages import Phrase


def check_bis(sheet: AnalysedRecord) -> Iterator[Finding]:
    for run in sheet.runs:
        if not run.unlettered:
            message = Problem(
                "finding.lone_bis", street=run.street, lots=lots_named(run.lots), number=run.number
            )
            yield error("bis", f"original.{run.street}.{run.lots[0]}", run.fields, message)
    crossed = sheet.crossed["track.bis"]
    if crossed != sheet.copies:
        runs = [run for run in sheet.runs if len(run.lots) > 1]
        fields = [field for run in runs for field in _copy_fields(run)]
        message = Problem(
            "finding.bis_boxes",
            copies=sheet.copies,
            places=_copied(runs) if runs else None,
            boxes=boxes_crossed(crossed, "bis"),
        )
        card_houses = len(sheet.houses) - crossed
        yield error(
            "bis",
            "count",
            fields + sheet.boxes_between("track.bis", sheet.copies),
            message,
            gap=abs(crossed - sheet.copies),
            echo=card_houses in sheet.card_houses_by_lots,
        )


def _copied(runs: list[Run]) -> Phrase:
    houses = [Phrase("term.copied", number=run.number, street=run.street) for run in runs]
    return Phrase("term.copies_of", houses=houses)


def _copy_fields(run: Run) -> list[str]:
    """The lots that may be copies."""
    certain = run.unlettered if len(run.unlettered) == 1 else ()
    return [f"lot.{run.street}.{lot}" for lot in run.lots if lot not in certain]


def check_fences(sheet: AnalysedRecord) -> Iterator[Finding]:
    for avenue in sheet.avenues:
        for run, lot in avenue.split_runs:
            message = Problem(
                "finding.fenced_copy", street=run.street, number=run.number, lot=lot, next=lot + 1
            )
            yield error("fence", f"{run.street}.{lot}", [f"fence.{run.street}.{lot}"], message)


def check_roundabouts(sheet: AnalysedRecord) -> Iterator[Finding]:
    track = "track.roundabouts"
    built, crossed, allowed = len(sheet.roundabouts), sheet.crossed[track], sheet.boxes[track]
    fields = [f"lot.{street}.{lot}" for street, lot in sheet.roundabouts]
    if built > allowed:
        yield error(
            "roundabout",
            "count",
            fields,
            Problem("finding.too_many_roundabouts", built=built, allowed=allowed),
            built - crossed,
        )
    elif built != crossed:
        fields += sheet.boxes_between(track, built)
        message = Problem("finding.roundabout_boxes", built=built, boxes=boxes_crossed(crossed, "roundabout"))
        yield error("roundabout", "count", fields, message, gap=abs(built - crossed))
    for street, lot in sheet.roundabouts:
        avenue = sheet.avenues[street - 1]
        if missing := sorted({lot - 1, lot} & (avenue.free_fences - avenue.row.fences)):
            yield warning(
                "roundabout",
                [f"fence.{street}.{gap}" for gap in missing],
                Problem("finding.unfenced_roundabout", street=street, lot=lot),
            )
