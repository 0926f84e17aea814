"""All that a tournament prints before it starts, and the folder that holds it."""

import os
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Unpack

from sheetgen.drawing.fonts import Fonts
from sheetgen.output import make_folder, write_file
from sheetgen.printed_deal import deal_pdf
from sheetgen.replacing import PDF
from sheetgen.sheet.pages import SheetFor, SheetOptions, sheets_pdf
from sheetgen.tournament.chart import seating_pdf
from sheetgen.tournament.names import printed_names
from sheetgen.tournament.poster import wall_paper
from templates.errors import CompanionError, Problem, UsageError
from templates.files.text import meant
from templates.tournament.file import load_tournament, tournament_text
from templates.tournament.model import (
    EXTRA_SHEETS,
    MAX_SEATS,
    SEATING,
    SHEETS,
    TOURNAMENT_FILE,
    Tournament,
    deal_file,
    is_own_print,
)
from templates.wording.languages import in_language


class PrintOptions(SheetOptions, total=False):
    """With `players`, only their sheets are printed, into a file of their own."""

    copies: int
    label: str | None
    players: Collection[str]


def write_tournament(
    tournament: Tournament,
    folder: str | os.PathLike[str],
    *,
    force: bool = False,
    **options: Unpack[PrintOptions],
) -> list[Path]:
    """Write the tournament's file, sheets, seating chart and deals. Raises UsageError.

    The file of this tournament is left as it is. Only with `force` is that of another replaced, or a PDF
    that is not as we wrote it.
    """
    folder = Path(folder)
    files = (
        {} if _holds(folder, tournament, force) else {TOURNAMENT_FILE: tournament_text(tournament).encode()}
    )
    for name, draw in printers(tournament, **options).items():
        PDF.check(folder / name, force)
        files[name] = draw()
    make_folder(folder)
    for name, content in files.items():
        write_file(folder / name, content)
    return [folder / name for name in files]


def printers(
    tournament: Tournament,
    *,
    copies: int = 1,
    label: str | None = None,
    players: Collection[str] = (),
    **options: Unpack[SheetOptions],
) -> dict[str, Callable[[], bytes]]:
    """What draws each PDF, by the name of its file."""
    paper, style = options.get("paper", "a4"), options.get("style", "color")
    font, language = options.get("font"), options.get("language")
    town = in_language(tournament.template, language or tournament.language)
    word, chosen = town.look.word, _chosen(tournament, players)
    names = printed_names(tournament.players, Fonts(font))
    sheets = [
        SheetFor(
            player,
            " · ".join(
                filter(None, (word("round_number", round=number), word("table_number", table=table), label))
            ),
            tournament.seat_of(number, player),
            names[player],
        )
        for number, table, player in tournament.bookings()
        if player in chosen or not chosen
    ]
    if not 1 <= copies * len(sheets) <= MAX_SEATS:
        raise UsageError(
            Problem("tournament.sheet_count", count=max(copies, 0) * len(sheets), most=MAX_SEATS)
            if sheets
            else Problem("tournament.no_sheets")
        )
    draw_sheets = partial(sheets_pdf, town, sheets * copies, title=tournament.title, **options)
    draw_chart = partial(seating_pdf, tournament, paper=paper, style=style, font=font, language=language)
    if chosen:
        return {EXTRA_SHEETS: draw_sheets, SEATING: draw_chart}
    deals = {
        deal_file(number): partial(
            deal_pdf,
            town,
            played.deal,
            paper=wall_paper(paper),
            style=style,
            font=font,
            title=f"{tournament.title} · {word('round_number', round=number)}",
        )
        for number, played in enumerate(tournament.rounds, 1)
        if played.deal and played.deal.rounds
    }
    return {SHEETS: draw_sheets, SEATING: draw_chart, **deals}


def _chosen(tournament: Tournament, names: Collection[str]) -> set[str]:
    chosen = set()
    for name in [names] if isinstance(names, str) else names:
        if (player := tournament.player_called(name)) is None:
            raise UsageError("tournament.no_player_meant", name=name, meant=meant(name, tournament.players))
        chosen.add(player)
    return chosen


def _holds(folder: Path, tournament: Tournament, force: bool) -> bool:
    """Whether this very tournament is there already. Raises UsageError if another is, unless `force`."""
    file = folder / TOURNAMENT_FILE
    if not os.path.lexists(file):
        found = [path.name for path in sorted(folder.glob("*.pdf")) if is_own_print(path.name)]
        if found and not force:
            raise UsageError("tournament.folder_taken", folder=folder, found=found[0])
        return False
    try:
        if load_tournament(file) == tournament:
            return True
    except CompanionError:
        pass  # a file with a mistake is still someone's work
    if force:
        return False
    raise UsageError("tournament.folder_planned", folder=folder, file=file)
