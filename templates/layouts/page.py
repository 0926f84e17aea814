"""A template on a paper: the layout, the codes, and where each sheet lies on the page."""

from dataclasses import dataclass

from templates.errors import TemplateError
from templates.layouts.codes.payload import identity_code, rule_codes
from templates.layouts.frame import ARRANGEMENTS, FRAMES, Box, Frame, MarkedFrame, arrangement
from templates.layouts.layout import Layout
from templates.layouts.registry import DEFAULT_LAYOUT, Design, design
from templates.messages import Phrase
from templates.town.loader import load_template
from templates.town.model import Template


@dataclass(frozen=True)
class PageLayout:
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
    template: Template, paper: str = "a4", per_page: int = 1, layout: int = DEFAULT_LAYOUT
) -> PageLayout:
    page, chosen = arrangement(paper, per_page), design(layout)
    fitted = _fit(template, page.frame, chosen)
    if fitted is None:
        raise _too_large(template, paper, per_page, chosen)
    placed, rules = fitted
    number = FRAMES.index(page.frame)
    frame, identity = chosen.frames[number], identity_code(template, layout, number, len(rules))
    codes = (*((box, identity) for box in frame.identity_codes), *zip(placed.rule_codes, rules, strict=True))
    carries_rules = bool(rules) or template.rules == load_template(template.base).rules
    return PageLayout(page.page_size, page.origins, frame, placed, codes, carries_rules)


def _fit(template: Template, frame: Frame, chosen: Design) -> tuple[Layout, tuple[bytes, ...]] | None:
    """With the rule codes if there is room for them, else without."""
    for codes in (rule_codes(template), ()):
        if layout := chosen.place(template.rules, chosen.frames[FRAMES.index(frame)], len(codes)):
            return layout, codes
    return None


def _paper_named(paper: str, per_page: int) -> Phrase:
    if per_page == 2:
        return Phrase("printing.half_page", paper=paper)
    return Phrase("printing.page", paper=paper)


def _too_large(template: Template, paper: str, per_page: int, chosen: Design) -> TemplateError:
    fitting = [_paper_named(*key) for key, page in ARRANGEMENTS.items() if _fit(template, page.frame, chosen)]
    advice = Phrase("printing.fits", papers=fitting) if fitting else Phrase("printing.fits_nowhere")
    return TemplateError(
        "printing.town_too_large", about="paper", paper=_paper_named(paper, per_page), advice=advice
    )
