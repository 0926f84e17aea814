"""Seeded players for the turn engine. A bot rates each legal move by its style and takes the best."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from scanner.play.engine import Match, Move, legal_moves
from scanner.play.engine.board import Board, Gap
from templates.town.model import Effect, Place, Plan

ALWAYS = 100.0  # a rating above any other
WISHES_OF_PLAN: Mapping[str, tuple[Effect, ...]] = {
    "estates": ("surveyor",),
    "bis": ("bis",),
    "temps": ("temp",),
    "parks": ("park",),
    "pools": ("pool",),
    "parks-pools": ("park", "pool"),
    "parks-pools-roundabout": ("park", "pool"),
}


@dataclass(frozen=True)
class Temperament:
    """Weights, in units of one lot's distance from where a number belongs."""

    name: str
    whim: float = 0.7
    plans: float = 1.0
    spots: float = 0.3  # for lots by a variant's things
    likes: Mapping[Effect, float] = field(default_factory=dict)


STYLES = (
    Temperament("steady"),
    Temperament("planner", whim=0.4, plans=2.5),
    Temperament("gardener", likes={"park": 1.5, "pool": 2.5}),
    Temperament("copier", likes={"bis": 4.0}),
    Temperament("hirer", likes={"temp": 3.0, "agent": 0.5}),
    Temperament("collector", whim=0.4, spots=2.5, likes={"bis": 1.0}),
)
CARELESS = Temperament("careless")  # any legal move will do


class Bot:
    def __init__(self, style: Temperament, match: Match, random: Random) -> None:
        self.style = style
        self.random = random
        board = match.board
        self.fences, self.plan_lots = _lay_out(board, match.plans, random)
        self.spot_lots = _lots_by_spots(board)
        self.likes = dict(style.likes)
        for plan in match.plans:
            for effect in WISHES_OF_PLAN.get("estates" if plan.sizes else plan.kind, ()):
                self.likes[effect] = self.likes.get(effect, 0) + style.plans / 2

    def choose(self, match: Match) -> Move:
        moves = legal_moves(match)
        if self.style is CARELESS:
            kind = self.random.choice(sorted({move.kind for move in moves}))
            return self.random.choice([move for move in moves if move.kind == kind])
        board = match.board
        gaps = {(gap.street, lot): gap for gap in board.gaps() for lot in gap.lots}
        stuck = any(move.kind == "refuse" for move in moves)
        whim, roll = self.style.whim, self.random.random
        return max(moves, key=lambda move: self._rate(board, move, gaps, stuck) + whim * roll())

    def _rate(self, board: Board, move: Move, gaps: Mapping[Place, Gap], stuck: bool) -> float:
        match move.kind:
            case "write":
                misfit = _misfit(board, move, gaps[move.place])
                return self._appeal(move.place) + self._effect_appeal(board, move) - misfit
            case "copy":
                return (
                    self.likes.get("bis", 0) + self._appeal(move.place) + 2 * _cramped(gaps[move.place]) - 1
                )
            case "roundabout":
                gap = gaps[move.place]
                return (stuck and len(gap.lots) > 1) * 2 - ALWAYS + (move.place[1] == gap.lots[0]) - 1
            case "fence":
                return 2 if move.place in self.fences else -0.2
            case "agent":
                return 1 + sum(len(estate) == move.number for estate in board.estates()) / 4
            case "refuse":
                return -ALWAYS
            case "end" | "reshuffle":
                return 0
        return ALWAYS

    def _appeal(self, place: Place) -> float:
        for_plans = self.style.plans * (place in self.plan_lots) / 3
        return for_plans + self.style.spots * (place in self.spot_lots)

    def _effect_appeal(self, board: Board, move: Move) -> float:
        street, lot = move.place
        has_pool = lot in board.rules.streets[street - 1].pools
        if move.effect is None or (move.effect == "pool" and not has_pool):
            return 0
        if move.effect == "park" and not board.spare_boxes[f"park.{street}"]:
            return 0
        bonus = {"pool": 1.5, "surveyor": 1.0, "park": 0.5}.get(move.effect, 0)
        return bonus + self.likes.get(move.effect, 0) + (move.effect != "pool" and has_pool) * -0.3


def _lots_by_spots(board: Board) -> set[Place]:
    streets, lots = board.rules.streets, set()
    for _, site, (street, lot) in (spot for variant in board.rules.variants for spot in variant.spots()):
        lots.add((street, lot))
        if site == "hedge":
            lots.add((street, lot + 1))
        elif site == "road":
            lots.add((street + 1, lot + streets[street].lots - streets[street - 1].lots))
    return lots


def _misfit(board: Board, move: Move, gap: Gap) -> float:
    """How far a number is from its natural lot, and how many lots it leaves no number for."""
    deck = board.rules.deck
    above, below = max(gap.above, deck[0].number - 1), min(gap.below, deck[-1].number + 1)
    left, right = move.place[1] - gap.lots[0], gap.lots[-1] - move.place[1]
    natural = (move.number - above) / max(below - above, 1) * (len(gap.lots) + 1) - 1
    starved = max(left - (move.number - above - 1), 0) + max(right - (below - move.number - 1), 0)
    # A wide range of numbers is worth keeping open for later.
    return abs(left - natural) + 2 * starved + (below - above) / len(gap.lots) / 4


def _cramped(gap: Gap) -> bool:
    return gap.below - gap.above - 1 < len(gap.lots)


def _lay_out(board: Board, plans: tuple[Plan, ...], random: Random) -> tuple[set[Place], set[Place]]:
    """Where a bot means to put its fences, and the lots that it needs for the plans."""
    fences: set[Place] = set()
    needed: set[Place] = set()
    room = {street: board.street_lots(street) for street in board.street_numbers}
    for plan in random.sample(plans, len(plans)):
        if plan.street:
            needed.update(board.street_lots(plan.street))
        for size in sorted(plan.sizes, reverse=True):
            if streets := [street for street, lots in room.items() if len(lots) >= size]:
                street = random.choice(streets)
                estate, room[street] = room[street][:size], room[street][size:]
                needed.update(estate)
                fences.add(estate[-1])
    for lots in room.values():
        step = random.randint(2, len(board.rules.tracks.estates))
        fences.update(lots[step - 1 :: step])
    return fences, needed
