import subprocess
import sys

import pytest

from scanner.rules.game import Game
from scanner.rules.table import Entry
from templates import Deal
from templates.errors import UsageError
from tests.scanner.rules.sheets import FULL, brief, sheet, table

LAST_LOT_ROUNDABOUT = (*FULL[:2], "1 2 3 4 5 6 7 8 9 10 11|O")


def test_rounds_are_card_houses_and_refusals():
    assert (
        table(sheet("1 2", refusals=3), sheet("1 2 3 3b 4", refusals=1), sheet("1 2 3 4 5|O|")).findings == ()
    )


def test_the_odd_one_out_is_named():
    ended = sheet("1 2", refusals=3)
    (finding,) = table(Entry(ended, label="Ada"), Entry(sheet("1 2 3 4"), label="Bo"), ended).findings
    assert (finding.rule, finding.severity, finding.sheets) == ("turns", "error", (1,))
    assert finding.fields == ("track.refusals.1",)
    assert "Bo played 4 rounds and Ada and sheet 3 played 5 rounds" in finding.message


@pytest.mark.parametrize(
    ("streets", "rival_refusals", "legal"),
    [
        (LAST_LOT_ROUNDABOUT, 0, False),
        (LAST_LOT_ROUNDABOUT, 1, True),
        (LAST_LOT_ROUNDABOUT, 2, True),
        (LAST_LOT_ROUNDABOUT, 3, False),
        ((*FULL[:2], "1 2 3 4 5 6 7 8 9 10 11 11b"), 2, False),
        ((*FULL[:2], "1 2 3 4 5 6 7 8 9 10 _|O"), 1, False),
    ],
)
def test_only_a_full_sheet_with_a_roundabout_may_be_one_round_short(streets, rival_refusals, legal):
    rival = sheet(*FULL[:2], "1 2 3 4 5 6 7 8 9 10", refusals=rival_refusals)
    assert ("turns" not in [finding.rule for finding in table(sheet(*streets), rival).findings]) == legal


def test_a_mistake_with_a_copy_is_not_a_lost_round_too():
    result = table(sheet("1 2", refusals=3), sheet("1 2 3 4 4"))
    assert result.findings == ()
    assert [finding.rule for finding in result.sheets[1].findings] == ["bis"]


@pytest.mark.parametrize(
    "ended", [sheet(*FULL), sheet(*LAST_LOT_ROUNDABOUT), sheet(refusals=3), sheet(plans=[8, 8, 7])]
)
def test_the_three_ends_of_a_game(ended):
    assert "(end)" not in brief(table(ended, sheet()).findings)


def test_a_game_with_no_end():
    unfinished = sheet("1", refusals=2)
    assert brief(table(unfinished, unfinished, players=2).findings) == ["(end)"]
    assert table(unfinished).findings == ()
    assert table(unfinished, sheet("1"), mode="solo").findings == ()


def test_sheets_of_different_towns_are_still_scored():
    result = table(sheet("1|", refusals=3), sheet("1 2 3 4|", template="ducklings"), players=2)
    assert ([one.score.total for one in result.sheets], brief(result.findings)) == ([-4, 4], ["(town)"])


def test_an_empty_table():
    assert table().sheets == ()


@pytest.mark.parametrize(
    "parts",
    [
        {"mode": "duel"},
        {"players": 0},
        {"other_temps": (-1,)},
        {"aaa_cards": (1, 2, 3, 4)},
        {"deal": Deal("solo", ())},
    ],
)
def test_a_game_that_makes_no_sense(parts):
    with pytest.raises(UsageError):
        Game(**parts)


def test_the_rules_import_nothing_heavy():
    code = "import sys, scanner.rules.table; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"highspy", "numpy", "cv2", "PIL", "reportlab", "fastapi", "sheetgen"} & set(loaded)
