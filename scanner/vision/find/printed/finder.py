"""The finder of our own sheets: markers say where one lies, and its codes what it is."""

from collections.abc import Iterator, Sequence
from functools import partial

from scanner.vision.arrays import Pixels
from scanner.vision.find.finder import Found, Search, Sighting
from scanner.vision.find.printed.identify import Placing, identify, read_holder
from scanner.vision.find.printed.locate import LEAST_MARKERS, Located, locate
from scanner.vision.find.printed.markers import Marker, frames_of, surface_through
from scanner.vision.find.quality import LEAST_PX_PER_UNIT, looks_blurred
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.flatten.align import align
from scanner.vision.flatten.surface import Surface
from scanner.vision.load.page import Photo
from templates.layouts.frame import MarkedFrame
from templates.town.model import Template

CLEAR_PX_PER_UNIT = 4.0  # below this, a little blur hides markers


def find_printed(photo: Photo, taken: Sequence[Surface], thorough: bool = True) -> Search:
    if any(isinstance(surface.frame, MarkedFrame) for surface in taken):
        return Search()  # a glance that saw markers went on to find them all
    located, sightings = locate(photo.grey, thorough), []
    pairs = [group for group in located.groups if len(group) == LEAST_MARKERS - 1]
    for markers in located.sheets:
        if first := next(_placings(markers, located), None):
            surface = first.surface.mirrored(photo.grey.shape[1]) if located.mirrored else first.surface
            pairs = [pair for pair in pairs if not surface.covers(pair[0].centre[None])[0]]
            is_glimpse = 2 * len(markers) <= len(first.frame.markers)
            sightings.append(
                Sighting(first.surface, partial(_examine, photo.grey, markers, located), is_glimpse)
            )
    remnants = [placing.surface for pair in pairs if (placing := next(_placings(pair, located), None))]
    return Search(sightings, None if sightings else _trace(located), remnants)


def _placings(markers: list[Marker], located: Located) -> Iterator[Placing]:
    for frame in frames_of(markers):
        if surface := surface_through(markers, frame):
            yield Placing(frame, surface.mirrored(located.grey.shape[1]) if located.mirrored else surface)


def _examine(grey: Pixels, markers: list[Marker], located: Located, supplied: Template | None) -> Found:
    template, layout, (frame, surface) = identify(grey, list(_placings(markers, located)), supplied)
    aligned = align(grey, surface, layout)
    name, seat = read_holder(grey, aligned.surface, frame)
    return Found(aligned.surface, layout, template, aligned.visibility, name, seat)


def _trace(located: Located) -> Refusal | None:
    if all(len(group) < 2 for group in located.groups):
        return None
    px_per_unit = located.groups[0][0].px_per_unit
    if px_per_unit < LEAST_PX_PER_UNIT:
        return Refusal(Cause.TOO_SMALL)
    if looks_blurred(located.grey):
        return Refusal(Cause.BLURRED)
    return Refusal(Cause.FEW_MARKERS if px_per_unit < CLEAR_PX_PER_UNIT else Cause.PARTIAL)
