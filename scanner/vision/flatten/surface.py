"""Where each point of a sheet lies in a picture: one perspective, and a smooth bend on top of it."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.vision.arrays import Floats, Pixels
from templates.layouts.frame import Box, Frame

BEND_REACH_UNITS = 70.0  # paper bends alike over about this distance
BEND_SIZE_UNITS = 2.5
MESH_STEP_UNITS = 4.0
ALIASING_RATIO = 1.9  # picture pixels to a flat pixel, beyond which thin lines would fall between samples


@dataclass(frozen=True, eq=False)
class Surface:
    frame: Frame
    homography: Floats
    anchors: Floats  # points of the sheet, in millimetres
    weights: Floats  # of the Gaussian process through the shifts seen at the anchors

    def _kernel(self, points: Floats, anchors: Floats) -> Floats:
        dx, dy = (
            points[:, None, axis].astype(np.float32) - anchors[:, axis].astype(np.float32) for axis in (0, 1)
        )
        distance = np.sqrt(dx * dx + dy * dy) * np.float32(np.sqrt(3) / (BEND_REACH_UNITS * self.frame.unit))
        return np.asarray((1 + distance) * np.exp(-distance))

    def shift(self, points: Floats) -> Floats:
        """How far the bend moves these points, in millimetres."""
        return np.asarray(self._kernel(points, self.anchors) @ self.weights)

    def bent(self, anchors: Floats, shifts: Floats, errors_units: Floats) -> "Surface":
        covariance = self._kernel(anchors, anchors) + np.diag((errors_units / BEND_SIZE_UNITS) ** 2)
        weights = cv2.solve(covariance.astype(float), shifts.astype(float), flags=cv2.DECOMP_LU)[1]
        return replace(self, anchors=anchors, weights=weights)

    def to_picture(self, points: Floats) -> Floats:
        return np.asarray(cv2.perspectiveTransform((points + self.shift(points))[None], self.homography)[0])

    def mirrored(self, width_px: int) -> "Surface":
        """The same sheet in the mirror image of a picture so wide."""
        return replace(
            self, homography=np.array([[-1, 0, width_px - 1], [0, 1, 0], [0, 0, 1]]) @ self.homography
        )

    @property
    def is_mirrored(self) -> bool:
        outline = cv2.perspectiveTransform(corners_of(self.frame.bounds)[None], self.homography)
        return cv2.contourArea(outline.astype(np.float32), oriented=True) < 0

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
        where = cv2.resize(mesh.reshape(len(y), len(x), 2).astype(np.float32), None, fx=step_px, fy=step_px)
        where = where[step_px : step_px + height, step_px : step_px + width]
        return cv2.remap(picture, where, None, cv2.INTER_LINEAR, borderValue=(255, 255, 255))


def corners_of(box: Box) -> Floats:
    return np.array([(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)])


def halved(picture: Pixels) -> Pixels:
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
