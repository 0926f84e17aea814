"""The built-in texts of each language: one file each in builtin/languages."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from templates.errors import UsageError
from templates.messages.language import ENGLISH, language
from templates.town.model import Look, Template

_FOLDER = Path(__file__).parent / "builtin" / "languages"

LANGUAGE_CODES = (ENGLISH, *sorted({file.stem for file in _FOLDER.glob("*.toml")} - {ENGLISH}))


class Language(NamedTuple):
    name: str  # in that language
    titles: Mapping[str, str]  # of the built-in towns, by their English ones
    parts: Mapping[str, Mapping[str, str]]  # the texts of the sheet, the cards and so on
    texts: Mapping[str, str]  # of all parts


@cache
def read_language(code: str) -> Language:
    parts = tomllib.loads((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))
    name, titles = parts.pop("name"), parts.pop("titles", {})
    return Language(name, titles, parts, {key: text for part in parts.values() for key, text in part.items()})


def language_code(typed: str) -> str | None:
    """Understand "fr", "FR", "fr-CA" and "Français"."""
    text = typed.strip().casefold().replace("_", "-").partition("-")[0]
    if text in LANGUAGE_CODES:
        return text
    return next((code for code in LANGUAGE_CODES if read_language(code).name.casefold() == text), None)


def known_language(typed: object) -> str:
    if code := language_code(str(typed)):
        return code
    raise UsageError(
        "template.unknown_language", about="language", language=str(typed), languages=LANGUAGE_CODES
    )


def own_wording(look: Look) -> dict[str, str]:
    """The texts that a template changed. One that was copied unchanged from a built-in is not its own."""
    english, built_in = read_language(ENGLISH).texts, read_language(look.language).texts
    return {key: text for key, text in look.wording.items() if text not in (english[key], built_in.get(key))}


def translated(look: Look, code: str) -> Look:
    """The language's texts, with the look's own on top. What the language lacks stays in English."""
    target = read_language(code)
    english_titles = {title: english for english, title in read_language(look.language).titles.items()}
    title = english_titles.get(look.title, look.title)
    return replace(
        look,
        title=target.titles.get(title, title),
        wording={**read_language(ENGLISH).texts, **target.texts, **own_wording(look)},
        chosen_language=code,
    )


def as_spoken(template: Template) -> Template:
    """With its plans, effects and rules in the reader's language. What its designer wrote stays."""
    return replace(template, look=translated(template.look, language()))
