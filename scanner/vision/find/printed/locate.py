"""Find the sheets in a picture, by their markers. Cheap searches come first."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.arrays import Pixels, percentile
from scanner.vision.find.printed.markers import Marker, detect_markers, frames_of, group_by_sheet, merged
from scanner.vision.find.quality import is_plain
from scanner.vision.flatten.lighting import evened
from scanner.vision.flatten.surface import halved

QUICK_SIDE_PX = 1400  # a larger picture is first searched at half size
QUICK_MARKER_PX = 20  # smaller markers at that size, and a whole sheet might have been missed
LEAST_MARKERS = 3
ENOUGH_MARKERS = 0.75  # of a frame's: the search for the rest is not worth its time
LEAST_PICTURE_SIDE_PX = 32
LIGHT_WINDOW = 1 / 14  # of the picture's long side: wider than any marker


@dataclass(frozen=True, eq=False)
class Located:
    grey: Pixels  # the right way round
    mirrored: bool  # whether the file was not
    groups: list[list[Marker]]

    @property
    def sheets(self) -> list[list[Marker]]:
        return [group for group in self.groups if len(group) >= LEAST_MARKERS]


def locate(grey: Pixels, thorough: bool = True) -> Located:
    if min(grey.shape) < LEAST_PICTURE_SIDE_PX or is_plain(grey):
        return Located(grey, False, [])
    pictures = {False: grey}
    markers: dict[bool, list[Marker]] = {False: [], True: []}
    best = Located(grey, False, [])
    copies = _copies_to_search(grey, lambda: _has_tiny_markers(best))
    for attempt, (copy, enlargement) in enumerate(copies):
        for mirrored in (best.mirrored,) if best.sheets else (False, True):
            if mirrored and True not in pictures:
                pictures[True] = cv2.flip(grey, 1)
            fresh = detect_markers(cv2.flip(copy, 1) if mirrored else copy, attempt > 0, enlargement)
            if mirrored:  # halving may have dropped the last column
                lost = grey.shape[1] - copy.shape[1] * enlargement
                fresh = [Marker(marker.id, marker.corners + np.array([lost, 0])) for marker in fresh]
            markers[mirrored] = merged(markers[mirrored], fresh)
            if not thorough and attempt == 0 and not mirrored and len(fresh) < 2:
                return best  # a glance gives up where it sees no sign of a sheet
            located = Located(pictures[mirrored], mirrored, group_by_sheet(markers[mirrored]))
            if _fullest(located) >= _fullest(best):
                best = located
            if best.sheets:
                break
        if _is_settled(best, enlargement, thorough=attempt > 0):
            break
    return best


def _fullest(located: Located) -> int:
    return max(map(len, located.groups), default=0)


def _has_tiny_markers(located: Located) -> bool:
    return any(len(group) > 1 and group[0].side_px < QUICK_MARKER_PX for group in located.groups)


def _is_settled(located: Located, enlargement: float, thorough: bool) -> bool:
    groups = [group for group in located.groups if len(group) > 1 or not thorough]
    return bool(groups) and all(
        len(group) >= ENOUGH_MARKERS * len(frames_of(group)[0].markers)
        and (thorough or percentile([marker.side_px for marker in group]) / enlargement >= QUICK_MARKER_PX)
        for group in groups
    )


def _copies_to_search(grey: Pixels, needs_enlarging: Callable[[], bool]) -> Iterator[tuple[Pixels, float]]:
    small, enlargement = grey, 1.0
    while max(small.shape) > QUICK_SIDE_PX and min(small.shape) >= LEAST_PICTURE_SIDE_PX:
        small, enlargement = halved(small), enlargement * 2
    yield small, enlargement
    even = evened(cv2.GaussianBlur(grey, (0, 0), 0.7), round(max(grey.shape) * LIGHT_WINDOW))
    darkest = percentile(even[::4, ::4], 0.3)
    even = cv2.LUT(even, np.interp(np.arange(256), (min(darkest, 225), 255), (0, 255)).astype(np.uint8))
    yield even, 1.0
    if enlargement > 1:
        yield halved(even), 2.0
    yield cv2.addWeighted(even, 2.5, cv2.GaussianBlur(even, (0, 0), 2.0), -1.5, 0), 1.0
    if needs_enlarging():
        sharp = cv2.addWeighted(even, 4, cv2.GaussianBlur(even, (0, 0), 1.5), -3, 0)
        yield cv2.resize(sharp, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC), 0.5
