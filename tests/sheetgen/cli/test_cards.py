import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from sheetgen import calibration_pdf, cards_pdf, deal_pdf
from sheetgen.cli import main
from templates import deal_from_json, deal_game, load_template


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)


@pytest.fixture
def pdf(tmp_path):
    return tmp_path / "out.pdf"


def test_cards_with_every_option(pdf):
    options = "--paper letter --style mono --sides short-edge --only aid --only solo --back-offset -1.5,2"
    result = run("cards", "ducklings", "-o", pdf, *options.split())
    assert (result.exit_code, result.stdout) == (0, "")
    assert "Warning" not in result.stderr
    assert pdf.read_bytes() == cards_pdf(
        load_template("ducklings"),
        paper="letter",
        style="mono",
        sides="short-edge",
        only=["solo", "aid"],
        back_offset=(-1.5, 2),
    )


def test_a_large_offset_is_printed_with_a_warning(pdf):
    result = run("cards", "-o", pdf, "--calibration", "--back-offset", "0, 19mm")
    assert "4.5 mm from the paper's bottom edge" in result.stderr
    assert pdf.read_bytes() == calibration_pdf(back_offset=(0, 19))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cards --back-offset 1,5,2", "two lengths in millimetres"),
        ("cards --back-offset nan,0", "two lengths in millimetres"),
        ("cards --back-offset 90,0", "at most 25"),
        ("cards --back-offset 0,-26", "at most 25"),
        ("cards --calibration --sides fold", "nothing to calibrate"),
        ("cards clasic", "Did you mean 'classic'?"),
        ("deal --mode expert", "expert game cannot be printed"),
    ],
)
def test_a_failed_run_leaves_the_old_file(pdf, arguments, message):
    pdf.write_bytes(b"old")
    result = run(*arguments.split(), "-o", pdf)
    assert (result.exit_code, pdf.read_bytes()) == (2, b"old")
    assert message in result.stderr


def test_the_json_and_the_pdf_are_one_deal(pdf):
    result = run("deal", "ducklings", "--mode", "aaa", "--advanced", "--json", "-o", pdf)
    deal, template = deal_from_json(json.loads(result.stdout)), load_template("ducklings")
    assert deal == deal_game(template.rules, "aaa", deal.seed, advanced=True)
    assert pdf.read_bytes() == deal_pdf(template, deal)


def test_a_new_deal_tells_its_seed():
    first = run("deal").stdout
    assert run("deal", "--seed", re.search(r"seed (\d+)", first)[1]).stdout == first
    assert first.count("Round") == 35


def test_expert_deals_a_hand_to_each_player():
    text = run("deal", "--mode", "expert", "--players", 5, "--seed", 0).stdout
    assert (text.count("Player"), text.count("starts")) == (5, 1)
    assert len(re.findall(r"\d (surveyor|agent|park|pool|temp|bis)", text)) == 81


def test_json_is_not_mistaken_for_a_pdf(tmp_path):
    assert "--json >" in run("deal", "-o", tmp_path / "deal.json").stderr
    assert run("deal", "--json", "-o", "-").exit_code == 2


@pytest.mark.parametrize("command", ["cards --only aid", "cards --calibration", "deal --mode solo --seed 1"])
def test_the_language_option_goes_before_the_templates(command, pdf, tmp_path):
    town = tmp_path / "town.toml"
    town.write_text('language = "de"')
    printed = []
    for arguments in ([town], [town, "--language", "ES"], ["--language", "es"]):
        assert "Note" not in run(*command.split(), *arguments, "-o", pdf).stderr
        printed.append(pdf.read_bytes())
    assert printed[0] != printed[1] == printed[2]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_deal_on_a_full_disk(options):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "sheetgen", "deal", *options]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert result.returncode == 2
    assert "No space left" in result.stderr and len(result.stderr.splitlines()) == 1
