"""Standings from a tournament's file and its sheets. The command line is a shell over this."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from scanner import api
from scanner.intake.corrections import Correction, corrected, parse_correction
from scanner.intake.sources import Source
from scanner.results.report import Reading
from scanner.results.tournament.compiling import compile_tournament
from scanner.results.tournament.report import TournamentReport
from sheetgen.replacing import PDF
from templates.errors import Problem
from templates.tournament.file import load_tournament, tournament_from_json
from templates.tournament.model import Tournament, is_own_print
from templates.town.loader import load_template


def score_tournament(
    tournament: Tournament | Mapping[str, Any] | str | os.PathLike[str],
    inputs: Reading | Source | Iterable[Source] = (),
    **how: Any,
) -> TournamentReport:
    """Seat each sheet, judge each table, and add up the rounds.

    `tournament` is a Tournament, its JSON or the path of its file. `inputs` and the keywords are those of
    `read`, but folders are read with their subfolders. A mistake in the tournament raises UsageError.
    """
    if isinstance(tournament, Mapping):
        tournament = tournament_from_json(dict(tournament))
    elif not isinstance(tournament, Tournament):
        how["skip"] = [*own_files(tournament), *how.get("skip", ())]
        tournament = load_tournament(tournament)
    return compile_tournament(tournament, read_for(tournament, inputs, **how))


def own_files(file: str | os.PathLike[str]) -> list[Path]:
    """A tournament's file and its prints, since photos may be kept in the same folder. A scan is no print."""
    prints = (path for path in Path(file).parent.glob("*.pdf") if is_own_print(path.name))
    return [Path(file), *filter(PDF.describes, prints)]


def read_for(
    tournament: Tournament,
    inputs: Reading | Source | Iterable[Source],
    corrections: Iterable[str] = (),
    **how: Any,
) -> Reading:
    changes = list(map(parse_correction, [corrections] if isinstance(corrections, str) else corrections))
    if not isinstance(inputs, Reading):
        town = None if tournament.template == load_template() else tournament.template
        inputs = api.read(inputs, template=town, deep=True, **how)
    # A sheet of another town gets a finding, which says more than the note about the template.
    problems = tuple(one for one in inputs.problems if one.about != "template")
    reading = _without_saved_photos(replace(inputs, problems=problems))
    return _corrected(reading, changes, tournament) if changes else reading


def _without_saved_photos(reading: Reading) -> Reading:
    """A saved report stands for its photos, also for those that are given again one by one."""
    saved = {sheet.origin.shot for sheet in reading.sheets if sheet.origin.saved} - {None}
    sheets = tuple(one for one in reading.sheets if one.origin.saved or one.origin.shot not in saved)
    if not (again := len(reading.sheets) - len(sheets)):
        return reading
    note = Problem("input.saved_already", count=again)
    return replace(reading, sheets=sheets, problems=(*reading.problems, note))


def _corrected(reading: Reading, changes: list[Correction], tournament: Tournament) -> Reading:
    """A sheet whose name is typed gets its round too, which tells a typed name from the same one printed."""
    unnamed = corrected(reading, [change._replace(value="") for change in changes if change.field == "name"])
    reading = corrected(reading, changes)
    sheets = (
        sheet.corrected("round", str(sheet.seat.round))
        if sheet.seat and sheet.seat.tournament == tournament.id and sheet.round is None and not other.player
        else sheet
        for sheet, other in zip(reading.sheets, unnamed.sheets, strict=True)
    )
    return replace(reading, sheets=tuple(sheets))
