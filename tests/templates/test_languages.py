"""Every language against English: the same texts, made of the same arguments, in a notation that works."""

import re
from pathlib import Path
from string import Formatter

import pytest

from templates.messages import Phrase
from templates.messages.language import CATALOGUES, ENGLISH, SPOKEN, catalogue, speaking
from templates.town.language_files import read_language

ROOT = Path(__file__).parents[2]
OTHERS = ["de", "es", "fr"]
BY_READER = re.compile(r"<<(.*?)(?:\|\|(.*?))?>>")


def flat(table, prefix):
    for key, value in table.items():
        yield from flat(value, f"{prefix}.{key}") if isinstance(value, dict) else [(f"{prefix}.{key}", value)]


def texts(language):
    topics = (file.stem for file in (CATALOGUES / language).glob("*.toml"))
    return {code: text for topic in topics for code, text in flat(catalogue(language, topic), topic)}


def sentences(language):
    return {
        code: text for code, text in texts(language).items() if not code.startswith(("grammar.", "word."))
    }


def placeholders(text, reader=r"\1\2"):
    parsed = Formatter().parse(BY_READER.sub(reader, text))
    return [(name.lower(), style) for _, name, style, _ in parsed if name]


def test_these_are_all_the_languages():
    assert list(SPOKEN) == [ENGLISH, *OTHERS]


@pytest.mark.parametrize("language", OTHERS)
def test_no_text_is_lacking_and_none_is_left_over(language):
    english, own = texts(ENGLISH), texts(language)
    assert sorted(english.keys() - own.keys()) == []
    assert [code for code in own.keys() - english.keys() if not code.startswith("word.")] == []
    assert read_language(language).texts.keys() >= read_language(ENGLISH).texts.keys()


@pytest.mark.parametrize("language", OTHERS)
def test_no_sentence_is_left_in_english(language):
    english = sentences(ENGLISH)
    words = {
        code: re.findall(r"\b[a-z]{2,}\b", re.sub(r"{.*?}|`.*?`|<<.*?>>", "", text))
        for code, text in english.items()
    }
    assert [
        code for code, text in sentences(language).items() if text == english[code] and len(words[code]) > 2
    ] == []


@pytest.mark.parametrize("language", OTHERS)
@pytest.mark.parametrize("reader", [r"\1", r"\2"], ids=["terminal", "page"])
def test_a_text_tells_all_that_the_english_one_tells_and_keeps_users_text_safe(language, reader):
    def told(text):
        found = placeholders(text, reader)
        shown = {name for name, style in found if "|" not in style or "#" in style}
        return {name for name, _ in found}, shown, {name for name, style in found if style == "typed"}

    english = sentences(ENGLISH)
    wrong = []
    for code, text in sentences(language).items():
        (named, shown, typed), (may, must, must_quote) = told(text), told(english[code])
        if not (named <= may and shown >= must and typed == must_quote):
            wrong.append(code)
    assert wrong == []


@pytest.mark.parametrize("language", SPOKEN)
def test_every_style_is_known_and_every_table_of_words_is_whole(language):
    tables, joiners = catalogue(language, "word"), catalogue(language, "grammar")["joiners"]
    english = sentences(ENGLISH)
    wrong = []
    for code, text in sentences(language).items():
        theirs = placeholders(english[code])
        for name, style in placeholders(text):
            styles = {one for other, one in theirs if other == name}
            if style.startswith("@"):
                ids = {id for one in styles if one.startswith("@") for id in tables[one[1:].split(":")[0]]}
                is_sound = bool(ids) and ids <= tables.get(style[1:].split(":")[0], {}).keys()
            else:
                is_sound = style.count("|") in (1, 2) or style in joiners or style in styles | {""}
            if not is_sound:
                wrong.append((code, name))
    assert wrong == []


def test_the_page_asks_for_the_texts_that_there_are():
    scripts = [*(ROOT / "scanner" / "web" / "static").rglob("*.js"), *(ROOT / "app" / "page").glob("*.js")]
    source = "".join(script.read_text(encoding="utf-8") for script in scripts)
    keys = {code.removeprefix("page.") for code in texts(ENGLISH) if code.startswith("page.")}
    assert set(re.findall(r'say\(\s*"([\w.]+)"', source)) - keys == set()
    assert keys - set(re.findall(r'"(\w+\.\w+)"', source)) == set()


@pytest.mark.parametrize(
    ("language", "forms"),
    [
        ("en", ["1 fence", "2 fences"]),
        ("fr", ["1 clôture", "2 clôtures"]),
        ("de", ["1 Zaun", "2 Zäune"]),
        ("es", ["1 valla", "2 vallas"]),
    ],
)
def test_plurals_are_the_languages_own(language, forms):
    with speaking(language):
        assert [str(Phrase("term.count_surveyor", count=count)) for count in (1, 2)] == forms
