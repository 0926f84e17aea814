"""A player's line in the standings, which the scanner works out and sheetgen prints."""

from dataclasses import dataclass
from typing import Literal

RoundState = Literal["final", "provisional", "missing", "absent"]


@dataclass(frozen=True)
class Standing:
    player: str
    rank: int
    total: int
    rounds: tuple[int | None, ...]  # None where the sheet is missing, or the player had no seat
    states: tuple[RoundState, ...]
    provisional: tuple[str, ...]  # why the total may still change
    estates: tuple[int, ...]  # of 1 house, of 2, and so on, over all rounds
    wins_tie_by: int | None = None
    """What puts this player ahead of the next rank with the same total: a size of estate, or 0 for all."""
    shares_rank: bool = False
