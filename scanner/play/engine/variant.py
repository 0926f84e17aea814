"""What each module of `scanner/play/variants/` tells the engine."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from scanner.play.engine.board import Board
from templates.town.model import Place, Plan, Rules
from templates.town.variant import Variant, counterparts

Own = TypeVar("Own", bound=Variant)
Boards = tuple[Board, ...]


class VariantPlay(ABC, Generic[Own]):
    feats: ClassVar[Mapping[str, str]] = {}
    """What a playtest counts the players for, each with the key of its text."""

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def options(self, board: Board, place: Place) -> Sequence[int]:
        """What a player must choose between on numbering this lot."""
        return ()

    def built(self, board: Board, place: Place, option: int) -> Board:
        """After a house has been numbered, or copied."""
        return board

    def notes(self, board: Board) -> Iterable[tuple[str, int]]:
        """What a player is free to enter in the ledger."""
        return ()

    def card_drawn(self, boards: Boards, round_number: int, special: str) -> Boards:
        return boards

    def round_ended(self, boards: Boards, round_number: int, specials: Collection[str]) -> Boards:
        """`specials` are the cards drawn so far."""
        return boards

    @abstractmethod
    def points(self, board: Board) -> int:
        """If the game ended now."""

    def marks(self, board: Board) -> Iterable[str]:
        """The fields that a tidy player has marked. Those with a number are the ledger's, under their ids."""
        return ()

    def is_met(self, board: Board, plan: Plan, lots: Sequence[Place]) -> bool:
        """One of its plans: by the estate on `lots` or, if it has no estates, by the board."""
        return False

    def achieved(self, board: Board) -> Mapping[str, bool]:
        """Those `feats` that the town has."""
        return {}


def variant_plays(rules: Rules) -> tuple[VariantPlay[Any], ...]:
    return plays_of(rules.variants) if rules.variants else ()


def plays_of(variants: tuple[Variant, ...]) -> tuple[VariantPlay[Any], ...]:
    return counterparts("scanner.play.variants", VariantPlay, variants)


def play_for(plan: Plan, rules: Rules) -> VariantPlay[Any] | None:
    return next((play for play in variant_plays(rules) if plan.kind in play.variant.plan_kinds), None)
