"""What each module of `scanner/play/variants/` tells a strategist."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic

from scanner.play.engine.board import Board
from scanner.play.engine.variant import Own
from scanner.play.strategists.position import Position
from templates.town.model import Place, Plan, Rules
from templates.town.variant import counterparts


class Tactics(Generic[Own]):
    minds_numbers: ClassVar[bool] = False  # whether it has an `outlook`

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def prizes(self, position: Position) -> Iterable[tuple[float, Sequence[Place]]]:
        """Points that any houses on some lots would bring."""
        return ()

    def outlook(self, board: Board, street: int) -> float:
        """What a street has earned, and may yet earn."""
        return 0

    def targets(self, position: Position, plan: Plan) -> Iterable[Sequence[Place]]:
        """For one of its plans that has no estates: the lots that each way to meet it needs houses on."""
        return ()

    def prospect(self, board: Board, plan: Plan, lots: Sequence[Place]) -> float:
        """The chance that houses on these lots, an estate's or a target's, will be what the plan asks for."""
        return 1


def variant_tactics(rules: Rules) -> tuple[Tactics[Any], ...]:
    return counterparts("scanner.play.variants", Tactics, rules.variants) if rules.variants else ()


def tactics_for(plan: Plan, rules: Rules) -> Tactics[Any] | None:
    return next((own for own in variant_tactics(rules) if plan.kind in own.variant.plan_kinds), None)
