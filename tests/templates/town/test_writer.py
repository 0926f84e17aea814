import pytest
from hypothesis import given, settings

from templates.town.loader import REVISIONS, load_template, parse_template, template_from_json
from templates.town.writer import template_toml
from templates.variants.ducklings import Ducklings
from tests.strategies import valid_templates


@pytest.mark.parametrize("revision", REVISIONS)
def test_a_built_in_loads_back_equal(revision):
    template = load_template(revision)
    assert parse_template(template_toml(template).encode()) == template


@settings(derandomize=True, max_examples=60, deadline=None)
@given(valid_templates())
def test_any_template_loads_back_equal(template):
    assert parse_template(template_toml(template).encode()) == template


def test_awkward_text_survives():
    template = template_from_json({"title": 'a "b" \\ # [c] \u2028 🦆', "wording": {"name": "'''"}})
    assert parse_template(template_toml(template).encode()) == template


def test_editing_the_streets_of_a_copy_drops_what_no_longer_fits():
    text = template_toml(load_template("ducklings")).replace("lots = 12", "lots = 11")
    assert [note.split(":")[0] for note in parse_template(text.encode()).notes] == [
        "Dropped yellow duckling Y3",
        "Dropped black duckling B4",
        "Dropped plan 3I",
    ]


def test_deleting_a_line_of_a_copy_removes_the_plan():
    lines = [line for line in template_toml(load_template()).splitlines() if not line.startswith("1A")]
    assert parse_template("\n".join(lines).encode()).rules.plans == load_template().rules.plans[1:]


def test_the_commented_ducklings_work_when_uncommented():
    text = template_toml(load_template())
    for start in ("[ducklings", "parent", "between"):
        text = text.replace(f"# {start}", start)
    assert len(parse_template(text.encode()).rules.variant(Ducklings).all) == 2
