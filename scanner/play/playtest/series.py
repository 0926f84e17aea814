"""The numbered games of a playtest. A game depends on its setting and its number, and on nothing else."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple, TypeVar, get_args

from scanner.play.engine import Board, Match, Move, Outcome, apply_move, outcomes, start_match
from scanner.play.engine.goals import ways_to_claim
from scanner.play.engine.variant import variant_plays
from scanner.play.strategists import PLANNER, Strategist, Strategy, strategies_for, view_of
from templates.dealing.shuffle import deal_game
from templates.town.model import PLAN_SETS, Mode, Rules

T = TypeVar("T")
Ending = Literal["plans", "full", "refusals", "deck"]
ENDINGS: tuple[Ending, ...] = get_args(Ending)


class Setting(NamedTuple):
    rules: Rules
    players: int
    seed: int
    advanced: bool

    @property
    def mode(self) -> Mode:
        return "solo" if self.players == 1 else "standard"

    @property
    def plans(self) -> list[str]:
        return [plan.id for plan in self.rules.plans if self.advanced or not plan.advanced]

    @property
    def tracks(self) -> list[str]:
        """Those that a player may choose to cross."""
        closed = ("track.refusals", *(() if self.advanced else ("track.roundabouts",)))
        return [track for track, boxes in self.rules.box_counts.items() if boxes and track not in closed]


class Fixture(NamedTuple):
    """One game to be played."""

    setting: Setting
    number: int
    plans: tuple[str, ...] = ()  # to be in play, in place of their sets' next ones
    all_planners: bool = False


class BotResult(NamedTuple):
    strategy: str
    points: Mapping[str, int]
    rank: int
    met: Mapping[str, int]  # the round, by the plan's id
    crossed: Mapping[str, int]  # boxes, by track
    gained: Mapping[str, int]  # the points that those boxes added
    feats: Mapping[str, Mapping[str, bool]]  # by the variant's key


class Played(NamedTuple):
    rounds: int
    ending: Ending
    plans: tuple[str, ...]
    seats: tuple[BotResult, ...]
    all_planners: bool


def play_fixture(fixture: Fixture) -> Played:
    setting = fixture.setting
    rules, players = setting.rules, setting.players
    random = Random(f"{setting.seed}/{fixture.number}")
    deal = deal_game(rules, setting.mode, random.getrandbits(64), players, setting.advanced)
    match = start_match(rules, replace(deal, plans=_plans_in_play(fixture)), players)
    choices = (PLANNER,) if fixture.all_planners else strategies_for(rules)
    seats = range(fixture.number * players, (fixture.number + 1) * players)
    strategies = [_in_turn(list(choices), seat, f"{setting.seed}/strategies") for seat in seats]
    bots = [Strategist(strategy, rules, random) for strategy in strategies]
    met: list[dict[str, int]] = [{} for _ in bots]
    while not match.over:
        as_round_began, number = match.boards, match.round
        while match.round == number and not match.over:
            move = bots[match.seat].choose(view_of(match, as_round_began))
            for plan in _newly_met(match, move):
                met[match.seat].setdefault(plan, number)
            match = apply_move(match, move)
    results = zip(strategies, outcomes(match), match.boards, met, strict=True)
    return Played(
        match.round,
        _ending(match),
        match.deal.plans,
        tuple(_seat(*result) for result in results),
        fixture.all_planners,
    )


def _newly_met(match: Match, move: Move) -> list[str]:
    if move.kind == "claim":
        return [plan.id for plan in match.plans if plan.set == move.number]
    board = match.board
    held_back = move.kind == "end" and len(board.claims) == len(PLAN_SETS) - 1  # so as not to end the game
    return [
        plan.id
        for plan in match.plans
        if held_back and plan.set not in board.claims and ways_to_claim(board, plan)
    ]


def _in_turn(choices: list[T], turn: int, seed: str) -> T:
    """Each comes up once before any comes up again, so that few games give all an equal share."""
    lap, place = divmod(turn, len(choices))
    return Random(f"{seed}/{lap}").sample(choices, len(choices))[place]


def _plans_in_play(fixture: Fixture) -> tuple[str, ...]:
    setting, plans = fixture.setting, []
    for number in PLAN_SETS:
        usable = [plan.id for plan in setting.rules.plans if plan.set == number and plan.id in setting.plans]
        if choices := [plan for plan in usable if plan in fixture.plans] or usable:
            plans.append(_in_turn(choices, fixture.number, f"{setting.seed}/set {number}"))
    return tuple(plans)


def _ending(match: Match) -> Ending:
    if any(len(board.claims) == len(PLAN_SETS) for board in match.boards):
        return "plans"
    if any(board.is_full for board in match.boards):
        return "full"
    return "deck" if all(board.spare_boxes["track.refusals"] for board in match.boards) else "refusals"


def _seat(strategy: Strategy, outcome: Outcome, board: Board, met: Mapping[str, int]) -> BotResult:
    rules = board.rules
    gained = {
        track: values[board.crossed[track]] - values[0] for track, values in rules.valued_tracks.items()
    }
    sizes = [len(estate) for estate in board.estates()]
    for size in range(1, len(rules.tracks.estates) + 1):
        gained[f"track.estate{size}"] *= sizes.count(size)
    gained["track.temps"] = outcome.points["temps"]
    feats = {play.variant.key: play.achieved(board) for play in variant_plays(rules)}
    return BotResult(strategy.name, outcome.points, outcome.rank, met, board.crossed, gained, feats)
