"""Scores, the places for temps, and ranks."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.variant import variant_rules
from templates.town.model import Temps

TempsFrom = Literal["table", "solo", "other-temps", "written", "assumed"]
Merits = tuple[int, ...]
"""The greater ranks higher: the total, the number of estates, those of 1 house, of 2, and so on."""

ScorePart = Literal[
    "plans", "parks", "pools", "temps", "estates", "ducklings", "extras", "bis", "roundabouts", "refusals"
]
SCORE_PARTS: tuple[str, ...] = get_args(ScorePart)


@dataclass(frozen=True)
class Score:
    """Penalties are negative."""

    plans: int
    parks: int
    pools: int
    temps: int
    estates: int
    bis: int
    roundabouts: int
    refusals: int
    estate_counts: tuple[int, ...]  # of 1 house, of 2, and so on
    working: Mapping[str, int] = field(hash=False)  # the working boxes: parks.S, count.N and so on
    ducklings: int = 0
    extras: int = 0

    @cached_property
    def total(self) -> int:
        return sum(getattr(self, part) for part in SCORE_PARTS)

    @property
    def parts(self) -> dict[str, int]:
        """The `score` of a report: every part, then the total."""
        return {part: getattr(self, part) for part in (*SCORE_PARTS, "total")}

    @property
    def standing(self) -> Merits:
        return merits(self.total, self.estate_counts)


def score_town(sheet: AnalysedRecord, temps: int) -> Score:
    record = sheet.record
    worth = {track: values[record.crossed[track]] for track, values in sheet.rules.valued_tracks.items()}
    sizes = range(1, len(sheet.rules.tracks.estates) + 1)
    counts = Counter(len(estate) for estate in sheet.estates)
    parks = {f"parks.{avenue.number}": worth[f"park.{avenue.number}"] for avenue in sheet.avenues}
    estates = {f"estates.{size}": counts[size] * worth[f"track.estate{size}"] for size in sizes}
    parts, by_street = _variant_points(sheet)
    return Score(
        plans=sum(points or 0 for points in record.plans),
        parks=sum(parks.values()),
        pools=worth["track.pools"],
        temps=temps,
        estates=sum(estates.values()),
        bis=-worth["track.bis"],
        roundabouts=-worth["track.roundabouts"],
        refusals=-worth["track.refusals"],
        estate_counts=tuple(counts[size] for size in sizes),
        working={**parks, **{f"count.{size}": counts[size] for size in sizes}, **estates, **by_street},
        **parts,
    )


def _variant_points(sheet: AnalysedRecord) -> tuple[dict[str, int], dict[str, int]]:
    """By the part of the score, and by the working box of a street."""
    parts: Counter[str] = Counter()
    by_street: Counter[str] = Counter()
    for own in variant_rules(sheet.rules):
        part, points = own.variant.part, own.points(sheet)
        parts[part] += sum(points.values())
        for avenue in sheet.avenues if own.variant.by_street else ():
            by_street[f"{part}.{avenue.number}"] += points.get(avenue.number, 0)
    return parts, by_street


def temp_points(records: Sequence[Record], game: Game) -> list[tuple[int, TempsFrom]]:
    """Each sheet's points for temps, and where they come from."""
    counts = [record.crossed["track.temps"] for record in records]
    sheets = [(count, record.rules.temps) for count, record in zip(counts, records, strict=True)]
    if game.solitary:
        return [(temps.solo_points if count >= temps.solo_needed else 0, "solo") for count, temps in sheets]
    if len(records) == 1 and not game.other_temps and game.players != 1:
        return [_lone_temp_points(records[0])]
    rivals = {*counts, *game.other_temps}
    source: TempsFrom = "other-temps" if game.other_temps else "table"
    return [(_place_points(count, rivals, temps), source) for count, temps in sheets]


def _place_points(count: int, rivals: set[int], temps: Temps) -> int:
    ahead = sum(rival > count for rival in rivals)
    return temps.places[ahead] if count and ahead < len(temps.places) else 0


def _lone_temp_points(record: Record) -> tuple[int, TempsFrom]:
    count, temps = record.crossed["track.temps"], record.rules.temps
    written = record.written.get("temps")
    # Points that no place pays are a slip, and get an `arithmetic` warning.
    if written is not None and (written == 0 or (count and written in temps.places)):
        return written, "written"
    return _place_points(count, set(), temps), "assumed"


def temps_may_change(records: Sequence[Record], game: Game) -> list[bool]:
    """For each sheet, whether sheets that are missing could still change its points for temps."""
    counts = [record.crossed["track.temps"] for record in records]
    rivals = {*counts, *game.other_temps}
    missing = 0 if game.solitary else missing_players(len(records), game)

    def may_change(record: Record, count: int, points: int, source: TempsFrom) -> bool:
        higher = [more for more in range(count + 1, record.rules.tracks.temps + 1) if more not in rivals]
        unseen = len(higher) if source == "assumed" and game.players is None else missing
        outcomes = (
            _place_points(count, {*rivals, *higher[:n]}, record.rules.temps)
            for n in range(min(unseen, len(higher)) + 1)
        )
        return unseen > 0 and any(other != points for other in outcomes)

    return [
        may_change(record, count, *temps)
        for record, count, temps in zip(records, counts, temp_points(records, game), strict=True)
    ]


def missing_players(sheets: int, game: Game) -> int:
    """Those who are known to have played, and whose temps are not known."""
    return max((game.players or 0) - sheets - len(game.other_temps), 0)


def rank_scores(scores: Sequence[Score]) -> list[int]:
    """Players who tie on everything share a rank, and the next is skipped: 1, 1, 3."""
    standings = [score.standing for score in scores]
    rising = sorted(standings)
    return [len(rising) - bisect_right(rising, standing) + 1 for standing in standings]


def merits(total: int, estate_counts: Sequence[int]) -> Merits:
    return total, sum(estate_counts), *estate_counts


def tie_break(one: Merits, other: Merits) -> int | None:
    """The size of estate that decides between equal totals, or 0 for all estates. None if nothing does."""
    counts = enumerate(zip(one[1:], other[1:], strict=False))
    deciding = (size for size, (mine, theirs) in counts if mine != theirs)
    return next(deciding, None) if one[0] == other[0] else None
