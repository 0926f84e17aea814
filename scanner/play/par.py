"""What bots score in a solo game, as a scale for a person's score. No bot sees a card before it is drawn."""

from collections.abc import Iterator
from random import Random

from scanner.play.engine import apply_move, outcomes, start_match
from scanner.play.strategists import Strategist, strategies_for, view_of
from templates.dealing.deal import Deal
from templates.dealing.shuffle import deal_game
from templates.town.model import Rules

BOTS = 30


def bot_totals(rules: Rules, deal: Deal | None, advanced: bool) -> Iterator[int]:
    """Each plays the whole `deal`, or else cards of its own. The same arguments give the same totals."""
    strategies = strategies_for(rules)
    for number in range(BOTS):
        random = Random(f"par/{number}")
        match = start_match(rules, deal or deal_game(rules, "solo", random.getrandbits(64), 1, advanced))
        bot = Strategist(strategies[number % len(strategies)], rules, random)
        while not match.over:
            match = apply_move(match, bot.choose(view_of(match, match.boards)))
        yield outcomes(match)[0].points["total"]
