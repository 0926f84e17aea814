import json
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import templates
from templates.errors import TemplateError
from templates.town.loader import load_template, parse_template, template_from_json, template_to_json
from templates.town.model import Card, Plan, Street
from templates.town.toml.document import sections
from templates.variants.ducklings import Ducklings
from tests.strategies import valid_templates

FROZEN = Path(__file__).parents[2] / "frozen" / "templates" / "every-key.toml"
STREET = "[[streets]]\nlots = 8\n"
YELLOW = '[ducklings.yellow]\nparent = "1.1"\nbetween = '


def parse(text):
    return parse_template(text.encode())


def test_the_classic_game():
    rules = load_template().rules
    assert rules.streets == (
        Street(10, (3, 7, 8), (0, 2, 4, 10)),
        Street(11, (1, 4, 8), (0, 2, 4, 6, 14)),
        Street(12, (2, 7, 11), (0, 2, 4, 6, 8, 18)),
    )
    numbers = Counter(card.number for card in rules.deck)
    assert [numbers[number] for number in range(1, 16)] == [3, 3, 4, 5, 6, 7, 8, 9, 8, 7, 6, 5, 4, 3, 3]
    assert Counter(plan.set for plan in rules.plans) == {1: 11, 2: 11, 3: 6}
    assert [plan.id for plan in rules.plans if plan.advanced] == [
        s + letter for s in "12" for letter in "GHIJK"
    ]
    assert (rules.house_numbers, rules.variant(Ducklings).families) == (range(18), ())


def test_the_duckling_variant_replaces_set_3():
    template = load_template("ducklings")
    rules = template.rules
    assert [plan.id for plan in rules.plans if plan.set == 3] == ["3G", "3H", "3I"]
    assert [duckling.id for duckling in rules.variant(Ducklings).all if duckling.on_road] == [
        "Y3",
        "Y6",
        "B2",
        "B4",
        "B7",
    ]
    assert [(family.parent, len(family.ducklings)) for family in rules.variant(Ducklings).families] == [
        ((3, 1), 8),
        ((1, 10), 8),
    ]
    assert (template.base, template.notes) == ("ducklings@1", ())


def test_a_template_of_format_1_loads_as_it_always_did():
    template = load_template(FROZEN)
    rules = template.rules
    assert rules.streets == (Street(6, (2, 5), (0, 2, 9)), Street(8, (1,), (0, 3)))
    assert rules.tracks.estates[5] == (9, 8, 20)
    assert (len(rules.deck), rules.deck.count(Card(8, "park")), rules.house_numbers) == (77, 3, range(19))
    assert len(rules.plans) == 13
    assert rules.plans[0] == Plan("1A", "estates", 9, 4, sizes=(1,) * 6)
    assert rules.plans[-1] == Plan("3I", "family-ducklings", 7, 3, count=1)
    assert rules.variant(Ducklings).all[0].lots == ((1, 1), (2, 3))
    look = template.look
    assert (look.title, look.colours["accent"], look.wording["total"]) == ("Żółw", "#ff8800", "Suma")
    assert look.wording.keys() == load_template().look.wording.keys()


def test_what_is_not_given_is_inherited():
    classic, custom = load_template().rules, parse("[tracks]\nestate2 = [2, 9]").rules
    assert custom.tracks.estates == (classic.tracks.estates[0], (2, 9), *classic.tracks.estates[2:])
    assert (custom.streets, custom.tracks.bis, custom.plans) == (
        classic.streets,
        classic.tracks.bis,
        classic.plans,
    )


def test_colours_may_be_spelt_the_american_way():
    assert parse('[colors]\nink = "000"').look.colours["ink"] == "#000000"


def test_a_falling_track_is_kept_with_a_note():
    template = parse("[tracks]\nestate2 = [0, 30, 6]")
    assert template.rules.tracks.estates[1] == (0, 30, 6)
    assert "[0, 30, 6]" in template.notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_saved_by_notepad(encoding):
    text = FROZEN.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert parse_template(text.encode(encoding)) == load_template(FROZEN)


def test_text_copied_from_a_web_page():
    assert parse('title\xa0=\xa0"Old\xa0Town"').look.title == "Old Town"


MISTAKES = [
    ('```toml\ntitle = "x"\n```', "Delete the lines of backticks"),
    ('titel = "x"', "titel: unknown key. Did you mean 'title'?"),
    ("[[street]]\nlots = 8", "street: unknown key. Did you mean 'streets'?"),
    (STREET + "pool = [1]", "streets[1].pool: unknown key. Did you mean 'pools'?"),
    (STREET + 'title = "x"', "streets.title: move 'title' up"),
    ("[streets]\nlots = 8", "streets: write [[streets]]"),
    ("[[streets]]\npools = []", "streets[1]: the key 'lots' is missing"),
    (STREET * 5, "streets: must have 1 to 4 streets, not 5"),
    ("streets = []", "streets: must have 1 to 4 streets, not 0"),
    (STREET + "[[streets]]\nlots = 15", "streets[2].lots: must be a whole number from 4 to 14, not 15"),
    ("[[streets]]\nlots = 3", "from 4 to 14, not 3"),
    ('[[streets]]\nlots = "8"', 'not the text "8"'),
    ("[[streets]]\nlots = 8.0", "not 8.0"),
    ("[[streets]]\nlots = 0x" + "f" * 5000, "not a huge number"),
    (STREET + "pools = [2, 9]", "streets[1].pools[2]: there is no lot 9 in a street of 8 lots"),
    (STREET + "pools = [2, 2]", "lot 2 is listed twice"),
    (STREET + "pools = [true]", "not true"),
    (STREET + f"parks = {[0] * 11}", "streets[1].parks: must have 1 to 10 values, not 11"),
    ("[tracks]\nbis = [0, -1]", "tracks.bis[2]: must not be negative"),
    ("[tracks]\npools = [0, 100]", "tracks.pools[2]: must be a whole number from 0 to 99"),
    ("[tracks]\nrefusals = [0]", "tracks.refusals: must have 2 to 21 values"),
    ("[tracks]\ntemps = 25", "tracks.temps: must be a whole number from 0 to 24"),
    ("[tracks]\nestates = [[1, 2]]", "tracks.estates: must have 6 tracks"),
    (f"[tracks]\nestates = {[[1]] * 6}\nestate2 = [1]", "tracks.estate2: is also given in 'estates'"),
    ("[deck]\n3 = { parc = 1 }", "deck.3.parc: unknown key. Did you mean 'park'?"),
    ("[deck]\n30 = { park = 1 }", "deck.30: unknown key"),
    ("[deck]\n28 = { park = 1 }", "deck.28: with a temp this card gives 30"),
    ("[deck]\ninherit = false\n1 = { park = 3 }", "deck: must have 12 to 300 cards, not 3"),
    ("[plans]\n1a = false", "plans.1a: unknown key. Did you mean '1A'?"),
    ("[plans]\n1Z = { first = 3, later = 1 }", "plans.1Z: the key 'kind' is missing"),
    ('[plans]\n1A = { kind = "estate", first = 3, later = 1 }', "Did you mean 'estates'?"),
    ('[plans]\n1A = { kind = "bis", first = 3, later = 1 }', "plans.1A: the key 'count' is missing"),
    ("[plans]\n1A = { count = 2 }", "plans.1A.count: a plan of kind 'estates' has no such key"),
    ("[plans]\n1A = { later = 9 }", "later value (9) must not be above its first (8)"),
    ("[plans]\n1A = { later = 0 }", "plans.1A.later: must be a whole number from 1 to 99"),
    ("[plans]\n1G = { street = 4 }", "plans.1G: nobody could meet this plan: the town has no street 4"),
    ("ducklings = true", 'write extends = "ducklings"'),
    (YELLOW + '["1.1-1.3"]', "ducklings.yellow.between[1]: lots 1.1 and 1.3 are not neighbours"),
    (YELLOW + '["1.1-2.1"]', "do not stand one above the other (2.2 is below 1.1)"),
    (YELLOW + '["1.1-1.2", "1.2–1.1"]', "between[2]: another duckling sits between 1.1 and 1.2"),
    (YELLOW + '["1.1-1.2", "1.3-1.4"]', "between[2]: no chain of yellow ducklings joins it to its parent"),
    (YELLOW + '["1.10-1.11"]', "the town has no lot 1.11"),
    (YELLOW + '["1.1"]', "two lots with a dash between them"),
    (
        '[ducklings.black]\nparent = 1.10\nbetween = ["1.9-1.10"]',
        "ducklings.black.parent: must be text in quotes",
    ),
    ('[colours]\nink = "blue"', "colours.ink: must be a colour in hexadecimal"),
    ('[wording]\ntotl = "x"', "wording.totl: unknown key. Did you mean 'total'?"),
    ('[wording]\nplan_bis = "{cuont} bis"', "nothing fills in {cuont}. Did you mean 'count'?"),
    ('title = "\\u001b[2J"', "title: holds the character U+001B"),
    (f'title = "{"x" * 81}"', "title: must have at most 80 characters"),
    ('extends = "clasic"', "extends: 'clasic' is not a built-in template. Did you mean 'classic'?"),
    (f"extends = '{FROZEN}'", "is not a built-in template"),
    ('extends = "classic@2"', "from a newer release"),
    ("format = 2\nnew_key = 1", "format: this template is from a newer release"),
    ("title = “Town”", "Use straight quotes"),
    ("\ntitle = Town", "line 2, column 9). The line is `title = Town`. Put text in quotes."),
    ("[colours]\nink = #123456\n", "Put a colour in quotes"),
    ("", "the file is empty"),
    ("PK\x03\x04\0\0 and the rest of a word processor's file", "not a text file"),
    ("a = " + "[" * 5000, "nested far too deeply"),
    ("a" + ".a" * 50_000 + " = 1", "more than 300 dots"),
    ("a = " + "9" * 5000, "thousands of digits"),
    ("#" * 300_000, "at most 256 KiB"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=[message[:50] for _, message in MISTAKES])
def test_a_mistake_gets_its_key_and_cause(text, message):
    with pytest.raises(TemplateError) as raised:
        parse(text)
    assert message in str(raised.value)
    assert raised.value.exit_status == 2


def test_a_file_that_cannot_be_loaded_is_named(tmp_path):
    (tmp_path / "town.toml.txt").write_text("lots = 3")
    for source, message in [
        ("duckling", "duckling: no such file or built-in template. Did you mean 'ducklings'?"),
        (tmp_path / "town.toml", "town.toml.txt'?"),
        (tmp_path / "town.toml.txt", "town.toml.txt: lots: unknown key"),
        (tmp_path, "cannot be read"),
    ]:
        with pytest.raises(TemplateError) as raised:
            load_template(source)
        assert message in str(raised.value)


def test_an_unchanged_built_in_is_saved_as_its_name():
    assert template_to_json(load_template("ducklings@1")) == "ducklings"
    assert template_to_json(parse('extends = "classic"')) == "classic"
    assert template_to_json(parse('title = "Mine"')) == {"format": 1, "extends": "classic@1", "title": "Mine"}


@pytest.mark.parametrize("value", [str(FROZEN), None, 3, ["classic"]])
def test_a_record_cannot_name_a_file_or_junk(value):
    with pytest.raises(TemplateError, match="built-in"):
        template_from_json(value)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(valid_templates())
def test_json_gives_the_template_back_and_drops_nothing(template):
    again = template_from_json(json.loads(json.dumps(template_to_json(template))))
    assert again == template
    assert not any(note.startswith("Dropped") for note in again.notes)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 31) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=4,
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.data())
def test_junk_anywhere_is_refused_or_gives_a_sound_template(data):
    holder = document = sections(load_template(FROZEN))
    while True:
        key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
        if not (holder[key] and isinstance(holder[key], dict | list)) or data.draw(st.integers(0, 3)) == 0:
            break
        holder = holder[key]
    holder[key] = data.draw(JUNK)
    try:
        template = template_from_json(document)
    except TemplateError as error:
        assert str(error).isprintable()
    else:
        assert template_from_json(template_to_json(template)) == template


def test_the_public_names():
    assert [getattr(templates, name).__name__ for name in templates.__all__] == templates.__all__
    assert not hasattr(templates, "built_in")
