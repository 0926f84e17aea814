import re
from pathlib import Path

import pytest

from templates import TemplateError, UsageError, load_template, parse_template, template_toml
from templates.town.language_files import read_language
from templates.town.limits import WORDING_CHARACTERS
from templates.town.loader import template_from_json, template_to_json
from templates.town.model import PLACEHOLDER, Plan
from templates.town.plan_kinds import plan_kinds
from templates.wording.languages import LANGUAGES, in_language
from templates.wording.phrases import plan_text

RELEASED = Path(__file__).parents[2] / "frozen" / "templates" / "ducklings-written-by-1.0.toml"
ENGLISH = read_language("en")


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_every_text_with_the_same_gaps_to_fill(code):
    def gaps(language):
        return {key: set(re.findall(PLACEHOLDER, text)) for key, text in language.texts.items()}

    language = read_language(code)
    assert gaps(language) == gaps(ENGLISH)
    assert sum(map(len, language.parts.values())) == len(language.texts)  # no key stands in two parts
    assert all(0 < len(text) <= WORDING_CHARACTERS for text in language.texts.values())
    copied = [key for key, text in language.texts.items() if len(text) > 20 and text == ENGLISH.texts[key]]
    assert code == "en" or copied == []


def test_every_kind_of_plan_is_described():
    for kind in plan_kinds():
        assert "{" not in plan_text(load_template(), Plan("1A", kind, 2, 1, sizes=(1,), street=1, count=2))


def test_one_street_is_not_1_streets():
    town = in_language("classic", "de")
    assert plan_text(town, Plan("2A", "parks", 2, 1, count=1)) == "Alle Parks einer Straße"
    assert plan_text(town, Plan("2A", "parks", 2, 1, count=2)) == "Alle Parks von 2 Straßen"


@pytest.mark.parametrize("typed", ["fr", "FR", " fr ", "fr-CA", "fr_FR", "français"])
def test_the_key_and_the_option_agree(typed):
    town = parse_template(f'language = "{typed}"')
    assert town == in_language("classic", typed)
    assert (town.look.title, town.look.word("street"), town.notes) == ("Les Érables", "Rue", ())
    assert town.rules == load_template().rules


def test_an_unknown_language():
    with pytest.raises(TemplateError, match=r"language: there is no language 'it'\. Choose from en, "):
        parse_template('language = "it"')
    with pytest.raises(UsageError, match="no language 'it'"):
        in_language("classic", "it")
    with pytest.raises(TemplateError, match="move 'language' up"):
        parse_template('[wording]\nlanguage = "fr"')


def test_own_wording_and_title_go_on_top_of_any_language():
    french = parse_template('language = "fr"\ntitle = "Ici"\n[wording]\ntotal = "Somme"')
    assert in_language(french).notes == ()
    german = in_language(french, "de")
    assert (german.look.title, german.look.word("total"), german.look.word("street")) == (
        "Ici",
        "Somme",
        "Straße",
    )
    assert german.notes == ("The template's own wording stays in Français: sheet (total).",)


def test_a_note_lists_what_a_partial_translation_leaves_in_english():
    own = {key: "…" for key in ENGLISH.texts if key not in ("parks", "claimed", *ENGLISH.parts["deals"])}
    town = template_from_json({"wording": own})
    (note,) = in_language(in_language(town)).notes
    assert "leaves these in English: sheet (parks); cards (claimed); deals (all). " in note
    assert in_language(town, "es").notes == ()
    assert in_language(template_from_json({"language": "en", "wording": own})).notes == ()
    assert in_language(template_from_json({"wording": dict.fromkeys(ENGLISH.texts, "…")})).notes == ()


def test_what_a_language_lacks_is_printed_in_english_with_a_note(monkeypatch):
    monkeypatch.delitem(read_language("es").texts, "street")
    town = in_language("classic", "es")
    assert town.look.word("street") == "Street"
    assert town.notes == ("The Español wording leaves these in English: sheet (street).",)


def test_a_template_written_by_the_first_release_is_unchanged_and_can_be_translated():
    town = load_template(RELEASED)
    assert template_to_json(town) == "ducklings"
    assert in_language(town, "es") == in_language("ducklings", "es")
    assert parse_template(b'language = "es"\n' + RELEASED.read_bytes()) == in_language("ducklings", "es")


@pytest.mark.parametrize("code", LANGUAGES)
def test_only_own_wording_is_stored(code):
    town = in_language(template_from_json({"wording": {"total": "Σ"}}), code)
    stored = template_to_json(town)
    assert stored == {"format": 1, "extends": "classic@1", "language": code, "wording": {"total": "Σ"}}
    assert template_from_json(stored) == parse_template(template_toml(town)) == town


def test_changing_the_language_of_a_written_template_changes_its_texts():
    text = template_toml(in_language("classic", "fr")).replace('language = "fr"', 'language = "de"')
    assert parse_template(text) == in_language("classic", "de")
