"""A template as commented TOML, to copy and edit."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from templates.files.node import span
from templates.town import limits
from templates.town.language_files import LANGUAGE_CODES, own_wording, read_language, translated
from templates.town.loader import BUILT_IN_NAMES, TemplateSource, built_in, load_template
from templates.town.model import EFFECTS, ENGLISH, FAMILIES, Look
from templates.town.plan_kinds import KINDS
from templates.town.toml.document import TomlDocument, sections
from templates.town.toml.town import INHERIT

_HEAD = f"""\
# A town for Welcome To. Change what you like, then print it:
#
#     sheetgen sheet town.toml -o town.pdf
#
# Whatever you delete comes from the built-in named in `extends` ({" or ".join(BUILT_IN_NAMES)})."""

_LANGUAGE = f"# The language of all that is printed: {', '.join(LANGUAGE_CODES)}. Your [wording] goes on top."

_STREETS = f"""\
# Streets, from the top: {span(limits.STREETS)}, of {span(limits.LOTS)} lots, aligned at their right ends.
# If you give any, they replace all inherited streets. An inherited plan or duckling that no longer
# fits is dropped, with a note.
#   pools   the lots that have a pool, counted from 1 at the left
#   parks   the street's park track, of up to {limits.PARK_VALUES[-1]} values"""

_TRACKS = f"""\
# A track is crossed from its start and is worth its first uncrossed value, so its last value has no box.
# Up to {limits.TRACK_VALUES[-1]} values, each from {span(limits.POINTS)}.
#   estate1 to estate6           points for an estate of that size; up to {limits.ESTATE_VALUES[-1]} values
#   bis, roundabouts, refusals   penalties, written without a minus
#   temps                        the number of temp boxes, up to {limits.TEMP_BOXES[-1]}"""

_TEMPS = """\
#   shift    how far a temp may change a number
#   places   points for the most temps, the second most, and so on
# A solo player scores solo_points for at least solo_needed temps."""

_DECK = f"""\
# For each number, how many cards have each effect: {", ".join(EFFECTS)}.
# With `inherit = false` these are all the cards. Without it, each line replaces that number's cards,
# and `15 = false` removes a number. A card and a temp may give at most {limits.HOUSE_NUMBERS[-1]}."""

_PLANS = """\
# A plan's id is its set (1, 2 or 3) and a capital letter. With `inherit = false` these are all the plans.
# Without it, each line adds or replaces one, and `1A = false` removes one. Each `kind` needs:"""
_KINDS = "\n".join(f"#   {name:24} {kind.asks_for}" for name, kind in KINDS.items())

_DUCKLINGS = f"""\
# There may be a yellow and a black family, of up to {limits.FAMILY_DUCKLINGS[-1]} ducklings each.
# A duckling sits between two neighbours, or between two lots that stand one above the other, and a chain
# of its family must join it to the parent. "2.4" is street 2, lot 4. `black = false` removes a family."""

_DUCKLING_EXAMPLE = """\
# [ducklings.yellow]
# parent = "1.1"
# between = ["1.1-1.2", "1.2-1.3"]"""

_COLOURS = "# Colours and wording change the print and nothing else."
_WORDING = """\
# A text that you change is yours, and is printed in every language. The others follow `language`.
# A word in {braces} is filled in when printing."""


def template_toml(template: TemplateSource) -> str:
    """TOML that states the whole template, and loads back equal to it."""
    template = load_template(template)
    document = sections(template)
    head = {"format": limits.FORMAT, "extends": template.base, "title": _title(template.look)}
    blocks = [
        _block(_HEAD, head),
        _LANGUAGE + "\n" + _line("language", template.look.language, "language" in document),
        _STREETS,
        *(_block("[[streets]]", street) for street in document["streets"]),
        _block(f"{_TRACKS}\n[tracks]", document["tracks"]),
        _block(f"{_TEMPS}\n[temps]", document["temps"]),
        _block(f"{_DECK}\n[deck]", {INHERIT: False, **document["deck"]}),
        _block(f"{_PLANS}\n{_KINDS}\n[plans]", {INHERIT: False, **document["plans"]}),
        *_duckling_blocks(document["ducklings"], sections(built_in(template.base))["ducklings"]),
        _block(f"{_COLOURS}\n[colours]", document["colours"]),
        f"{_WORDING}\n[wording]",
        *_wording_blocks(template.look),
    ]
    return "\n\n".join(blocks) + "\n"


def _title(look: Look) -> str:
    """A built-in town is named in English, from which `language` translates it."""
    return translated(look, ENGLISH).title


def _duckling_blocks(families: TomlDocument, inherited: TomlDocument) -> Iterator[str]:
    removed: TomlDocument = {name: False for name in FAMILIES if name in inherited and name not in families}
    yield _block(f"{_DUCKLINGS}\n[ducklings]", removed) if removed else _DUCKLINGS
    for name, family in families.items():
        yield _block(f"[ducklings.{name}]", family)
    if not families:
        yield _DUCKLING_EXAMPLE


def _wording_blocks(look: Look) -> Iterator[str]:
    """A built-in translation is only shown, or it would stay when the user changes `language`."""
    stated = look.wording if look.language == ENGLISH else own_wording(look)
    for part, keys in read_language(ENGLISH).parts.items():
        lines = (_line(key, look.wording[key], key in stated) for key in keys)
        yield "\n".join([f"# {part.capitalize()}", *lines])


def _line(key: str, value: object, stated: bool = True) -> str:
    return f"{'' if stated else '# '}{key} = {_inline(value)}"


def _block(heading: str, keys: Mapping[str, Any]) -> str:
    return "\n".join([heading, *(_line(key, value) for key, value in keys.items())])


def _inline(value: Any) -> str:
    if isinstance(value, dict):  # tomlkit would leave no space inside the braces
        return f"{{ {', '.join(_line(key, item) for key, item in value.items())} }}"
    return str(tomlkit.item(value).as_string())
