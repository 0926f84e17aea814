"""What is wrong with a design, control by control, in a player's words."""

import re
from collections.abc import Iterator
from typing import Any, Literal, TypedDict

from scanner.web.variant import every_page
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
    mended: TomlDocument  # for a variant with a remark, what is left once all that does not fit is gone


def review(design: TomlDocument) -> Review:
    if mistakes := design_mistakes(design):
        remarks = [
            Remark(key=one.about, kind="error", text=_for_players(one).words("page")) for one in mistakes
        ]
    else:
        warnings = _warnings(design, template_from_json(design))
        remarks = [Remark(key=one.about, kind="warning", text=one.words("page")) for one in warnings]
    astray = every_page().keys() & {re.split(r"[.\[]", remark["key"])[0] for remark in remarks}
    return Review(remarks=remarks, mended={key: _mended(design, key) for key in astray})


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
    page = every_page().get(str(mistake.path[0])) if mistake.path else None
    if page and (reworded := page.reworded(mistake, cause)):
        return reworded
    match mistake.path:
        case [*_, last] if mistake.cause.code in _ABOUT_A_VALUE:
            subject = (
                "item" if isinstance(last, int) else last if last in ("first", "later", "title") else "other"
            )
            return Phrase(f"designer.wrong_{subject}", number=last, cause=cause)
    return Phrase("designer.mistake", cause=cause)


def _warnings(design: TomlDocument, template: Template) -> Iterator[Problem]:
    """A built-in's plan, or a variant's piece, that no longer fits is left out, and is no mistake."""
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
    yield from (one for one in template.problems if one.code == "template.dropped_lots")
    for key, page in every_page(rules.variants).items():
        if design.get(key):
            yield from page.left_out(design[key])
    tracks = {f"tracks.{key}": values for key, values in loaded["tracks"].items() if isinstance(values, list)}
    tracks |= {f"streets[{n}].parks": street["parks"] for n, street in enumerate(loaded["streets"], 1)}
    yield from (
        Problem("designer.falling", about=key) for key, values in tracks.items() if values != sorted(values)
    )


def _mended(design: TomlDocument, key: str) -> Any:
    rest = {**design, "plans": {}, **dict.fromkeys(every_page(), False)}

    def first_mistake(own: Any) -> Mistake | None:
        mistakes = design_mistakes({**rest, key: own})
        return next((one for one in mistakes if one.path[:1] == (key,)), next(iter(mistakes), None))

    if (mended := every_page()[key].mended(design.get(key), first_mistake)) is None:
        return None
    return every_page(template_from_json({**rest, key: mended}).rules.variants)[key].design()
