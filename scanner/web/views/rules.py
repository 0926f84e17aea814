"""A town's rules as the page shows them: those of the leaflet."""

from typing import TypedDict

from scanner.rules.finding import RuleId
from templates.town.language_files import as_spoken
from templates.town.model import Template
from templates.wording.example import worked_example
from templates.wording.rulebook import rulebook

_TAUGHT_IN: dict[RuleId, tuple[str, str | None]] = {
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
    "duckling": ("ducklings", None),
    "cone": ("cones", None),
    "turns": ("round", "refusal"),
    "deal": ("round", "cards"),
    "end": ("end", "flag"),
    "arithmetic": ("end", "star"),
}
"""For a finding: the chapter, and the topic of its rule there, unless the whole chapter bears on it."""


class RulesView(TypedDict):
    title: str
    chapters: list[dict[str, object]]
    example: dict[str, object]


def taught_rules() -> list[str]:
    return list(_TAUGHT_IN)


def rules_view(template: Template) -> RulesView:
    template = as_spoken(template)
    word, example = template.look.word, worked_example(template)

    def findings(chapter: str, topic: str) -> list[str]:
        return [rule for rule, place in _TAUGHT_IN.items() if place in ((chapter, topic), (chapter, None))]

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
