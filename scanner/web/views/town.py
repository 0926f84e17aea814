"""A template as the page shows it."""

from typing import TypedDict

from scanner.rules.wording import field_named
from templates.town.fields import field_ids, parse_field
from templates.town.loader import template_to_json
from templates.town.model import Place, Template, Track
from templates.wording.phrases import plan_text


class PlanView(TypedDict):
    id: str
    set: int
    text: str
    sizes: tuple[int, ...]
    first: int
    later: int


class TownView(TypedDict):
    template: object  # as in a record
    title: str
    notes: list[str]
    ducklings: bool
    lots: list[int]
    plans: list[PlanView]


class DucklingView(TypedDict):
    family: str
    lots: tuple[Place, Place]


class BlankView(TypedDict):
    """What the page needs to draw a sheet that is filled in by tapping."""

    fields: list[dict[str, object]]
    numbers: list[int]
    tracks: dict[str, Track]
    ducklings: dict[str, DucklingView]


def town_view(template: Template) -> TownView:
    return TownView(
        template=template_to_json(template),
        title=template.look.title,
        notes=[problem.words("page") for problem in template.problems],
        ducklings=bool(template.rules.families),
        lots=[street.lots for street in template.rules.streets],
        plans=[
            PlanView(
                id=p.id, set=p.set, text=plan_text(template, p), sizes=p.sizes, first=p.first, later=p.later
            )
            for p in template.rules.plans
        ],
    )


def field_view(field: str) -> dict[str, object]:
    """The parts of a `Field`, so that the page never takes an id apart, and its label."""
    return {**parse_field(field)._asdict(), "label": field_named(field).words("page")}


def blank_view(template: Template) -> BlankView:
    rules = template.rules
    return BlankView(
        fields=[field_view(field) for field in field_ids(rules)],
        numbers=list(rules.house_numbers),
        tracks=dict(rules.valued_tracks),
        ducklings={
            duckling.id: DucklingView(family=family.name, lots=duckling.lots)
            for family in rules.families
            for duckling in family.ducklings
        },
    )
