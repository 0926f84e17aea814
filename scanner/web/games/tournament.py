"""The organiser's changes."""

from dataclasses import dataclass, replace
from typing import Annotated

from scanner.results.sheet import ROUND
from scanner.results.tournament.placing import SET_ASIDE
from scanner.rules.game import Game
from scanner.web.errors import ConflictError
from scanner.web.games.sheets import answered
from scanner.web.games.state import Change, TournamentGame
from scanner.web.limits import Name
from templates.errors import UsageError
from templates.messages import Phrase
from templates.tournament import edits
from templates.tournament.model import Tournament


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
    said = Phrase("game.renamed", old=player, new=tournament.player_called(player))
    return Change(replace(game, planned=tournament), said)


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
    said = Phrase("game.set_aside", players=list(dict.fromkeys(entry.name for entry in entries)))
    return Change(game.with_entries(*(answered(entry, ROUND, str(SET_ASIDE)) for entry in entries)), said)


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
}
