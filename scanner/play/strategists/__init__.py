"""Bots that play to win, in any town. All that they know of the game comes from its rules.

Their tuning constants are shares, or multiples of what one effect is worth in the town at hand.
"""

from scanner.play.strategists.strategies import PLANNER, STRATEGIES, Strategy, strategies_for
from scanner.play.strategists.strategist import Strategist
from scanner.play.strategists.view import BotView, view_of

__all__ = ["PLANNER", "STRATEGIES", "BotView", "Strategist", "Strategy", "strategies_for", "view_of"]
