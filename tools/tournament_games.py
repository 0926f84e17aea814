"""A tournament played by bots, for the samples, the benchmark and the tests."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from scanner.play.engine import Match, apply_move, start_match, to_record
from scanner.rules.record import Record
from templates.dealing.shuffle import deal_game
from templates.tournament.model import Booking, Tournament
from tools.bots.casual import STYLES, Bot


def played_tables(tournament: Tournament) -> Iterator[tuple[list[Booking], Match]]:
    """Each table plays its round's deal. A round with real cards has a shuffle of its own."""
    rules = tournament.template.rules
    for number, played in enumerate(tournament.rounds, 1):
        for table, players in enumerate(played.tables, 1):
            random = Random(f"{tournament.id} {number} {table}")
            # Without its seed, the deal is a printed one, which nobody can have reshuffled.
            deal = replace(played.deal or deal_game(rules, seed=number), seed=None)
            match = start_match(rules, deal, len(players))
            bots = [Bot(random.choice(STYLES), match, random) for _ in players]
            while not match.over:
                match = apply_move(match, bots[match.seat].choose(match))
            yield [Booking(number, table, player) for player in players], match


def played_sheets(tournament: Tournament) -> dict[Booking, Record]:
    """In the order of the printed sheets, each with its player and round."""
    return {
        seat: replace(to_record(tournament.template, board), player=seat.player, round=seat.round)
        for seats, match in played_tables(tournament)
        for seat, board in zip(seats, match.boards, strict=True)
    }
