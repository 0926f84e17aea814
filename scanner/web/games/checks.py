"""What every change must leave true, be it an undo, and what no change may destroy without asking."""

from scanner.results.options import settle
from scanner.results.tournament.placing import claims_of
from scanner.results.tournament.remarks import sheet_named
from scanner.rules.wording import named
from scanner.web.errors import ConflictError
from scanner.web.games.settings import dealer_misfit
from scanner.web.games.state import SavedGame, TableGame, TournamentGame
from templates.errors import UsageError
from templates.tournament.file import tournament_from_json, tournament_to_json


def check_change(before: SavedGame, after: SavedGame, confirmed: bool = False) -> None:
    """A loss raises ConflictError unless it is `confirmed`. Its `about` tells the page what to ask."""
    check_room(after, more=0)
    if isinstance(before, TableGame) and isinstance(after, TableGame):
        _check_table(before, after, confirmed)
    if (
        isinstance(before, TournamentGame)
        and isinstance(after, TournamentGame)
        and before.planned is not after.planned
    ):
        _check_tournament(before, after, confirmed)


def check_room(game: SavedGame, more: int) -> None:
    if (wanted := len(game.entries) + more) > game.most_sheets:
        raise UsageError("game.full", kind=game.kind, most=game.most_sheets, wanted=wanted)


def _check_table(before: TableGame, after: TableGame, confirmed: bool) -> None:
    old, new = before.dealer, after.dealer
    if len(after.dealers) > 1 or (new and not new.is_sound):
        raise ConflictError("dealer.moved_on")
    if misfit := dealer_misfit(before, after):
        raise ConflictError("dealer.misfit", misfit=misfit)
    settle(after.options).game.plans_in_play(after.template.rules)
    if old and new and old.seed != new.seed and old.round and not confirmed:
        raise ConflictError("dealer.redeal", about="redeal")


def _check_tournament(before: TournamentGame, after: TournamentGame, confirmed: bool) -> None:
    tournament_from_json(tournament_to_json(after.planned))  # what is past a limit would not open again
    sheets = [entry.sheet for entry in after.sheets]
    claims = zip(claims_of(sheets, before.planned), claims_of(sheets, after.planned), strict=True)
    lost = {old.booking for old, new in claims if old.booking and not new.booking}
    if lost and not confirmed:
        seats = list(map(sheet_named, sorted(lost)))
        raise ConflictError("game.uncount", about="uncount", sheets=named(seats), count=len(seats))
