"""A bot that plays to win: it takes the house and effect that add most to what its sheet may still earn."""

from math import inf
from random import Random

from scanner.play.engine.board import Board
from scanner.play.engine.goals import ways_to_claim
from scanner.play.engine.match import Move
from scanner.play.engine.moves import build_roundabout
from scanner.play.engine.result import points_so_far
from scanner.play.strategists.blueprint import Blueprint, draw_blueprint
from scanner.play.strategists.errands import best_errand
from scanner.play.strategists.odds import best_slope, odds_of
from scanner.play.strategists.position import Position
from scanner.play.strategists.ratings import (
    Rated,
    next_penalty,
    rated_copies,
    rated_houses,
    rated_roundabouts,
)
from scanner.play.strategists.strategies import Strategy
from scanner.play.strategists.view import BotView
from scanner.play.strategists.worth import BARE_LOT, Worths
from templates.town.model import PLAN_SETS, Place, Plan, Rules

_ROUNDS_PER_BLUEPRINT = 3
_LOTS_IN_A_TURN = 2  # a house, and a copy or a roundabout
_SAFE_LEAD = 2.5  # in effects: what a rival may yet gain in the last round
_WHIM = 0.1  # in effects
_CHANCE_WORTH_RESERVING = 0.15  # of a plan that uses up houses
_ROUNDABOUT_HASTE = 0.4  # in effects: what a roundabout must gain while a better place may yet show
_BLUEPRINT_SAY = 0.5  # in whether a roundabout is built; the rest is what it does for the numbers

_END = Move("end")


class Strategist:
    def __init__(self, strategy: Strategy, rules: Rules, random: Random) -> None:
        self._strategy = strategy
        self._odds = odds_of(rules)
        self._whims = {
            (number, lot): random.random() * _WHIM * self._odds.effect_worth
            for number, street in enumerate(rules.streets, 1)
            for lot in range(1, street.lots + 1)
        }
        self._blueprint = Blueprint([], [], 0)
        self._blueprint_age = inf  # in rounds
        self._worths: Worths | None = None  # as the turn began
        self._reserved: set[Place] = set()

    def choose(self, view: BotView) -> Move:
        if view.turn.played is None and not view.board.is_full:
            return self._open_turn(view)
        return self._use_effect(view) or self._claim(view) or _END

    def _size_up(self, view: BotView, *, redraw: bool) -> Worths:
        position = Position(view, self._odds, self._strategy, view.rounds_left)
        errands = {plan: best_errand(position, plan) for plan in view.open_plans if not plan.sizes}
        if redraw:
            likely = (errand for chance, errand in errands.values() if chance > _CHANCE_WORTH_RESERVING)
            self._reserved = {place for errand in likely for place in errand.uses_up}
            self._blueprint = draw_blueprint(position, self._reserved, self._whims)
            self._blueprint_age = 0
        return Worths(position, self._blueprint, errands)

    def _open_turn(self, view: BotView) -> Move:
        self._blueprint_age += 1
        redraw = self._blueprint_age > min(_ROUNDS_PER_BLUEPRINT, view.rounds_left // 3)
        self._worths = worths = self._size_up(view, redraw=redraw)
        house = max(rated_houses(worths), key=_rating, default=None)
        if (redraw or not house) and (roundabout := self._roundabout(worths, stuck=not house)):
            self._blueprint_age = inf
            return roundabout
        return house[1] if house else Move("refuse")

    def _use_effect(self, view: BotView) -> Move | None:
        board, (played, effect), worths = view.board, view.turn, self._worths
        if played is None or worths is None:
            return None
        street, lot = played.place
        has_pool = lot in board.rules.streets[street - 1].pools
        match effect:
            case "park" if _is_worth_a_box(board, f"park.{street}"):
                return Move("park", played.place)
            case "pool" if has_pool and _is_worth_a_box(board, "track.pools"):
                return Move("pool", played.place)
            case "agent" if size := worths.agent()[1]:
                return Move("agent", number=size)
            case "surveyor":
                # A fence is for ever, so it follows a fresh blueprint.
                fences = (self._size_up(view, redraw=True) if self._blueprint_age else worths).fences
                return Move("fence", max(fences, key=fences.__getitem__)) if fences else None
            case "bis":
                worths = self._size_up(view, redraw=False)
                worth, copy = max(rated_copies(worths), key=_rating, default=(0, _END))
                if worth > 0:
                    self._blueprint_age = inf  # no fence may part the two now
                    return copy
        return None

    def _claim(self, view: BotView) -> Move | None:
        for plan in sorted(view.open_plans, key=lambda plan: -view.open_plans[plan]):
            if (ways := ways_to_claim(view.board, plan)) and not _plays_on(view, plan):
                others = (
                    estate.plot.lots for estate in self._blueprint.estates if estate.plan not in (None, plan)
                )
                wanted = self._reserved.union(*others)
                self._blueprint_age = inf
                houses = min(ways, key=lambda way: len(wanted.intersection(way)))
                return Move("claim", number=plan.set, houses=houses)
        return None

    def _roundabout(self, worths: Worths, *, stuck: bool) -> Move | None:
        """The most promising one, if a blueprint drawn around it bears the promise out."""
        position = worths.position
        view, board = position.view, position.board
        if not (view.advanced and board.spare_boxes["track.roundabouts"]):
            return None
        cost = next_penalty(board, "track.roundabouts")
        haste = _ROUNDABOUT_HASTE * self._odds.effect_worth * position.rounds / len(self._odds.fills)
        gain, move = max(rated_roundabouts(worths), key=_rating)
        if gain + position.price * (1 + stuck) < cost:
            return None
        built = view._replace(board=build_roundabout(board, move.place))
        trial = Position(built, self._odds, self._strategy, position.rounds)
        before, after = (min(sum(each.fill.values()), each.rounds + 1) for each in (position, trial))
        borne_out = draw_blueprint(trial, self._reserved, self._whims).worth - self._blueprint.worth
        borne_out += BARE_LOT * self._odds.effect_worth * (after - before) + worths.roundabouts[move.place[0]]
        gain += _BLUEPRINT_SAY * (borne_out - gain) + position.price * stuck
        return move if gain > cost + haste else None


def _rating(rated: Rated) -> float:
    return rated[0]


def _plays_on(view: BotView, plan: Plan) -> bool:
    """The last plan ends the game, which suits only a leader. Anyone else claims it when the end is near."""
    table = (view.board, *view.rivals)
    near_end = any(
        board.empty_lots <= _LOTS_IN_A_TURN or board.spare_boxes["track.refusals"] <= 1 for board in table
    )
    if len(view.board.claims) + 1 < len(PLAN_SETS) or near_end or view.rounds_in_deck == 0:
        return False
    own, *others = (points_so_far(board, table, view.solo)["total"] for board in table)
    safe_lead = _SAFE_LEAD * odds_of(view.board.rules).effect_worth
    return view.solo or own + view.open_plans[plan] < max(others) + safe_lead


def _is_worth_a_box(board: Board, track: str) -> bool:
    """Crossing is free, so only a track whose values fall is left alone."""
    values, spare = board.rules.valued_tracks[track], board.spare_boxes[track]
    return spare > 0 and best_slope(values, board.crossed[track], spare) >= 0
