"""A turn engine: the rules of play, move by move.

It is a second statement of the rules, against which the checker is tested, so the two share no logic.
"""

from scanner.play.engine.board import Board
from scanner.play.engine.match import Match, Move, start_match
from scanner.play.engine.moves import IllegalMoveError, apply_move, legal_moves
from scanner.play.engine.result import Outcome, outcomes, to_record

__all__ = [
    "Board",
    "IllegalMoveError",
    "Match",
    "Move",
    "Outcome",
    "apply_move",
    "legal_moves",
    "outcomes",
    "start_match",
    "to_record",
]
