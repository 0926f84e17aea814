"""What is wrong with a design, control by control, in a player's words."""

import copy
from collections.abc import Iterator
from typing import Literal, TypedDict

from templates.errors import Problem, TemplateError
from templates.files.node import KeyPath, Mistake
from templates.messages import Phrase
from templates.town.loader import template_from_json
from templates.town.model import PLAN_SETS, Template
from templates.town.toml.document import TomlDocument, sections

_ABOUT_A_VALUE = (
    "value.expected",
    "value.length",
    "value.too_long",
    "template.negative",
    "template.deck_size",
)


class Remark(TypedDict):
    key: str  # of the control, as in `streets[2].parks[1]`
    kind: Literal["error", "warning"]  # a town with an error cannot be used
    text: str


class Review(TypedDict):
    remarks: list[Remark]
    ducklings: TomlDocument | None  # what is left of the families once those that do not fit are gone


def review(design: TomlDocument) -> Review:
    if mistakes := design_mistakes(design):
        remarks = [
            Remark(key=one.about, kind="error", text=_for_players(one).words("page")) for one in mistakes
        ]
    else:
        warnings = _warnings(design, template_from_json(design))
        remarks = [Remark(key=one.about, kind="warning", text=one.words("page")) for one in warnings]
    astray = any(remark["key"].startswith("ducklings") for remark in remarks)
    return Review(remarks=remarks, ducklings=_ducklings_that_fit(design) if astray else None)


def design_mistakes(design: TomlDocument) -> list[Mistake]:
    """Every mistake that can be told apart from the others: none if the design would load."""
    mistakes: list[Mistake] = []
    rest: TomlDocument | None = design
    while rest is not None:
        try:
            template_from_json(rest)
            break
        except TemplateError as error:
            assert isinstance(error.problem, Mistake)
            mistakes.append(error.problem)
            rest = _without(rest, error.problem.path)
    return mistakes


def _without(design: TomlDocument, path: KeyPath) -> TomlDocument | None:
    """The design less a faulty entry, or None if the rest might then seem wrong for want of it."""
    match path:
        case ["title" | "language" as key]:
            return {name: value for name, value in design.items() if name != key}
        case ["plans" | "colours" | "wording" | "temps" as key, entry, *_] if entry in design.get(key, ()):
            return {**design, key: {name: value for name, value in design[key].items() if name != entry}}
    return None


def _for_players(mistake: Mistake) -> Phrase:
    cause, found = mistake.cause, mistake.cause.arguments.get("found")
    is_in_the_box = isinstance(found, Phrase) and found.code in ("value.found_text", "value.found_null")
    if is_in_the_box:
        cause = Phrase("designer.expected", wanted=cause.arguments["wanted"])
    match mistake.path:
        case ["ducklings", family, "between"] if cause.arguments.get("count") == 0:
            return Phrase("designer.no_duckling", family=family)
        case ["ducklings", family, "parent" | "between" as part, *_]:
            code = "family" if mistake.cause.code in _ABOUT_A_VALUE else part
            return Phrase(f"designer.misfit_{code}", family=family, cause=cause)
        case [*_, last] if mistake.cause.code in _ABOUT_A_VALUE:
            subject = (
                "item" if isinstance(last, int) else last if last in ("first", "later", "title") else "other"
            )
            return Phrase(f"designer.wrong_{subject}", number=last, cause=cause)
    return Phrase("designer.mistake", cause=cause)


def _warnings(design: TomlDocument, template: Template) -> Iterator[Problem]:
    """A built-in's plan or duckling that no longer fits is left out, and is no mistake."""
    rules, loaded = template.rules, sections(template)
    for dropped in (one for one in template.problems if one.code == "template.dropped_plan"):
        if design.get("plans", {}).get(dropped.arguments["plan"]):
            yield Problem("designer.plan_left_out", about=dropped.about, cause=dropped.arguments["cause"])
    for number in sorted(set(PLAN_SETS) - {plan.set for plan in rules.plans if not plan.advanced}):
        code = (
            "designer.no_basic_plan"
            if any(plan.set == number for plan in rules.plans)
            else "designer.no_plan"
        )
        yield Problem(code, about=f"plans.{number}")
    for name, family in (design.get("ducklings") or {}).items():
        kept, about = loaded["ducklings"].get(name), f"ducklings.{name}"
        if family and not kept:
            yield Problem("designer.family_left_out", about=about, family=name)
        elif family and (lost := len(family.get("between", ())) - len(kept["between"])) > 0:
            yield Problem("designer.ducklings_left_out", about=about, count=lost, family=name)
    tracks = {f"tracks.{key}": values for key, values in loaded["tracks"].items() if isinstance(values, list)}
    tracks |= {f"streets[{n}].parks": street["parks"] for n, street in enumerate(loaded["streets"], 1)}
    yield from (
        Problem("designer.falling", about=key) for key, values in tracks.items() if values != sorted(values)
    )


def _ducklings_that_fit(design: TomlDocument) -> TomlDocument | None:
    trial = {**copy.deepcopy(design), "plans": {}}
    while mistakes := design_mistakes(trial):
        match next((one.path for one in mistakes if one.path[:1] == ("ducklings",)), ()):
            case [_, name, "between", int(place)] if "between" in trial["ducklings"][name]:
                del trial["ducklings"][name]["between"][place - 1]
            case [_, name, "parent" | "between", *_]:
                trial["ducklings"][name] = False
            case _:
                return None
    families = sections(template_from_json(trial))["ducklings"]
    return {name: families.get(name, False) for name in design["ducklings"]}
