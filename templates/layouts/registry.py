"""The layouts that we print, by the version in their code. A released one stays here for ever."""

from collections.abc import Callable
from dataclasses import dataclass

from templates.errors import UsageError
from templates.layouts import one
from templates.layouts.frame import MarkedFrame
from templates.layouts.layout import Layout
from templates.model import Rules


@dataclass(frozen=True)
class Design:
    place: Callable[[Rules, MarkedFrame, int], Layout | None]  # given the number of rule codes


DESIGNS = {1: Design(one.sheet_layout)}
DEFAULT_LAYOUT = max(DESIGNS)


def design(version: int) -> Design:
    if version not in DESIGNS:
        raise UsageError(f"There is no layout {version!r}. Choose {' or '.join(map(str, DESIGNS))}.")
    return DESIGNS[version]
