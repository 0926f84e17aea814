"""Where each point of a sheet lies in a picture: one perspective, and a smooth bend on top of it."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from templates.layouts.frame import Box, Frame

MESH_STEP_UNITS = 5.0
BAND_PIXELS = 400_000  # flattened at a time: where each comes from takes more memory than the pixel
ALIASING_RATIO = 1.9  # picture pixels to a flat pixel, beyond which thin lines would fall between samples


class Suppleness(NamedTuple):
    """How paper bends, as a Gaussian process: by about `size` units, and alike over about `reach`."""

    size: float
    reach: float

    def covariance(self, points_units: Floats, others_units: Floats) -> Floats:
        here, there = (
            np.asarray(p * (np.sqrt(3) / self.reach), np.float32) for p in (points_units, others_units)
        )
        distance = cv2.magnitude(here[:, :1] - there[:, 0], here[:, 1:] - there[:, 1])
        return cv2.multiply(np.exp(-distance), distance + 1, scale=self.size**2)


CURL = Suppleness(2.5, 70.0)


@dataclass(frozen=True, eq=False)
class Surface:
    frame: Frame
    homography: Floats
    anchors: Floats  # the points of the sheet by which it was found, in millimetres
    anchor_shifts: Floats  # how far they were from where the perspective alone puts them
    bend: Floats | None = None  # such a shift for each node of a mesh over the sheet, as a complex number

    @property
    def _mesh_step(self) -> float:
        return MESH_STEP_UNITS * self.frame.unit

    def _mesh(self) -> Floats:
        x, y = (np.arange(side // self._mesh_step + 2) * self._mesh_step for side in self.frame.size)
        return np.stack(np.meshgrid(x, y), axis=-1)

    def shift(self, points: Floats) -> Floats:
        """How far the bend moves these points, in millimetres."""
        if self.bend is None:
            return np.zeros_like(points, float)
        rows, columns = self.bend.shape
        right, x = np.modf(np.clip(points[:, 0] / self._mesh_step, 0, columns - 1.001))
        down, y = np.modf(np.clip(points[:, 1] / self._mesh_step, 0, rows - 1.001))
        node, bend = (y * columns + x).astype(int), self.bend.ravel()
        above, below = (bend[n] * (1 - right) + bend[n + 1] * right for n in (node, node + columns))
        shifts = above * (1 - down) + below * down
        return np.column_stack([shifts.real, shifts.imag])

    def bent(self, anchors: Floats, shifts: Floats, errors_units: Floats) -> "Surface":
        """Through these anchors alone."""
        pinned = replace(self, anchors=anchors, anchor_shifts=shifts, bend=None)
        return pinned.nudged(anchors, shifts, errors_units[:, None], CURL)

    def nudged(self, points: Floats, shifts: Floats, errors_units: Floats, paper: Suppleness) -> "Surface":
        """Bent further, since what belongs at these points was seen so far off in the flattened sheet.

        Each point has one error, or one for each axis.
        """
        at, mesh = points / self.frame.unit, self._mesh()
        covariance = paper.covariance(at, at).astype(float)
        errors = np.broadcast_to(errors_units, shifts.shape)
        weights = [np.linalg.solve(covariance + np.diag(errors[:, a] ** 2), shifts[:, a]) for a in (0, 1)]
        nodes = mesh.reshape(-1, 2)
        parts = np.array_split(nodes / self.frame.unit, len(nodes) * len(at) // BAND_PIXELS + 1)
        further = np.vstack([paper.covariance(part, at) @ np.array(weights, np.float32).T for part in parts])
        return replace(self, bend=((further + self.shift(nodes + further)) @ (1, 1j)).reshape(mesh.shape[:2]))

    def to_picture(self, points: Floats) -> Floats:
        return np.asarray(cv2.perspectiveTransform((points + self.shift(points))[None], self.homography)[0])

    def outline(self) -> Floats:
        """The corners of the paper in the picture."""
        return self.to_picture(corners_of(Box(0, 0, *self.frame.size)))

    def middle(self) -> Floats:
        return self.to_picture(np.array([self.frame.bounds.centre]))

    def covers(self, places: Floats) -> Floats:
        """Whether each of these places in the picture is on the sheet."""
        points = cv2.perspectiveTransform(places[None], np.linalg.inv(self.homography))[0]
        return np.asarray(((points > 0) & (points < self.frame.size)).all(axis=1))

    def mirrored(self, width_px: int) -> "Surface":
        """The same sheet in the mirror image of a picture so wide."""
        mirror = np.array([[-1, 0, width_px - 1], [0, 1, 0], [0, 0, 1]])
        return replace(self, homography=mirror @ self.homography)

    @property
    def is_mirrored(self) -> bool:
        return cv2.contourArea(self.outline().astype(np.float32), oriented=True) < 0

    def px_per_unit(self) -> float:
        """At the middle of the sheet."""
        middle = Box(*self.frame.bounds.centre, self.frame.unit, self.frame.unit)
        return float(np.sqrt(cv2.contourArea(self.to_picture(corners_of(middle)).astype(np.float32))))

    def flatten(self, picture: Pixels, px_per_mm: float, area: Box | None = None) -> Pixels:
        """An area of the sheet, seen from straight above. What lies outside the picture is white."""
        area = area or Box(0, 0, *self.frame.size)
        step_px = max(2, round(MESH_STEP_UNITS * self.frame.unit * px_per_mm / 2) * 2)
        width, height = round(area.w * px_per_mm), round(area.h * px_per_mm)
        # The mesh reaches a cell past each edge, because resizing does not extrapolate.
        x, y = ((np.arange(side // step_px + 3) - 0.5) * step_px / px_per_mm for side in (width, height))
        mesh = self.to_picture(np.stack(np.meshgrid(x + area.x, y + area.y), axis=-1).reshape(-1, 2))
        excess = self.px_per_unit() / (px_per_mm * self.frame.unit)
        while excess > ALIASING_RATIO and min(picture.shape[:2]) > 2:
            picture, mesh, excess = halved(picture), (mesh - 0.5) / 2, excess / 2
        mesh = mesh.reshape(len(y), len(x), 2).astype(np.float32)
        flat = np.empty((height, width, *picture.shape[2:]), picture.dtype)
        cells = max(1, BAND_PIXELS // (step_px * max(width, 1)))
        for first in range(0, math.ceil(height / step_px), cells):
            band = flat[first * step_px : (first + cells) * step_px]
            where = cv2.resize(mesh[first : first + cells + 3], None, fx=step_px, fy=step_px)
            where = where[step_px : step_px + len(band), step_px : step_px + width]
            band[:] = cv2.remap(picture, where, None, cv2.INTER_LINEAR, borderValue=(255, 255, 255))
        return flat


def corners_of(box: Box) -> Floats:
    return np.array([(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)])


def halved(picture: Pixels) -> Pixels:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
