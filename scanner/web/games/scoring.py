"""The report of a saved game or tournament."""

from collections import Counter
from dataclasses import replace
from typing import Any

from scanner.results.compiling import compile_report
from scanner.results.options import settle
from scanner.results.report import Reading, Report
from scanner.results.sheet import Unreadable
from scanner.results.tournament.compiling import compile_tournament
from scanner.results.tournament.report import TournamentReport
from scanner.rules.aaa import NEVER
from scanner.rules.analysis import analysed
from scanner.rules.checks.turns import possible_rounds
from scanner.web.games.dealer import BOTH, PHASE_OF, Dealer
from scanner.web.games.state import SavedGame, TableGame, TournamentGame
from templates.errors import Problem, UsageError, stored_problem
from templates.town.model import PHASES

_MISFITS = ((), ("players", "other_temps"), ("players", "other_temps", "plans", "deal"))


def score_table(game: TableGame) -> tuple[Report, Problem | None]:
    """With a warning if settings that do not fit the sheets were set aside: a game always opens."""
    counts = Counter(entry.name for entry in game.sheets)
    # Rows and findings call a sheet the same, and no two alike.
    sheets = tuple(
        one.sheet.with_origin(label=f"{one.name} (sheet {one.place})" if counts[one.name] > 1 else one.name)
        for one in game.sheets
    )
    unread = tuple(Unreadable(one.source, stored_problem(one.message)) for one in game.unread)
    reading, problem = Reading(sheets, _damaged(game), unread=unread), None
    options = {**_called_phases(game), **game.options}
    if any(sheet.record.rules != game.template.rules for sheet in sheets):
        options["template"] = game.template
    for set_aside in _MISFITS:
        try:
            settings = settle({key: value for key, value in options.items() if key not in set_aside})
            return compile_report(reading, replace(settings, lenient=True)), problem or _rounds_unplayed(game)
        except UsageError as error:
            problem = problem or error.problem
    return compile_report(reading, settle({})), problem


def score_tournament(game: TournamentGame) -> TournamentReport:
    """Findings call a sheet by its number, since phones give all photos the same name."""
    reading = Reading(tuple(entry.sheet for entry in game.sheets), _damaged(game))
    return compile_tournament(game.tournament, reading, [entry.numbered for entry in game.sheets])


def _damaged(game: SavedGame) -> tuple[Unreadable, ...]:
    return (Unreadable("A sheet", Problem("game.sheet_left_out")),) * len(game.damaged)


def _called_phases(game: TableGame) -> dict[str, Any]:
    """The dealer knows the AAA's stack at each phase, unless the sheet shows one that it was not told of."""
    dealer = game.dealer
    if not (dealer and dealer.mode == "aaa" and dealer.round and dealer.rules.families):
        return {}
    played, records = _rounds_played(game, dealer), [entry.sheet.record for entry in game.sheets]
    came = {PHASE_OF[BOTH]: played} | {
        n: phase.round for n, phase in dealer.phases.items() if phase.round <= played
    }
    written = {n for record in records for n, points in zip(PHASES, record.phases, strict=True) if points}
    return {"aaa_cards": tuple(came.get(n) or (None if n in written else NEVER) for n in PHASES)}


def _rounds_played(game: TableGame, dealer: Dealer) -> int:
    return min([dealer.round, *(possible_rounds(analysed(entry.sheet.record))[-1] for entry in game.sheets)])


def _rounds_unplayed(game: TableGame) -> Problem | None:
    """One round too many is often dealt before the player sees that the game is over."""
    dealer = game.dealer
    if not dealer or dealer.mode != "aaa" or (played := _rounds_played(game, dealer)) >= dealer.round - 1:
        return None
    return Problem("dealer.rounds_unplayed", dealt=dealer.round, played=played)
