"""No text makes a print hang. Work is counted in measurements of text, which every search for a fit makes."""

from functools import cache
from itertools import count

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import scanner
from scanner.play.playtest.report import Playtest
from sheetgen import calibration_pdf, cards_pdf, deal_pdf, plan_tournament, sheet_pdf
from sheetgen.drawing.fonts import Fonts
from sheetgen.tournament.chart import seating_pdf
from sheetgen.tournament.standings import standings_pdf
from templates import deal_game, load_template
from templates.tournament.standing import Standing
from templates.town.limits import TITLE_CHARACTERS, WORDING_CHARACTERS
from templates.town.loader import template_from_json

MOST_MEASUREMENTS = 1_000_000
TEXTS = st.builds(
    lambda piece, length: (piece * length)[:length],
    st.text("Wi.é :»\n", min_size=1, max_size=12),
    st.sampled_from([1, 27, 80, 400, 5000]) | st.integers(1, 120),
)


def town(text):
    wording = dict.fromkeys(load_template("ducklings").look.wording, text[:WORDING_CHARACTERS])
    return template_from_json({"extends": "ducklings", "title": text[:TITLE_CHARACTERS], "wording": wording})


def tournament(text):
    return plan_tournament(
        [f"A{text[:99]}", "Bo", "Cy"], rounds=9, seed=1, template=town(text), title=text[:120]
    )


def standings(text, **tie):
    event = tournament(text)
    rows = [
        Standing(name, n, 9, (1,) * 9, ("final",) * 9, (), (1,), **tie)
        for n, name in enumerate(event.players, 1)
    ]
    return standings_pdf(event, rows)


@cache
def played():
    return scanner.playtest("ducklings", games=1, players=1)


PRINTS = {
    "sheet": lambda text: sheet_pdf(town(text), title=text[:200], label=text[:200], players=[text[:200]]),
    "cards": lambda text: cards_pdf(town(text)),
    "calibration": lambda text: calibration_pdf(town(text)),
    "deal": lambda text: deal_pdf(town(text), deal_game(town(text), "aaa", 1), title=text),
    "seating": lambda text: seating_pdf(tournament(text)),
    "standings": standings,
    "standings with ties": lambda text: standings(text, wins_tie_by=2),
    "playtest": lambda text: Playtest(**{**vars(played()), "template": town(text)}).to_pdf(),
}


@pytest.mark.parametrize("name", PRINTS)
@given(text=TEXTS)
@example(text="W" * 27)
@example(text="i " * 200)
@settings(derandomize=True, max_examples=8, deadline=None, suppress_health_check=list(HealthCheck))
def test_every_print_ends(name, text):
    measurements, width, wrap = count(), Fonts.width, Fonts.wrap

    def counted(measure):
        def once_more(*arguments):
            assert next(measurements) < MOST_MEASUREMENTS
            return measure(*arguments)

        return once_more

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Fonts, "width", counted(width))
        patch.setattr(Fonts, "wrap", counted(wrap))
        assert PRINTS[name](text).startswith(b"%PDF")
