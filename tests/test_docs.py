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
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = {"scanner": scanner.cli.main, "sheetgen": sheetgen.cli.main}
ONLY_PARSED = {"serve", "playtest", "--review"}  # these wait for a person, or take long


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


def commands(page):
    lines = [shlex.split(line, comments=True) for block in blocks(page, "sh") for line in block.splitlines()]
    return [words for words in lines if words and words[0] in COMMANDS]


def links(page):
    return re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', page.read_text(encoding="utf-8"))


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture
def beside_the_samples(empty_folder):
    Path("samples").symlink_to(ROOT / "samples")


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links(page):
    for target in links(page):
        name, _, anchor = target.partition("#")
        file = page.parent / (name or page.name)
        assert file.exists() and (not anchor or anchor in anchors(file)), target


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {ROOT / target for target in links(README)} == {README}


def test_the_folders_and_files_that_developers_are_sent_to_exist():
    page = (ROOT / "docs" / "developers" / "README.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:app|scanner|sheetgen|templates|tests|tools)/[\w/.]*)`", page)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []


@pytest.mark.parametrize(
    "code", [code for page in PAGES for code in blocks(page, "python")], ids=lambda code: str(len(code))
)
def test_python_examples_run(code, beside_the_samples):
    exec(code, {})


@pytest.mark.parametrize("page", [page for page in PAGES if commands(page)], ids=page_name)
def test_commands_run_as_written(page, beside_the_samples):
    for town in blocks(page, "toml")[:1]:
        Path("town.toml").write_text(town, encoding="utf-8")
    for program, *arguments in commands(page):
        if ONLY_PARSED.intersection(arguments):
            name, *rest = arguments
            COMMANDS[program].get_command(None, name).make_context(name, rest)
            continue
        saved_as = arguments[-1] if ">" in arguments else None
        result = CliRunner().invoke(
            COMMANDS[program], arguments[:-2] if saved_as else arguments, catch_exceptions=False
        )
        assert result.exit_code == 0, (arguments, result.stderr)
        if saved_as:
            Path(saved_as).write_bytes(result.stdout_bytes)


def test_the_example_record_deal_and_template():
    record, deal = map(json.loads, blocks(ROOT / "docs" / "formats.md", "json"))
    (sheet,) = scanner.score(record).sheets
    assert (sheet.score.total, sheet.findings) == (7, ())
    assert len(deal_from_json(deal).rounds) == 2
    assert (
        parse_template(blocks(ROOT / "docs" / "templates.md", "toml")[0].encode()).look.title == "Riverside"
    )
