import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sheetgen import sheet_pdf
from sheetgen.cli import main
from templates.layouts.page import page_layout
from templates.town.fields import field_ids
from templates.town.loader import BUILT_IN_NAMES, load_template, parse_template

WIDE_TOWN = "[[streets]]\nlots = 14\npools = []\nparks = [0, 2]\n"

pytestmark = pytest.mark.usefixtures("empty_folder")


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_sheet_passes_every_option_on():
    result = run(
        *("sheet", "ducklings", "-o", "out.pdf", "--paper", "Letter", "--per-page", "2", "--copies", "3"),
        *("--style", "mono", "--title", "Club", "--label", "Table 1", "--player", "Ada", "--player", "Bo"),
        *("--layout", "2", "--language", "de"),
    )
    assert (result.exit_code, result.stdout, result.stderr) == (
        0,
        "",
        "Wrote out.pdf: 6 sheets on 3 pages.\n",
    )
    options = {"paper": "letter", "per_page": 2, "copies": 3, "style": "mono", "players": ["Ada", "Bo"]}
    expected = sheet_pdf(
        load_template("ducklings"), title="Club", label="Table 1", layout=2, language="de", **options
    )
    assert Path("out.pdf").read_bytes() == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--paper", "a5", "--per-page", "2"], "half-size sheet is the smallest"),
        (["--player", "花子"], "--font"),
        (["--font", "none.ttf"], "none.ttf"),
        (["--player", "a\udcff"], "not valid text"),
        (["-o", "x" * 300], "too long"),
        (["--layout", "4"], "--layout"),
        (["winter", "--layout", "2"], "Layout 2 has no room for this town's lights"),
        (["--copies", "0"], "1 or more"),
        (["duckling"], "Did you mean 'ducklings'"),
        (["wide.toml", "--paper", "a5"], "It fits --paper a4"),
    ],
)
def test_a_failed_run_says_why_and_leaves_the_old_file(arguments, message):
    Path("wide.toml").write_text(WIDE_TOWN)
    Path("out.pdf").write_bytes(b"old")
    result = run("sheet", "-o", "out.pdf", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert Path("out.pdf").read_bytes() == b"old"


def test_the_template_is_never_overwritten():
    Path("wide.toml").write_text(WIDE_TOWN)
    result = run("sheet", "wide.toml", "-o", "./wide.toml")
    assert result.exit_code == 2 and "the template itself" in result.stderr
    assert Path("wide.toml").read_text() == WIDE_TOWN


def test_rules_that_do_not_fit_the_codes_are_reported():
    plans = "".join(
        f'{n}{letter} = {{ kind = "estates", sizes = [{1 + i % 6}, {n}, {1 + i // 6}], first = {50 + i}, '
        f"later = {n + i} }}\n"
        for n in (1, 2, 3)
        for i, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    )
    Path("many.toml").write_text(f"[plans]\ninherit = false\n{plans}")
    result = run("sheet", "many.toml", "-o", "out.pdf", "--paper", "a5")
    assert result.exit_code == 0
    assert "scanner score --template many.toml" in result.stderr


def test_layout_gives_every_field_of_each_sheet():
    layout = json.loads(run("layout", "ducklings", "--per-page", "2").stdout)
    upper, lower = layout["sheets"]
    assert layout["page_mm"] == [210, 297]
    assert set(upper["fields"]) == set(lower["fields"]) == set(field_ids(load_template("ducklings").rules))
    assert lower["fields"]["lot.1.1"][1] - upper["fields"]["lot.1.1"][1] == pytest.approx(139.7)


def test_notes_stay_out_of_the_json():
    Path("wide.toml").write_text(WIDE_TOWN)
    result = run("layout", "wide.toml")
    assert "Note: Dropped plan" in result.stderr
    assert "lot.1.14" in json.loads(result.stdout)["sheets"][0]["fields"]


@pytest.mark.parametrize("name", BUILT_IN_NAMES)
def test_template_shows_toml_that_loads_back(name):
    shown = run("template", name).stdout_bytes
    assert parse_template(shown) == load_template(name)
    assert run("template", name, "-o", "town.toml").exit_code == 0
    assert Path("town.toml").read_bytes() == shown


@pytest.mark.parametrize("layout", [1, 2, 3])
def test_both_commands_take_a_layout(layout):
    shown = json.loads(run("layout", "--layout", str(layout)).stdout)
    assert shown == page_layout(load_template(), layout=layout).to_json()
    result = run("sheet", "-o", "-", "--layout", str(layout), "--player", "Kai")
    if layout == 1:
        assert result.exit_code == 2
        assert "Take layout 3" in result.stderr
    else:
        assert result.stdout_bytes == sheet_pdf("classic", players=["Kai"], layout=layout)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["layout", "--help"])
def test_a_full_disk_behind_standard_output_is_one_line(command, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[3]))
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(
            [sys.executable, "-m", "sheetgen", command], stdout=full, stderr=subprocess.PIPE
        )
    assert result.returncode == 2
    assert result.stderr == b"Error: Cannot write to standard output: No space left on device.\n"
