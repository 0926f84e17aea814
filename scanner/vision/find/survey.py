"""All the sheets on a page, whichever finder sees them, in reading order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from scanner.vision.find import quality
from scanner.vision.find.finder import Finder, Found, Sighting
from scanner.vision.find.refusals import Cause, Refusal
from scanner.vision.find.room import Room
from scanner.vision.flatten.surface import Surface
from scanner.vision.load.page import Page, Photo
from templates.town.model import Template

USUAL_SIDE_PX = 1500  # a 12-megapixel photo is decoded at half size
FINEST_SIDE_PX = 3200
ROW_HEIGHT = 0.5  # of a sheet: sheets whose middles are this level are read from left to right
SHARE_GRID = 24  # points along each side of a sheet


@dataclass(frozen=True, eq=False)
class Survey:
    photo: Photo
    sightings: Sequence[Sighting]
    trace: Refusal | None
    remnants: Sequence[Surface]  # sheets that are not read, as they are cut off or lie under another

    @cached_property
    def unread_share(self) -> float:
        """The most that shows of any of them."""
        return max(map(self._share_shown, self.remnants), default=0)

    def _share_shown(self, remnant: Surface) -> float:
        # From a strip of a sheet, a perspective cannot be told, and would be far off at the other end.
        printed, seen = remnant.anchors, remnant.to_picture(remnant.anchors)
        affine = np.linalg.lstsq(np.column_stack([printed, np.ones(len(printed))]), seen, rcond=None)[0]
        x, y = np.meshgrid(
            *((np.arange(SHARE_GRID) + 0.5) / SHARE_GRID * side for side in remnant.frame.size)
        )
        places = np.column_stack([x.ravel(), y.ravel(), np.ones(x.size)]) @ affine
        shown = ((places >= 0) & (places < self.photo.grey.shape[::-1])).all(axis=1)
        for sighting in self.sightings:
            shown &= ~sighting.surface.covers(places)
        return float(shown.mean())

    def examine(self, sighting: Sighting, supplied: Template | None) -> Found:
        """Raises UnreadableError."""
        grey = self.photo.grey
        quality.check_framing(grey, sighting)
        found = sighting.examine(supplied)
        visibility = {
            **found.visibility,
            **dict.fromkeys(quality.outside(grey, found.surface, found.layout), 0.0),
        }
        quality.check_whole(visibility)
        return replace(found, visibility=visibility)


async def survey(page: Page, finders: Sequence[Finder]) -> Survey:
    """Raises a Refusal if there is no sheet."""
    seen = await _search(page, USUAL_SIDE_PX, finders)
    if _needs_finer_look(page, seen):
        finer = await _search(page, FINEST_SIDE_PX, finders)
        seen = finer if len(finer.sightings) >= len(seen.sightings) else seen
    grey = seen.photo.grey
    if not seen.sightings:
        raise quality.why_no_sheet(grey, seen.trace)
    fronts = [s for s in seen.sightings if not quality.is_ghost(grey, s.surface)]
    if not fronts:
        raise Refusal(Cause.BACK)
    whole = [s for s in fronts if not s.is_glimpse and not quality.is_cut_off(grey, s)]
    kept = whole or fronts[:1]
    remnants = [*seen.remnants, *(s.surface for s in fronts if s not in kept)]
    fronts_left = [surface for surface in remnants if not quality.is_ghost(grey, surface)]
    return replace(seen, sightings=_in_reading_order(kept), remnants=fronts_left)


async def _search(page: Page, side_px: int, finders: Sequence[Finder]) -> Survey:
    photo, trace = Photo(await page.decode(side_px)), None
    room = Room(photo.grey)
    sightings: list[Sighting] = []
    remnants: list[Surface] = []
    for thorough in (False, True):
        for finder in finders:
            taken = [sighting.surface for sighting in sightings]
            if not room.is_left(taken):
                break
            search = finder(photo, taken, thorough)
            for sighting in search.sightings:
                if _is_taken(sighting.surface, [other.surface for other in sightings]):
                    remnants.append(sighting.surface)
                else:
                    sightings.append(sighting)
            trace = trace or search.trace
            remnants += search.remnants
    return Survey(photo, sightings, trace, remnants)


def _is_taken(surface: Surface, taken: Sequence[Surface]) -> bool:
    """Whether it is one of the same kind: seen again, or lying mostly under it."""
    return any(other.frame == surface.frame and other.covers(surface.middle())[0] for other in taken)


def _needs_finer_look(page: Page, seen: Survey) -> bool:
    grey = seen.photo.grey
    is_ample = min((s.surface.px_per_unit() for s in seen.sightings), default=0) >= quality.AMPLE_PX_PER_UNIT
    return not is_ample and max(grey.shape) * 1.5 <= page.long_side_px and not quality.is_plain(grey)


def _in_reading_order(sightings: Sequence[Sighting]) -> Sequence[Sighting]:
    if len(sightings) < 2:
        return sightings
    surfaces = [sighting.surface for sighting in sightings]
    middles = np.vstack([surface.middle() for surface in surfaces])
    tops = np.array([np.diff(surface.outline()[:2], axis=0)[0] @ (1, 1j) for surface in surfaces])
    tops /= np.abs(tops)
    usual_way = tops.sum() + 0.5  # the picture's own way up breaks a tie
    usual = surfaces[(tops.conj() * usual_way).real.argmax()]
    x, y = cv2.perspectiveTransform(middles[None], np.linalg.inv(usual.homography))[0].T
    downwards = np.argsort(y)
    rows = np.cumsum(np.diff(y[downwards], prepend=y.min()) > ROW_HEIGHT * usual.frame.size[1])
    return [sightings[index] for index in downwards[np.lexsort((x[downwards], rows))]]
