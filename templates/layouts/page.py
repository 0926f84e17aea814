"""A template on a paper: the layout, the codes, and where each sheet lies on the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from templates.errors import TemplateError, UsageError
from templates.layouts.codes.payload import identity_code, rule_codes
from templates.layouts.frame import ARRANGEMENTS, Box, MarkedFrame, check_paper
from templates.layouts.layout import Layout
from templates.layouts.registry import DEFAULT_LAYOUT, ROOMIEST_LAYOUT, Design, design
from templates.messages import Phrase
from templates.town.loader import load_template
from templates.town.model import Template


@dataclass(frozen=True)
class PageLayout:
    version: int
    page_size: tuple[float, float]
    origins: tuple[tuple[float, float], ...]
    frame: MarkedFrame
    layout: Layout
    codes: tuple[tuple[Box, bytes], ...]  # every QR code of one sheet
    carries_rules: bool  # if not, the reader needs the template

    def to_json(self) -> dict[str, object]:
        def on_page(box: Box, origin: tuple[float, float]) -> list[float]:
            return [round(length, 2) for length in box.moved(*origin)]

        sheets = [
            {
                "bounds": on_page(self.layout.frame.bounds, origin),
                "fields": {name: on_page(box, origin) for name, box in self.layout.fields.items()},
            }
            for origin in self.origins
        ]
        return {"page_mm": list(self.page_size), "sheets": sheets}


def page_layout(
    template: Template, paper: str = "a4", per_page: int = 1, layout: int | None = None
) -> PageLayout:
    """In the given layout, or else in the default one wherever the town fits it."""
    check_paper(paper, per_page)
    if layout is not None and (lacking := _lacking(template, design(layout))):
        raise UsageError(
            "printing.layout_lacks", about="layout", layout=layout, variants=lacking, default=DEFAULT_LAYOUT
        )
    versions = (DEFAULT_LAYOUT, ROOMIEST_LAYOUT) if layout is None else (layout,)
    if page := _fitted(template, (paper, per_page), versions):
        return page
    fitting = [_paper_named(*key) for key in ARRANGEMENTS if _fitted(template, key, versions)]
    advice = Phrase("printing.fits", papers=fitting) if fitting else Phrase("printing.fits_nowhere")
    raise TemplateError(
        "printing.town_too_large", about="paper", paper=_paper_named(paper, per_page), advice=advice
    )


def _lacking(template: Template, chosen: Design) -> list[Phrase]:
    return [variant.named() for variant in template.rules.variants if variant.name() not in chosen.variants]


def _fitted(template: Template, paper: tuple[str, int], versions: Sequence[int]) -> PageLayout | None:
    """With the rule codes if there is room for them, else without."""
    for rules, version in product((rule_codes(template), ()), versions):
        chosen = design(version)
        page = chosen.papers[paper]
        frame = chosen.frames[page.frame]
        if not _lacking(template, chosen) and (placed := chosen.place(template.rules, frame, len(rules))):
            identity = identity_code(template, version, page.frame, len(rules))
            codes = (
                *((box, identity) for box in frame.identity_codes),
                *zip(placed.rule_codes, rules, strict=True),
            )
            carries_rules = bool(rules) or template.rules == load_template(template.base).rules
            return PageLayout(version, page.page_size, page.origins, frame, placed, codes, carries_rules)
    return None


def _paper_named(paper: str, per_page: int) -> Phrase:
    if per_page == 2:
        return Phrase("printing.half_page", paper=paper)
    return Phrase("printing.page", paper=paper)
