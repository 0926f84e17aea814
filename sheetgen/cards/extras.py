"""The name under which the web dealer still imports the words of a special card."""

from sheetgen.cards.studio import Studio
from templates.phrases import special_card


def special_words(studio: Studio, plan_set: int = 0) -> tuple[str, str]:
    return special_card(studio.template, f"plan{plan_set}" if plan_set else "solo")
