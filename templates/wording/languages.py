"""A template in the language that it is to be printed in."""

from collections.abc import Collection
from dataclasses import replace

from templates.errors import Problem
from templates.messages import Phrase
from templates.messages.language import ENGLISH
from templates.town.language_files import (
    LANGUAGE_CODES,
    known_language,
    own_wording,
    read_language,
    translated,
)
from templates.town.loader import TemplateSource, load_template
from templates.town.model import Template
from templates.town.variant import EXTRAS, VARIANTS

LANGUAGES = {code: read_language(code).name for code in LANGUAGE_CODES}
"""Each language's own name, by its code."""

_KEYS_WORTH_LISTING = 30


def in_language(template: TemplateSource, language: str | None = None) -> Template:
    """The template in `language`, or else in its own, with its own wording on top.

    If that mixes two languages, a note says which texts are in the other. Raises UsageError.
    """
    template = load_template(template)
    look = template.look if language is None else translated(template.look, known_language(language))
    problems = dict.fromkeys((*template.problems, *_notes(template, look.language)))
    return replace(template, look=look, problems=tuple(problems))


def _notes(template: Template, language: str) -> list[Problem]:
    look, parts = template.look, read_language(ENGLISH).parts
    own = own_wording(look)
    unused = set(VARIANTS) - {variant.name() for variant in template.rules.variants}
    inherited = look.wording.keys() - own - {key for name in unused for key in parts[name]}
    if EXTRAS not in template.rules.score_parts:
        inherited -= {EXTRAS}
    notes = []
    if own and look.chosen_language not in (None, language):
        notes.append(Problem("template.own_wording", language=LANGUAGES[look.language], keys=_listed(own)))
    if own and look.chosen_language is None and language == ENGLISH and inherited:
        others = ", ".join(f'"{code}"' for code in LANGUAGE_CODES if code != ENGLISH)
        notes.append(
            Problem("template.wording_in_english", keys=_listed(inherited), others=others, english=ENGLISH)
        )
    if missing := inherited - read_language(language).texts.keys():
        notes.append(
            Problem("template.language_in_english", language=LANGUAGES[language], keys=_listed(missing))
        )
    return notes


def _listed(keys: Collection[str]) -> list[Phrase]:
    """Grouped by what they are printed on."""
    groups = []
    for part, texts in read_language(ENGLISH).parts.items():
        listed = [key for key in texts if key in keys]
        others = [key for key in texts if key not in keys]
        if not others:
            groups.append(Phrase("template.all_keys", part=part))
        elif len(listed) > _KEYS_WORTH_LISTING and len(others) < len(listed):
            groups.append(Phrase("template.all_keys_but", part=part, keys=others))
        elif listed:
            groups.append(Phrase("template.some_keys", part=part, keys=listed))
    return groups
