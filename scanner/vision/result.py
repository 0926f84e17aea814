"""What the reader hands on."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from scanner.rules.doubt import Doubt
from templates.errors import Problem, UnreadableError
from templates.town.model import Template

if TYPE_CHECKING:  # records are scored without them, and start-up is short
    from scanner.vision.arrays import Pixels
    from scanner.vision.ink.evidence import Evidence
    from templates.layouts.codes.holder import Seat
    from templates.layouts.layout import Layout

Engine = Literal["builtin", "tesseract"]


class EmptyPage(UnreadableError):
    """A blank page among others, or the back of a sheet. Two-sided scans have them, and nothing is amiss."""


@dataclass(frozen=True)
class Scan:
    """One sheet, as read from a picture."""

    template: Template
    layout: "Layout"
    page: int  # of the file, from 1
    evidence: "Evidence"  # what the ink alone says
    values: Mapping[str, str]  # every field but the name
    doubts: tuple[Doubt, ...]  # the most doubtful first
    name: str  # a suggestion; empty if none was read
    notes: tuple[Problem, ...]  # for the user, such as how to install Tesseract
    picture: Callable[[], "Pixels"]
    """Makes the straightened sheet in colour, covering `layout.frame.size`. It holds on to the photo."""
    printed_name: str = ""  # from the sheet's code, and so known
    seat: "Seat | None" = None
    beside_unread: bool = False  # a good part of another sheet shows on the page, and was not read
