"""A bot game whose first sheet is photographed, and what else the product is told of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from numpy.random import Generator

import scanner
from scanner.play.engine import to_record
from scanner.results.report import Reading, Report
from scanner.results.sheet import Origin, Sheet
from scanner.rules.record import Record
from templates.dealing.deal import Deal
from templates.town.model import Mode, Template
from tools.bots.casual import STYLES, Temperament
from tools.bots.games import leave_out, play_match
from tools.simulator.evening import with_sums

PLAYERS = 2

Given = Literal["sheet", "table", "deal"]
"""Beside the photo: only the other players' temps, their true records, or those and the deal."""


@dataclass(frozen=True)
class PlayedGame:
    records: Sequence[Record]
    deal: Deal | None = None

    def report(self, sheets: Sequence[Sheet], photographed: int, given: Given) -> Report:
        """With `sheets` in place of the first records, of which so many were `photographed`."""
        others = self.records[photographed:]
        if given == "sheet":
            temps = [record.crossed["track.temps"] for record in others]
            return scanner.score(Reading(tuple(sheets)), other_temps=temps)
        table = Reading((*sheets, *(Sheet(Origin("record.json"), record) for record in others)))
        return scanner.score(table, players=len(self.records), deal=self.deal if given == "deal" else None)


def played_game(
    template: Template, rng: Generator, mode: Mode = "standard", styles: Sequence[Temperament] = STYLES
) -> PlayedGame:
    """Half of the players add up, and some leave out letters, circles and plan lines."""
    seed = int(rng.integers(2**31))
    match = play_match(template, seed, PLAYERS, mode, rng.random() < 0.5, styles)
    records = [to_record(template, board) for board in match.boards]
    if rng.random() < 0.5 and mode == "standard":
        records = with_sums(records, working=rng.random() < 0.5)
    share = float(rng.choice([0, 0, 0.5, 1]))
    kept = [replace(leave_out(record, share, Random(seed)), marks=record.marks) for record in records]
    return PlayedGame(kept, match.deal)
