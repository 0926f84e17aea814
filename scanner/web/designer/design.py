"""A design: a template's document with all that the designer's controls show written out."""

from typing import Any

from scanner.web.variant import every_page
from templates.messages.language import language
from templates.town import limits
from templates.town.language_files import read_language
from templates.town.loader import built_in
from templates.town.model import SCENERIES, Template
from templates.town.plan_kinds import plan_kinds
from templates.town.toml.document import TomlDocument, difference, sections
from templates.town.toml.town import INHERIT
from templates.town.variant import variant_classes

_WRITTEN_OUT = ("title", "scenery", "streets", "tracks", "temps", "colours")
_LIMITS = (
    *("STREETS", "LOTS", "POINTS", "PARK_VALUES", "ESTATE_VALUES", "TRACK_VALUES", "REFUSAL_VALUES"),
    *("ESTATE_SIZES", "TEMP_BOXES", "TEMP_SHIFT", "TEMP_PLACES", "PLAN_ESTATES", "PLAN_COUNT"),
)


def design_of(template: Template) -> TomlDocument:
    """What has no control, such as the deck, stays as a difference from the built-in."""
    whole = sections(template)
    return {
        **difference(template, built_in(template.base)),
        **{key: whole[key] for key in _WRITTEN_OUT},
        "plans": {INHERIT: False, **whole["plans"]},
        **{key: page.design() for key, page in every_page(template.rules.variants).items()},
    }


def control_limits() -> dict[str, Any]:
    """What the controls offer."""
    texts = read_language(language()).texts
    captions = {kind: "plan_" + kind.replace("-", "_") for kind in plan_kinds()}
    return {
        "ranges": {name.lower(): [getattr(limits, name)[end] for end in (0, -1)] for name in _LIMITS},
        "title": limits.TITLE_CHARACTERS,
        "sceneries": SCENERIES,
        "variants": {kind.key: kind.limits for kind in variant_classes()},
        "kinds": {
            kind: {"details": plan_kinds()[kind].details, "text": texts[key], "one": texts.get(f"{key}_one")}
            for kind, key in captions.items()
        },
    }
