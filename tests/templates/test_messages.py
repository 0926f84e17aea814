"""The catalogue against the source, so that a rare refusal cannot fail for lack of its words."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

import scanner
from templates.errors import Problem, UsageError
from templates.messages import Phrase
from templates.messages.language import CATALOGUES, ENGLISH, catalogue
from templates.town.variant import variant_classes

ROOT = Path(__file__).parents[2]
TEXTS = {
    f"{file.stem}.{key}": text
    for file in (CATALOGUES / ENGLISH).glob("*.toml")
    if file.stem not in ("grammar", "page", "word")
    for key, text in catalogue(ENGLISH, file.stem).items()
}
MAKERS = {"Phrase", "Problem", "UsageError", "TemplateError", "UnreadableError"}
MAKERS |= {"ConflictError", "GoneError", "DamagedError", "UndecidedError"}


@cache
def nodes():
    files = (
        file
        for package in ("app", "scanner", "sheetgen", "templates")
        for file in (ROOT / package).rglob("*.py")
    )
    return [node for file in files for node in ast.walk(ast.parse(file.read_bytes()))]


def literal_calls():
    for node in nodes():
        match node:
            case ast.Call(ast.Name(maker), [ast.Constant(code)], keywords) if maker in MAKERS:
                yield code, {keyword.arg for keyword in keywords}


def test_every_code_has_its_words_and_is_given_their_arguments():
    calls = list(literal_calls())
    assert len(calls) > 300 and {code for code, _ in calls} - TEXTS.keys() == set()
    lacking = {
        code: wanted
        for code, given in calls
        if None not in given and (wanted := set(re.findall(r"(?<!{){(\w+)", TEXTS[code].lower())) - given)
    }
    assert lacking == {}


def test_no_text_is_unused():
    named = {node.value for node in nodes() if isinstance(node, ast.Constant)}
    named |= {variant.named().code for variant in variant_classes()}
    starts = (node.values[0] for node in nodes() if isinstance(node, ast.JoinedStr))  # as f"game.mode_{mode}"
    stems = tuple(one.value for one in starts if isinstance(one, ast.Constant) and one.value.endswith("_"))
    assert [code for code in TEXTS if code not in named and not code.startswith(stems)] == []


def test_a_message_is_worded_for_its_reader_and_keeps_the_place_of_its_cause():
    with pytest.raises(UsageError) as raised:
        scanner.score(ROOT / "samples" / "records" / "ben.json", players=0)
    message = Problem("file.named", name="a.json", cause=raised.value.problem).message
    assert "--players" in message and "--" not in message.plain
    assert message.about == "players"


@pytest.mark.parametrize("typed", ["{name}", "<<a||b>>", "# a|# b"])
def test_what_a_user_typed_is_never_taken_for_the_catalogues_own_signs(typed):
    phrase = Phrase("game.added", sheets=typed)
    assert typed in phrase.words("terminal") and typed in phrase.words("page")
