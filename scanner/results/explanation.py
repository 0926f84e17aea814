"""How a score comes about, line by line. The lines of each part add up to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from scanner.rules.checks.ducklings import BOTH_FAMILIES
from scanner.rules.checks.slips import explained_slips
from scanner.rules.game import Game
from scanner.rules.plans import describe_plan
from scanner.rules.record import Record
from scanner.rules.scoring import SCORE_PARTS, Score, TempsFrom
from scanner.rules.town import SHEETS_REMEMBERED, Avenue, Town, town_of
from scanner.rules.wording import (
    TRACK_NAMES,
    boxes_crossed,
    count_of,
    listing,
    lots_named,
    sentence,
    span_named,
)
from templates.town.model import FAMILIES, PENALTIES, PLAN_SETS

LineKind = Literal["plan", "track", "temps", "estate", "missed", "phase", "tie", "slip"]

_MOST_RIVALS_NAMED = 8
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


@dataclass(frozen=True)
class Line:
    part: str  # a key of the score
    points: int
    fields: tuple[str, ...]
    text: str
    kind: LineKind


@dataclass(frozen=True)
class TempRace:
    """Who had how many temps at a table."""

    counts: Sequence[tuple[str, int]]  # by name, the most first
    game: Game

    @classmethod
    def of(cls, names: Sequence[str], records: Sequence[Record], game: Game) -> "TempRace":
        counts = [(name, record.crossed["track.temps"]) for name, record in zip(names, records, strict=True)]
        counts += [("another player", count) for count in game.other_temps]
        return cls(sorted(counts, key=lambda entry: -entry[1]), game)


def explain(
    record: Record,
    score: Score,
    source: TempsFrom,
    race: TempRace,
    temp_boxes: frozenset[int],
    ties: Sequence[str],
) -> tuple[Line, ...]:
    """`ties` are sentences on how this sheet's ties were broken."""
    fields = tuple(f"track.temps.{box}" for box in sorted(temp_boxes))
    fields += ("written.temps",) if source == "written" else ()
    temps = Line("temps", score.temps, fields, _temps_text(record, score.temps, source, race), "temps")
    lines = sorted(
        [*_own_lines(record, race.game.plan_ids), temps], key=lambda line: SCORE_PARTS.index(line.part)
    )
    return (*lines, *(Line("estates", 0, (), text, "tie") for text in ties), *_slips(record, score))


@lru_cache(maxsize=SHEETS_REMEMBERED)
def _own_lines(record: Record, plan_ids: tuple[str, ...]) -> tuple[Line, ...]:
    town = town_of(record)
    return (*_plans(record, plan_ids), *_tracks(town), *_estates(town), *_phases(town))


def _plans(record: Record, plan_ids: tuple[str, ...]) -> Iterator[Line]:
    in_play = {plan.set: plan for plan in record.rules.plans if plan.id in plan_ids}
    for number, points in zip(PLAN_SETS, record.plans, strict=True):
        plan = in_play.get(number)
        name = f"Plan {plan.id} ({describe_plan(plan)})" if plan else f"Plan {number}"
        values = {plan.later: "its later value", plan.first: "its first value"} if plan else {}
        text = (
            f"{name}: {points}, {values.get(points, 'as written')}." if points else f"{name} is not claimed."
        )
        yield Line("plans", points or 0, (f"plan.{number}",), text, "plan")


def _tracks(town: Town) -> Iterator[Line]:
    for avenue in town.avenues:
        if town.boxes[track := f"park.{avenue.number}"] or town.rules.valued_tracks[track][0]:
            value, fields, text = _track(town, track, "park")
            yield Line("parks", value, fields, f"Street {avenue.number}: {text}.", "track")
    for part in ("pools", *PENALTIES):
        value, fields, text = _track(town, f"track.{part}", TRACK_NAMES[part])
        yield Line(part, -value if part in PENALTIES else value, fields, sentence(text), "track")


def _track(town: Town, track: str, kind: str) -> tuple[int, tuple[str, ...], str]:
    """Its value, the crossed boxes with the open one that gives the value, and the same in words."""
    crossed, boxes = town.crossed[track], town.boxes[track]
    value = town.rules.valued_tracks[track][crossed]
    fields = tuple(f"{track}.{box}" for box in range(1, min(crossed + 1, boxes) + 1))
    if crossed == boxes:
        return value, fields, f"the {kind} track is full, so it is worth its last value, {value}"
    return value, fields, f"{boxes_crossed(crossed, kind)}, so the first open value, {value}, counts"


def _estates(town: Town) -> Iterator[Line]:
    plots = [(avenue, lots) for avenue in town.avenues for lots in avenue.plots()]
    estates = [
        (avenue, lots)
        for avenue, lots in plots
        if frozenset((avenue.number, lot) for lot in lots) in town.estates
    ]
    worth = {}
    for size in range(1, len(town.rules.tracks.estates) + 1):
        worth[size], fields, text = _track(town, f"track.estate{size}", "estate")
        if town.crossed[f"track.estate{size}"] or any(len(lots) == size for _, lots in estates):
            yield Line(
                "estates", 0, fields, f"For each estate of {count_of(size, 'house')}: {text}.", "track"
            )
    for avenue, lots in plots:
        fields = tuple(f"lot.{avenue.number}.{lot}" for lot in lots)
        place = f"Street {avenue.number}, {span_named(lots)}"
        if (avenue, lots) in estates:
            text = f"{place}: an estate of {count_of(len(lots), 'house')}, worth {worth[len(lots)]}."
            yield Line("estates", worth[len(lots)], fields, text, "estate")
        elif not avenue.houses.isdisjoint(lots):
            yield Line(
                "estates", 0, fields, f"{place}: no estate, as {_flaws(avenue, lots, len(worth))}.", "missed"
            )


def _flaws(avenue: Avenue, lots: range, largest: int) -> str:
    gaps = [lot for lot in lots if lot not in avenue.houses]
    flaws = [f"there {'is a gap' if len(gaps) == 1 else 'are gaps'} at {lots_named(gaps)}"] if gaps else []
    if len(lots) > largest:
        length = count_of(len(lots), "lot" if gaps else "house")
        flaws.append(f"it is {length} long between fences, where {largest} is the most")
    return ", and ".join(flaws)


def _phases(town: Town) -> Iterator[Line]:
    if not town.rules.families:
        return
    for phase, (points, family) in enumerate(zip(town.record.phases, (*FAMILIES, "all"), strict=True), 1):
        name = f"Phase {phase} ({family} ducklings)"
        fields: tuple[str, ...] = (f"phase.{phase}",)
        if points is not None:
            yield Line("ducklings", points, fields, f"{name}: {points or 'none'} home, as written.", "phase")
        elif phase != BOTH_FAMILIES:
            yield Line("ducklings", 0, fields, f"{name} is blank, so it scores nothing.", "phase")
        else:
            home = listing(f"{count or 'no'} {colour}" for colour, count in town.home.items())
            text = f"{name} is blank, so it is scored from the finished sheet: {home} home."
            fields += tuple(f"duckling.{one.id}" for one in town.rules.ducklings if one.id in town.at_home)
            yield Line("ducklings", len(town.at_home), fields, text, "phase")


def _temps_text(record: Record, points: int, source: TempsFrom, race: TempRace) -> str:
    count, temps = record.crossed["track.temps"], record.rules.temps
    hired = count_of(count, "temp").capitalize()
    if source == "solo":
        return f"{hired}. In a solo game, {temps.solo_needed} or more score {temps.solo_points}."
    if source == "written":
        return f"{hired}. A lone sheet cannot rank them, so the {points} that the player wrote counts."
    if source == "assumed":
        return (
            f"{hired}. A lone sheet cannot rank them, so first place is assumed."
            if count
            else f"{hired}, no points."
        )
    ahead = len({other for _, other in race.counts if other > count})
    place = (
        f"{_PLACES[ahead]} place"
        if ahead < len(temps.places)
        else f"not among the first {len(temps.places)} places"
    )
    rivals = [f"{name} had {other}" for name, other in race.counts[:_MOST_RIVALS_NAMED]]
    if (more := len(race.counts) - len(rivals)) > 0:
        rivals.append(f"{more} more had {race.counts[_MOST_RIVALS_NAMED][1]} or fewer")
    return f"{hired}{f': {place}' if count else ', no points'}. At the table, {listing(rivals)}."


def _slips(record: Record, score: Score) -> Iterator[Line]:
    for part, finding in explained_slips(record, score):
        yield Line(part, 0, finding.fields, finding.message, "slip")
