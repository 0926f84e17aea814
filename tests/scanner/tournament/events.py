"""A small tournament that bots have played, and the standings that the engine gives it."""

from collections import Counter
from dataclasses import replace
from functools import cache

from scanner.play.engine import outcomes
from scanner.results.report import Reading
from scanner.results.sheet import Origin, Sheet
from scanner.results.tournament.compiling import compile_tournament
from sheetgen.tournament.planning import plan_tournament
from tools.tournament_games import played_sheets, played_tables

NAMES = ["Ada", "Bo", "Cy", "Di", "Zoë", "Flo Li"]


@cache
def event():
    return plan_tournament(NAMES, rounds=2, table_size=3, seed=1, title="Winter cup")


@cache
def records():
    return played_sheets(event())


def engine_standings(tournament):
    """By player: rank, total, and the points of each round. Nothing of the scanner's ranking is in it."""
    rounds = {player: [None] * len(tournament.rounds) for player in tournament.players}
    estates = {player: Counter() for player in tournament.players}
    for seats, match in played_tables(tournament):
        for seat, board, outcome in zip(seats, match.boards, outcomes(match), strict=True):
            rounds[seat.player][seat.round - 1] = outcome.points["total"]
            estates[seat.player].update(len(estate) for estate in board.estates())
    strength = {
        player: (sum(filter(None, rounds[player])), sizes.total(), *(sizes[size] for size in range(1, 7)))
        for player, sizes in estates.items()
    }
    return {
        player: (1 + sum(other > own for other in strength.values()), own[0], rounds[player])
        for player, own in strength.items()
    }


@cache
def truth():
    return engine_standings(event())


def standings_of(report):
    """Of a report or its JSON, as `engine_standings` gives them."""
    rows = (report if isinstance(report, dict) else report.to_json())["standings"]
    return {row["player"]: (row["rank"], row["total"], row["rounds"]) for row in rows}


def photos():
    """By round and player, as the reader gives them: with a printed name and a seat, and no typed round."""
    return {
        (seat.round, seat.player): Sheet(
            Origin(f"IMG_{number}.jpg", digest=f"{number:x}"),
            replace(record, round=None),
            seat=event().seat_of(seat.round, seat.player),
        )
        for number, (seat, record) in enumerate(records().items(), 10)
    }


def with_a_fence_less(sheet):
    """Still a legal sheet, and worth something else."""
    fences = (
        field for field, value in sheet.values().items() if field.startswith("fence.") and value == "yes"
    )
    worth = judged([sheet]).sheets[0].score.total
    others = (judged([other := sheet.corrected(field, "no")]).sheets[0] for field in fences)
    return next(other for one in others if one.score.total != worth and "errors" not in one.provisional)


def judged(sheets, tournament=None):
    sheets = sheets.values() if isinstance(sheets, dict) else sheets
    return compile_tournament(tournament or event(), Reading(tuple(sheets)))


def standing(report, player):
    return next(one for one in report.standings if one.player == player)


def messages(report, rule):
    return [finding.message for finding in report.findings if finding.rule == rule]
