"""The standings for the wall: a podium, and every player's rounds."""

from collections.abc import Sequence

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.pen import Pen
from sheetgen.tournament.poster import Poster, evenly
from templates.tournament.model import Tournament
from templates.tournament.standing import RoundState, Standing
from templates.tournament.wording import tie_note

_PODIUM = 50.0
_STEPS = ((1, 34.0), (0, 27.0), (2, 22.0))  # from the winner down: its place from the left, and its height
_MEDALS = {1: "#e6b422", 2: "#b4bcc6", 3: "#cf9560"}
_ROW = (6.6, 12.0)
_HEAD, _LEGEND = 8.0, 8.0
_RANK_COLUMN, _TOTAL_COLUMN = 14.0, 22.0
_OPEN, _RULED = "*", "†"
_SIGNS: dict[RoundState, tuple[str, str]] = {
    "provisional": (_OPEN, "standings_open"),
    "missing": ("?", "standings_missing"),
    "absent": ("–", "standings_absent"),
    "lost": ("0‡", "standings_lost"),
}


def standings_pdf(
    tournament: Tournament,
    standings: Sequence[Standing],
    *,
    paper: str = "a4",
    style: str = "color",
    font: FontPath | None = None,
    language: str | None = None,
) -> bytes:
    poster = Poster(tournament, paper, style, font, language)
    states = [state for standing in standings for state in standing.states]
    final = not any(standing.provisional for standing in standings)
    heading = poster.word("standings_final" if final else "standings_provisional")
    seats = len(states) - states.count("absent")
    counted = seats - states.count("missing") - states.count("lost")
    aside = poster.word("standings_counted", counted=counted, seats=seats)
    signs = [_SIGNS[state] for state in _SIGNS if state in states]
    if any(ruling.kind == "accepted" for standing in standings for ruling in standing.rulings.values()):
        signs.append((_RULED, "standings_accepted"))
    legend = " · ".join(f"{sign} {poster.word(key)}" for sign, key in signs)
    # A podium would pick among equals if the third shared a rank with the fourth.
    leaders = [standing for standing in standings if standing.rank <= len(_STEPS)]
    podium = _PODIUM if counted and len(leaders) <= len(_STEPS) else 0
    room = poster.height - _HEAD - _LEGEND
    height = min(max((room - podium) / len(standings), _ROW[0]), _ROW[1])
    on_first = round(room - podium + 0.01, 2) // height
    first, rest = standings[: int(on_first)], standings[int(on_first) :]
    pages = [first, *(rest[rows.start : rows.stop] for rows in evenly(len(rest), int(room / height)) if rows)]
    for number, listed in enumerate(pages, 1):
        with poster.page(heading, aside, number, len(pages)) as pen:
            top = podium if number == 1 else 0
            if top:
                _draw_podium(poster, pen, leaders)
            with pen.at(0, top):
                _Table(poster, pen, len(tournament.rounds), height).draw(listed)
            pen.text(
                legend,
                poster.width / 2,
                poster.height - 2,
                3.6,
                poster.muted,
                align="centre",
                fit=poster.width,
            )
    return poster.finish()


def _medal(poster: Poster, rank: int) -> Colour:
    colour = Colour.parse(_MEDALS[rank])
    return colour.mono().at_least(0.85) if poster.palette.mono else colour


def _total(standing: Standing) -> str:
    return f"{standing.total}{_OPEN if standing.provisional else ''}"


def _draw_podium(poster: Poster, pen: Pen, leaders: Sequence[Standing]) -> None:
    """Each leader has a house, and the winner's is the tallest."""
    pitch, floor, ink = poster.width / len(_STEPS), _PODIUM - 4, poster.palette.ink
    for (place, _), standing in zip(_STEPS, leaders, strict=False):
        medal, eaves = _medal(poster, standing.rank), floor - _STEPS[standing.rank - 1][1] + 3
        half = pitch / 2 - 4
        with pen.at((place + 0.5) * pitch, 0):
            pen.rect((-half, eaves, 2 * half, floor - eaves), medal.with_grey(0.95), medal, 0.5)
            pen.polygon([(-half - 2.5, eaves), (0, eaves - 15), (half + 2.5, eaves)], medal, medal, 1.2)
            pen.circle(0, eaves - 6, 4.6, WHITE)
            pen.text(str(standing.rank), 0, eaves - 6, 7.4, ink, weight="black", align="centre")
            middle, size = (eaves + floor) / 2, 9.5 if standing.rank == 1 else 7.4
            pen.text(
                poster.names[standing.player],
                0,
                middle - 3,
                size,
                ink,
                weight="black",
                align="centre",
                fit=2 * half - 4,
            )
            pen.text(
                _total(standing), 0, middle + 0.66 * size, 5.4, poster.muted, weight="bold", align="centre"
            )
    pen.line([(0, floor), (poster.width, floor)], poster.palette.tone("park", 0.7), 1.2)


class _Table:
    def __init__(self, poster: Poster, pen: Pen, rounds: int, height: float) -> None:
        self._poster, self._pen, self._height = poster, pen, height
        self._pitch = min(19.0, 0.55 * poster.width / rounds, max(0.36 * poster.width / rounds, 9))
        self._left = poster.width - _TOTAL_COLUMN - self._pitch * rounds
        self._centres = [self._left + (index + 0.5) * self._pitch for index in range(rounds)]
        self._total_x = poster.width - _TOTAL_COLUMN / 2

    def draw(self, standings: Sequence[Standing]) -> None:
        poster, pen = self._poster, self._pen
        key = "round_number" if self._pitch > 16 else "round_short"
        pen.text(poster.word("player"), _RANK_COLUMN, _HEAD / 2, 3.9, poster.muted, weight="bold")
        heads = [(poster.word(key, round=n), x, self._pitch) for n, x in enumerate(self._centres, 1)]
        for text, x, room in [*heads, (poster.word("total"), self._total_x, _TOTAL_COLUMN)]:
            pen.text(text, x, _HEAD / 2, 3.9, poster.muted, weight="bold", align="centre", fit=room - 1)
        for row, standing in enumerate(standings):
            with pen.at(0, _HEAD + row * self._height):
                poster.stripe(pen, (0, 0, poster.width, self._height), shaded=row % 2 == 0)
                self._draw_row(standing)

    def _draw_row(self, standing: Standing) -> None:
        poster, pen, ink = self._poster, self._pen, self._poster.palette.ink
        y, size = self._height / 2, min(0.6 * self._height, 6)
        played = any(points is not None for points in standing.rounds)
        if played and standing.rank in _MEDALS:
            pen.circle(6.5, y, 0.42 * self._height, _medal(poster, standing.rank).at_least(0.75))
        pen.text(str(standing.rank), 6.5, y, size, ink, weight="black", align="centre", fit=11)
        room = self._left - _RANK_COLUMN - 1
        tie = tie_note(standing, poster.look) if played else ""
        used = pen.text(
            poster.names[standing.player],
            _RANK_COLUMN,
            y,
            size,
            ink,
            weight="bold",
            fit=room * (0.62 if tie else 1),
        )
        pen.paragraph(
            tie, (_RANK_COLUMN + used + 3, 0, room - used - 3, self._height), 3, poster.muted, middle=True
        )
        for number, (points, state, x) in enumerate(
            zip(standing.rounds, standing.states, self._centres, strict=True), 1
        ):
            text = ("" if points is None else str(points)) + (_SIGNS[state][0] if state in _SIGNS else "")
            if (ruling := standing.rulings.get(number)) and ruling.kind == "accepted":
                text += f"{_RULED} (−{ruling.penalty})" if ruling.penalty else _RULED
            colour = poster.palette.dark("penalty", 0.45) if state == "missing" else ink
            pen.text(
                text,
                x,
                y,
                min(0.92 * size, 0.46 * self._pitch),
                colour,
                align="centre",
                fit=self._pitch - 0.6,
            )
        accent = poster.palette.dark("accent", 0.42)
        pen.text(_total(standing), self._total_x, y, 1.1 * size, accent, weight="black", align="centre")
