"""A tournament's seating and ties in a few words."""

from collections import Counter
from itertools import combinations

from templates.files.node import span
from templates.messages import Phrase
from templates.tournament.model import Ruling, Tournament
from templates.tournament.standing import Standing
from templates.town.model import Look


def seating_summary(tournament: Tournament) -> Phrase:
    """Such as "16 players, 3 rounds, tables of 4. No two players meet twice." """
    tables = [table for played in tournament.rounds for table in played.tables if table]
    sizes = sorted({len(table) for table in tables}) or [0]
    pairs = Counter(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values())
    most = max(pairs, default=0)
    return Phrase(
        "tournament.seating",
        players=len(tournament.players),
        rounds=len(tournament.rounds),
        sizes=span(range(sizes[0], sizes[-1] + 1)),
        meetings=Phrase(
            f"tournament.meet_{'never' if most < 2 else 'twice' if most == 2 else 'often'}",
            pairs=pairs[most],
            times=most,
        ),
        alone=Phrase("tournament.alone") if 1 in sizes else None,
    )


def tie_note(standing: Standing, look: Look) -> str:
    """To stand beside the player's name, in the look's language. Empty if there is no tie to win or share."""
    if standing.shares_rank:
        return look.word("tie_shared")
    if standing.wins_tie_by is None:
        return ""
    return look.word("tie_estates_of" if standing.wins_tie_by else "tie_estates", size=standing.wins_tie_by)


def ruling_note(player: str, round_number: int, ruling: Ruling | None) -> Phrase:
    kind = "unruled" if not ruling else "penalised" if ruling.penalty else ruling.kind
    return Phrase(
        f"tournament.ruling_{kind}", player=player, round=round_number, penalty=ruling and ruling.penalty
    )


def ruling_notes(standing: Standing) -> list[Phrase]:
    return [ruling_note(standing.player, number, ruling) for number, ruling in standing.rulings.items()]
