"""Changes to a blank at random, which teach the comparison what other print looks like.

It is measured on `lookalikes`, which it never trains on, though `omit` and `repeat` resemble some of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scanner.vision.arrays import Floats, Pixels
from templates.layouts.frame import Box
from templates.layouts.pad import pad_layout, pad_town
from templates.town.fields import field_kind
from tools.pad.blank import SIDE_MM
from tools.pad.lookalikes import PANEL_TOP
from tools.simulator.hands import font_files

EDITS_A_SHEET = {
    "transplant": 6,
    "slide": 1,
    "recolour": 0.8,
    "omit": 4,
    "repeat": 5,
    "figure": 12,
    "paint": 1,
    "numeral": 8,
}


@dataclass(frozen=True)
class _Editor:
    picture: Pixels
    blanks: Mapping[str, Pixels]
    pad: str
    rng: Generator

    @property
    def px_per_mm(self) -> float:
        return len(self.picture) / SIDE_MM

    def _anywhere(self) -> Floats:
        """Most often near a field."""
        if self.rng.random() < 0.4:
            return self.rng.uniform(0, SIDE_MM, 2)
        boxes = list(pad_layout(pad=self.pad).fields.values())
        return np.asarray(boxes[self.rng.integers(len(boxes))].centre + self.rng.normal(0, 3, 2))

    def _field(self, kind: str) -> Box:
        boxes = [box for field, box in pad_layout(pad=self.pad).fields.items() if field_kind(field) == kind]
        return boxes[self.rng.integers(len(boxes))]

    def _size(self, least_mm: float, most_mm: float) -> Floats:
        side = np.exp(self.rng.uniform(np.log(least_mm), np.log(most_mm)))
        return np.asarray(side * np.exp(self.rng.uniform(-0.4, 0.4, 2)))

    def _colour(self) -> Floats:
        """Of any strength, and more often light than dark."""
        grey, bright = 255 * self.rng.random() ** 0.5, 255 * self.rng.random(3) ** 0.6
        return np.asarray(grey + (bright - grey) * min(self.rng.uniform(0, 1.6), 1))

    def _cut(self, picture: Pixels, middle: Floats, size: Floats) -> Pixels:
        """A view, moved as far as it must be to lie on the sheet."""
        width, height = (size * self.px_per_mm).astype(int)
        corner = (middle - size / 2) * self.px_per_mm
        left, top = corner.clip(0, len(picture) - np.array((width, height))).round().astype(int)
        return picture[top : top + height, left : left + width]

    def transplant(self) -> None:
        size, source = self._size(4, 24), self.blanks[str(self.rng.choice([self.pad, *self.blanks]))]
        self._cut(self.picture, self._anywhere(), size)[:] = self._cut(source, self._anywhere(), size)

    def slide(self) -> None:
        middle, size = self._anywhere(), self._size(8, 50)
        step = self.rng.permutation([self.rng.uniform(2.5, 14) * self.rng.choice([-1, 1]), 0])
        self._cut(self.picture, middle, size)[:] = self._cut(self.blanks[self.pad], middle + step, size)

    def recolour(self) -> None:
        part = self._cut(self.picture, self._anywhere(), self._size(10, 70))
        if self.rng.random() < 0.65:
            turn = np.full(3, self.rng.uniform(1.2, 2 * np.pi - 1.2) / np.sqrt(3))
            part[:] = cv2.transform(part, cv2.Rodrigues(turn)[0])
        else:
            chosen = np.median(part, axis=(0, 1))
            is_alike = np.abs(part - chosen).max(axis=2) < 45
            part[is_alike] = (0.5 * (part[is_alike] - chosen) + self.rng.uniform(60, 245, 3)).clip(0, 255)

    def omit(self) -> None:
        """A box, so that no trace of it is left."""
        box = self._field("box").grown(self.rng.uniform(0.4, 1))
        part = self._cut(self.picture, np.array(box.centre), np.array(box[2:]))
        part[:] = np.median(np.vstack([part[0], part[-1], part[:, 0], part[:, -1]]), axis=0)

    def repeat(self) -> None:
        """A box or a house, past the last of its kind."""
        is_box = self.rng.random() < 0.5
        field, layout, rng = self._field("box" if is_box else "lot"), pad_layout(pad=self.pad), self.rng
        ends = (
            [track[-1] for track in layout.values.values()]
            if is_box
            else [layout.fields[f"lot.{s}.1"] for s in (1, 2, 3)]
        )
        step = (0, rng.uniform(0, 7)) if is_box else (-rng.uniform(10, 15), 0)
        size = np.add(field[2:], rng.uniform(0, 1) if is_box else rng.uniform((2, 4), (6, 16)))
        middle = np.add(ends[rng.integers(len(ends))].centre, step)
        self._cut(self.picture, middle, size)[:] = self._cut(
            self.blanks[self.pad], np.array(field.centre), size
        )

    def figure(self) -> None:
        middle, size = self._anywhere() + self.rng.uniform((0, -3), (0, 12)), self._size(3.5, 8)
        for layer in range(self.rng.choice([1, 1, 2, 3, 4])):
            shrunk = size * self.rng.uniform(0.3, 0.9) if layer else size
            x, y = (middle + self.rng.uniform(-0.5, 0.5, 2) * (size - shrunk)) * self.px_per_mm
            shape = ((x, y), (shrunk * self.px_per_mm).tolist(), self.rng.uniform(0, 180))
            cv2.ellipse(self.picture, shape, self._colour().tolist(), -1, cv2.LINE_AA)

    def paint(self) -> None:
        """A part of the score panel."""
        middle = self.rng.uniform((0, PANEL_TOP + 20), SIDE_MM)
        self._cut(self.picture, middle, self.rng.uniform(10, (25, 45)))[:] = self._colour()

    def numeral(self) -> None:
        """Another of the pad's own, or one in other type."""
        values = pad_town(self.pad).rules.valued_tracks
        printed = [
            (np.array(place.centre), value)
            for track, places in pad_layout(pad=self.pad).values.items()
            for place, value in zip(places, values[track], strict=True)
        ]
        middle, value = printed[self.rng.integers(len(printed))]
        size = np.array((4.0, 3.6))
        part = self._cut(self.picture, middle, size)
        ground = np.median(part, axis=(0, 1))
        if self.rng.random() < 0.5:
            others = [self._cut(self.blanks[self.pad], place, size) for place, v in printed if v != value]
            others.sort(key=lambda other: np.abs(np.median(other, axis=(0, 1)) - ground).sum())
            part[:] = others[self.rng.integers(12)]
            return
        colours = part.reshape(-1, 3)
        ink = tuple(colours[np.abs(colours - ground).sum(axis=1).argsort()[-10]].tolist())
        height, fonts = self.rng.uniform(2.5, 3.8) * self.px_per_mm, font_files()
        image = Image.new("RGB", part.shape[1::-1], tuple(ground.astype(int).tolist()))
        text = str(value + self.rng.integers(1, 10))
        font = ImageFont.truetype(fonts[self.rng.integers(len(fonts))], height)
        centre, weight = (image.width / 2, image.height / 2), self.rng.uniform(0, height / 16)
        ImageDraw.Draw(image).text(centre, text, ink, font, "mm", stroke_width=weight)
        part[:] = image


def edited(blanks: Mapping[str, Pixels], pad: str, rng: Generator) -> Pixels:
    editor, amount = _Editor(blanks[pad].copy(), blanks, pad, rng), rng.uniform(0, 1.6)
    for edit, count in EDITS_A_SHEET.items():
        for _ in range(rng.poisson(count * amount)):
            getattr(editor, edit)()
    return editor.picture
