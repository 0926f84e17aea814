"""The whole game in a few chapters, for the leaflet and the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from templates.town.model import Mode, Reminder, Template
from templates.wording.phrases import (
    building_rules,
    effect_rules,
    ending_rules,
    mode_rules,
    reminder,
    scoring_rules,
)


class Chapter(NamedTuple):
    key: str
    heading: str
    rules: Sequence[Reminder]


def rulebook(template: Template) -> list[Chapter]:
    look = template.look
    setup, pairs, reshuffling = mode_rules(template, "standard")
    pairs = pairs._replace(topic="cards", heading=look.word("pairs"))
    chapters = {
        "start": (look.word("setup"), [reminder(template, "star", "goal", "goal_help"), setup]),
        "round": (look.word("rules_round"), [pairs, *building_rules(template), reshuffling]),
        "effects": (look.word("rules_effects"), effect_rules(template)),
        "scoring": (look.word("rules_scoring"), scoring_rules(template)),
        "end": (look.word("end"), ending_rules(template)),
    }
    for variant in template.rules.variants:
        rules = list(variant.reminders(look, template.rules))
        chapters[variant.key] = (rules[0].heading, rules)
    chapters["modes"] = (look.word("rules_modes"), list(_other_modes(template)))
    return [Chapter(key, *chapter) for key, chapter in chapters.items()]


def _other_modes(template: Template) -> Iterator[Reminder]:
    icons: dict[Mode, str] = {"expert": "cards", "solo": "house"}
    for mode, icon in icons.items():
        variants = template.rules.variants
        rules = [
            *mode_rules(template, mode),
            *(r for one in variants for r in one.mode_reminders(template.look, mode)),
        ]
        text = " ".join(f"{rule.heading} – {rule.text}" for rule in rules)
        yield Reminder(icon, template.look.word(f"mode_{mode}"), text)
