"""The seating chart: the tables of each round, then every player's tables in the order of the alphabet."""

import unicodedata
from collections.abc import Sequence
from math import ceil

from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.pen import Pen
from sheetgen.tournament.poster import Poster, evenly
from templates.tournament.model import Tournament

_ROLES = ("plan", "park", "temp", "agent", "pool", "bis")
_GAP = 5.0
_LINE = (4.8, 18.0)  # the least and the most for a name on a table's card
_HEAD_LINES, _PADDING_LINES = 1.15, 0.5
_MOST_COLUMNS = 4
_MOST_ON_A_CARD = 16  # a larger table goes on over more cards
_ROW = (5.8, 12.0)  # of the list by name
_ROUNDS_IN_HALF_A_PAGE = 6

_Card = tuple[int, Sequence[str]]


def seating_pdf(
    tournament: Tournament,
    *,
    paper: str = "a4",
    style: str = "color",
    font: FontPath | None = None,
    language: str | None = None,
) -> bytes:
    poster = Poster(tournament, paper, style, font, language)
    for number, played in enumerate(tournament.rounds, 1):
        cards = [
            (table, names[rows.start : rows.stop])
            for table, names in enumerate(played.tables, 1)
            for rows in evenly(len(names), _MOST_ON_A_CARD)
            if names
        ]
        aside = poster.word("seating") + ("" if played.deal else f" · {poster.word('real_cards')}")
        _draw_round(poster, cards, poster.word("round_number", round=number), aside)
    _draw_names(poster, tournament)
    return poster.finish()


def _draw_round(poster: Poster, cards: Sequence[_Card], heading: str, aside: str) -> None:
    lines = max((len(names) for _, names in cards), default=0) + _HEAD_LINES + _PADDING_LINES

    def line_with(columns: int) -> float:
        rows = max(1, ceil(len(cards) / columns))
        return min(((poster.height + _GAP) / rows - _GAP) / lines, poster.width / columns / 5.4, _LINE[1])

    columns = max(range(1, _MOST_COLUMNS + 1), key=line_with)
    line = max(line_with(columns), _LINE[0])
    pitch = (poster.width + _GAP) / columns, lines * line + _GAP
    pages = evenly(ceil(len(cards) / columns), round((poster.height + _GAP) * 1000) // int(pitch[1] * 1000))
    for number, rows in enumerate(pages, 1):
        with poster.page(heading, aside, number, len(pages)) as pen:
            for index, card in enumerate(cards[rows.start * columns : rows.stop * columns]):
                with pen.at(index % columns * pitch[0], index // columns * pitch[1]):
                    _draw_card(poster, pen, card, pitch[0] - _GAP, pitch[1] - _GAP, line)


def _draw_card(poster: Poster, pen: Pen, card: _Card, width: float, height: float, line: float) -> None:
    table, names = card
    role, head, inset = _ROLES[(table - 1) % len(_ROLES)], _HEAD_LINES * line, 0.45 * line
    with pen.clipped((0, 0, width, height), line / 3):
        pen.rect((0, 0, width, height), poster.palette.wash(role, 0.96))
        poster.bold(pen, (0, 0, width, head), role, 0)
    pen.rect((0, 0, width, height), None, poster.palette.dark(role, 0.55), 0.4, radius=line / 3)
    room = width - 2 * inset
    title = poster.word("table_number", table=table)
    pen.text(title, inset, head / 2, 0.72 * line, poster.on_bold, weight="black", fit=room)
    for row, name in enumerate(names):
        y = head + (row + 0.5 + _PADDING_LINES / 2) * line
        pen.text(poster.names[name], inset, y, 0.66 * line, poster.palette.ink, weight="bold", fit=room)


def _draw_names(poster: Poster, tournament: Tournament) -> None:
    names = sorted(tournament.players, key=lambda name: unicodedata.normalize("NFKD", name.casefold()))
    most = int(poster.height / _ROW[0]) - 1
    columns = 2 if len(names) > most and len(tournament.rounds) <= _ROUNDS_IN_HALF_A_PAGE else 1
    pages = evenly(len(names), most * columns)
    rows = ceil(len(pages[0]) / columns)
    height, width = min(_ROW[1], poster.height / (rows + 1)), (poster.width + _GAP) / columns - _GAP
    for number, page in enumerate(pages, 1):
        with poster.page(poster.word("seating_by_name"), "", number, len(pages)) as pen:
            for column, first in enumerate(page[::rows]):
                with pen.at(column * (width + _GAP), 0):
                    listed = names[first : min(first + rows, page.stop)]
                    _draw_list(poster, pen, tournament, listed, width, height)


def _draw_list(
    poster: Poster, pen: Pen, tournament: Tournament, names: Sequence[str], width: float, height: float
) -> None:
    rounds = range(1, len(tournament.rounds) + 1)
    pitch = min(26.0, 0.55 * width / len(rounds))
    left, size = width - pitch * len(rounds), 0.58 * height
    heading = "round_number" if pitch > 18 else "round_short"
    pen.text(poster.word("player"), 3, height / 2, min(size, 4.6), poster.muted, weight="bold")
    for number in rounds:
        x, text = left + (number - 0.5) * pitch, poster.word(heading, round=number)
        pen.text(
            text, x, height / 2, min(size, 4.6), poster.muted, weight="bold", align="centre", fit=pitch - 1
        )
    for row, name in enumerate(names, 1):
        y = (row + 0.5) * height
        poster.stripe(pen, (0, row * height, width, height), shaded=row % 2 == 1)
        pen.text(poster.names[name], 3, y, size, poster.palette.ink, weight="bold", fit=left - 4)
        for number in rounds:
            table = tournament.table_of(number, name)
            colour = poster.palette.dark(_ROLES[(table - 1) % len(_ROLES)], 0.45) if table else poster.muted
            x = left + (number - 0.5) * pitch
            pen.text(str(table or "–"), x, y, size, colour, weight="black", align="centre", fit=pitch - 0.6)
