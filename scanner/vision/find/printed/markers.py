"""Find the markers in a picture, and tell which belong to one sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import combinations

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.surface import Surface, corners_of
from templates.layouts.frame import MARKER_DICTIONARY, MarkedFrame
from templates.layouts.registry import DESIGNS

PAIR_TOLERANCE = 0.2  # of the distance between two markers
SAME_MARKER_WITHIN = 0.5  # of a marker's side
MARKER_ERROR_UNITS = 0.25
STRAY_MARKER_UNITS = 14.0
ENOUGH_TO_EXPECT = 4  # markers, to say where another should be
MAX_MARKERS = 200  # some twenty sheets; more are too small to read

_FRAMES = [frame for design in DESIGNS.values() for frame in design.frames]


@cache
def _frames_with(marker: int) -> list[MarkedFrame]:
    return [frame for frame in _FRAMES if marker in frame.markers]


@dataclass(frozen=True, eq=False)
class Marker:
    id: int
    corners: Floats  # in the picture, clockwise from the marker's top left

    @cached_property
    def centre(self) -> Floats:
        return np.asarray(self.corners.mean(axis=0))

    @cached_property
    def axes(self) -> Floats:
        """The steps in the picture across the marker rightwards, and downwards."""
        a, b, c, d = self.corners
        return np.asarray(np.array([b - a + c - d, d - a + c - b]) / 2)

    @cached_property
    def side_px(self) -> float:
        return float(np.hypot(*self.axes.T).min())

    @cached_property
    def px_per_unit(self) -> float:
        frame = _frames_with(self.id)[0]
        return self.side_px * frame.unit / frame.markers[self.id].w


def frames_of(markers: Sequence[Marker]) -> list[MarkedFrame]:
    """Those that have the most of them, the best fitting first. Layouts share ids, at other places."""
    counts = [sum(marker.id in frame.markers for marker in markers) for frame in _FRAMES]
    frames = [frame for frame, count in zip(_FRAMES, counts, strict=True) if count == max(counts)]
    return sorted(frames, key=partial(_misfit, markers)) if len(frames) > 1 else frames


def _corners(markers: Sequence[Marker], frame: MarkedFrame) -> tuple[Floats, Floats]:
    """On the paper, and in the picture."""
    own = [marker for marker in markers if marker.id in frame.markers]
    return np.vstack([corners_of(frame.markers[one.id]) for one in own]), np.vstack(
        [one.corners for one in own]
    )


def _misfit(markers: Sequence[Marker], frame: MarkedFrame) -> float:
    printed, seen = _corners(markers, frame)
    homography, _ = cv2.findHomography(printed, seen)
    if homography is None:
        return np.inf
    return float(np.abs(cv2.perspectiveTransform(printed[None], homography)[0] - seen).mean())


@cache
def _detector(thorough: bool) -> cv2.aruco.ArucoDetector:
    windows_px = (7, 39, 16) if thorough else (15, 15, 10)
    parameters = cv2.aruco.DetectorParameters()
    parameters.adaptiveThreshWinSizeMin, parameters.adaptiveThreshWinSizeMax = windows_px[:2]
    parameters.adaptiveThreshWinSizeStep = windows_px[2]
    parameters.minMarkerPerimeterRate = 0.022
    parameters.maxMarkerPerimeterRate = 0.7
    parameters.polygonalApproxAccuracyRate = 0.05
    parameters.perspectiveRemovePixelPerCell = 6
    parameters.perspectiveRemoveIgnoredMarginPerCell = 0.25
    if thorough:  # blur turns a few modules, and a false marker finds no others that agree with it
        parameters.errorCorrectionRate = 1.0
    parameters.minDistanceToBorder = 0
    parameters.minMarkerDistanceRate = 0.05
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    parameters.cornerRefinementWinSize = 3
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, MARKER_DICTIONARY))
    return cv2.aruco.ArucoDetector(dictionary, parameters)


def detect_markers(grey: Pixels, thorough: bool, enlargement: float = 1.0) -> list[Marker]:
    """`enlargement` takes the corners to the picture of which `grey` is a smaller copy."""
    corners, ids, _ = _detector(thorough).detectMarkers(grey)
    return [
        Marker(int(number), (quad.reshape(4, 2).astype(float) + 0.5) * enlargement - 0.5)
        for quad, number in zip(corners, np.ravel(() if ids is None else ids), strict=True)
        if _frames_with(int(number))
    ]


def merged(known: list[Marker], fresh: list[Marker]) -> list[Marker]:
    markers = list(known)
    for marker in fresh[:MAX_MARKERS]:
        reach = SAME_MARKER_WITHIN * marker.side_px
        if all(np.hypot(*(marker.centre - other.centre)) > reach for other in markers):
            markers.append(marker)
    return markers


def _misplacement(first: Marker, second: Marker, frame: MarkedFrame) -> float:
    start, end = frame.markers[first.id], frame.markers[second.id]
    expected = np.subtract(end.centre, start.centre) / start.w @ (first.axes + second.axes) / 2
    return float(np.hypot(*(second.centre - first.centre - expected)) / max(np.hypot(*expected), 1e-6))


def _disagreement(first: Marker, second: Marker) -> float:
    """How far the two are from where each expects the other, as a share of their distance."""
    frames = [frame for frame in _frames_with(first.id) if second.id in frame.markers]
    if first.id == second.id or not frames:
        return np.inf
    misplacement = min(_misplacement(first, second, frame) for frame in frames)
    # Perspective alone makes the axes differ, so that counts for less.
    twist = np.linalg.norm(first.axes - second.axes) / np.linalg.norm(first.axes + second.axes)
    return float(max(misplacement, twist / 2))


def group_by_sheet(markers: list[Marker]) -> list[list[Marker]]:
    """The fullest group first."""
    disagreement = {frozenset(pair): _disagreement(*pair) for pair in combinations(markers, 2)}
    group_of: dict[Marker, tuple[Marker, ...]] = {marker: (marker,) for marker in markers}
    # Not the sets themselves, whose order differs from run to run, and with it the last digits of a reading.
    for pair in sorted(combinations(markers, 2), key=lambda pair: disagreement[frozenset(pair)]):
        if disagreement[frozenset(pair)] > PAIR_TOLERANCE:
            break
        left, right = (group_of[marker] for marker in pair)
        if left is not right and all(
            disagreement[frozenset((a, b))] <= PAIR_TOLERANCE for a in left for b in right
        ):
            group_of.update(dict.fromkeys(joined := left + right, joined))
    groups = sorted(map(list, dict.fromkeys(group_of.values())), key=len, reverse=True)
    for loner in [group for group in groups if len(group) == 1]:
        if home := next((group for group in groups if _has_place_for(group, loner[0])), None):
            home.append(loner.pop())
    return sorted((group for group in groups if group), key=len, reverse=True)


def _has_place_for(group: list[Marker], marker: Marker) -> bool:
    """A crumpled corner turns its marker away from the others, but leaves it about where they expect it."""
    if len(group) < ENOUGH_TO_EXPECT or marker.id in {other.id for other in group}:
        return False
    frame = frames_of(group)[0]
    box, surface = frame.markers.get(marker.id), surface_through(group, frame)
    if box is None or surface is None:
        return False
    expected = surface.to_picture(np.array([box.centre]))[0]
    return bool(np.hypot(*(marker.centre - expected)) < STRAY_MARKER_UNITS * surface.px_per_unit())


def surface_through(markers: list[Marker], frame: MarkedFrame) -> Surface | None:
    """None if these markers cannot be those of one sheet."""
    markers = [marker for marker in markers if marker.id in frame.markers]
    printed, seen = _corners(markers, frame)
    homography, _ = cv2.findHomography(printed, seen)
    if homography is None or not np.linalg.det(homography):
        return None
    shifts = cv2.perspectiveTransform(seen[None], np.linalg.inv(homography))[0] - printed
    misfit = np.hypot(*shifts.T).reshape(-1, 4).mean(axis=1)
    if misfit.max() > STRAY_MARKER_UNITS * frame.unit:
        others = [marker for index, marker in enumerate(markers) if index != misfit.argmax()]
        return surface_through(others, frame) if len(others) > 2 else None
    flat = Surface(frame, homography, printed, np.zeros_like(printed))
    return flat.bent(printed, shifts, np.full(len(printed), MARKER_ERROR_UNITS))
