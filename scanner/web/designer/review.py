"""What is wrong with a design, control by control, in a player's words."""

import copy
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from templates.files.node import TemplateMistake
from templates.town.loader import built_in, template_from_json, template_mistakes
from templates.town.model import PLAN_SETS, Template
from templates.town.toml.document import TomlDocument, sections
from templates.town.toml.obstacles import obstacle

_DUCKLING_KEY = re.compile(r"ducklings\.(\w+)\.(?:parent|between(?:\[(\d+)\])?)")
_NAMES = {"first": "The first value", "later": "The later value", "title": "The title"}
_REPHRASED = (
    (r"^must have \d+ to (\d+) ducklings, not 0", "must have a duckling. Tap a place for one on the map"),
    (r", not (null|the text .*)\.$", "."),
    (r" \([^()]* is below [^()]*\)", ""),
    (r"\blots (\d)\.(\d+) and (\d)\.(\d+)", r"lot \2 of street \1 and lot \4 of street \3"),
    (r"\b(?:lot )?(\d)\.(\d+)\b", r"lot \2 of street \1"),
)


class Remark(NamedTuple):
    key: str  # of the control, as in `streets[2].parks[1]`
    kind: Literal["error", "warning"]  # a town with an error cannot be used
    text: str


def review(design: TomlDocument) -> dict[str, Any]:
    """`ducklings` is what is left of the families once those that do not fit are gone, if any do not."""
    if mistakes := template_mistakes(design):
        remarks = [Remark(mistake.key, "error", _in_players_words(mistake)) for mistake in mistakes]
    else:
        remarks = list(_warnings(design, template_from_json(design)))
    astray = any(remark.key.startswith("ducklings") for remark in remarks)
    return {
        "remarks": [remark._asdict() for remark in remarks],
        "ducklings": _ducklings_that_fit(design) if astray else None,
    }


def _in_players_words(mistake: TemplateMistake) -> str:
    cause = mistake.cause
    for pattern, words in _REPHRASED:
        cause = re.sub(pattern, words, cause)
    if duckling := _DUCKLING_KEY.fullmatch(mistake.key):
        if cause.startswith("must"):
            return f"The {duckling[1]} family {cause}"
        who = f"A {duckling[1]} duckling" if duckling[2] else f"The {duckling[1]} parent"
        return f"{who} does not fit: {cause}"
    if cause.startswith("must"):
        place = re.search(r"\[(\d+)\]$", mistake.key)
        return (
            f"{f'Value {place[1]}' if place else _NAMES.get(mistake.key.rpartition('.')[2], 'This')} {cause}"
        )
    return cause[:1].upper() + cause[1:]


def _warnings(design: TomlDocument, template: Template) -> Iterator[Remark]:
    """A built-in's plan or duckling that no longer fits is left out, and is no mistake."""
    rules, loaded = template.rules, sections(template)
    for plan in built_in(template.base).rules.plans:
        if design.get("plans", {}).get(plan.id) and plan.id not in loaded["plans"]:
            yield Remark(f"plans.{plan.id}", "warning", f"Left out of the game: {obstacle(plan, rules)}.")
    for number in sorted(set(PLAN_SETS) - {plan.set for plan in rules.plans if not plan.advanced}):
        game = "the basic game" if any(plan.set == number for plan in rules.plans) else "a game"
        yield Remark(
            f"plans.{number}", "warning", f"This set has no plan for {game}, which then has fewer plans."
        )
    for name, family in (design.get("ducklings") or {}).items():
        if family and name not in loaded["ducklings"]:
            text = f"The {name} family no longer fits, and is left out. Move its parent, or remove it."
            yield Remark(f"ducklings.{name}", "warning", text)
        elif (
            family
            and (lost := len(family.get("between", ())) - len(loaded["ducklings"][name]["between"])) > 0
        ):
            text = f"Left out, as they no longer fit or lead home: {lost} of the {name} ducklings."
            yield Remark(f"ducklings.{name}", "warning", text)
    tracks = {f"tracks.{key}": values for key, values in loaded["tracks"].items() if isinstance(values, list)}
    tracks |= {f"streets[{n}].parks": street["parks"] for n, street in enumerate(loaded["streets"], 1)}
    for key, values in tracks.items():
        if values != sorted(values):
            yield Remark(
                key, "warning", "These values fall, so crossing a box can lower them. Is that meant?"
            )


def _ducklings_that_fit(design: TomlDocument) -> TomlDocument | None:
    trial = {**copy.deepcopy(design), "plans": {}}
    while mistakes := template_mistakes(trial):
        if not (faults := [found for mistake in mistakes if (found := _DUCKLING_KEY.fullmatch(mistake.key))]):
            return None
        name, place = faults[0].groups()
        if place and "between" in trial["ducklings"][name]:
            del trial["ducklings"][name]["between"][int(place) - 1]
        else:
            trial["ducklings"][name] = False
    families = sections(template_from_json(trial))["ducklings"]
    return {name: families.get(name, False) for name in design["ducklings"]}
