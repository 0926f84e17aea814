"""A player's line in the standings, which the scanner works out and sheetgen prints."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from templates.tournament.model import Ruling

RoundState = Literal["final", "provisional", "missing", "absent", "lost"]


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
    rulings: Mapping[int, Ruling] = field(default_factory=dict, hash=False)  # those in effect, by round
