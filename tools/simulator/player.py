"""A person filling in a sheet: off centre, too large, over the lines, and with second thoughts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
from numpy.random import Generator

from templates.fields import BIS, MARKED, ROUNDABOUT, field_kind
from templates.layouts.frame import Box
from tools.simulator import gestures
from tools.simulator.hands import SCANNED_SHARE, Glyph, Hand, Hands, Stroke
from tools.simulator.lettering import Manner, Word, random_manner, spell
from tools.simulator.pens import InkLayer

RECORDED_SHARE = 0.35  # of rings and crosses are a real person's; the rest are made up


@dataclass(frozen=True)
class Mess:
    """How likely each is, for one field."""

    correction: float = 0.0  # struck out, overwritten or doodled in
    ghost: float = 0.0  # rubbed out
    scribbled_fence: float = 0.0
    stray_line: float = 0.0
    coffee: float = 0.0  # for the whole page


@dataclass
class Habits:
    hand: Hand
    manner: Manner
    digit_mm: float
    sloppiness: float  # 1 is ordinary
    box_gesture: str
    box_reach: float
    strikes_runs: bool  # one stroke through several boxes
    doubles_fences: bool
    joins_plan_lines: bool


def random_habits(hands: Hands, digit_mm: tuple[float, float], rng: Generator) -> Habits:
    return Habits(
        hand=hands.pick(rng, rng.random() < SCANNED_SHARE),
        manner=random_manner(rng),
        digit_mm=rng.uniform(*digit_mm),
        sloppiness=rng.uniform(0.4, 1.4),
        box_gesture=str(rng.choice(gestures.BOX_GESTURES, p=gestures.BOX_GESTURE_SHARES)),
        box_reach=rng.uniform(0.65, 1.25),
        strikes_runs=rng.random() < 0.06,
        doubles_fences=rng.random() < 0.25,
        joins_plan_lines=rng.random() < 0.5,
    )


@dataclass
class Player:
    ink: InkLayer
    hands: Hands
    habits: Habits
    mess: Mess
    scale: float  # of the layout
    rng: Generator
    corrected: set[str] = field(default_factory=set)
    written: dict[str, Box] = field(default_factory=dict)  # where each number went that was not corrected

    def fill_in(self, boxes: Mapping[str, Box], values: Mapping[str, str]) -> None:
        for name, box in boxes.items():
            kind, value = field_kind(name), values.get(name, "")
            if kind in ("lot", "points"):
                self.write_field(name, box, value)
            elif kind == "fence":
                self._fence(name, box, value == MARKED)
            elif kind in ("pool", "duckling") and value == MARKED:
                self._circle(box)
            elif kind == "box" and value != MARKED and self.rng.random() < self.mess.ghost / 4:
                self.ink.draw(
                    gestures.box_mark("cross", box, self.rng), strength=self.rng.uniform(0.04, 0.13)
                )
        for run_kind, run in _marked_runs(boxes, values):
            if run_kind == "used":
                self._plan_lines(run)
            else:
                self._cross_boxes(run)

    def write_field(self, name: str, box: Box, value: str) -> None:
        rng = self.rng
        if rng.random() < self.mess.ghost:
            self._rubbed_out(box)
        if rng.random() < self.mess.stray_line:
            self._stray_line(box)
        if value == ROUNDABOUT:
            self._roundabout(box)
        elif rng.random() < self.mess.correction * (1 if value else 0.4):
            self.corrected.add(name)
            self._correct(box, value)
        elif value:
            self.write_word(name, box, spell(value, self.habits.hand, self.habits.manner, rng))

    def write_word(self, name: str, box: Box, word: Word) -> None:
        word = self._placed(word, box)
        self.written[name] = word.box
        self._write(word)

    def _slip(self, sigma: float) -> float:
        return float(np.clip(self.rng.normal(), -2.3, 2.3)) * sigma * self.scale * self.habits.sloppiness

    def _fitted(self, text: str, box: Box, shrink: float = 1.0) -> Word:
        return self._placed(spell(text, self.habits.hand, self.habits.manner, self.rng), box, shrink)

    def _placed(self, word: Word, box: Box, shrink: float = 1.0) -> Word:
        habits, rng = self.habits, self.rng
        height = min(habits.digit_mm * rng.uniform(0.92, 1.08) * shrink, box.h * 1.02)
        overflow = max(
            1.0, word.box.w * height / (box.w * rng.uniform(0.8, 1.1 if box.w > 1.25 * box.h else 1.0))
        )
        size = (height / overflow, height / overflow**0.4)
        room = max(0.0, box.w - word.box.w * size[0]) / self.scale
        centre = (box.centre[0] + self._slip(0.35 + room / 7), box.centre[1] + self._slip(0.75))
        return word.placed(centre, size, rng.normal(0, 0.06))

    def _write(self, word: Word, strength: float = 1.0, widening: float = 1.0) -> None:
        strength *= self.rng.uniform(0.88, 1.0)
        # A small number is not written with a pen too thick for it.
        widening *= min(1.0, 0.17 * word.box.h / self.ink.pen.width_mm)
        for glyph in word.glyphs:
            self.ink.draw(glyph.strokes, outlined=glyph.outlined, strength=strength, widening=widening)

    def _wrong_number(self) -> str:
        return str(self.rng.integers(1, 16))

    def _rubbed_out(self, box: Box) -> None:
        rng = self.rng
        if rng.random() < 0.5:
            words = [self._fitted(self._wrong_number(), box)]
        else:
            corner = box._replace(w=box.w * 0.4, h=box.h * 0.5)
            notes = [
                corner.moved(rng.uniform(0, 0.6) * box.w, rng.uniform(0, 0.3) * box.h)
                for _ in range(rng.integers(1, 4))
            ]
            words = [self._fitted(str(rng.integers(1, 10)), note, 0.55) for note in notes]
        for word in words:
            self._write(word, rng.uniform(0.05, 0.24), rng.uniform(0.9, 1.35))

    def _stray_line(self, box: Box) -> None:
        """Ruler-straight and as long as the field is high, such as a crease or a grid showing through."""
        rng = self.rng
        half = box.h * rng.uniform(0.46, 0.58)
        x, y = box.centre[0] + self._slip(0.5), box.centre[1] + self._slip(0.4)
        corners = [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
        for n in np.flatnonzero(rng.random(len(corners)) < 0.55):
            edge = gestures.line(corners[n - 1], corners[n], rng, 0.01)
            self.ink.draw([edge], strength=rng.uniform(0.25, 1.0), widening=rng.uniform(0.3, 1.0))

    def _correct(self, box: Box, value: str) -> None:
        rng = self.rng
        if not value and rng.random() < 0.35:
            doodle = Word((self.hands.drawing("other", rng),))
            size = box.h * rng.uniform(0.5, 0.9) / max(1.0, doodle.box.w)
            self._write(doodle.placed(box.centre, (size, size)))
        elif not value:
            self._strike(self._fitted(self._wrong_number(), box))
        elif rng.random() < 0.35:
            self._write(self._fitted(self._wrong_number(), box), rng.uniform(0.6, 1.0))
            word = self._fitted(value, box)
            for _ in range(rng.integers(2, 4)):
                x, y = word.box.centre
                self._write(word.placed((x + self._slip(0.15), y + self._slip(0.15)), (1, 1)), widening=1.25)
        else:
            wrong, right = self._split_for_correction(box, len(value.removesuffix(BIS)))
            self._strike(self._fitted(self._wrong_number(), wrong, rng.uniform(0.75, 1.0)))
            self._write(self._fitted(value, right, rng.uniform(0.65, 1.0)))

    def _split_for_correction(self, box: Box, digits: int) -> tuple[Box, Box]:
        choice = self.rng.random()
        if choice < 0.15:
            return box._replace(y=box.y + box.h * 0.45, h=box.h * 0.55), box._replace(
                y=box.y - 0.5, h=box.h * 0.48
            )
        share = self.rng.uniform(0.38, 0.5) if digits > 1 else self.rng.uniform(0.45, 0.62)
        wrong, right = box._replace(w=box.w * share), box._replace(w=box.w * (1 - share))
        if choice < 0.82:
            return wrong, right.moved(wrong.w + 0.3, 0)
        return wrong.moved(right.w, 0), right.moved(-0.3, 0)

    def _strike(self, word: Word) -> None:
        self._write(word)
        self.ink.draw(gestures.strike_out(word.box, self.rng))

    def _roundabout(self, box: Box) -> None:
        rng = self.rng
        radius = min(max(self.habits.digit_mm * rng.uniform(0.45, 0.75), box.h * 0.22), box.h * 0.52)
        x, y = box.centre[0] + self._slip(0.7), box.centre[1] + self._slip(0.5)
        ring = self._ring((x, y), (radius * rng.uniform(0.8, 1.2), radius))
        middle = (x + rng.normal(0, 0.08) * radius, y + rng.normal(0, 0.08) * radius)
        self.ink.draw([*ring, gestures.dot(middle, rng.uniform(0.02, 0.27) * radius + 0.05)])

    def _fence(self, name: str, box: Box, marked: bool) -> None:
        rng = self.rng
        scribbled = not marked and rng.random() < self.mess.scribbled_fence
        rubbed_out = not marked and rng.random() < self.mess.ghost / 4
        if not (marked or scribbled or rubbed_out):
            return
        x, lean = box.centre[0] + self._slip(0.4), self._slip(0.3)
        wobble = (0.45 if rng.random() < 0.12 else 0.13) * self.scale
        for again in range(2 if self.habits.doubles_fences else 1):
            top = box.y + box.h * (rng.uniform(-0.6, 0) if rng.random() < 0.2 else rng.uniform(-0.12, 0.2))
            bottom = box.bottom + box.h * rng.uniform(-0.18, 0.15)
            shift = again * rng.normal(0, 0.4) * self.scale
            stroke = gestures.line((x + shift + lean, top), (x + shift - lean, bottom), rng, wobble)
            self.ink.draw(
                [stroke], strength=rng.uniform(0.04, 0.13) if rubbed_out else rng.uniform(0.85, 1.0)
            )
        if scribbled:
            self.corrected.add(name)
            half, span = rng.uniform(1.1, 2.2) * self.scale, box.h * rng.uniform(0.6, 1.0)
            area = Box(x - half, box.centre[1] - span / 2, 2 * half, span)
            self.ink.draw([gestures.zigzag(area, rng, int(rng.integers(6, 20)), upright=False)])

    def _circle(self, box: Box) -> None:
        rng = self.rng
        reach = rng.uniform(0.95, 1.55 if rng.random() < 0.85 else 1.85) + abs(self._slip(0.1)) / self.scale
        radii = (box.w / 2 * reach, box.h / 2 * reach * rng.uniform(0.95, 1.2))
        if rng.random() < 0.2:
            radii = (box.w / 2 * rng.uniform(0.9, 1.45),) * 2
        centre = (box.centre[0] + self._slip(0.35), box.centre[1] + self._slip(0.35))
        self.ink.draw(self._ring(centre, radii))

    def _ring(self, centre: gestures.Point, radii: gestures.Point) -> list[Stroke]:
        rng = self.rng
        if rng.random() < RECORDED_SHARE:
            drawn = self.hands.drawing("ellipse", rng)
            if _is_round(drawn):
                return _stretched(drawn, Box(*np.subtract(centre, radii), *np.multiply(radii, 2)))
        turns = 2.0 if rng.random() < 0.06 else rng.uniform(0.85, 1.25)
        return [gestures.ring(centre, radii, rng, turns)]

    def _plan_lines(self, run: list[Box]) -> None:
        spans = [(run[0], run[-1])] if self.habits.joins_plan_lines else [(box, box) for box in run]
        for first, last in spans:
            left = first.x + first.w * self.rng.uniform(-0.1, 0.2)
            right = last.right - last.w * self.rng.uniform(-0.1, 0.2)
            y = first.centre[1] + self._slip(0.3)
            ends = (left, y + self._slip(0.2)), (right, y + self._slip(0.2))
            self.ink.draw([gestures.line(*ends, self.rng, 0.13 * self.scale)])

    def _cross_boxes(self, run: list[Box]) -> None:
        rng, habits = self.rng, self.habits
        if habits.strikes_runs and len(run) > 1:
            start = (run[0].x + run[0].w * rng.uniform(-0.2, 0.2), run[0].centre[1] + self._slip(0.4))
            end = (run[-1].right - run[0].w * rng.uniform(-0.15, 0.2), run[0].centre[1] + self._slip(0.4))
            self.ink.draw([gestures.line(start, end, rng)])
            return
        for box in run:
            gesture = habits.box_gesture if rng.random() < 0.9 else str(rng.choice(gestures.BOX_GESTURES))
            reach = box.grown(box.w * (habits.box_reach * rng.uniform(0.88, 1.12) - 1) / 2)
            reach = reach.moved(self._slip(0.3), self._slip(0.3))
            if gesture == "cross" and rng.random() < RECORDED_SHARE:
                strokes = _stretched(self.hands.drawing("x", rng), reach)
            else:
                strokes = gestures.box_mark(gesture, reach, rng)
            self.ink.draw(strokes, strength=rng.uniform(0.85, 1.0))


def _stretched(glyph: Glyph, box: Box) -> list[Stroke]:
    size = np.maximum(np.ptp(np.vstack(glyph.strokes), axis=0), 1e-6)
    return [stroke / size * (box.w, box.h) + (box.x, box.y) for stroke in glyph.strokes]


def _is_round(glyph: Glyph) -> bool:
    """A thin, slanted ellipse would not go round anything."""
    points = np.vstack(_stretched(glyph, Box(-1, -1, 2, 2)))
    return bool(np.hypot(*points.T).min() > 0.68)


def _marked_runs(boxes: Mapping[str, Box], values: Mapping[str, str]) -> list[tuple[str, list[Box]]]:
    """Marked boxes and plan lines that stand side by side, with their kind."""
    names = sorted(
        (name for name in boxes if field_kind(name) in ("box", "used")),
        key=lambda name: (name.rpartition(".")[0], int(name.rpartition(".")[2])),
    )
    groups = groupby(names, lambda name: (name.rpartition(".")[0], boxes[name].y, values.get(name) == MARKED))
    return [
        (field_kind(track), [boxes[name] for name in run]) for (track, _, marked), run in groups if marked
    ]
