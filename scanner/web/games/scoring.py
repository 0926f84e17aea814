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
from scanner.rules.analysis import analysed, possible_rounds
from scanner.web.dealer import Dealer
from scanner.web.games.state import SavedGame, TableGame, TournamentGame
from scanner.web.variant import variant_pages
from templates.errors import Problem, UsageError, stored_problem
from templates.messages import Phrase
from templates.messages.language import ENGLISH

_MISFITS = ((), ("players", "other_temps"), ("players", "other_temps", "plans", "deal"))


def score_table(game: TableGame) -> tuple[Report, Problem | None]:
    """With a warning if settings that do not fit the sheets were set aside: a game always opens."""
    counts = Counter(entry.name for entry in game.sheets)
    # Rows and findings call a sheet the same, and no two alike.
    sheets = tuple(
        one.sheet.with_origin(
            label=str(Phrase("game.namesake", name=one.name, number=one.place))
            if counts[one.name] > 1
            else one.name
        )
        for one in game.sheets
    )
    unread = tuple(
        Unreadable(one.source, stored_problem({ENGLISH: one.message, **one.translations}))
        for one in game.unread
    )
    reading, problem = Reading(sheets, _damaged(game), unread=unread), None
    options = {**_aaa_cards(game), **game.options}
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
    return compile_tournament(game.tournament, reading, [str(entry.numbered) for entry in game.sheets])


def _damaged(game: SavedGame) -> tuple[Unreadable, ...]:
    return (Unreadable(str(Phrase("game.a_sheet")), Problem("game.sheet_left_out")),) * len(game.damaged)


def _aaa_cards(game: TableGame) -> dict[str, Any]:
    dealer = game.dealer
    if not (dealer and dealer.mode == "aaa" and dealer.round):
        return {}
    played, records = _rounds_played(game, dealer), [entry.sheet.record for entry in game.sheets]
    known = (page.aaa_cards(dealer, played, records) for page in variant_pages(dealer.rules.variants))
    return next(({"aaa_cards": cards} for cards in known if cards), {})


def _rounds_played(game: TableGame, dealer: Dealer) -> int:
    return min([dealer.round, *(possible_rounds(analysed(entry.sheet.record))[-1] for entry in game.sheets)])


def _rounds_unplayed(game: TableGame) -> Problem | None:
    """One round too many is often dealt before the player sees that the game is over."""
    dealer = game.dealer
    if not dealer or dealer.mode != "aaa" or (played := _rounds_played(game, dealer)) >= dealer.round - 1:
        return None
    return Problem("dealer.rounds_unplayed", dealt=dealer.round, played=played)
