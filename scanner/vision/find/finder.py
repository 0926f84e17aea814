"""What a finder is, and what it hands on. No later stage knows how a sheet was found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from scanner.vision.arrays import Floats
from scanner.vision.find.refusals import Refusal
from scanner.vision.flatten.surface import Surface
from scanner.vision.load.page import Photo
from templates.layouts.codes.holder import Seat
from templates.layouts.layout import Layout
from templates.town.model import Template


@dataclass(frozen=True, eq=False)
class Found:
    """A sheet that is ready to be read."""

    surface: Surface  # aligned. It undoes a mirroring, so what it flattens is the right way round
    layout: Layout
    template: Template
    visibility: Mapping[str, float]  # how much of a field's print is seen, for those that can tell; usually 1
    printed_name: str = ""
    seat: Seat | None = None
    unsure_values: frozenset[tuple[str, int]] = frozenset()  # tracks and counts whose print may be another

    @property
    def mirrored(self) -> bool:
        return self.surface.is_mirrored


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something that looks like a sheet."""

    surface: Surface  # good to a few millimetres
    examine: Callable[[Template | None], Found]
    """Identifies and aligns it, given the user's template if there is one. Raises UnreadableError."""
    is_glimpse: bool = False  # too little of it was seen for it to be more than a neighbour's sheet
    must_see: Floats | None = None  # points that have to be in the picture; by default, all but its edge


@dataclass(frozen=True, eq=False)
class Search:
    sightings: Sequence[Sighting] = ()
    trace: Refusal | None = None  # if there were signs of a sheet but no sighting: what stood in the way
    remnants: Sequence[Surface] = ()  # of sheets of which too little was seen for a sighting


class Finder(Protocol):
    def __call__(self, photo: Photo, taken: Sequence[Surface], thorough: bool) -> Search:
        """Find the sheets of one kind, but for the `taken`. Every quick search runs before any full one."""
