"""Variants in templates, and that the rest of the code knows none of them."""

import re
from pathlib import Path

import pytest

from templates.errors import TemplateError
from templates.town.loader import load_template, parse_template
from templates.town.variant import VARIANTS
from templates.variants.cones import Cones
from templates.variants.eggs import Eggs
from templates.variants.free_boxes import FreeBox, FreeBoxes
from templates.variants.lights import Lights

ROOT = Path(__file__).parents[3]


def town(toml):
    return parse_template(toml.encode())


def test_a_town_may_mix_them():
    rules = town("""
        [lights]
        [eggs]
        lots = { "1.3" = 1, "2.1" = 2 }
        points = [[2, 5], [3, 10]]
        [cones]
        lots = { "1.10" = 3 }
        [[extras]]
        label = "Candy"
        [[extras]]
        label = "Fines"
        penalty = true
    """).rules
    assert rules.variants == (
        Lights(on=True),
        Eggs((((1, 3), 1), ((2, 1), 2)), ((2, 5), (3, 10))),
        Cones((((1, 10), 3),), ("left",) * 3),
        FreeBoxes((FreeBox("Candy"), FreeBox("Fines", penalty=True))),
    )


def test_a_lot_may_be_typed_without_its_quotes():
    assert town("[cones.lots]\n1.10 = 3").rules == town('[cones]\nlots = { "1.10" = 3 }').rules


@pytest.mark.parametrize(("name", "key"), [("winter", "lights"), ("easter", "eggs"), ("ice-cream", "cones")])
def test_one_that_is_switched_off_takes_its_plans_with_it(name, key):
    plain = town(f'extends = "{name}"\n{key} = false')
    assert plain.rules.variants == ()
    assert len(load_template(name).rules.plans) - len(plain.rules.plans) == 3
    assert any("Dropped plan" in note for note in plain.notes)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('[eggs]\nlots = { "1.11" = 1 }\npoints = [[1, 1]]', "1.11"),
        ('[eggs]\nlots = { "1.1" = 3 }\npoints = [[1, 1]]', "0 to 2"),
        ('[eggs]\nlots = { "1.1" = 1 }', "points"),
        ('[eggs]\nlots = { "1.1" = 1 }\npoints = [[1, 1], [1, 2]]', "twice"),
        ('[cones]\nlots = { "1.1" = 1 }\ntrucks = ["up"]', "left"),
        ('[[extras]]\nlabel = "a"\n' * 4, "3"),
        ('[[extras]]\nlabel = " "', "label"),
        ('[plans]\n3X = { kind = "lit-street", first = 9, later = 4 }', "lights"),
        ("[ligths]", "Did you mean 'lights'"),
    ],
)
def test_a_mistake_is_named(toml, cause):
    with pytest.raises(TemplateError, match=cause):
        town(toml)


def test_a_key_that_is_near_no_other_gets_no_suggestion():
    with pytest.raises(TemplateError) as refusal:
        town("[zombies]")
    assert "Did you mean" not in str(refusal.value)


def sources():
    for package in ("templates", "sheetgen", "scanner", "app", "tools"):
        for file in (ROOT / package).rglob("*"):
            if file.suffix in (".py", ".js"):
                yield file.relative_to(ROOT), file.read_text(encoding="utf-8")


def test_no_module_of_a_variant_is_imported_from_outside_the_variants_but_by_the_aaa():
    imports = re.compile(rf"from [\w.]+variants(\.| import )({'|'.join(VARIANTS)})\b")
    importers = [file for file, text in sources() if imports.search(text)]
    assert {file.name for file in importers if {"variants", "tools"}.isdisjoint(file.parts)} == {"aaa.py"}


def test_few_sources_name_the_ducklings():
    assert 0 < sum("duckling" in text.lower() for _, text in sources()) <= 25
