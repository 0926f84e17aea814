"""Whose sheet it is, and of which round. Nothing is guessed: a sheet that does not say so has no seat."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from scanner.results.sheet import Sheet, file_name
from templates.tournament.model import Booking, Tournament

COUNTED, DUPLICATE, FOREIGN, UNSEATED, ASIDE = "counted", "duplicate", "foreign", "unseated", "aside"
"""What a sheet's `standing` can be."""
SET_ASIDE = 0
"""The round of a sheet that the organiser has taken out, such as a spoilt one."""

Obstacle = Literal[
    "aside",
    "unplayed",  # blank, like all that came for its table
    "foreign",  # printed for another tournament
    "town",  # played by other rules
    "moved",  # its place in the list of players holds another name now
    "unnamed",  # its round, its player or both are not known
    "stranger",  # no player has its name
    "no-round",  # the tournament has fewer
    "no-table",  # its player sits at none in that round
]

_ROUND_FOLDER = re.compile(r"(?:round|runde|manche|ronda)[-_ .]*(\d{1,3})(?:\.zip)?", re.IGNORECASE)


@dataclass(frozen=True)
class Claim:
    """The seat that a sheet asks for, as far as it says, and what stands in the way."""

    round: int | None = None
    player: str | None = None
    table: int | None = None
    obstacle: Obstacle | None = None

    @property
    def booking(self) -> Booking | None:
        if self.obstacle or not (self.round and self.table and self.player):
            return None
        return Booking(self.round, self.table, self.player)


def claims_of(sheets: Sequence[Sheet], tournament: Tournament) -> list[Claim]:
    """The seat that a person gave a photo holds for its copies too, whatever its code says."""
    typed: dict[object, Sheet] = {one.origin.shot: one for one in sheets if one.origin.shot and one.round}
    claims = [
        _claim_of(typed.get(one.origin.shot, one) if one.seat and one.round is None else one, tournament)
        for one in sheets
    ]
    played = {
        (c.round, c.table) for c, one in zip(claims, sheets, strict=True) if c.booking and not is_blank(one)
    }
    return [
        replace(claim, obstacle="unplayed")
        if claim.booking and (claim.round, claim.table) not in played
        else claim
        for claim in claims
    ]


def is_blank(sheet: Sheet) -> bool:
    return not any(lot.built for row in sheet.record.streets for lot in row.lots)


def _claim_of(sheet: Sheet, tournament: Tournament) -> Claim:
    """What a person typed comes first, then the sheet's code, then the names of its folder and file."""
    seat, typed = sheet.seat, sheet.known_name
    if sheet.round == SET_ASIDE:
        return Claim(obstacle="aside")
    if seat and seat.tournament != tournament.id:
        # Left-over sheets make good spares, but another event's report has names and rounds of its own.
        if not (typed and sheet.round) or sheet.origin.standing in (COUNTED, DUPLICATE):
            return Claim(obstacle="foreign")
        seat = None
    number = sheet.round or (seat.round if seat else round_of_folder(sheet))
    # The name that it was printed with may be another player's by now.
    was_renamed = seat and tournament.renamed.get(typed, "") == tournament.holder_of(seat)
    if seat and seat.is_for(typed) and (was_renamed or not sheet.round):
        typed = ""  # it was printed, so the code's check holds for it too
    if typed:
        player = tournament.player_called(typed)
    elif seat:
        player = tournament.holder_of(seat)
    else:
        player = player_of_file(sheet, tournament)
    table = tournament.table_of(number, player) if number and player else None
    obstacles: dict[Obstacle, bool] = {
        "town": sheet.record.rules != tournament.template.rules,
        "stranger": bool(typed) and not player,
        "moved": bool(seat) and not player,
        "unnamed": not (number and player),
        "no-round": (number or 0) > len(tournament.rounds),
        "no-table": not table,
    }
    return Claim(number, player, table, next((name for name, holds in obstacles.items() if holds), None))


def round_of_folder(sheet: Sheet) -> int | None:
    """The innermost folder that names one. A saved report may come from another system."""
    folders = re.split(r"[/\\]", f"{sheet.origin.folder}/{sheet.source}")[:-1]
    found = (_ROUND_FOLDER.fullmatch(folder.strip()) for folder in reversed(folders))
    return next((int(match[1]) for match in found if match), None)


def player_of_file(sheet: Sheet, tournament: Tournament) -> str | None:
    if sheet.place:  # a file's name cannot say which of its several sheets is that player's
        return None
    stem = file_name(sheet.source).rpartition(".")[0]
    return tournament.player_called(stem) or tournament.player_called(stem.replace("_", " "))
