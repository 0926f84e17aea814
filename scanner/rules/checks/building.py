"""Copies, fences and roundabouts: `bis`, `fence` and `roundabout`."""

from collections.abc import Iterator

from scanner.rules.finding import Finding, error, warning
from scanner.rules.town import Run, Town
from scanner.rules.wording import boxes_crossed, count_of, listing, lots_named


def check_bis(town: Town) -> Iterator[Finding]:
    for run in town.runs:
        if not run.unlettered:
            message = (
                f"Street {run.street}, {lots_named(run.lots)}: {run.number} is marked bis,"
                f" but there is no {run.number} beside it to copy."
            )
            yield error("bis", f"original.{run.street}.{run.lots[0]}", run.fields, message)
    crossed = town.crossed["track.bis"]
    if crossed != town.copies:
        runs = [run for run in town.runs if len(run.lots) > 1]
        fields = [field for run in runs for field in _copy_fields(run)]
        copies = count_of(town.copies, "bis copy", "bis copies")
        places = listing(f"{run.number} in street {run.street}" for run in runs) if runs else ""
        message = (
            f"The sheet has {copies}{places and f' (of {places})'}, but {boxes_crossed(crossed, 'bis')}."
        )
        card_houses = len(town.houses) - crossed
        yield error(
            "bis",
            "count",
            fields + town.boxes_between("track.bis", town.copies),
            message,
            gap=abs(crossed - town.copies),
            echo=card_houses in town.card_houses_by_lots,
        )


def _copy_fields(run: Run) -> list[str]:
    """The lots that may be copies."""
    certain = run.unlettered if len(run.unlettered) == 1 else ()
    return [f"lot.{run.street}.{lot}" for lot in run.lots if lot not in certain]


def check_fences(town: Town) -> Iterator[Finding]:
    for avenue in town.avenues:
        for run, lot in avenue.split_runs:
            message = (
                f"Street {run.street}: a fence stands between the two {run.number}s on lots {lot} and"
                f" {lot + 1}. A house and its bis copy cannot be fenced apart."
            )
            yield error("fence", f"{run.street}.{lot}", [f"fence.{run.street}.{lot}"], message)


def check_roundabouts(town: Town) -> Iterator[Finding]:
    track = "track.roundabouts"
    built, crossed, allowed = len(town.roundabouts), town.crossed[track], town.boxes[track]
    fields = [f"lot.{street}.{lot}" for street, lot in town.roundabouts]
    has = f"The sheet has {count_of(built, 'roundabout')}"
    if built > allowed:
        yield error("roundabout", "count", fields, f"{has}, but the track allows {allowed}.", built - crossed)
    elif built != crossed:
        fields += town.boxes_between(track, built)
        message = f"{has}, but {boxes_crossed(crossed, 'roundabout')}."
        yield error("roundabout", "count", fields, message, gap=abs(built - crossed))
    for street, lot in town.roundabouts:
        avenue = town.avenues[street - 1]
        if missing := sorted({lot - 1, lot} & (avenue.free_fences - avenue.row.fences)):
            yield warning(
                "roundabout",
                [f"fence.{street}.{gap}" for gap in missing],
                f"Street {street}, lot {lot}: a roundabout needs a fence on both sides. Scored as if drawn.",
            )
