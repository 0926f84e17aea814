"""Games played by the turn engine, which shares no logic with the dealer."""

from random import Random
from typing import NamedTuple

from scanner.play.engine import apply_move, start_match, to_record
from scanner.rules.analysis import AnalysedRecord
from scanner.rules.variants.ducklings import flock
from templates.dealing.shuffle import deal_game
from templates.variants.ducklings import Ducklings
from tools.bots.casual import STYLES, Bot

SMALL_POND = {
    "extends": "ducklings",
    "ducklings": {
        "yellow": {"parent": "3.1", "between": ["3.1-3.2"]},
        "black": {"parent": "1.10", "between": ["1.9-1.10"]},
    },
}
"""With one duckling a family, bots often have them home before the AAA does."""


class Played(NamedTuple):
    hands: list  # what each player saw
    spares: list  # the card that each passed on
    homes: set  # the first player's families that are home by its end


def played(template, mode, seed, players=1):
    """The finished match, and each of its rounds."""
    match = start_match(template.rules, deal_game(template.rules, mode, seed, players), players)
    random, rounds = Random(seed), []
    bots = [Bot(random.choice(STYLES), match, random) for _ in match.boards]
    while not match.over:
        number, hands, spares = match.round, {}, {}
        while match.round == number and not match.over:
            seat = match.seat
            hands[seat], spares[seat] = match.cards, match.turn.played.spare if match.turn.played else 0
            match = apply_move(match, bots[seat].choose(match))
            if match.round == number and match.passing[seat:]:
                spares[seat] = match.passing[seat]
            elif match.round > number:
                spares[seat] = match.passes[-1][seat]
        home = flock(AnalysedRecord(to_record(template, match.boards[0]))).home
        homes = {
            family.name
            for family in template.rules.variant(Ducklings).families
            if home[family.name] == len(family.ducklings)
        }
        rounds.append(Played(list(hands.values()), list(spares.values()), homes))
    return match, rounds
