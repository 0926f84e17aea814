"""A tournament's seating and ties in a few words."""

from collections import Counter
from itertools import combinations

from templates.tournament.model import Tournament
from templates.tournament.standing import Standing
from templates.town.model import Look


def seating_summary(tournament: Tournament) -> str:
    """Such as "16 players, 3 rounds, tables of 4. No two players meet twice." """
    tables = [table for played in tournament.rounds for table in played.tables if table]
    sizes = sorted({len(table) for table in tables}) or [0]
    pairs = Counter(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values())
    most, rounds = max(pairs, default=0), len(tournament.rounds)
    size = f"{sizes[0]} to {sizes[-1]}" if len(sizes) > 1 else sizes[0]
    often = "twice" if most == 2 else f"{most} times"
    who = "One pair meets" if pairs[most] == 1 else f"{pairs[most]:,} pairs meet"
    sentences = [
        f"{len(tournament.players)} players, {rounds} round{'s' * (rounds > 1)}, tables of {size}.",
        f"{who} {often}, and none more often." if most > 1 else "No two players meet twice.",
        "Someone sits alone, with no rival for temps and plans: a larger table size avoids that."
        * (1 in sizes),
    ]
    return " ".join(filter(None, sentences))


def tie_note(standing: Standing, look: Look) -> str:
    """To stand beside the player's name, in the look's language. Empty if there is no tie to win or share."""
    if standing.shares_rank:
        return look.word("tie_shared")
    if standing.wins_tie_by is None:
        return ""
    return look.word("tie_estates_of" if standing.wins_tie_by else "tie_estates", size=standing.wins_tie_by)
