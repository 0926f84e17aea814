"""What plans, effects, special cards and modes say, in a template's wording.

Cards, printed deals and the web page all take their sentences from here, so they say the same.
"""

from typing import Literal, NamedTuple

from templates.dealing.deal import SPECIAL_CARDS
from templates.dealing.shuffle import deck_rounds
from templates.town.model import (
    EFFECTS,
    FAMILIES,
    PHASES,
    PLAN_SETS,
    Effect,
    FamilyName,
    Mode,
    Plan,
    Template,
)
from templates.town.plan_kinds import KINDS

Topic = Effect | FamilyName | Literal["cards", "pencil", "plan", "house", "roundabout", "refusal", "flag"]


class Reminder(NamedTuple):
    topic: Topic  # names its picture
    heading: str
    text: str


def plan_text(template: Template, plan: Plan) -> str:
    return template.look.word(
        "plan_" + plan.kind.replace("-", "_"),
        count=plan.count or sum(duckling.on_road for duckling in template.rules.ducklings),
        street=plan.street,
        sizes="+".join(map(str, plan.sizes)),
    )


def effect_help(template: Template, effect: Effect) -> str:
    return template.look.word(f"{effect}_help", shift=template.rules.temps.shift)


def plan_set_of(special: str) -> int | None:
    """The number on a Completed Plan card. The solo card has none."""
    return dict(zip(SPECIAL_CARDS["aaa"], PLAN_SETS, strict=True)).get(special)


def special_card(template: Template, special: str) -> tuple[str, str]:
    """The name and the text of one of SPECIAL_CARDS."""
    word, plan_set = template.look.word, plan_set_of(special)
    if plan_set is None:
        ducklings = ("solo_ducklings_help", "solo_ducklings_over_help") if template.rules.families else ()
        return word("solo"), _joined(*map(word, ("solo_help", *ducklings)))
    family = _family(template, plan_set)
    return f"{word('completed_plan')} {plan_set}", _joined(
        word("completed_timing_help"),
        word(f"completed_{family}_help") if family else "",
        word("completed_plan_help", set=plan_set),
    )


def effect_rules(template: Template) -> list[Reminder]:
    dealt = {card.effect for card in template.rules.deck}
    return [Reminder(e, template.look.word(e), effect_help(template, e)) for e in EFFECTS if e in dealt]


def scoring_rules(template: Template) -> list[Reminder]:
    """What holds in every mode, the effects aside."""
    rules = [
        _reminder(template, "plan", "plans", "plans_help", "plans_houses_help"),
        _reminder(template, "house", "estates", "estates_help"),
    ]
    if template.rules.temps.places:
        rules.append(_reminder(template, "temp", "temps", "temps_help"))
    if template.rules.box_counts["track.roundabouts"]:
        rules.append(_reminder(template, "roundabout", "roundabout", "roundabout_help"))
    return [
        *rules,
        _reminder(template, "refusal", "refusal", "refusal_help"),
        _reminder(template, "flag", "end", "end_help"),
    ]


def mode_rules(template: Template, mode: Mode, *, with_deck: bool = True) -> list[Reminder]:
    """What differs in a mode. A deal on paper or on a screen needs no rules for handling the deck."""
    rules = []
    if with_deck:
        rules.append(_reminder(template, "cards", "setup", f"{mode}_setup_help", "setup_plans_help"))
        rules.append(_reminder(template, "pencil", "round", f"{mode}_round_help"))
    if mode == "expert":
        rules.append(_reminder(template, "cards", "passing", "expert_passing_help"))
    if mode not in SPECIAL_CARDS:
        if with_deck:
            rules.append(_reminder(template, "roundabout", "reshuffle", f"{mode}_reshuffle_help"))
        return rules
    replace = ["special_replace_help"] if with_deck else []
    if mode == "solo":
        rules.append(_reminder(template, "house", "solo_card", "solo_card_help", *replace))
    else:
        rules.append(_reminder(template, "cards", "aaa_stack", "aaa_stack_help"))
        rules.append(_reminder(template, "plan", "completed_plan", "aaa_completed_help", *replace))
    rules.append(_reminder(template, "temp", "temps", "solo_temps_help"))
    rules.append(_reminder(template, "flag", "end", "solo_end_help"))
    if mode == "aaa":
        rules.append(_reminder(template, "agent", "aaa_score", "aaa_score_help"))
    return rules


def duckling_rules(template: Template, mode: Mode | None = None) -> list[Reminder]:
    """The rules of the variant, and then what `mode` adds to them. A town without ducklings has none."""
    families = [family.name for family in template.rules.families]
    if not families:
        return []
    rules = [
        _reminder(template, families[0], "ducklings", "duckling_circle_help"),
        _reminder(template, "house", "duckling_home", "duckling_home_help"),
    ]
    if any(KINDS[plan.kind].ducklings for plan in template.rules.plans):
        rules.append(_reminder(template, "plan", "plans", "duckling_plans_help"))
    phases: dict[int, Topic] = {FAMILIES.index(family) + 1: family for family in families}
    phases[PHASES[-1]] = "flag"
    word = template.look.word
    for phase, topic in phases.items():
        rules.append(Reminder(topic, word("phase", phase=phase), word(f"phase{phase}_help")))
    rules.append(_reminder(template, "pencil", "phases", "phases_help"))
    return rules + (mode_duckling_rules(template, mode) if mode else [])


def mode_duckling_rules(template: Template, mode: Mode) -> list[Reminder]:
    """What a mode changes for the ducklings."""
    families, word = template.rules.families, template.look.word
    if not families or mode not in SPECIAL_CARDS:
        return []
    if mode == "solo":
        return [
            _reminder(template, families[0].name, "ducklings", "solo_phases_help", "solo_ducklings_over_help")
        ]
    brought = {plan_set: _family(template, plan_set) for plan_set in PLAN_SETS}
    return [
        *(
            Reminder(
                family or "plan", f"{word('completed_plan')} {n}", word(f"aaa_{family or 'no_family'}_help")
            )
            for n, family in brought.items()
        ),
        _reminder(template, "cards", "aaa_ducklings", "aaa_pairs_help"),
        _reminder(template, "flag", "phases", "aaa_phases_help"),
    ]


def deal_rules(template: Template, mode: Mode) -> list[Reminder]:
    """What a printed deal says. A lone player may have no other print, so is told the whole game."""
    rules = mode_rules(template, mode, with_deck=False) + duckling_rules(template, mode)
    if mode in SPECIAL_CARDS:
        scoring = [rule for rule in scoring_rules(template) if rule.topic != "temp"]  # no majority to win
        rules = [
            _reminder(template, "pencil", "number", "number_help"),
            *effect_rules(template),
            *scoring,
            *rules,
        ]
    merged: dict[str, Reminder] = {}
    for rule in rules:
        earlier = merged.get(rule.heading, rule._replace(text=""))
        merged[rule.heading] = earlier._replace(text=_joined(earlier.text, rule.text))
    return list(merged.values())


def _family(template: Template, plan_set: int) -> FamilyName | None:
    """The family that a Completed Plan card brings home."""
    name = dict(enumerate(FAMILIES, 1)).get(plan_set)
    return name if any(family.name == name for family in template.rules.families) else None


def _reminder(template: Template, topic: Topic, heading: str, *sentences: str) -> Reminder:
    rules, word = template.rules, template.look.word
    figures = {
        "places": ", ".join(map(str, rules.temps.places)),
        "needed": rules.temps.solo_needed,
        "points": rules.temps.solo_points,
        "rounds": deck_rounds(rules),
    }
    return Reminder(topic, word(heading), _joined(*(word(key, **figures) for key in sentences)))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
