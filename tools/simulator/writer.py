"""A person with a pen: what numbers and marks both need."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from templates.layouts.frame import Box
from tools.simulator import gestures
from tools.simulator.habits import Habits
from tools.simulator.hands import Glyph, Hands, Stroke
from tools.simulator.pens import InkLayer

RECORDED_SHARE = 0.35  # of rings and crosses are a real person's; the rest are made up


@dataclass
class Writer:
    ink: InkLayer
    hands: Hands
    habits: Habits
    unit: float  # the layout's scale
    rng: Generator
    looks: dict[str, str] = field(default_factory=dict)
    """What the networks should see in a field, where that says more than its value."""
    places: dict[str, Box] = field(default_factory=dict)  # where each number went

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def slip(self, sigma: float) -> float:
        return min(max(self.rng.normal(), -2.3), 2.3) * sigma * self.unit * self.habits.sloppiness

    def shape(self, name: str, box: Box) -> list[Stroke]:
        if name == "doodle":
            return _stretched(self.hands.drawing("other", self.rng), box)
        if name == "number":
            digit = self.habits.hand.glyph(str(self.rng.integers(10)), self.rng)
            return _stretched(digit, gestures.around(box.centre, box.h * min(digit.width, 1), box.h))
        if name in ("ring", "cross") and self.chance(RECORDED_SHARE):
            drawn = self.hands.drawing("x" if name == "cross" else "ellipse", self.rng)
            if name == "cross" or _is_round(drawn):
                return _stretched(drawn, box)
        return gestures.mark(name, box, self.rng)


def _stretched(glyph: Glyph, box: Box) -> list[Stroke]:
    size = np.maximum(np.ptp(np.vstack(glyph.strokes), axis=0), 1e-6)
    return [stroke / size * (box.w, box.h) + (box.x, box.y) for stroke in glyph.strokes]


def _is_round(glyph: Glyph) -> bool:
    """A thin, slanted ellipse would not go round anything."""
    points = np.vstack(_stretched(glyph, Box(-1, -1, 2, 2)))
    return bool(np.hypot(*points.T).min() > 0.68)
