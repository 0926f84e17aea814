"""The state of a game, and what happens between its rounds."""

from typing import Literal, NamedTuple

from scanner.play.engine.board import Board, empty_board
from templates.dealing.deal import Deal, Round
from templates.dealing.shuffle import expert_hands
from templates.town.model import PLAN_SETS, Effect, Place, Plan, Rules

MoveKind = Literal[
    "write", "refuse", "roundabout", "fence", "agent", "park", "pool", "copy", "claim", "reshuffle", "end"
]

BOTH_FAMILIES = 3
PHASE_OF_FAMILY = {"yellow": 1, "black": 2}
PHASE_OF_CARD = {"plan1": 1, "plan2": 2}


class Move(NamedTuple):
    """One step of a turn. A turn is a `write` or a `refuse`, any other steps that they allow, and `end`."""

    kind: MoveKind
    place: Place = (0, 0)  # the lot built on, or the lot before a fence
    number: int = 0  # the house number; the estate size for `agent`; the plan's set for `claim`
    effect: Effect | None = None  # that came with the number; `temp` only if it is used
    spare: int = 0  # the card left over, where a number and an effect come from two of three cards
    houses: tuple[Place, ...] = ()  # what a `copy` copies, or a `claim` uses up


class Turn(NamedTuple):
    played: Move | None = None  # the `write` or `refuse`
    effect: Effect | None = None  # yet to be used


class Match(NamedTuple):
    deal: Deal
    plans: tuple[Plan, ...]
    boards: tuple[Board, ...]
    round: int = 1
    seat: int = 0  # players move at once in the real game, so nothing here depends on the order of seats
    turn: Turn = Turn()
    hands: tuple[Round, ...] = ()
    passes: tuple[tuple[int, ...], ...] = ()  # the spare cards of each finished round
    passing: tuple[int, ...] = ()  # and of this round so far
    taken: frozenset[int] = frozenset()  # sets whose plan now pays its later value
    aaa_cards: tuple[int, ...] = (0, 0, 0)  # in the AAA's stack when each phase came
    over: bool = False

    @property
    def board(self) -> Board:
        return self.boards[self.seat]

    @property
    def cards(self) -> Round:
        return self.hands[self.seat] if self.deal.mode == "expert" else self.deal.rounds[self.round - 1]

    def pay(self, plan: Plan) -> int:
        return plan.later if plan.set in self.taken else plan.first

    def with_board(self, board: Board) -> "Match":
        return self._replace(boards=(*self.boards[: self.seat], board, *self.boards[self.seat + 1 :]))


def start_match(rules: Rules, deal: Deal, players: int = 1) -> Match:
    seats = {"standard": players, "expert": len(deal.hands)}.get(deal.mode, 1)
    plans = tuple(plan for plan in rules.plans if plan.id in deal.plans)
    return _draw_specials(Match(deal, plans, (empty_board(rules),) * seats, hands=deal.hands))


def end_turn(match: Match) -> Match:
    spare = match.turn.played.spare if match.turn.played else 0
    match = match._replace(turn=Turn(), passing=(*match.passing, spare))
    if match.seat + 1 < len(match.boards):
        return match._replace(seat=match.seat + 1)
    match = _score_phases(match, _phases_reached(match))
    if match.round == len(match.deal.rounds) or any(_ends_game(board) for board in match.boards):
        return match._replace(over=True)
    passes = (*match.passes, match.passing)
    return _draw_specials(
        match._replace(
            round=match.round + 1,
            seat=0,
            hands=expert_hands(match.deal, passes) if match.hands else (),
            passes=passes,
            passing=(),
            taken=match.taken.union(*(board.claims for board in match.boards)),
        )
    )


def _ends_game(board: Board) -> bool:
    return len(board.claims) == len(PLAN_SETS) or board.is_full or not board.spare_boxes["track.refusals"]


def _draw_specials(match: Match) -> Match:
    for card in match.deal.specials_in(match.round):
        if card == "solo":
            match = match._replace(taken=frozenset(plan.set for plan in match.plans))
            match = _score_phases(match, {*PHASE_OF_FAMILY.values(), BOTH_FAMILIES})
        else:
            match = match._replace(taken=match.taken | {int(card.removeprefix("plan"))})
    return match


def _phases_reached(match: Match) -> set[int]:
    drawn = {special.card for special in match.deal.specials if special.round <= match.round}
    phases = {phase for card, phase in PHASE_OF_CARD.items() if card in drawn}
    if len(phases) == len(PHASE_OF_CARD):
        phases.add(BOTH_FAMILIES)
    for board in match.boards:
        families = board.rules.families
        complete = [family for family in families if board.ducklings_home(family) == len(family.ducklings)]
        phases.update(PHASE_OF_FAMILY[family.name] for family in complete)
        if len(complete) == len(families):
            phases.add(BOTH_FAMILIES)
    return phases


def _score_phases(match: Match, phases: set[int]) -> Match:
    new = phases - set(match.board.phases)
    if not new or not match.board.rules.families:
        return match
    boards = tuple(
        board._replace(phases={**board.phases, **{phase: phase_points(board, phase) for phase in new}})
        for board in match.boards
    )
    stack = tuple(match.round if phase in new else cards for phase, cards in enumerate(match.aaa_cards, 1))
    return match._replace(boards=boards, aaa_cards=stack)


def phase_points(board: Board, phase: int) -> int:
    return sum(
        board.ducklings_home(family)
        for family in board.rules.families
        if phase in (PHASE_OF_FAMILY[family.name], BOTH_FAMILIES)
    )
