"""Ducklings in play. The ledger has each phase's points, and the round in which it came."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import combinations
from typing import ClassVar

from scanner.play.engine.board import Board
from scanner.play.engine.match import Match
from scanner.play.engine.variant import Boards, VariantPlay
from scanner.play.strategists.position import Position
from scanner.play.strategists.variant import Tactics
from templates.town.model import Place, Plan
from templates.variants.ducklings import BOTH_FAMILIES, PHASES, Duckling, Ducklings, Family

_PHASE_OF_CARD = {"plan1": 1, "plan2": 2}
_TRUST = 0.8  # a phase may never come, or come too soon


class DucklingPlay(VariantPlay[Ducklings]):
    feats: ClassVar[Mapping[str, str]] = {"yellow": "phase1", "black": "phase2", "both": "phase3"}

    def card_drawn(self, boards: Boards, round_number: int, special: str) -> Boards:
        return self._scored(boards, round_number, PHASES) if special == "solo" else boards

    def round_ended(self, boards: Boards, round_number: int, specials: Collection[str]) -> Boards:
        phases = {phase for card, phase in _PHASE_OF_CARD.items() if card in specials}
        if len(phases) == len(_PHASE_OF_CARD):
            phases.add(BOTH_FAMILIES)
        for board in boards:
            complete = self._complete(board)
            phases.update(family.phase for family in complete)
            if len(complete) == len(self.variant.families):
                phases.add(BOTH_FAMILIES)
        return self._scored(boards, round_number, phases)

    def points(self, board: Board) -> int:
        last = board.ledger.get(f"phase.{BOTH_FAMILIES}", self._phase_points(board, BOTH_FAMILIES))
        return last + sum(board.ledger.get(f"phase.{phase}", 0) for phase in PHASES[:-1])

    def marks(self, board: Board) -> list[str]:
        return [duckling.field for duckling in self.variant.all if _is_circled(board, duckling)]

    def is_met(self, board: Board, plan: Plan, lots: Sequence[Place]) -> bool:
        lost = [duckling for duckling in self.variant.all if not _is_circled(board, duckling)]
        if plan.kind == "road-ducklings":
            return not any(duckling.on_road for duckling in lost)
        if plan.kind == "street-ducklings":
            unfinished = {duckling.lots[0][0] for duckling in lost if not duckling.on_road}
            hedged = {duckling.lots[0][0] for duckling in self.variant.all if not duckling.on_road}
            return len(hedged - unfinished) >= plan.count
        return all(
            sum(duckling not in lost for duckling in family.ducklings) >= plan.count
            for family in self.variant.families
        )

    def achieved(self, board: Board) -> Mapping[str, bool]:
        complete, families = self._complete(board), self.variant.families
        each = {str(family.name): family in complete for family in families}
        return each | {"both": all(each.values())} if len(families) > 1 else each

    def _complete(self, board: Board) -> list[Family]:
        return [family for family in self.variant.families if _home(board, family) == len(family.ducklings)]

    def _phase_points(self, board: Board, phase: int) -> int:
        return sum(_home(board, one) for one in self.variant.families if phase in (one.phase, BOTH_FAMILIES))

    def _scored(self, boards: Boards, round_number: int, phases: Collection[int]) -> Boards:
        for phase in phases:
            if f"phase.{phase}" not in boards[0].ledger:
                boards = tuple(
                    board.noted(
                        {f"phase.{phase}": self._phase_points(board, phase), f"came.{phase}": round_number}
                    )
                    for board in boards
                )
        return boards


def _is_circled(board: Board, duckling: Duckling) -> bool:
    return duckling.lots[0] in board.numbers and duckling.lots[1] in board.numbers


def _home(board: Board, family: Family) -> int:
    home = set()
    walk = [family.parent] if family.parent in board.numbers else []
    for place in walk:
        for duckling in family.ducklings:
            if place in duckling.lots and duckling.id not in home:
                beyond = duckling.lots[duckling.lots[0] == place]
                if beyond in board.numbers:
                    home.add(duckling.id)
                    walk.append(beyond)
    return len(home)


def aaa_stack_at_phases(match: Match) -> tuple[int, ...]:
    """0 for a phase that never came. The last comes at the end of the game if not before."""
    *families, both = (match.board.ledger.get(f"came.{phase}", 0) for phase in PHASES)
    return (*families, both or match.round) if match.board.rules.variant(Ducklings) else ()


class DucklingTactics(Tactics[Ducklings]):
    def prizes(self, position: Position) -> Iterator[tuple[float, Sequence[Place]]]:
        board = position.board
        for family, paths in zip(self.variant.families, self._paths, strict=True):
            phases = sum(f"phase.{phase}" not in board.ledger for phase in (family.phase, BOTH_FAMILIES))
            for path in paths if phases else ():
                if board.roundabouts.isdisjoint(path):
                    yield _TRUST * phases, path

    def targets(self, position: Position, plan: Plan) -> Iterator[list[Place]]:
        ducklings = self.variant.all
        if plan.kind == "road-ducklings":
            yield [lot for duckling in ducklings if duckling.on_road for lot in duckling.lots]
        elif plan.kind == "street-ducklings":
            hedged = [lot for duckling in ducklings if not duckling.on_road for lot in duckling.lots]
            for streets in combinations(sorted({street for street, _ in hedged}), plan.count):
                yield [lot for lot in hedged if lot[0] in streets]
        else:
            nearest = (
                sorted(family.ducklings, key=lambda one: -position.chance_to_fill(position.empty(one.lots)))
                for family in self.variant.families
            )
            yield [lot for some in nearest for duckling in some[: plan.count] for lot in duckling.lots]

    @cached_property
    def _paths(self) -> list[list[tuple[Place, ...]]]:
        """For each family and each of its ducklings, the lots that need a house to bring it home."""
        paths = []
        for family in self.variant.families:
            ways: dict[Place, tuple[Place, ...]] = {family.parent: (family.parent,)}
            walk = [family.parent]
            for place in walk:
                for duckling in family.ducklings:
                    beyond = duckling.lots[duckling.lots[0] == place]
                    if place in duckling.lots and beyond not in ways:
                        ways[beyond] = (*ways[place], beyond)
                        walk.append(beyond)
            paths.append(
                [
                    tuple(sorted({*ways[duckling.lots[0]], *ways[duckling.lots[1]]}))
                    for duckling in family.ducklings
                ]
            )
        return paths
