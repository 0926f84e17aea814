"""A template as the page shows it."""

from typing import Any

from sheetgen.cards.plans import plan_caption
from sheetgen.cards.studio import Studio
from sheetgen.drawing.document import Document
from sheetgen.drawing.palette import Palette
from templates.loader import template_to_json
from templates.model import Template


def studio(template: Template) -> Studio:
    """For the words of the printed cards. Nothing is drawn with it."""
    with Document((1, 1), "").page() as pen:
        return Studio(pen, Palette.of(template.look), template)


def town_view(template: Template) -> dict[str, Any]:
    words = studio(template)
    return {
        "template": template_to_json(template),
        "title": template.look.title,
        "notes": list(template.notes),
        "ducklings": bool(template.rules.families),
        "plans": [
            {
                "id": plan.id,
                "set": plan.set,
                "text": plan_caption(words, plan),
                "sizes": list(plan.sizes),
                "first": plan.first,
                "later": plan.later,
                "advanced": plan.advanced,
            }
            for plan in template.rules.plans
        ],
    }
