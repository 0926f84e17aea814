"""Follow the print across bent paper, outwards from where it is known.

A landmark is a piece of print that was scored at every nearby shift. One house or box looks just like the
next, so its scores alone cannot say where it is. But paper is smooth: each wave takes the landmarks whose
place is best predicted by those before, and looks for them only about as far as that prediction may be off.
One that is covered, or that fits in two places, says little and moves nothing.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from scanner.vision.arrays import Floats
from scanner.vision.flatten.surface import Suppleness

USELESS_ERROR_UNITS = 30.0
MOST_OVERSHOOT = 2.0


class Sightlines(NamedTuple):
    """Shifts seen at points of a sheet, and their error along each axis. All are in units."""

    points: Floats
    shifts: Floats
    errors: Floats


@dataclass(frozen=True, eq=False)
class Landmarks:
    points: Floats  # in units
    evidence: Floats  # for each, a square of log odds that it lies at that shift; the middle is no shift
    px_per_unit: float
    least_error: float  # in units


def follow(
    landmarks: Landmarks, paper: Suppleness, waves: int, known: Sightlines | None = None
) -> Sightlines:
    """The landmarks that were seen, and the points that were known before."""
    count = len(landmarks.points)
    points = np.vstack([landmarks.points, known.points]) if known else landmarks.points
    shifts, errors = np.zeros_like(points), np.full_like(points, USELESS_ERROR_UNITS)
    belief = _Belief(paper.covariance(points, points))
    if known:
        shifts[count:], errors[count:] = known.shifts, known.errors
        belief.learn(np.arange(count, len(points)), shifts, errors)
    waiting = np.arange(count)
    for left in range(waves, 0, -1):
        order = waiting[np.argsort(belief.variance(waiting).sum(axis=1), kind="stable")]
        wave, waiting = np.split(order, [-(-len(order) // left)])
        shifts[wave], errors[wave] = _look(landmarks, wave, belief.mean[wave], belief.variance(wave))
        if len(waiting):
            belief.learn(wave, shifts, errors)
    seen = errors.min(axis=1) < paper.size * 2
    return Sightlines(points[seen], shifts[seen], errors[seen])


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


def _look(landmarks: Landmarks, wave: Floats, expected: Floats, variance: Floats) -> tuple[Floats, Floats]:
    """For each landmark, the shift and error that sum up what its evidence adds to what was expected."""
    side, least = landmarks.evidence.shape[1], landmarks.least_error**2
    steps = (np.arange(side) - side // 2) / landmarks.px_per_unit
    variance = variance + least
    away = steps - expected[..., None]
    prior = np.exp(-0.5 * away**2 / variance[..., None]) / np.sqrt(2 * np.pi * variance[..., None])
    prior /= landmarks.px_per_unit
    odds = np.exp(landmarks.evidence[wave]) * prior[:, 0, None, :] * prior[:, 1, :, None]
    # Odds of 1 stand for a landmark that is not to be seen, which leaves the expectation as it was.
    margins = np.stack([odds.sum(axis=1), odds.sum(axis=2)], axis=1)
    total = margins.sum(axis=2) + 1
    move = (margins * away).sum(axis=2) / total
    spread = ((margins * away**2).sum(axis=2) + variance) / total - move**2
    precision = np.maximum(1 / spread.clip(1e-6) - 1 / variance, USELESS_ERROR_UNITS**-2)
    overshoot = np.minimum(1 + 1 / (precision * variance), MOST_OVERSHOOT)
    return expected + move * overshoot, np.sqrt(1 / precision + least)
