"""A template as the page shows it."""

from typing import TypedDict

from scanner.rules.wording import field_named
from scanner.web.variant import MarkView, variant_pages
from templates.town.fields import field_ids, parse_field
from templates.town.language_files import as_spoken
from templates.town.loader import template_to_json
from templates.town.model import Template, Track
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
    language: str | None  # that it is printed in, if it names one
    notes: list[str]
    variants: list[str]
    icon: str
    lots: list[int]
    plans: list[PlanView]


class MarksView(TypedDict):
    """A variant's fields that are marked."""

    title: str
    help: str
    marks: list[MarkView]


class BlankView(TypedDict):
    """What the page needs to draw a sheet that is filled in by tapping."""

    fields: list[dict[str, object]]
    numbers: list[int]
    tracks: dict[str, Track]
    variants: list[MarksView]


def town_view(template: Template) -> TownView:
    spoken = as_spoken(template)
    return TownView(
        template=template_to_json(template),
        title=spoken.look.title,
        language=template.look.chosen_language,
        notes=[problem.words("page") for problem in template.problems],
        variants=[str(variant.named()) for variant in template.rules.variants],
        icon=next((variant.badge.icon for variant in template.rules.variants), "house"),
        lots=[street.lots for street in template.rules.streets],
        plans=[
            PlanView(
                id=p.id, set=p.set, text=plan_text(spoken, p), sizes=p.sizes, first=p.first, later=p.later
            )
            for p in template.rules.plans
        ],
    )


def field_view(field: str, label: str | None = None) -> dict[str, object]:
    """The parts of a `Field`, so that the page never takes an id apart, and its label."""
    return {**parse_field(field)._asdict(), "label": label or field_named(field).words("page")}


def blank_view(template: Template) -> BlankView:
    rules, pages = template.rules, variant_pages(template.rules.variants)
    labels = {field: page.label(field) for page in pages for field in page.variant.fields()}
    return BlankView(
        fields=[field_view(field, labels.get(field)) for field in field_ids(rules)],
        numbers=list(rules.house_numbers),
        tracks=dict(rules.valued_tracks),
        variants=[
            MarksView(title=str(page.variant.named()), help=str(page.marks_help()), marks=marks)
            for page in pages
            if (marks := page.marks())
        ],
    )
