"""What a series of games shows. The fields are the keys of the JSON."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, pstdev

from scanner.play.engine.variant import plays_of
from scanner.play.playtest.series import ENDINGS, BotResult, Played, Setting
from scanner.play.strategists import strategies_for
from templates.town.model import PENALTIES
from templates.town.variant import variant_classes

_TAIL = 0.1


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float
    low: int  # a tenth lie below
    high: int  # and a tenth above
    counts: Mapping[int, int]  # how often each value came


@dataclass(frozen=True)
class PartFigures:
    mean: float
    share: float  # of the points before penalties


@dataclass(frozen=True)
class PlanFigures:
    games: int  # in which it was in play
    met: float  # the share of their players
    round: float | None  # the mean, of those who met it


@dataclass(frozen=True)
class TrackFigures:
    boxes: float  # the mean crossed
    worthwhile: float  # the share of players for whom it was


@dataclass(frozen=True)
class StrategyFigures:
    players: int
    mean: float
    wins: float  # the share of its players


@dataclass(frozen=True)
class Figures:
    totals: Spread
    rounds: Spread
    endings: Mapping[str, float]  # shares of the games
    parts: Mapping[str, PartFigures]
    plans: Mapping[str, PlanFigures]  # those that were in play
    tracks: Mapping[str, TrackFigures]
    strategies: Mapping[str, StrategyFigures]  # those that played
    feats: Mapping[str, Mapping[str, float]]  # shares of the players. In the JSON, each variant's is a key.


def figures_of(setting: Setting, games: Sequence[Played]) -> Figures:
    seats = seats_of(games)
    means = {part: fmean(seat.points[part] for seat in seats) for part in setting.rules.score_parts}
    gains = sum(mean for part, mean in means.items() if part not in PENALTIES)
    endings = [ending for ending in ENDINGS if ending != "deck" or setting.mode == "solo"]
    return Figures(
        totals=_spread(seat.points["total"] for seat in seats),
        rounds=_spread(game.rounds for game in games),
        endings={ending: fmean(game.ending == ending for game in games) for ending in endings},
        parts={part: PartFigures(mean, mean / gains if gains else 0) for part, mean in means.items()},
        plans={plan: _plan(plan, with_it) for plan in setting.plans if (with_it := games_with(plan, games))},
        tracks={
            track: TrackFigures(
                fmean(seat.crossed[track] for seat in seats),
                fmean(was_worthwhile(track, seat) for seat in seats),
            )
            for track in setting.tracks
        },
        strategies={
            strategy.name: StrategyFigures(
                len(own), fmean(seat.points["total"] for seat in own), fmean(seat.rank == 1 for seat in own)
            )
            for strategy in strategies_for(setting.rules)
            if (own := [seat for seat in seats if seat.strategy == strategy.name])
        },
        feats={
            key: {
                feat: fmean(seat.feats[key][feat] for seat in seats) for feat in seats[0].feats.get(key, ())
            }
            for key in feat_words()
        },
    )


def feat_words() -> dict[str, Mapping[str, str]]:
    """For each variant that has feats, the keys of their texts."""
    plays = plays_of(tuple(kind() for kind in variant_classes()))
    return {play.variant.key: play.feats for play in plays if play.feats}


def seats_of(games: Iterable[Played]) -> list[BotResult]:
    return [seat for game in games for seat in game.seats]


def games_with(plan: str, games: Iterable[Played]) -> list[Played]:
    return [game for game in games if plan in game.plans]


def was_worthwhile(track: str, seat: BotResult) -> bool:
    """A bot takes a penalty only if it pays. Other boxes are free, so they must have earned something."""
    crossed, gained = seat.crossed[track], seat.gained[track]
    if track in ("track.bis", "track.roundabouts"):
        return crossed > 0
    if track == "track.temps":
        return gained > 1
    return gained >= crossed > 0


def _spread(values: Iterable[int]) -> Spread:
    ordered = sorted(values)
    tail = int(len(ordered) * _TAIL)
    return Spread(fmean(ordered), pstdev(ordered), ordered[tail], ordered[-1 - tail], dict(Counter(ordered)))


def _plan(plan: str, games: Sequence[Played]) -> PlanFigures:
    seats = seats_of(games)
    rounds = [seat.met[plan] for seat in seats if plan in seat.met]
    return PlanFigures(len(games), len(rounds) / len(seats), fmean(rounds) if rounds else None)
