"""Effects against the houses that brought them: `pool`, `park`, `temps` and `effects`."""

from collections.abc import Iterator

from scanner.rules.analysis import AnalysedRecord, AnalysedStreet
from scanner.rules.finding import Finding, error, warning
from scanner.rules.spending import (
    false_pools,
    pool_room,
    spending,
    street_load,
    temp_runs,
    undisputed_spending,
)
from scanner.rules.wording import boxes_crossed, lots_named
from templates.errors import Problem
from templates.messages import Phrase


def check_pools(sheet: AnalysedRecord) -> Iterator[Finding]:
    for avenue in sheet.avenues:
        yield from _check_circles(avenue)
    crossed = sheet.crossed["track.pools"]
    circles = [f"pool.{avenue.number}.{lot}" for avenue in sheet.avenues for lot in sorted(avenue.row.pools)]
    false = sum(map(false_pools, sheet.avenues))
    room = sum(map(pool_room, sheet.avenues))
    boxes = boxes_crossed(crossed, "pool")
    mismatch = Problem("finding.pool_circles", circles=len(circles), boxes=boxes)
    if (gap := len(circles) - crossed) > 0:
        fields = circles + sheet.boxes_between("track.pools", len(circles))
        yield error("pool", "circles", fields, mismatch, gap, echo=gap <= false)
    if (gap := crossed - room) > 0:
        message = Problem("finding.pool_boxes", boxes=boxes, room=room)
        yield error(
            "pool", "boxes", sheet.boxes_between("track.pools", room), message, gap, echo=gap <= false
        )
    elif 0 < len(circles) < crossed:
        fields = sheet.boxes_between("track.pools", len(circles))
        yield warning("pool", fields, Problem("finding.pool_boxes_count", cause=mismatch))


def _check_circles(avenue: AnalysedStreet) -> Iterator[Finding]:
    street, row = avenue.number, avenue.row
    originals = {lot for run in avenue.runs for lot in run.originals}
    for lot in sorted(row.pools - originals):
        content = row.lots[lot - 1]
        cause = (
            Phrase("term.roundabout")
            if content.roundabout
            else Phrase("term.copy")
            if content.bis
            else Phrase("term.empty_lot")
        )
        message = Problem("finding.false_pool", street=street, lot=lot, content=cause)
        yield error("pool", f"{street}.{lot}", [f"pool.{street}.{lot}"], message)
    for run in avenue.runs:
        if len(lots := sorted(row.pools.intersection(run.originals))) > 1:
            message = Problem("finding.copied_pool", street=street, lots=lots_named(lots), number=run.number)
            fields = [f"pool.{street}.{lot}" for lot in lots]
            yield error("pool", f"run.{street}.{lots[0]}", fields, message, gap=len(lots) - 1)


def check_parks(sheet: AnalysedRecord) -> Iterator[Finding]:
    for avenue in sheet.avenues:
        houses = len(avenue.runs)
        if avenue.parks > houses:
            yield error(
                "park",
                str(avenue.number),
                sheet.boxes_between(f"park.{avenue.number}", houses),
                Problem(
                    "finding.parks",
                    street=avenue.number,
                    boxes=boxes_crossed(avenue.parks, "park"),
                    houses=_from_cards(houses),
                ),
                gap=avenue.parks - houses,
                echo=avenue.parks <= avenue.most_card_houses,
            )


def check_temps(sheet: AnalysedRecord) -> Iterator[Finding]:
    runs = [run for avenue in sheet.avenues for run in temp_runs(sheet, avenue)]
    crossed = sheet.crossed["track.temps"]
    if (gap := min(len(runs), sheet.boxes["track.temps"]) - crossed) > 0:
        houses = [Phrase("term.house", number=run.number, street=run.street) for run in runs]
        fields = [f"lot.{run.street}.{lot}" for run in runs for lot in run.originals]
        message = Problem("finding.temps", houses=houses, boxes=boxes_crossed(crossed, "temp"))
        yield error("temps", "", fields + sheet.boxes_between("track.temps", len(runs)), message, gap)


def check_effects(sheet: AnalysedRecord) -> Iterator[Finding]:
    for avenue in sheet.avenues:
        yield from _check_street_effects(sheet, avenue)
    shown, houses = spending(sheet), len(sheet.runs)
    if shown.total > houses:
        kinds = {
            "agent": "track.estate",
            "park": "park.",
            "pool": "track.pools",
            "temp": "track.temps",
            "bis": "track.bis",
        }
        boxes = {effect: len(shown.box_fields(track)) for effect, track in kinds.items()}
        parts = _tally({"surveyor": len(shown.fences), **boxes})
        message = Problem("finding.effects", effects=shown.total, parts=parts, houses=_from_cards(houses))
        echo = undisputed_spending(sheet).total <= sheet.card_houses_by_lots[-1]
        yield error(
            "effects", "sheet", shown.fence_fields + shown.box_fields(), message, shown.total - houses, echo
        )


def _check_street_effects(sheet: AnalysedRecord, avenue: AnalysedStreet) -> Iterator[Finding]:
    street, houses, pools = avenue.number, len(avenue.runs), avenue.row.pools
    hired = temp_runs(sheet, avenue)
    if (gap := avenue.parks + len(pools) + len(hired) - houses) > 0:
        fields = [f"park.{street}.{box}" for box in range(1, avenue.parks + 1)]
        fields += [f"pool.{street}.{lot}" for lot in sorted(pools)]
        fields += [f"lot.{street}.{lot}" for run in hired for lot in run.originals]
        parts = _tally({"park": avenue.parks, "pool": len(pools), "temp": len(hired)})
        message = Problem("finding.street_effects", street=street, parts=parts, houses=_from_cards(houses))
        most = avenue.most_card_houses
        echo = avenue.parks > most or street_load(sheet, avenue) <= most
        yield error("effects", str(street), fields, message, gap, echo)


def _from_cards(houses: int) -> Phrase:
    if not houses:
        return Phrase("finding.no_card_houses")
    return Phrase("finding.card_houses", count=houses)


def _tally(counts: dict[str, int]) -> list[Phrase]:
    return [Phrase(f"term.count_{effect}", count=count) for effect, count in counts.items() if count]
