"""The layouts that we print, by the version in their code. A released one stays here for ever."""

from collections.abc import Callable
from dataclasses import dataclass

from templates.errors import UsageError
from templates.layouts import one, two
from templates.layouts.frame import MarkedFrame
from templates.layouts.layout import Layout
from templates.town.model import Rules


@dataclass(frozen=True)
class Design:
    frames: tuple[MarkedFrame, ...]  # one for each of FRAMES
    place: Callable[[Rules, MarkedFrame, int], Layout | None]  # given the number of rule codes


DESIGNS = {
    1: Design(one.MARKED_FRAMES, one.sheet_layout),
    2: Design(two.MARKED_FRAMES, two.sheet_layout),
}
DEFAULT_LAYOUT = 2


def design(version: int) -> Design:
    if version not in DESIGNS:
        raise UsageError("printing.no_layout", version=version, layouts=list(map(str, DESIGNS)))
    return DESIGNS[version]
