"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import scanner
import scanner.cli
import sheetgen.cli
from templates import deal_from_json, parse_template

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = {"scanner": scanner.cli.main, "sheetgen": sheetgen.cli.main}


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture
def beside_the_samples(empty_folder):
    Path("samples").symlink_to(ROOT / "samples")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = target.partition("#")
        file = page.parent / (name or page.name)
        assert file.exists() and (not anchor or anchor in anchors(file)), target


@pytest.mark.parametrize(
    "code", [code for page in PAGES for code in blocks(page, "python")], ids=lambda code: str(len(code))
)
def test_python_examples_run(code, beside_the_samples):
    exec(code, {})


def test_the_readmes_commands_run(beside_the_samples):
    page = PAGES[0]
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [words for words in lines if words[0] in COMMANDS and words[1] != "serve"]
    assert commands
    for program, *arguments in commands:
        result = CliRunner().invoke(COMMANDS[program], arguments, catch_exceptions=False)
        assert result.exit_code == 0, (arguments, result.stderr)


def test_the_example_record_deal_and_template():
    record, deal = map(json.loads, blocks(ROOT / "docs" / "formats.md", "json"))
    (sheet,) = scanner.score(record).sheets
    assert (sheet.score.total, sheet.findings) == (7, ())
    assert len(deal_from_json(deal).rounds) == 2
    assert (
        parse_template(blocks(ROOT / "docs" / "templates.md", "toml")[0].encode()).look.title == "Riverside"
    )
