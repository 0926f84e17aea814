"""Whole games, played by bots."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from scanner.play.engine import Match, apply_move, start_match, to_record
from scanner.rules.record import Record
from templates.dealing.shuffle import deal_game
from templates.town.fields import field_kind
from templates.town.model import Mode, Template
from tools.bots.casual import STYLES, Bot, Temperament


def play_match(
    template: Template,
    seed: int,
    players: int = 1,
    mode: Mode = "standard",
    advanced: bool = False,
    styles: Sequence[Temperament] = STYLES,
) -> Match:
    """A finished game. Each player has one of `styles`. `solo` and `aaa` have one player."""
    random = Random(seed)
    match = start_match(template.rules, deal_game(template.rules, mode, seed, players, advanced), players)
    bots = [Bot(random.choice(styles), match, random) for _ in match.boards]
    while not match.over:
        match = apply_move(match, bots[match.seat].choose(match))
    return match


def play_table(
    template: Template, seed: int, players: int = 1, mode: Mode = "standard", advanced: bool = False
) -> list[Record]:
    """The sheets of a finished game, with every bis letter, circle and plan line, but no names or sums."""
    match = play_match(template, seed, players, mode, advanced)
    return [to_record(template, board) for board in match.boards]


def leave_out(record: Record, share: float, random: Random) -> Record:
    """The sheet of a player who skips this share of bis letters, circles and plan lines."""

    def kept(marks: frozenset[int]) -> frozenset[int]:
        return frozenset(mark for mark in sorted(marks) if random.random() >= share)

    rows = (
        replace(
            row,
            lots=tuple(replace(lot, bis=lot.bis and random.random() >= share) for lot in row.lots),
            pools=kept(row.pools),
            used=kept(row.used),
        )
        for row in record.streets
    )
    marks = (one for one in sorted(record.marks) if field_kind(one) == "ring" or random.random() >= share)
    return replace(record, marks=frozenset(marks), streets=tuple(rows))
