"""Find pads in a picture roughly, by ORB keypoints."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels, percentile
from scanner.vision.find.pad.knowledge import knowledge
from scanner.vision.find.room import free_of
from scanner.vision.flatten.surface import Surface, corners_of, halved
from templates.layouts.pad import PAD_FRAME, PADS

SIDE_MM = PAD_FRAME.size[0]
# The picture's short side, and how many keypoints to take. A glance suits one pad, close up.
GLANCE, THOROUGH_LOOK = (600, 900), (1150, 3500)
MOST_ELONGATION = 2.5  # a panorama is shrunk further
BORDER_PX = 19
MOST_PADS = 20
MOST_DIFFERING_BITS = 64
MOST_MATCHES = 1200
LEAST_MATCHES = 16
# Matches of one pad agree this well on where its middle is, and on how it is turned.
SAME_MIDDLE_MM = 50.0
SAME_TURN = np.radians(35)
PERSPECTIVE_MM = 3.0  # how far bent paper takes a keypoint from where one perspective puts it
STRAY_MM = 5.0
ANCHOR_CELL_MM = 28
ANCHOR_ERROR_MM = 0.8

# Black ink would otherwise outdo every corner of the print.
SOFTENED = (128 + 64 * np.tanh((np.arange(256) - 128) / 36)).astype(np.uint8)


class Keypoints(NamedTuple):
    places: Floats
    angles: Floats
    descriptors: Floats


class Located(NamedTuple):
    pad: str  # the known one that it is most like
    surface: Surface


class _Matches(NamedTuple):
    printed: Floats
    seen: Floats
    turns: Floats  # complex: a millimetre rightwards on the pad, as a step in the picture
    middles: Floats  # complex: where each match puts the middle of the pad

    def only(self, which: Floats) -> "_Matches":
        return _Matches(*(column[which] for column in self))


def locate_pads(grey: Pixels, taken: Sequence[Surface], thorough: bool) -> list[Located]:
    short_side_px, count = THOROUGH_LOOK if thorough else GLANCE
    shrink = min(1.0, short_side_px / max(min(grey.shape), max(grey.shape) / MOST_ELONGATION))
    small = resized(grey, shrink)
    seen = keypoints(small, count, free_of(taken, small, shrink))
    if len(seen.places) < LEAST_MATCHES:
        return []
    seen = seen._replace(places=(seen.places + 0.5) * grey.shape[::-1] / small.shape[::-1] - 0.5)
    for mirrored in (taken[0].is_mirrored,) if taken else (False, True):
        if sheets := _pads_among({pad: _matches(pad, seen, shrink, mirrored) for pad in PADS}, mirrored):
            return sheets
    return []


def resized(grey: Pixels, shrink: float) -> Pixels:
    """Without aliasing, and much faster than by area."""
    size = [max(1, round(side * shrink)) for side in grey.shape[::-1]]
    while grey.shape[1] >= 2 * size[0] and grey.shape[0] >= 2 * size[1]:
        grey = halved(grey)
    return cv2.resize(cv2.GaussianBlur(grey, (3, 3), 0.45 * grey.shape[1] / size[0]), size)


def keypoints(grey: Pixels, count: int, mask: Pixels | None = None) -> Keypoints:
    """At one scale. Light and contrast are evened first, so that a shadowed part has its share."""
    light = cv2.blur(grey, (25, 25))
    even = cv2.LUT(cv2.divide(grey, np.maximum(light, 4), scale=128), SOFTENED)
    orb = cv2.ORB.create(count, nlevels=1, edgeThreshold=BORDER_PX, fastThreshold=_corner_threshold(even))
    points, descriptors = orb.detectAndCompute(even, mask)
    if not points:
        return Keypoints(np.empty((0, 2)), np.empty(0), np.empty((0, 32), np.uint8))
    return Keypoints(np.array([p.pt for p in points]), np.radians([p.angle for p in points]), descriptors)


def _corner_threshold(even: Pixels) -> int:
    return int(np.clip(0.6 * percentile(cv2.absdiff(even[::5, ::5], np.array(128.0)), 90), 5, 30))


def _matches(pad: str, seen: Keypoints, shrink: float, mirrored: bool) -> _Matches:
    known = knowledge(pad)
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING).match(seen.descriptors, known.descriptors[int(mirrored)])
    alike = sorted((p.distance, p.queryIdx, p.trainIdx) for p in pairs if p.distance <= MOST_DIFFERING_BITS)
    _, ours, theirs = np.array(alike[:MOST_MATCHES], int).reshape(-1, 3).T
    x, y, angle, px_per_mm = known.keypoints[int(mirrored), theirs].astype(float).T
    turns = px_per_mm / shrink * np.exp(1j * (seen.angles[ours] - angle))
    to_middle = (SIDE_MM / 2 - x) * (-1 if mirrored else 1) + 1j * (SIDE_MM / 2 - y)
    places = seen.places[ours]
    return _Matches(np.column_stack([x, y]), places, turns, places @ (1, 1j) + turns * to_middle)


def _pads_among(matches: dict[str, _Matches], mirrored: bool) -> list[Located]:
    """The pads share much artwork, so each matches a sheet of any. Its own matches it in the most places."""
    sheets: list[Located] = []
    for _ in range(MOST_PADS + len(PADS)):
        groups = {pad: _largest_group(own) for pad, own in matches.items()}
        pad = max(groups, key=lambda name: groups[name].sum())
        if groups[pad].sum() < LEAST_MATCHES:
            break
        surface = _surface(matches[pad].only(groups[pad]), matches[pad])
        matches[pad] = matches[pad].only(~groups[pad])
        if surface and surface.is_mirrored == mirrored:
            sheets.append(Located(pad, surface))
            matches = {
                name: own.only(~surface.covers(own.seen)) for name, own in matches.items() if len(own.seen)
            }
        if not matches:
            break
    return sheets


def _largest_group(matches: _Matches) -> Floats:
    if len(matches.seen) < LEAST_MATCHES:
        return np.zeros(len(matches.seen), bool)
    seeds = matches.only(np.arange(0, len(matches.seen), 1 + len(matches.seen) // 100))
    ratios = matches.turns / seeds.turns[:, None]
    near = np.abs(matches.middles - seeds.middles[:, None]) < SAME_MIDDLE_MM * np.abs(seeds.turns[:, None])
    agree = near & (np.abs(ratios - 1) < SAME_TURN)
    return np.asarray(agree[agree.sum(axis=1).argmax()])


def _surface(group: _Matches, matches: _Matches) -> Surface | None:
    px_per_mm = percentile(np.abs(group.turns))
    homography, _ = cv2.findHomography(
        group.printed, group.seen, cv2.RANSAC, PERSPECTIVE_MM * px_per_mm, maxIters=400
    )
    for _ in range(2):  # matches beyond the group join as the perspective settles
        if homography is None or not _is_plausible(homography, px_per_mm):
            return None
        inliers = matches.only(np.hypot(*_shifts(homography, matches).T) < STRAY_MM)
        if len(inliers.seen) < LEAST_MATCHES:
            return None
        homography, _ = cv2.findHomography(inliers.printed, inliers.seen)
    if homography is None or not _is_plausible(homography, px_per_mm):
        return None
    # A few anchors serve as well as hundreds, and a median is not swayed by a stray.
    cells, shifts = inliers.printed // ANCHOR_CELL_MM @ (1, SIDE_MM), _shifts(homography, inliers)
    members = [cells == cell for cell in set(cells.tolist())]
    anchors, shifts = (
        np.array([np.sort(column[m], axis=0)[m.sum() // 2] for m in members])
        for column in (inliers.printed, shifts)
    )
    errors = ANCHOR_ERROR_MM * (1 + 3 / np.sum(members, axis=1) ** 2)
    return Surface(PAD_FRAME, homography, anchors, shifts).bent(anchors, shifts, errors)


def _shifts(homography: Floats, matches: _Matches) -> Floats:
    return np.asarray(
        cv2.perspectiveTransform(matches.seen[None], np.linalg.inv(homography))[0] - matches.printed
    )


def _is_plausible(homography: Floats, px_per_mm: float) -> bool:
    outline = cv2.perspectiveTransform(corners_of(PAD_FRAME.bounds)[None], homography)[0].astype(np.float32)
    sides = np.hypot(*(outline - np.roll(outline, 1, axis=0)).T) / (SIDE_MM * px_per_mm)
    return cv2.isContourConvex(outline) and bool(sides.min() > 0.4 and sides.max() < 2.2)
