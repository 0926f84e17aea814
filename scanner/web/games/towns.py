"""A template as the page shows it."""

from typing import Any

from scanner.rules.wording import field_named
from templates.errors import plain_words
from templates.town.fields import field_ids, parse_field
from templates.town.loader import template_to_json
from templates.town.model import Template
from templates.wording.phrases import plan_text


def town_view(template: Template) -> dict[str, Any]:
    return {
        "template": template_to_json(template),
        "title": template.look.title,
        "notes": [plain_words(note) for note in template.notes],
        "ducklings": bool(template.rules.families),
        "plans": [
            {
                "id": plan.id,
                "set": plan.set,
                "text": plan_text(template, plan),
                "sizes": list(plan.sizes),
                "first": plan.first,
                "later": plan.later,
                "advanced": plan.advanced,
            }
            for plan in template.rules.plans
        ],
    }


def field_view(field: str) -> dict[str, Any]:
    """Taken apart here, so that the page never has to."""
    return {**parse_field(field)._asdict(), "label": field_named(field)}


def blank_view(template: Template) -> dict[str, Any]:
    """What the page needs to draw a sheet that is filled in by tapping."""
    rules = template.rules
    return {
        "fields": [field_view(field) for field in field_ids(rules)],
        "numbers": list(rules.house_numbers),
        "tracks": dict(rules.valued_tracks),
        "ducklings": {
            duckling.id: {"family": family.name, "lots": duckling.lots}
            for family in rules.families
            for duckling in family.ducklings
        },
    }
