"""The organiser's changes. Each says what it did, for the history."""

from collections.abc import Sequence

from scanner.results.tournament.placing import SET_ASIDE
from scanner.rules.game import Game
from scanner.rules.wording import listing
from scanner.web.games.draft import ROUND, GameDraft
from scanner.web.store import ConflictError
from scanner.web.tournaments.stored import FILE, cards_key, planned, tournament_of
from templates.errors import UsageError
from templates.tournament import edits
from templates.tournament.file import tournament_from_json, tournament_to_json
from templates.tournament.model import Tournament


def add_player(draft: GameDraft, name: str, first_round: int) -> str:
    tournament = edits.with_player(planned(draft.game), name)
    player = tournament.players[-1]
    for number in _rounds_from(tournament, first_round):
        tournament = edits.with_table(
            tournament, number, player, edits.best_table(tournament, number, player)
        )
    _save(draft, tournament)
    return f"{player} joins in round {first_round}, at table {tournament.table_of(first_round, player)}."


def withdraw_player(draft: GameDraft, name: str, first_round: int) -> str:
    tournament = planned(draft.game)
    player = edits.known_player(tournament, name)
    for number in _rounds_from(tournament, first_round):
        tournament = edits.with_table(tournament, number, player, None)
    _save(draft, tournament)
    return f"{player} does not play from round {first_round} on."


def rename_player(draft: GameDraft, name: str, new_name: str) -> str:
    tournament = planned(draft.game)
    player = edits.known_player(tournament, name)
    tournament = edits.with_new_name(tournament, player, new_name)
    _save(draft, tournament)
    return f"{player} is now called {tournament.player_called(player)}."


def move_player(draft: GameDraft, name: str, number: int, table: int | None) -> str:
    tournament = planned(draft.game)
    player = edits.known_player(tournament, name)
    _save(draft, edits.with_table(tournament, number, player, table))
    return f"{player} {'does not play' if table is None else f'sits at table {table}'} in round {number}."


def swap_players(draft: GameDraft, names: tuple[str, str], number: int) -> str:
    before = tournament = planned(draft.game)
    one, other = (edits.known_player(before, name) for name in names)
    for player, taken_from in ((one, other), (other, one)):
        tournament = edits.with_table(tournament, number, player, before.table_of(number, taken_from))
    _save(draft, tournament)
    return f"{one} and {other} swap places in round {number}."


def choose_cards(draft: GameDraft, number: int, plans: Sequence[str] | None) -> str:
    """`plans` are those of a round with real cards, as far as they are known. None is the printed deal."""
    tournament = planned(draft.game)
    _rounds_from(tournament, number)
    if plans is None:
        if not tournament.rounds[number - 1].deal:
            raise UsageError(f"Round {number} has no printed deal.")
        draft.set_extra(cards_key(number), None)
        return f"Round {number} is played from its printed deal."
    ids = sorted(
        plan.id for plan in Game(plans=tuple(plans)).plans_in_play(tournament.template.rules).values()
    )
    draft.set_extra(cards_key(number), ids)
    return f"Round {number} is played with real cards{f', and the plans {listing(ids)}' if ids else ''}."


def seat_sheet(draft: GameDraft, sheet_id: str, name: str, number: int) -> str:
    tournament = tournament_of(draft.game)
    player = edits.known_player(tournament, name)
    if tournament.table_of(number, player) is None:
        raise ConflictError(f"{player} has no table in round {number}. The organiser can give them one.")
    draft.correct(sheet_id, "name", player)
    draft.correct(sheet_id, ROUND, str(number))
    return f"The sheet is {player}'s of round {number}."


def set_aside(draft: GameDraft, sheet_ids: Sequence[str]) -> str:
    names = [draft.stored(sheet_id).name for sheet_id in sheet_ids]
    for sheet_id in sheet_ids:
        draft.correct(sheet_id, ROUND, str(SET_ASIDE))
    return f"Set aside, and not counted: a sheet of {listing(dict.fromkeys(names))}."


def _rounds_from(tournament: Tournament, first: int) -> range:
    if not 1 <= first <= len(tournament.rounds):
        raise UsageError(f"There is no round {first}.", about="round")
    return range(first, len(tournament.rounds) + 1)


def _save(draft: GameDraft, tournament: Tournament) -> None:
    document = tournament_to_json(tournament)
    tournament_from_json(document)  # what is past a limit would not open again
    draft.set_extra(FILE, document)
