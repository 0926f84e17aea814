"""The organiser's changes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from scanner.results.sheet import ROUND
from scanner.results.tournament.placing import SET_ASIDE, claims_of
from scanner.rules.game import Game
from scanner.web.errors import ConflictError
from scanner.web.games.difference import Edit
from scanner.web.games.sheets import answered
from scanner.web.games.state import Change, SavedGame, TournamentGame
from scanner.web.limits import Name
from templates.errors import UsageError
from templates.messages import Phrase
from templates.tournament import edits
from templates.tournament.file import tournament_from_json, tournament_to_json
from templates.tournament.model import PENALTY_POINTS, Ruling, Tournament
from templates.tournament.wording import ruling_note


@dataclass(frozen=True)
class Order:
    """What the organiser asks for. Each command uses some of it."""

    player: str = ""
    round: int = 0
    table: int | None = None  # None takes the player out of the round
    other: str = ""
    name: str = ""
    plans: Annotated[tuple[Name, ...], range(11)] | None = None  # of real cards; None is the printed deal
    sheets: tuple[Name, ...] = ()
    ruling: Literal["accepted", "lost"] | None = None  # None takes one back
    penalty: Annotated[int, PENALTY_POINTS] = 0


def add_player(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    tournament = edits.with_player(game.planned, order.player)
    player = tournament.players[-1]
    for number in _rounds_from(tournament, order.round):
        tournament = edits.with_table(
            tournament, number, player, edits.best_table(tournament, number, player)
        )
    said = Phrase(
        "game.joins", player=player, round=order.round, table=tournament.table_of(order.round, player)
    )
    return Change(replace(game, planned=tournament), said)


def withdraw_player(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    tournament, player = game.planned, edits.known_player(game.planned, order.player)
    for number in _rounds_from(tournament, order.round):
        tournament = edits.with_table(tournament, number, player, None)
    return Change(replace(game, planned=tournament), Phrase("game.leaves", player=player, round=order.round))


def rename_player(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    player = edits.known_player(game.planned, order.player)
    tournament = edits.with_new_name(game.planned, player, order.name)
    new = tournament.players[game.planned.players.index(player)]
    # The old name is free from now on, so a sheet that only that name seats must have the new one.
    own = (
        entry
        for entry in game.sheets
        if game.planned.player_called(entry.sheet.known_name) == player
        and not (entry.sheet.seat and entry.sheet.seat.is_for(entry.sheet.known_name))
    )
    renamed = game.with_entries(*(answered(entry, "name", new) for entry in own))
    return Change(replace(renamed, planned=tournament), Phrase("game.renamed", old=player, new=new))


def move_player(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    player = edits.known_player(game.planned, order.player)
    said = Phrase(
        "game.moved" if order.table else "game.sits_out", player=player, round=order.round, table=order.table
    )
    return Change(
        replace(game, planned=edits.with_table(game.planned, order.round, player, order.table)), said
    )


def swap_players(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    tournament = game.planned
    one, other = (edits.known_player(tournament, name) for name in (order.player, order.other))
    for player, taken_from in ((one, other), (other, one)):
        tournament = edits.with_table(
            tournament, order.round, player, game.planned.table_of(order.round, taken_from)
        )
    return Change(
        replace(game, planned=tournament), Phrase("game.swap", one=one, other=other, round=order.round)
    )


def choose_cards(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    number = edits.known_round(game.planned, order.round)
    real_cards = {other: plans for other, plans in game.real_cards.items() if other != number}
    if order.plans is not None:
        ids = tuple(
            sorted(plan.id for plan in Game(plans=order.plans).plans_in_play(game.template.rules).values())
        )
        real_cards[number] = ids
        said = Phrase("game.real_cards_and_plans" if ids else "game.real_cards", round=number, plans=ids)
    elif game.planned.rounds[number - 1].deal:
        said = Phrase("game.printed_deal", round=number)
    else:
        raise UsageError("game.no_printed_deal", round=number)
    return Change(replace(game, real_cards=real_cards), said)


def seat_sheets(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    player = edits.known_player(game.planned, order.player)
    if game.planned.table_of(order.round, player) is None:
        raise ConflictError("game.no_table", player=player, round=order.round)
    entries = (answered(game.entry(upload), "name", player) for upload in order.sheets)
    seated = game.with_entries(*(answered(entry, ROUND, str(order.round)) for entry in entries))
    return Change(seated, Phrase("game.seated", player=player, round=order.round))


def set_aside(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    entries = list(map(game.entry, order.sheets))
    said = Phrase("game.set_aside", players=list(dict.fromkeys(entry.mention for entry in entries)))
    return Change(game.with_entries(*(answered(entry, ROUND, str(SET_ASIDE)) for entry in entries)), said)


def rule(game: TournamentGame, order: Order) -> Change[TournamentGame]:
    player, number = edits.known_player(game.planned, order.player), order.round
    if (table := game.planned.table_of(number, player)) is None:
        raise ConflictError("game.no_table", player=player, round=number)
    claims = claims_of([entry.sheet for entry in game.sheets], game.tournament)
    is_in = any(claim.booking == (number, table, player) for claim in claims)
    if order.ruling == ("lost" if is_in else "accepted"):
        raise ConflictError("game.not_lost" if is_in else "game.none_to_accept", player=player, round=number)
    ruling = Ruling(order.ruling, order.penalty * is_in) if order.ruling else None
    planned = edits.with_ruling(game.planned, number, player, ruling)
    return Change(replace(game, planned=planned), ruling_note(player, number, ruling))


def sparing_later_orders(game: SavedGame, undoing: Sequence[Edit]) -> list[Edit]:
    """The plan of a tournament is one value, but an undo takes back only its own part of it."""

    def narrowed(edit: Edit) -> Edit:
        if edit.path != ("planned",) or not isinstance(game, TournamentGame):
            return edit
        planned = edits.redone(game.planned, *map(tournament_from_json, (edit.before, edit.after)))
        return Edit(edit.path, *map(tournament_to_json, (game.planned, planned))) if planned else edit

    return list(map(narrowed, undoing))


def _rounds_from(tournament: Tournament, first: int) -> range:
    return range(edits.known_round(tournament, first), len(tournament.rounds) + 1)


COMMANDS = {
    "join": add_player,
    "leave": withdraw_player,
    "rename": rename_player,
    "move": move_player,
    "swap": swap_players,
    "cards": choose_cards,
    "seat": seat_sheets,
    "aside": set_aside,
    "rule": rule,
}
