"""A town's rules as the page shows them: those of the leaflet."""

from typing import TypedDict

from scanner.rules.finding import RuleId
from scanner.rules.variant import rules_of, variant_rules
from templates.town.language_files import as_spoken
from templates.town.loader import BUILT_IN_NAMES, load_template
from templates.town.model import Template
from templates.wording.example import worked_example
from templates.wording.rulebook import rulebook

_TAUGHT_IN: dict[RuleId, tuple[str, str]] = {
    "order": ("round", "pencil"),
    "range": ("effects", "temp"),
    "bis": ("effects", "bis"),
    "fence": ("effects", "surveyor"),
    "roundabout": ("round", "roundabout"),
    "pool": ("effects", "pool"),
    "park": ("effects", "park"),
    "temps": ("effects", "temp"),
    "effects": ("round", "pencil"),
    "plan": ("scoring", "plan"),
    "turns": ("round", "refusal"),
    "deal": ("round", "cards"),
    "end": ("end", "flag"),
    "arithmetic": ("end", "star"),
}
"""For a finding: the chapter, and the topic of its rule there. That of a variant has its whole chapter."""


class RulesView(TypedDict):
    title: str
    chapters: list[dict[str, object]]
    example: dict[str, object]


def taught_rules() -> list[str]:
    towns = map(load_template, BUILT_IN_NAMES)
    own = (variant.rule for town in towns for variant in variant_rules(town.rules) if variant.rule)
    return [*_TAUGHT_IN, *own]


def rules_view(template: Template) -> RulesView:
    template = as_spoken(template)
    word, example = template.look.word, worked_example(template)

    def findings(chapter: str, topic: str) -> list[str]:
        own = (rules_of(variant).rule for variant in template.rules.variants if variant.key == chapter)
        return [
            *filter(None, own),
            *(rule for rule, place in _TAUGHT_IN.items() if place == (chapter, topic)),
        ]

    return RulesView(
        title=word("rules"),
        chapters=[
            {
                "heading": heading,
                "rules": [{**rule._asdict(), "findings": findings(key, rule.topic)} for rule in rules],
            }
            for key, heading, rules in rulebook(template)
        ],
        example={
            **example._asdict(),
            "heading": word("example", street=example.street),
            "steps": [step._asdict() for step in example.steps],
            "total": example.total,
        },
    )
