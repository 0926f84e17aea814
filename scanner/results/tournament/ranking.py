"""The rounds added up. Ties go by the game's tie-breaks, summed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from scanner.results.report import ScoredSheet
from scanner.results.ties import ties
from scanner.rules.scoring import Merits, merits, tie_break
from templates.messages import Phrase
from templates.tournament.model import Ruling, Tournament
from templates.tournament.standing import RoundState, Standing


def rank_players(
    tournament: Tournament, counted: Mapping[tuple[int, str], ScoredSheet]
) -> tuple[Standing, ...]:
    """The best first, and equals in the order of the list. `counted` is by round and player."""
    unranked = (_added_up(player, tournament, counted) for player in tournament.players)
    levels = [list(level) for _, level in groupby(sorted(unranked, key=_merits, reverse=True), key=_merits)]
    standings: list[Standing] = []
    for level, below in zip(levels, [*levels[1:], None], strict=True):
        rank, decider = len(standings) + 1, tie_break(_merits(level[0]), _merits(below[0])) if below else None
        standings += [
            replace(one, rank=rank, wins_tie_by=decider, shares_rank=len(level) > 1) for one in level
        ]
    return tuple(standings)


def tournament_ties(standings: Sequence[Standing]) -> Iterator[tuple[list[Standing], Phrase]]:
    """A sentence for each tie, after those whom it is about. Players with no sheet yet are left out."""
    played = [standing for standing in standings if any(points is not None for points in standing.rounds)]
    names = [standing.player for standing in played]
    for tied, sentence in ties(names, list(map(_merits, played)), with_counts=True):
        yield [played[index] for index in tied], sentence


def _added_up(
    player: str, tournament: Tournament, counted: Mapping[tuple[int, str], ScoredSheet]
) -> Standing:
    numbers = range(1, len(tournament.rounds) + 1)
    sheets = [counted.get((number, player)) for number in numbers]
    # A sheet that turns up is no longer lost, and one that has gone is no longer accepted.
    rulings = {
        number: ruling
        for number, sheet in zip(numbers, sheets, strict=True)
        if (ruling := tournament.ruling(number, player)) and (ruling.kind == "lost") == (sheet is None)
    }
    states = tuple(
        _state(sheet, tournament.table_of(number, player) is not None, rulings.get(number))
        for number, sheet in zip(numbers, sheets, strict=True)
    )
    points = tuple(
        sheet.score.total - (rulings[number].penalty if number in rulings else 0) if sheet else None
        for number, sheet in zip(numbers, sheets, strict=True)
    )
    played = [sheet for sheet in sheets if sheet]
    reasons = ["missing"] if "missing" in states else []
    reasons += [why for sheet in played for why in sheet.provisional]
    sizes = range(len(tournament.template.rules.tracks.estates))
    return Standing(
        player,
        rank=0,
        total=sum(filter(None, points)),
        rounds=points,
        states=states,
        provisional=tuple(dict.fromkeys(reasons)),
        estates=tuple(sum(sheet.score.estate_counts[size] for sheet in played) for size in sizes),
        rulings=rulings,
    )


def _state(sheet: ScoredSheet | None, seated: bool, ruling: Ruling | None) -> RoundState:
    if sheet:
        return "provisional" if sheet.provisional else "final"
    return "lost" if ruling else "missing" if seated else "absent"


def _merits(standing: Standing) -> Merits:
    return merits(standing.total, standing.estates)
