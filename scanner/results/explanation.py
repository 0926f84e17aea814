"""How a score comes about, line by line. The lines of each part add up to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from scanner.rules.analysis import SHEETS_REMEMBERED, AnalysedRecord, AnalysedStreet, analysed
from scanner.rules.checks.slips import explained_slips
from scanner.rules.game import Game
from scanner.rules.plans import describe_plan
from scanner.rules.record import Record
from scanner.rules.scoring import SCORE_PARTS, Score, TempsFrom
from scanner.rules.variant import variant_rules
from scanner.rules.wording import (
    TRACK_NAMES,
    boxes_crossed,
    lots_named,
    span_named,
)
from templates.messages import Phrase
from templates.town.model import PENALTIES, PLAN_SETS

LineKind = Literal["plan", "track", "temps", "estate", "missed", "phase", "extra", "tie", "slip"]

_MOST_RIVALS_NAMED = 8


@dataclass(frozen=True)
class Line:
    part: str  # a key of the score
    points: int
    fields: tuple[str, ...]
    phrase: Phrase
    kind: LineKind

    @property
    def text(self) -> str:
        return str(self.phrase)


@dataclass(frozen=True)
class TempRace:
    """Who had how many temps at a table."""

    counts: Sequence[tuple[str | Phrase, int]]  # by name, the most first
    game: Game

    @classmethod
    def of(cls, names: Sequence[str], records: Sequence[Record], game: Game) -> "TempRace":
        counts: list[tuple[str | Phrase, int]] = [
            (name, record.crossed["track.temps"]) for name, record in zip(names, records, strict=True)
        ]
        counts += [(Phrase("explanation.another_player"), count) for count in game.other_temps]
        return cls(sorted(counts, key=lambda entry: -entry[1]), game)


def explain(
    record: Record,
    score: Score,
    source: TempsFrom,
    race: TempRace,
    temp_boxes: frozenset[int],
    ties: Sequence[Phrase],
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
    sheet = analysed(record)
    return (*_plans(record, plan_ids), *_tracks(sheet), *_estates(sheet), *_variants(sheet))


def _plans(record: Record, plan_ids: tuple[str, ...]) -> Iterator[Line]:
    in_play = {plan.set: plan for plan in record.rules.plans if plan.id in plan_ids}
    for number, points in zip(PLAN_SETS, record.plans, strict=True):
        plan = in_play.get(number)
        name = (
            Phrase("explanation.plan", plan=plan.id, needs=describe_plan(plan))
            if plan
            else Phrase("explanation.plan_set", number=number)
        )
        values = (
            {plan.later: "explanation.later_value", plan.first: "explanation.first_value"} if plan else {}
        )
        code = values.get(points, "explanation.written_value") if points else "explanation.unclaimed"
        text = Phrase(code, plan=name, points=points)
        yield Line("plans", points or 0, (f"plan.{number}",), text, "plan")


def _tracks(sheet: AnalysedRecord) -> Iterator[Line]:
    for avenue in sheet.avenues:
        if sheet.boxes[track := f"park.{avenue.number}"] or sheet.rules.valued_tracks[track][0]:
            value, fields, text = _track(sheet, track, "park")
            yield Line(
                "parks", value, fields, Phrase("explanation.park", street=avenue.number, track=text), "track"
            )
    for part in ("pools", *PENALTIES):
        value, fields, text = _track(sheet, f"track.{part}", TRACK_NAMES[part])
        yield Line(
            part,
            -value if part in PENALTIES else value,
            fields,
            Phrase("explanation.track", track=text),
            "track",
        )


def _track(sheet: AnalysedRecord, track: str, kind: str) -> tuple[int, tuple[str, ...], Phrase]:
    """Its value, the crossed boxes with the open one that gives the value, and the same in words."""
    crossed, boxes = sheet.crossed[track], sheet.boxes[track]
    value = sheet.rules.valued_tracks[track][crossed]
    fields = tuple(f"{track}.{box}" for box in range(1, min(crossed + 1, boxes) + 1))
    if crossed == boxes:
        return value, fields, Phrase("explanation.track_full", kind=kind, value=value)
    return value, fields, Phrase("explanation.track_open", boxes=boxes_crossed(crossed, kind), value=value)


def _estates(sheet: AnalysedRecord) -> Iterator[Line]:
    plots = [(avenue, lots) for avenue in sheet.avenues for lots in avenue.plots()]
    estates = [
        (avenue, lots)
        for avenue, lots in plots
        if frozenset((avenue.number, lot) for lot in lots) in sheet.estates
    ]
    worth = {}
    for size in range(1, len(sheet.rules.tracks.estates) + 1):
        worth[size], fields, text = _track(sheet, f"track.estate{size}", "estate")
        if sheet.crossed[f"track.estate{size}"] or any(len(lots) == size for _, lots in estates):
            yield Line(
                "estates", 0, fields, Phrase("explanation.estate_track", size=size, track=text), "track"
            )
    for avenue, lots in plots:
        fields = tuple(f"lot.{avenue.number}.{lot}" for lot in lots)
        if (avenue, lots) in estates:
            text = Phrase(
                "explanation.estate",
                street=avenue.number,
                lots=span_named(lots),
                count=len(lots),
                worth=worth[len(lots)],
            )
            yield Line("estates", worth[len(lots)], fields, text, "estate")
        elif not avenue.houses.isdisjoint(lots):
            yield Line(
                "estates",
                0,
                fields,
                Phrase(
                    "explanation.no_estate",
                    street=avenue.number,
                    lots=span_named(lots),
                    flaws=_flaws(avenue, lots, len(worth)),
                ),
                "missed",
            )


def _flaws(avenue: AnalysedStreet, lots: range, largest: int) -> list[Phrase]:
    gaps = [lot for lot in lots if lot not in avenue.houses]
    flaws = [Phrase("explanation.gaps", count=len(gaps), lots=lots_named(gaps))] if gaps else []
    if len(lots) > largest:
        length = Phrase("explanation.lots" if gaps else "explanation.houses", count=len(lots))
        flaws.append(Phrase("explanation.too_long", length=length, most=largest))
    return flaws


def _variants(sheet: AnalysedRecord) -> Iterator[Line]:
    for own in variant_rules(sheet.rules):
        for points, fields, text, kind in own.explain(sheet):
            yield Line(own.variant.part, points, tuple(fields), text, kind)


def _temps_text(record: Record, points: int, source: TempsFrom, race: TempRace) -> Phrase:
    count, temps = record.crossed["track.temps"], record.rules.temps
    if source == "solo":
        return Phrase(
            "explanation.temps_solo", temps=count, needed=temps.solo_needed, points=temps.solo_points
        )
    if source == "written":
        return Phrase("explanation.temps_written", temps=count, points=points)
    if source == "assumed":
        return (
            Phrase("explanation.temps_assumed", temps=count)
            if count
            else Phrase("explanation.no_temps", temps=count)
        )
    ahead = len({other for _, other in race.counts if other > count})
    place = (
        Phrase(f"explanation.place_{ahead + 1}")
        if ahead < len(temps.places)
        else Phrase("explanation.no_place", count=len(temps.places))
    )
    rivals = [
        Phrase("explanation.rival", name=name, temps=other)
        for name, other in race.counts[:_MOST_RIVALS_NAMED]
    ]
    if (more := len(race.counts) - len(rivals)) > 0:
        rivals.append(Phrase("explanation.more_rivals", more=more, temps=race.counts[_MOST_RIVALS_NAMED][1]))
    return Phrase(
        "explanation.temps" if count else "explanation.no_temps_at_table",
        temps=count,
        place=place,
        rivals=rivals,
    )


def _slips(record: Record, score: Score) -> Iterator[Line]:
    for part, finding in explained_slips(record, score):
        yield Line(part, 0, finding.fields, finding.problem, "slip")
