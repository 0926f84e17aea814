"""Effects against the houses that brought them: `pool`, `park`, `temps` and `effects`."""

from collections.abc import Iterator

from scanner.rules.finding import Finding, error, warning
from scanner.rules.spending import (
    false_pools,
    pool_room,
    spending,
    street_load,
    temp_runs,
    undisputed_spending,
)
from scanner.rules.town import Avenue, Town
from scanner.rules.wording import boxes_crossed, count_of, listing, lots_named

_ONE_EFFECT = "Each card gives one effect, and a bis copy gives none."


def check_pools(town: Town) -> Iterator[Finding]:
    for avenue in town.avenues:
        yield from _check_circles(avenue)
    crossed = town.crossed["track.pools"]
    circles = [f"pool.{avenue.number}.{lot}" for avenue in town.avenues for lot in sorted(avenue.row.pools)]
    false = sum(map(false_pools, town.avenues))
    room = sum(map(pool_room, town.avenues))
    boxes = boxes_crossed(crossed, "pool")
    mismatch = f"{count_of(len(circles), 'pool is', 'pools are')} circled, but {boxes}."
    if (gap := len(circles) - crossed) > 0:
        fields = circles + town.boxes_between("track.pools", len(circles))
        yield error("pool", "circles", fields, mismatch, gap, echo=gap <= false)
    if (gap := crossed - room) > 0:
        message = f"{boxes.capitalize()}, but {count_of(room, 'house')} could have a pool."
        yield error("pool", "boxes", town.boxes_between("track.pools", room), message, gap, echo=gap <= false)
    elif 0 < len(circles) < crossed:
        fields = town.boxes_between("track.pools", len(circles))
        yield warning("pool", fields, f"{mismatch} The boxes count.")


def _check_circles(avenue: Avenue) -> Iterator[Finding]:
    street, row = avenue.number, avenue.row
    originals = {lot for run in avenue.runs for lot in run.originals}
    for lot in sorted(row.pools - originals):
        content = row.lots[lot - 1]
        cause = "a roundabout" if content.roundabout else "a bis copy" if content.bis else "an empty lot"
        message = f"Street {street}, lot {lot}: the pool is circled, but {cause} has no pool."
        yield error("pool", f"{street}.{lot}", [f"pool.{street}.{lot}"], message)
    for run in avenue.runs:
        if len(lots := sorted(row.pools.intersection(run.originals))) > 1:
            message = (
                f"Street {street}, {lots_named(lots)}: the pools are circled, but only one {run.number}"
                " came from a card, and a bis copy has no pool."
            )
            fields = [f"pool.{street}.{lot}" for lot in lots]
            yield error("pool", f"run.{street}.{lots[0]}", fields, message, gap=len(lots) - 1)


def check_parks(town: Town) -> Iterator[Finding]:
    for avenue in town.avenues:
        houses = len(avenue.runs)
        if avenue.parks > houses:
            yield error(
                "park",
                str(avenue.number),
                town.boxes_between(f"park.{avenue.number}", houses),
                f"Street {avenue.number}: {boxes_crossed(avenue.parks, 'park')}, "
                f"but {_from_cards(houses)} there. Each park needs its own card.",
                gap=avenue.parks - houses,
                echo=avenue.parks <= avenue.most_card_houses,
            )


def check_temps(town: Town) -> Iterator[Finding]:
    runs = [run for avenue in town.avenues for run in temp_runs(town, avenue)]
    crossed = town.crossed["track.temps"]
    if (gap := min(len(runs), town.boxes["track.temps"]) - crossed) > 0:
        houses = listing(f"the {run.number} in street {run.street}" for run in runs)
        fields = [f"lot.{run.street}.{lot}" for run in runs for lot in run.originals]
        message = f"It takes a temp to write {houses}, but {boxes_crossed(crossed, 'temp')}."
        yield error("temps", "", fields + town.boxes_between("track.temps", len(runs)), message, gap)


def check_effects(town: Town) -> Iterator[Finding]:
    for avenue in town.avenues:
        yield from _check_street_effects(town, avenue)
    shown, houses = spending(town), len(town.runs)
    if shown.total > houses:
        kinds = {
            "estate box": "track.estate",
            "park": "park.",
            "pool": "track.pools",
            "temp": "track.temps",
            "bis box": "track.bis",
        }
        boxes = {noun: len(shown.box_fields(track)) for noun, track in kinds.items()}
        parts = _tally({"fence": len(shown.fences), **boxes})
        effects = count_of(shown.total, "effect")
        message = f"The sheet shows {effects} ({parts}), but {_from_cards(houses)}. {_ONE_EFFECT}"
        echo = undisputed_spending(town).total <= town.card_houses_by_lots[-1]
        yield error(
            "effects", "sheet", shown.fence_fields + shown.box_fields(), message, shown.total - houses, echo
        )


def _check_street_effects(town: Town, avenue: Avenue) -> Iterator[Finding]:
    street, houses, pools = avenue.number, len(avenue.runs), avenue.row.pools
    hired = temp_runs(town, avenue)
    if (gap := avenue.parks + len(pools) + len(hired) - houses) > 0:
        fields = [f"park.{street}.{box}" for box in range(1, avenue.parks + 1)]
        fields += [f"pool.{street}.{lot}" for lot in sorted(pools)]
        fields += [f"lot.{street}.{lot}" for run in hired for lot in run.originals]
        parts = _tally({"park": avenue.parks, "pool": len(pools), "temp": len(hired)})
        message = f"Street {street} shows {parts}, but {_from_cards(houses)} there. {_ONE_EFFECT}"
        most = avenue.most_card_houses
        echo = avenue.parks > most or street_load(town, avenue) <= most
        yield error("effects", str(street), fields, message, gap, echo)


def _from_cards(houses: int) -> str:
    came = count_of(houses, "house came from a card", "houses came from cards")
    return f"only {came}" if houses else came


def _tally(counts: dict[str, int]) -> str:
    return listing(count_of(count, noun) for noun, count in counts.items() if count)
