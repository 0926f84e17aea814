"""A template as commented TOML, to copy and edit."""

from collections.abc import Iterator, Mapping
from typing import Any

import tomlkit

from templates.files.node import span
from templates.messages.language import ENGLISH
from templates.town import limits
from templates.town.language_files import LANGUAGE_CODES, own_wording, read_language, translated
from templates.town.loader import BUILT_IN_NAMES, TemplateSource, built_in, load_template
from templates.town.model import EFFECTS, SCENERIES, Look
from templates.town.plan_kinds import plan_kinds
from templates.town.toml.document import sections
from templates.town.toml.town import INHERIT
from templates.town.variant import Variant, variant_classes

_HEAD = f"""\
# A town for Welcome To. Change what you like, then print it:
#
#     sheetgen sheet town.toml -o town.pdf
#
# Whatever you delete comes from the built-in named in `extends`: {", ".join(BUILT_IN_NAMES)}.
# The scenery is one of {", ".join(SCENERIES)}."""

_LANGUAGE = f"# The language of all that is printed: {', '.join(LANGUAGE_CODES)}. Your [wording] goes on top."

_STREETS = f"""\
# Streets, from the top: {span(limits.STREETS)}, of {span(limits.LOTS)} lots, aligned at their right ends.
# If you give any, they replace all inherited streets. Whatever is inherited and no longer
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
_KINDS = "\n".join(f"#   {name:24} {kind.asks_for}" for name, kind in plan_kinds().items())

_COLOURS = "# Colours and wording change the print and nothing else."
_WORDING = """\
# A text that you change is yours, and is printed in every language. The others follow `language`.
# A word in {braces} is filled in when printing."""


def template_toml(template: TemplateSource) -> str:
    """TOML that states the whole template, and loads back equal to it."""
    template = load_template(template)
    document = sections(template)
    head = {"format": limits.FORMAT, "extends": template.base, "title": _title(template.look)}
    inherited = sections(built_in(template.base))
    # TOML wants what is not a table above the first table.
    head |= {
        key: value
        for key, value in document.items()
        if key == "scenery" or (value is False and value != inherited[key])
    }
    blocks = [
        _block(_HEAD, head),
        _LANGUAGE + "\n" + _line("language", template.look.language, "language" in document),
        _STREETS,
        *(_block("[[streets]]", street) for street in document["streets"]),
        _block(f"{_TRACKS}\n[tracks]", document["tracks"]),
        _block(f"{_TEMPS}\n[temps]", document["temps"]),
        _block(f"{_DECK}\n[deck]", {INHERIT: False, **document["deck"]}),
        _block(f"{_PLANS}\n{_KINDS}\n[plans]", {INHERIT: False, **document["plans"]}),
        *(_variant_block(kind, document[kind.key], inherited[kind.key]) for kind in variant_classes()),
        _block(f"{_COLOURS}\n[colours]", document["colours"]),
        f"{_WORDING}\n[wording]",
        *_wording_blocks(template.look),
    ]
    return "\n\n".join(blocks) + "\n"


def _title(look: Look) -> str:
    """A built-in town is named in English, from which `language` translates it."""
    return translated(look, ENGLISH).title


def _variant_block(kind: type[Variant], own: Any, inherited: Any) -> str:
    lines = [f"# {line}" for line in kind.guide.splitlines()]
    if isinstance(own, list):
        lines += [_block(f"[[{kind.key}]]", table) for table in own]
    elif own is not False and (own or inherited != own):
        gone = {key: False for key in inherited or () if key not in own}
        if own and all(isinstance(table, dict) for table in own.values()):
            lines += [_block(f"[{kind.key}]", gone)] * bool(gone)
            lines += [_block(f"[{kind.key}.{key}]", table) for key, table in own.items()]
        else:
            lines.append(_block(f"[{kind.key}]", gone | own))
    if own == kind().document():
        lines += [f"# {line}" for line in kind.example.splitlines()]
    return "\n".join(lines)


def _wording_blocks(look: Look) -> Iterator[str]:
    """A built-in translation is only shown, or it would stay when the user changes `language`."""
    stated = look.wording if look.language == ENGLISH else own_wording(look)
    for part, keys in read_language(ENGLISH).parts.items():
        lines = (_line(key, look.wording[key], key in stated) for key in keys)
        yield "\n".join([f"# {part.replace('_', ' ').capitalize()}", *lines])


def _line(key: str, value: object, stated: bool = True) -> str:
    return f"{'' if stated else '# '}{tomlkit.key(key).as_string()} = {_inline(value)}"


def _block(heading: str, keys: Mapping[str, Any]) -> str:
    return "\n".join([heading, *(_line(key, value) for key, value in keys.items())])


def _inline(value: Any) -> str:
    if isinstance(value, dict):  # tomlkit would leave no space inside the braces
        return f"{{ {', '.join(_line(key, item) for key, item in value.items())} }}"
    return str(tomlkit.item(value).as_string())
