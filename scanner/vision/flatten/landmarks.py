"""Follow the print across bent paper, outwards from where it is known.

A landmark is a piece of print that was scored at every nearby shift. One house or box looks just like the
next, so its scores alone cannot say where it is. But paper is smooth: each wave takes the landmarks whose
place is best predicted by those before, and looks for them only about as far as that prediction may be off.
One that is covered, or that fits in two places, says little and moves nothing.
"""

from typing import NamedTuple

import numpy as np

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.surface import Suppleness, Surface
from templates.layouts.frame import Box

ANCHOR_ERROR_UNITS = 0.6
USELESS_ERROR_UNITS = 30.0
MOST_OVERSHOOT = 2.0


class Pass(NamedTuple):
    """One search for every landmark, at one scale. Lengths are in units."""

    px_per_unit: float
    search_px: int  # to each side
    paper: Suppleness  # how far the surface may still be off
    waves: int
    least_error: float
    sharpness: float  # log odds for a unit of evidence
    from_anchors: bool = False

    def flatten(self, picture: Pixels, surface: Surface) -> Pixels:
        """With a margin, so that the square of shifts for a place has its top left at that place."""
        px_per_mm = self.px_per_unit / surface.frame.unit
        area = Box(0, 0, *surface.frame.size).grown(self.search_px / px_per_mm)
        return surface.flatten(picture, px_per_mm, area)

    def place_of(self, searched: Surface, found: Surface, points: Floats) -> Floats:
        """Where these points came to lie, in their squares of shifts."""
        moved = (found.shift(points) - searched.shift(points)) * self.px_per_unit / found.frame.unit
        return np.asarray(np.rint(moved).astype(int).clip(-self.search_px, self.search_px) + self.search_px)


def follow(surface: Surface, landmarks: Floats, evidence: Floats, step: Pass) -> Surface:
    """`evidence` has a square for each landmark, with no shift in its middle. At 0 it says nothing."""
    count, unit = len(landmarks), surface.frame.unit
    points = np.vstack([landmarks, surface.anchors]) if step.from_anchors else landmarks
    shifts, errors = np.zeros_like(points), np.full_like(points, ANCHOR_ERROR_UNITS)
    belief = _Belief(step.paper.covariance(points / unit, points / unit))
    if step.from_anchors:
        belief.learn(np.arange(count, len(points)), shifts, errors)
    waiting = np.arange(count)
    for left in range(step.waves, 0, -1):
        order = waiting[np.argsort(belief.variance(waiting).sum(axis=1), kind="stable")]
        wave, waiting = np.split(order, [-(-len(order) // left)])
        shifts[wave], errors[wave] = _look(evidence[wave], step, belief.mean[wave], belief.variance(wave))
        if len(waiting):
            belief.learn(wave, shifts, errors)
    del belief  # it is large, and so is what follows
    seen = errors.min(axis=1) < step.paper.size * 2
    return (
        surface.nudged(points[seen], shifts[seen] * unit, errors[seen], step.paper) if seen.any() else surface
    )


class _Belief:
    """A Kalman filter over the shift of every point, one for each axis."""

    def __init__(self, covariance: Floats) -> None:
        self.mean = np.zeros((len(covariance), 2))
        self._covariances = np.stack([covariance, covariance]).astype(float)

    def variance(self, points: Floats) -> Floats:
        return np.asarray(np.maximum(self._covariances[:, points, points].T, 1e-4))

    def learn(self, points: Floats, shifts: Floats, errors: Floats) -> None:
        for axis, covariance in enumerate(self._covariances):
            rows = covariance[points]
            gain = rows.T @ np.linalg.inv(rows[:, points] + np.diag(errors[points, axis] ** 2))
            self.mean[:, axis] += gain @ (shifts[points, axis] - self.mean[points, axis])
            covariance -= gain @ rows


def _look(evidence: Floats, step: Pass, expected: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """For each landmark, the shift and error that sum up what its evidence adds to what was expected."""
    side, least = evidence.shape[1], step.least_error**2
    steps = (np.arange(side) - side // 2) / step.px_per_unit
    variance = variance + least
    away = steps - expected[..., None]
    prior = np.exp(-0.5 * away**2 / variance[..., None]) / np.sqrt(2 * np.pi * variance[..., None])
    prior /= step.px_per_unit
    odds = np.exp(evidence * np.float32(step.sharpness))
    across, down = prior[:, 0], prior[:, 1]
    margins = np.stack(
        [(down[:, None] @ odds)[:, 0] * across, (odds @ across[..., None])[..., 0] * down], axis=1
    )
    # Odds of 1 stand for a landmark that is not to be seen, which leaves the expectation as it was.
    total = margins.sum(axis=2) + 1
    move = (margins * away).sum(axis=2) / total
    spread = ((margins * away**2).sum(axis=2) + variance) / total - move**2
    precision = np.maximum(1 / spread.clip(1e-6) - 1 / variance, USELESS_ERROR_UNITS**-2)
    overshoot = np.minimum(1 + 1 / (precision * variance), MOST_OVERSHOOT)
    return expected + move * overshoot, np.sqrt(1 / precision + least)
