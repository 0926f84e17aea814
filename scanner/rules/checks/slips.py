"""What probably went wrong in a player's own sum: the usual slip that gives just the written figure."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scanner.rules.analysis import SHEETS_REMEMBERED, analysed
from scanner.rules.checks.sums import Slip, find_slips, slip_finding
from scanner.rules.finding import Finding
from scanner.rules.record import Record
from scanner.rules.scoring import SCORE_PARTS, Score
from scanner.rules.wording import TRACK_NAMES, span_named
from templates.messages import Phrase
from templates.town.fields import parse_field
from templates.town.model import PENALTIES, Track

_CARRY = 10


class UsualSlip(NamedTuple):
    sums: tuple[str, ...]  # the keys of the written sums that it shows in, from the smallest to a part
    change: int  # in each of them
    phrase: Phrase | None


class ExplainedSlip(NamedTuple):
    part: str  # the key of the score that it lies in, as far as that can be told
    finding: Finding


@lru_cache(maxsize=SHEETS_REMEMBERED)
def explained_slips(record: Record, score: Score) -> tuple[ExplainedSlip, ...]:
    """A finding for each wrong sum, with its likely cause."""
    causes = ((slip, _likely_cause(record, score, slip)) for slip in find_slips(record, score))
    return tuple(
        ExplainedSlip(_part(slip, cause), slip_finding(slip, cause.phrase)) for slip, cause in causes
    )


def _likely_cause(record: Record, score: Score, slip: Slip) -> UsualSlip:
    """A slip within a part is ruled out by any sum on the way that the player wrote."""
    key = slip.keys[0]
    for cause in _causes(record, score, key, slip.written, slip.expected):
        sums = (*cause.sums, "total")
        shows_here = key in sums and record.written.keys().isdisjoint(sums[: sums.index(key)])
        if cause.change == slip.written - slip.expected and shows_here:
            return cause
    return UsualSlip((), 0, None)


def _part(slip: Slip, cause: UsualSlip) -> str:
    field = parse_field(slip.fields[0])
    own = field.topic if field.street else "estates" if field.number else field.key
    return next((key for key in (own, *cause.sums) if key in SCORE_PARTS), "total")


def _causes(record: Record, score: Score, key: str, written: int, expected: int) -> Iterator[UsualSlip]:
    """The likeliest first."""
    if key == "total":
        yield from _in_adding_up(score)
    yield from _in_estates(record, key)
    yield from _in_tracks(record, score)
    count = record.crossed["track.temps"]
    for points in (*record.rules.temps.places, 0) if count else ():
        yield UsualSlip(("temps",), points - score.temps, Phrase("slip.temps_place", points=points))
    yield UsualSlip(("temps",), count - score.temps, Phrase("slip.temps_count"))
    if abs(expected) >= _CARRY and str(abs(written)) == str(abs(expected))[::-1]:
        yield UsualSlip((key,), written - expected, Phrase("slip.swapped"))
    if key in ("total", "estates", "parks", "plans", "extras"):
        yield UsualSlip((key,), -_CARRY, Phrase("slip.carry_dropped"))
        yield UsualSlip((key,), _CARRY, Phrase("slip.carry_doubled"))


def _in_adding_up(score: Score) -> Iterator[UsualSlip]:
    parts = score.parts
    penalties = sum(parts[part] for part in PENALTIES)
    for part in PENALTIES:
        yield UsualSlip((), -2 * parts[part], Phrase("slip.penalty_added", points=-parts[part], part=part))
    yield UsualSlip((), -2 * penalties, Phrase("slip.penalties_added"))
    for part in SCORE_PARTS:
        yield UsualSlip((), -parts[part], Phrase("slip.part_left_out", points=abs(parts[part]), part=part))
    yield UsualSlip((), -penalties, Phrase("slip.penalties_left_out"))


def _in_estates(record: Record, key: str) -> Iterator[UsualSlip]:
    tracks = record.rules.tracks.estates
    plots = [(avenue, lots) for avenue in analysed(record).avenues for lots in avenue.plots()]
    for avenue, lots in sorted(plots, key=lambda plot: plot[0].houses.issuperset(plot[1])):
        houses, place = (
            len(avenue.houses.intersection(lots)),
            Phrase("slip.place", lots=span_named(lots), street=avenue.number),
        )
        is_estate = houses == len(lots) <= len(tracks)
        for size in dict.fromkeys((min(len(lots), len(tracks)), min(houses, len(tracks))) if houses else ()):
            worth = 1 if key == f"count.{size}" else tracks[size - 1][record.crossed[f"track.estate{size}"]]
            sums = (f"count.{size}", f"estates.{size}", "estates")
            if is_estate:
                yield UsualSlip(sums, -worth, Phrase("slip.estate_missed", place=place))
            elif houses == len(lots):
                yield UsualSlip(sums, worth, Phrase("slip.long_run", place=place))
            else:
                yield UsualSlip(sums, worth, Phrase("slip.unfinished_run", place=place))


def _in_tracks(record: Record, score: Score) -> Iterator[UsualSlip]:
    rules, crossed = record.rules, record.crossed
    for street, row in enumerate(rules.streets, 1):
        sums, name = (f"parks.{street}", "parks"), Phrase("slip.park_track", street=street)
        yield from _misread(row.parks, crossed[f"park.{street}"], 1, sums, name)
    for size, values in enumerate(rules.tracks.estates, 1):
        sums, name = (f"estates.{size}", "estates"), Phrase("slip.estate_track", size=size)
        yield from _misread(values, crossed[f"track.estate{size}"], score.estate_counts[size - 1], sums, name)
    for part in ("pools", *PENALTIES):
        track, sign = f"track.{part}", -1 if part in PENALTIES else 1
        shown = (part,) if part in ("pools", "bis") else (part, "penalties")
        name = Phrase("slip.track", kind=TRACK_NAMES[part])
        yield from _misread(rules.valued_tracks[track], crossed[track], sign, shown, name)


def _misread(
    values: Track, crossed: int, factor: int, sums: tuple[str, ...], name: Phrase
) -> Iterator[UsualSlip]:
    if crossed:
        text = Phrase("slip.last_crossed", track=name, value=values[crossed - 1])
        yield UsualSlip(sums, factor * (values[crossed - 1] - values[crossed]), text)
