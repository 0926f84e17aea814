"""What happens at a real event, as changes to its tournament. Printed sheets stay valid through each."""

from collections import Counter
from dataclasses import replace

from templates.errors import UsageError
from templates.tournament.model import Ruling, Tournament, name_key, tidy_name


def known_player(tournament: Tournament, name: str) -> str:
    if player := tournament.player_called(name):
        return player
    raise UsageError("tournament.no_player", about="player", name=name)


def known_round(tournament: Tournament, number: int) -> int:
    if not 1 <= number <= len(tournament.rounds):
        raise UsageError("tournament.no_round", about="round", round=number)
    return number


def with_player(tournament: Tournament, name: str) -> Tournament:
    """At the end of the list, and at no table yet."""
    return replace(tournament, players=(*tournament.players, _free_name(tournament, name)))


def with_new_name(tournament: Tournament, player: str, name: str) -> Tournament:
    new = _free_name(tournament, name, but_for=player)

    def called(old: str) -> str:
        return new if old == player else old

    printed = {player: player, **tournament.renamed}
    return replace(
        tournament,
        players=tuple(map(called, tournament.players)),
        renamed={
            old: called(now)
            for old, now in printed.items()
            if now != player or name_key(old) != name_key(new)
        },
        rounds=tuple(
            replace(
                played,
                tables=tuple(tuple(map(called, table)) for table in played.tables),
                rulings={called(name): ruling for name, ruling in played.rulings.items()},
            )
            for played in tournament.rounds
        ),
    )


def with_table(tournament: Tournament, round_number: int, player: str, table: int | None) -> Tournament:
    """None strikes the player from the round. The number after the last table opens a new one."""
    known_round(tournament, round_number)
    if table == tournament.table_of(round_number, player):
        return tournament
    rounds = list(tournament.rounds)
    tables = [tuple(name for name in names if name != player) for names in rounds[round_number - 1].tables]
    if table is not None:
        if not 1 <= table <= len(tables) + 1:
            raise UsageError("tournament.no_table", about="table", round=round_number, table=table)
        tables += [()] * (table - len(tables))
        tables[table - 1] += (player,)
    rounds[round_number - 1] = replace(rounds[round_number - 1], tables=tuple(tables))
    moved = replace(tournament, rounds=tuple(rounds))
    return moved if table else with_ruling(moved, round_number, player, None)


def with_ruling(tournament: Tournament, round_number: int, player: str, ruling: Ruling | None) -> Tournament:
    rounds = list(tournament.rounds)
    rulings = {**rounds[round_number - 1].rulings, player: ruling}
    kept = {name: one for name, one in rulings.items() if one}
    rounds[round_number - 1] = replace(rounds[round_number - 1], rulings=kept)
    return replace(tournament, rounds=tuple(rounds))


def best_table(tournament: Tournament, round_number: int, player: str) -> int:
    """For one who comes late: the smallest, and of those the one with the fewest whom they meet anyway."""
    met = Counter(
        name for played in tournament.rounds for names in played.tables if player in names for name in names
    )
    tables = enumerate(tournament.rounds[round_number - 1].tables, 1)
    choices = [(len(names), sum(met[name] for name in names), number) for number, names in tables if names]
    return min(choices)[-1] if choices else 1


def redone(now: Tournament, before: Tournament, after: Tournament) -> Tournament | None:
    """`now` with its names, tables and rulings changed as from `before` to `after`.

    None if one of those has changed otherwise since, or if a player came or went.
    """
    if now == before:
        return after
    if not len(before.players) == len(after.players) <= len(now.players):
        return None
    for place, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        if old != new:
            if now.players[place] != old:
                return None
            now = with_new_name(now, old, new)
        player = now.players[place]
        for number in range(1, len(now.rounds) + 1):
            was, wanted, held = (
                (one.table_of(number, name), one.ruling(number, name))
                for one, name in ((before, old), (after, new), (now, player))
            )
            if was == wanted:
                continue
            if was != held:
                return None
            now = with_ruling(with_table(now, number, player, wanted[0]), number, player, wanted[1])
    return now


def _free_name(tournament: Tournament, typed: str, but_for: str | None = None) -> str:
    try:
        name = tidy_name(typed)
    except UsageError as error:
        raise UsageError("tournament.bad_name", about="name", cause=error.problem) from None
    if not name:
        raise UsageError("tournament.no_name", about="name")
    if any(name_key(name) == name_key(other) for other in tournament.players if other != but_for):
        raise UsageError("tournament.name_taken", about="name", name=name)
    return name
