"""From a Template back to a document: plain data with the keys of the TOML."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from templates.town import limits
from templates.town.language_files import translated
from templates.town.model import EFFECTS, Card, Plan, Rules, Template
from templates.town.plan_kinds import plan_kinds
from templates.town.toml.town import ESTATE_KEYS
from templates.town.variant import variant_classes

TomlDocument = dict[str, Any]


def sections(template: Template) -> TomlDocument:
    """All that the template says, in the order of a TOML file."""
    look = template.look
    return {
        "title": look.title,
        **({"language": look.chosen_language} if look.chosen_language else {}),
        "scenery": look.scenery,
        **_rule_sections(template.rules),
        "colours": dict(look.colours),
        "wording": dict(look.wording),
    }


def difference(template: Template, base: Template) -> TomlDocument:
    """The least document that gives `template`. What is gone is `false`, so loading it drops nothing."""
    document: TomlDocument = {"format": limits.FORMAT, "extends": template.base}
    if language := template.look.chosen_language:
        document["language"] = language
        base = replace(base, look=translated(base.look, language))
    inherited = sections(base)
    for key, section in sections(template).items():
        if section != inherited[key]:
            are_tables = isinstance(section, dict) and isinstance(inherited[key], dict)
            document[key] = _changes(section, inherited[key]) if are_tables else section
    return document


def _changes(section: Mapping[str, object], inherited: Mapping[str, object]) -> TomlDocument:
    changed = {key: value for key, value in section.items() if value != inherited.get(key)}
    return changed | {key: False for key in inherited if key not in section}


def _rule_sections(rules: Rules) -> TomlDocument:
    tracks, temps = rules.tracks, rules.temps
    return {
        "streets": [{"lots": s.lots, "pools": list(s.pools), "parks": list(s.parks)} for s in rules.streets],
        "tracks": {
            "pools": list(tracks.pools),
            **{key: list(values) for key, values in zip(ESTATE_KEYS, tracks.estates, strict=True)},
            "bis": list(tracks.bis),
            "roundabouts": list(tracks.roundabouts),
            "refusals": list(tracks.refusals),
            "temps": tracks.temps,
        },
        "temps": {
            "shift": temps.shift,
            "places": list(temps.places),
            "solo_needed": temps.solo_needed,
            "solo_points": temps.solo_points,
        },
        "deck": _deck(rules.deck),
        "plans": {plan.id: _plan(plan) for plan in rules.plans},
        **{kind.key: rules.variant(kind).document() for kind in variant_classes()},
    }


def _deck(deck: tuple[Card, ...]) -> TomlDocument:
    copies = Counter((card.number, card.effect) for card in deck)
    return {
        str(number): {effect: copies[number, effect] for effect in EFFECTS if copies[number, effect]}
        for number in sorted({card.number for card in deck})
    }


def _plan(plan: Plan) -> TomlDocument:
    document: TomlDocument = {"kind": plan.kind}
    for key in plan_kinds()[plan.kind].details:
        document[key] = {"sizes": list(plan.sizes), "street": plan.street, "count": plan.count}[key]
    document |= {"first": plan.first, "later": plan.later}
    return document | ({"advanced": True} if plan.advanced else {})
