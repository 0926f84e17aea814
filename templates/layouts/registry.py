"""The layouts that we print, by the version in their code. A released one stays here for ever."""

from collections.abc import Callable
from dataclasses import dataclass

from templates.errors import UsageError
from templates.layouts import one, three, two
from templates.layouts.frame import ARRANGEMENTS, MarkedFrame, Papers
from templates.layouts.layout import Layout
from templates.town.model import Rules
from templates.town.variant import FIRST_VARIANTS, VARIANTS


@dataclass(frozen=True)
class Design:
    frames: tuple[MarkedFrame, ...]
    place: Callable[[Rules, MarkedFrame, int], Layout | None]  # given the number of rule codes
    papers: Papers
    variants: tuple[str, ...]  # that it has room for


DESIGNS = {
    1: Design(one.MARKED_FRAMES, one.sheet_layout, ARRANGEMENTS, FIRST_VARIANTS),
    2: Design(two.MARKED_FRAMES, two.sheet_layout, ARRANGEMENTS, FIRST_VARIANTS),
    3: Design(three.MARKED_FRAMES, three.sheet_layout, three.PAPERS, VARIANTS),
}
DEFAULT_LAYOUT = 3
ROOMIEST_LAYOUT = 2  # for a town that the default's margins leave no room for


def design(version: int) -> Design:
    if version not in DESIGNS:
        raise UsageError("printing.no_layout", version=version, layouts=list(map(str, DESIGNS)))
    return DESIGNS[version]
