"""A template in the language that it is to be printed in."""

from collections.abc import Collection
from dataclasses import replace

from templates.errors import UsageError
from templates.files.text import printable
from templates.town.language_files import (
    LANGUAGE_CODES,
    language_code,
    own_wording,
    read_language,
    translated,
)
from templates.town.loader import TemplateSource, load_template
from templates.town.model import ENGLISH, Look, Template

LANGUAGES = {code: read_language(code).name for code in LANGUAGE_CODES}
"""Each language's own name, by its code."""

_KEYS_WORTH_LISTING = 30


def in_language(template: TemplateSource, language: str | None = None) -> Template:
    """The template in `language`, or else in its own, with its own wording on top.

    If that mixes two languages, a note says which texts are in the other. Raises UsageError.
    """
    template = load_template(template)
    look = template.look if language is None else translated(template.look, _known(language))
    notes = dict.fromkeys((*template.notes, *_notes(template.look, look.language)))
    return replace(template, look=look, notes=tuple(notes))


def _known(language: object) -> str:
    if code := language_code(str(language)):
        return code
    raise UsageError(
        f"There is no language '{printable(str(language))}'. Choose from {', '.join(LANGUAGE_CODES)}."
    )


def _notes(look: Look, language: str) -> list[str]:
    own = own_wording(look)
    inherited = look.wording.keys() - own
    notes = []
    if own and look.chosen_language not in (None, language):
        notes.append(f"The template's own wording stays in {LANGUAGES[look.language]}: {_listed(own)}.")
    if own and look.chosen_language is None and language == ENGLISH and inherited:
        others = ", ".join(f'"{code}"' for code in LANGUAGE_CODES if code != ENGLISH)
        notes.append(
            f"The template's wording leaves these in English: {_listed(inherited)}. To fill them in, set"
            f' `language` at its top to one of {others}. If English is meant, set it to "{ENGLISH}".'
        )
    if missing := inherited - read_language(language).texts.keys():
        notes.append(f"The {LANGUAGES[language]} wording leaves these in English: {_listed(missing)}.")
    return notes


def _listed(keys: Collection[str]) -> str:
    """Grouped by what they are printed on."""
    groups = []
    for part, texts in read_language(ENGLISH).parts.items():
        listed = [key for key in texts if key in keys]
        others = [key for key in texts if key not in keys]
        if not others:
            groups.append(f"{part} (all)")
        elif len(listed) > _KEYS_WORTH_LISTING and len(others) < len(listed):
            groups.append(f"{part} (all but {', '.join(others)})")
        elif listed:
            groups.append(f"{part} ({', '.join(listed)})")
    return "; ".join(groups)
