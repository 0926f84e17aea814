"""What is wrong with a town.

A figure past its threshold is only a suspicion until enough games stand behind it. The thresholds lie far
from the built-in towns' figures, so that by then luck can no longer carry a sound town across one.
"""

from collections.abc import Iterator, Mapping, Sequence
from math import inf, sqrt
from statistics import fmean, median, stdev
from typing import Literal, NamedTuple

from scanner.play.playtest.figures import Figures, figures_of, games_with, seats_of
from scanner.play.playtest.series import Played, Setting
from templates.town.fields import parse_track
from templates.town.model import PENALTIES, Plan, Rules

NEVER_MET = 0.01  # the share of players. A plan that needs rare cards may be a long shot,
NEVER_MET_ESTATES = 0.05  # but every player builds estates
ALWAYS_MET = 0.75  # bots that have better things to do pass even a trifle by
# The share of a game in which the quickest players meet such a plan. The built-in towns' easiest plans are
# met by nearly all too, but they cannot be rushed.
EARLY = 0.18
EARLY_ROUNDS = 2  # however short the game
QUICKEST = 0.05  # the share of players
OUT_OF_PROPORTION = 2.7  # times a fair value, or that fraction of it
USUAL_EFFORT = 0.8  # the share of a game that passes before a middling plan is met
NEVER_WORTHWHILE = 0.025  # the share of players
SWOLLEN = 2.0  # times the built-in town's figure, both in points a round and against the other parts
DECISIVE = 0.4  # the share of all points, or of what parts the players of one table
CLEAR_LEAD = 0.08  # of the mean total, over the next best strategy
NARROWEST_SPAN = 4  # points, within which 8 in 10 totals lie; the built-in towns have about 40
LEAD_ERRORS = 3  # standard errors, by which a lead must stand

# The least games and players behind a warning. Players of one game see the same cards, so both count.
RARE_EVENT_SAMPLE = (40, 200)
USUAL_SAMPLE = (20, 60)

FlawKind = Literal[
    "never-met",
    "always-met",
    "pays-too-much",
    "pays-too-little",
    "unused-track",
    "dominant-strategy",
    "no-contest",
]


class Flaw(NamedTuple):
    kind: FlawKind
    subject: str  # a plan's id, a track, a strategy or a part of the score
    wording: str  # the key of its message
    facts: Mapping[str, float]  # that fill the message
    proven: bool

    @property
    def about(self) -> str:
        return {"unused-track": "track", "dominant-strategy": "strategy", "no-contest": "part"}.get(
            self.kind, "plan"
        )


class Yardstick(NamedTuple):
    """The built-in town."""

    rules: Rules
    figures: Figures


def suspected_flaws(setting: Setting, games: Sequence[Played], built_in: Yardstick) -> list[Flaw]:
    mixed = [game for game in games if not game.all_planners]
    figures = figures_of(setting, mixed)
    flaws: list[Flaw] = []
    for plan in setting.rules.plans:
        if plan.id in setting.plans:
            flaws += _never_met(plan, games_with(plan.id, games))
            flaws += _ease_and_pay(plan, games_with(plan.id, mixed), figures, built_in)
    flaws += _unused_tracks(setting, figures, mixed)
    if (totals := figures.totals).high - totals.low < NARROWEST_SPAN:
        span = {"low": totals.low, "high": totals.high}
        flaws.append(Flaw("no-contest", "total", "no_contest", span, _enough(mixed, USUAL_SAMPLE)))
    overpaid = any(flaw.kind == "pays-too-much" for flaw in flaws)
    for flaw in [*_swollen_parts(figures, mixed, built_in.figures)] or _clear_lead(figures, mixed):
        if not (overpaid and flaw.subject == "plans"):  # which is then the cause, and already named
            flaws.append(flaw)
    return flaws


def _enough(games: Sequence[Played], sample: tuple[int, int]) -> bool:
    return len(games) >= sample[0] and len(seats_of(games)) >= sample[1]


def _never_met(plan: Plan, games: Sequence[Played]) -> Iterator[Flaw]:
    """Neither at ordinary tables, nor where all go for the plans."""
    devoted = [game for game in games if game.all_planners]
    proven, share = _enough(devoted, RARE_EVENT_SAMPLE), NEVER_MET_ESTATES if plan.sizes else NEVER_MET
    for seats in (seats_of(devoted), seats_of(games)):
        met = sum(plan.id in seat.met for seat in seats)
        if met > share * len(seats) + (not proven):  # one lucky player does not end the inquiry
            return
    yield Flaw("never-met", plan.id, "never_met", {"met": met, "players": len(seats)}, proven)


def _ease_and_pay(
    plan: Plan, games: Sequence[Played], figures: Figures, built_in: Yardstick
) -> Iterator[Flaw]:
    if not games:
        return
    proven, own = _enough(games, USUAL_SAMPLE), figures.plans[plan.id]
    rounds = sorted(seat.met.get(plan.id, inf) for seat in seats_of(games))
    early = max(EARLY * figures.rounds.mean, EARLY_ROUNDS)
    if own.round and own.met >= ALWAYS_MET and rounds[int(QUICKEST * len(rounds))] <= early:
        yield Flaw("always-met", plan.id, "always_met", {"share": own.met, "round": own.round}, proven)
    effort = fmean(seat.met.get(plan.id, game.rounds) / game.rounds for game in games for seat in game.seats)
    # A plan may be in scale with the built-in's plans, or with this town's other points.
    fair = median(other.first for other in built_in.rules.plans) * effort / USUAL_EFFORT
    least, most = sorted(
        (fair, fair * _points_besides_plans(figures) / _points_besides_plans(built_in.figures))
    )
    if plan.first > OUT_OF_PROPORTION * max(most, 1):
        yield Flaw("pays-too-much", plan.id, "too_much", {"first": plan.first, "fair": max(most, 1)}, proven)
    elif plan.first < least / OUT_OF_PROPORTION:
        yield Flaw("pays-too-little", plan.id, "too_little", {"first": plan.first, "fair": least}, proven)


def _points_besides_plans(figures: Figures) -> float:
    return max(figures.totals.mean - figures.parts["plans"].mean, 1)


def _unused_tracks(setting: Setting, figures: Figures, games: Sequence[Played]) -> Iterator[Flaw]:
    players = len(seats_of(games))
    for track, own in figures.tracks.items():
        # Estate tracks compete for the same agents, so a sound one may be a rare choice.
        limit = 0 if parse_track(track).size else NEVER_WORTHWHILE
        # Solo temps pay all or nothing, which is not worth the turns even in the built-in towns.
        if own.worthwhile <= limit and (setting.mode, track) != ("solo", "track.temps"):
            facts = {"met": own.worthwhile * players, "players": players}
            yield Flaw("unused-track", track, "unused_track", facts, _enough(games, RARE_EVENT_SAMPLE))


def _swollen_parts(figures: Figures, games: Sequence[Played], built_in: Figures) -> Iterator[Flaw]:
    """When one part pays far too well, every bot goes for it. No bot then stands out, but the part does."""
    for part, own in figures.parts.items():
        if part in PENALTIES or max(own.share, _sway(part, games)) < DECISIVE:
            continue
        usual = built_in.parts.get(part)
        if not usual or (
            own.mean / figures.rounds.mean >= SWOLLEN * usual.mean / built_in.rounds.mean
            and own.share * (1 - usual.share) >= SWOLLEN * usual.share * (1 - own.share)
        ):
            facts = {"share": own.share, "usual_share": usual.share if usual else 0}
            yield Flaw("dominant-strategy", part, "swollen", facts, _enough(games, USUAL_SAMPLE))


def _sway(part: str, games: Sequence[Played]) -> float:
    """The share of the differences between the totals of one table that comes from this part."""
    explained = spread = 0.0
    for game in games:
        middle = fmean(seat.points["total"] for seat in game.seats)
        explained += sum((seat.points["total"] - middle) * seat.points[part] for seat in game.seats)
        spread += sum((seat.points["total"] - middle) ** 2 for seat in game.seats)
    return explained / spread if spread else 0


def _clear_lead(figures: Figures, games: Sequence[Played]) -> Iterator[Flaw]:
    margins: dict[str, list[float]] = {name: [] for name in figures.strategies}
    for game in games:
        for seat in game.seats:
            others = [other.points["total"] for other in game.seats if other is not seat]
            margins[seat.strategy].append(seat.points["total"] - fmean(others or [figures.totals.mean]))
    ranked = sorted(
        (name for name in margins if len(margins[name]) > 1), key=lambda name: -fmean(margins[name])
    )
    if len(ranked) > 1:
        best, second = margins[ranked[0]], margins[ranked[1]]
        lead = fmean(best) - fmean(second)
        error = sqrt(stdev(best) ** 2 / len(best) + stdev(second) ** 2 / len(second))
        if lead > max(CLEAR_LEAD * abs(figures.totals.mean), LEAD_ERRORS * error):
            yield Flaw(
                "dominant-strategy", ranked[0], "lead", {"lead": lead}, _enough(games, RARE_EVENT_SAMPLE)
            )
