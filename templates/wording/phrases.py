"""What plans, effects, special cards and modes say, in a template's wording.

Cards, printed deals and the web page all take their sentences from here, so they say the same.
"""

from templates.dealing.deal import SPECIAL_CARDS
from templates.dealing.shuffle import deck_rounds
from templates.town.model import EFFECTS, PENALTIES, PLAN_SETS, Effect, Mode, Plan, Reminder, Template
from templates.town.plan_kinds import variant_of
from templates.town.variant import part_badges


def plan_text(template: Template, plan: Plan) -> str:
    variant = variant_of(plan, template.rules)
    return template.look.word(
        "plan_" + plan.kind.replace("-", "_"),
        count=variant.plan_count(plan) if variant else plan.count,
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
    added = [word(key) for variant in template.rules.variants for key in variant.special_help(special)]
    if plan_set is None:
        return word("solo"), _joined(word("solo_help"), *added)
    return f"{word('completed_plan')} {plan_set}", _joined(
        word("completed_timing_help"), *added, word("completed_plan_help", set=plan_set)
    )


def effect_rules(template: Template) -> list[Reminder]:
    dealt = {card.effect for card in template.rules.deck}
    more = {"surveyor": ["surveyor_more_help"], "bis": ["bis_more_help"]}
    return [reminder(template, e, e, f"{e}_help", *more.get(e, ())) for e in EFFECTS if e in dealt]


def building_rules(template: Template, number_help: str = "round_help") -> list[Reminder]:
    rules = [
        reminder(template, "pencil", "number", number_help, "number_once_help"),
        reminder(template, "refusal", "refusal", "refusal_help", "refusal_choice_help"),
    ]
    if template.rules.box_counts["track.roundabouts"]:
        rules.append(
            reminder(template, "roundabout", "roundabout", "roundabout_help", "roundabout_build_help")
        )
    return rules


def scoring_rules(template: Template) -> list[Reminder]:
    rules = [
        reminder(template, "plan", "plans", "plans_help", "plans_houses_help", "plans_which_help"),
        reminder(template, "house", "estates", "estates_help", "estates_complete_help"),
    ]
    if template.rules.temps.places:
        rules.append(reminder(template, "temp", "temps", "temps_help", "temps_ties_help"))
    return rules


def ending_rules(template: Template) -> list[Reminder]:
    return [
        reminder(template, "flag", "end", "end_help", "end_round_help"),
        reminder(template, "agent", "tracks", "track_help"),
        reminder(template, "star", "final_score", "final_score_help"),
        reminder(template, "house", "tie", "tie_help"),
    ]


def mode_rules(template: Template, mode: Mode, *, with_deck: bool = True) -> list[Reminder]:
    """What differs in a mode. A deal on paper or on a screen needs no rules for handling the deck."""
    rules = []
    if with_deck:
        rules.append(reminder(template, "cards", "setup", f"{mode}_setup_help", "setup_plans_help"))
        rules.append(reminder(template, "pencil", "round", f"{mode}_round_help"))
    if mode == "expert":
        rules.append(reminder(template, "cards", "passing", "expert_passing_help"))
    if mode not in SPECIAL_CARDS:
        if with_deck:
            rules.append(reminder(template, "shuffle", "reshuffle", f"{mode}_reshuffle_help"))
        return rules
    replace = ["special_replace_help"] if with_deck else []
    if mode == "solo":
        rules.append(reminder(template, "house", "solo_card", "solo_card_help", *replace))
    else:
        rules.append(reminder(template, "cards", "aaa_stack", "aaa_stack_help"))
        rules.append(reminder(template, "plan", "completed_plan", "aaa_completed_help", *replace))
    rules.append(reminder(template, "temp", "temps", "solo_temps_help"))
    rules.append(reminder(template, "flag", "end", "solo_end_help"))
    if mode == "aaa":
        rules.append(reminder(template, "agent", "aaa_score", "aaa_score_help"))
    return rules


def deal_rules(template: Template, mode: Mode) -> list[Reminder]:
    """What a printed deal says. A lone player may have no other print, so is told the whole game."""
    look, rules = template.look, mode_rules(template, mode, with_deck=False)
    if mode in SPECIAL_CARDS:
        scoring = [rule for rule in scoring_rules(template) if rule.topic != "temp"]  # no majority to win
        end, *_ = ending_rules(template)
        rules = [*building_rules(template, "number_help"), *effect_rules(template), *scoring, end, *rules]
    common = {rule.heading for rule in rules}
    owned = [("", rule) for rule in rules]
    for variant in template.rules.variants:
        own = variant.reminders(look, template.rules) + variant.mode_reminders(look, mode)
        owned += [("" if rule.heading in common else variant.key, rule) for rule in own]
    merged: dict[tuple[str, str], Reminder] = {}  # two variants may each have their "Points"
    for owner, rule in owned:
        earlier = merged.get((owner, rule.heading), rule._replace(text=""))
        merged[owner, rule.heading] = earlier._replace(text=_joined(earlier.text, rule.text))
    return list(merged.values())


def reminder(template: Template, topic: str, heading: str, *sentences: str) -> Reminder:
    rules, badges = template.rules, part_badges(template.rules)
    parts = {
        part: template.look.word(badges[part].word if part in badges else part) for part in rules.score_parts
    }
    figures = {
        "gains": ", ".join(name for part, name in parts.items() if part not in PENALTIES),
        "losses": ", ".join(parts[part] for part in PENALTIES),
        "shift": rules.temps.shift,
        "places": ", ".join(map(str, rules.temps.places)),
        "needed": rules.temps.solo_needed,
        "points": rules.temps.solo_points,
        "rounds": deck_rounds(rules),
    }
    return template.look.reminder(topic, heading, *sentences, **figures)


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
