"""The aid cards: the rules of every game, of each mode and of each variant."""

from collections.abc import Sequence
from typing import NamedTuple

from sheetgen.cards.reminders import draw_column, fitting_size, halves
from sheetgen.cards.studio import SAFE, Studio
from sheetgen.cards.variant import card_art
from sheetgen.drawing.fonts import Fonts
from templates.layouts.frame import Box
from templates.town.model import Mode, Reminder, Template
from templates.wording.phrases import building_rules, effect_rules, ending_rules, mode_rules, scoring_rules

_TEXT_MM = 3.1
_ONE_SIDE_MM = 2.8  # rules that would be smaller on one side run on to the back
_HEADING = Box(SAFE.x, SAFE.y, SAFE.w, 7)
_BODY = Box(SAFE.x, _HEADING.bottom + 0.8, SAFE.w, SAFE.bottom - _HEADING.bottom - 0.8)


class AidSide(NamedTuple):
    title: str
    role: str  # its colour
    reminders: Sequence[Reminder]


def aid_cards(template: Template, fonts: Fonts) -> list[tuple[AidSide, AidSide]]:
    """The front and back of each."""
    word = template.look.word

    def of_mode(mode: Mode, role: str, *more: Reminder) -> AidSide:
        return AidSide(word(f"mode_{mode}"), role, [*mode_rules(template, mode), *more])

    look, variants = template.look, template.rules.variants
    in_solo = (rule for variant in variants for rule in variant.mode_reminders(look, "solo"))
    spread = [of_mode("solo", "surveyor", *in_solo), of_mode("aaa", "agent")]
    for variant in variants:
        rules = variant.reminders(look, template.rules)
        spread.append(AidSide(rules[0].heading, card_art(variant).role, rules))
        if against_aaa := variant.mode_reminders(look, "aaa"):
            spread.append(AidSide(f"{word('aaa')} · {rules[0].heading}", "agent", against_aaa))
    return [
        (
            AidSide(word("aid"), "accent", building_rules(template)),
            AidSide(word("rules_effects"), "accent", effect_rules(template)),
        ),
        (
            AidSide(word("rules_scoring"), "accent", scoring_rules(template)),
            AidSide(word("end"), "accent", ending_rules(template)),
        ),
        (of_mode("standard", "plan"), of_mode("expert", "park")),
        *(_on_both_sides(side, fonts) for side in spread),
    ]


def _on_both_sides(side: AidSide, fonts: Fonts) -> tuple[AidSide, AidSide]:
    if fitting_size(fonts, side.reminders, _BODY, _TEXT_MM) >= _ONE_SIDE_MM:
        return side, side
    front, back = (
        side._replace(title=f"{side.title} {number}/2", reminders=half)
        for number, half in enumerate(halves(fonts, side.reminders, _BODY.w, _ONE_SIDE_MM), 1)
    )
    return front, back


def draw_aid(studio: Studio, side: AidSide) -> None:
    studio.pale_ground()
    studio.pen.rect(_HEADING, studio.bold(side.role), studio.outline(side.role), 0.4, radius=2)
    studio.headline(side.title, _HEADING.centre[1] - 0.1, 4.6, studio.on_bold)
    draw_column(
        studio, side.reminders, _BODY, fitting_size(studio.pen.fonts, side.reminders, _BODY, _TEXT_MM)
    )
