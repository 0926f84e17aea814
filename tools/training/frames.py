"""Ruled lines round a number, which the network must not take for a 1."""

import numpy as np
from numpy.random import Generator

from templates.layouts.frame import Box
from tools.simulator.damage import Page
from tools.simulator.gestures import line
from tools.simulator.pens import InkLayer, Pen

FRAME_SIZE = (1.2, 2.1)  # of the number's height
LONE_LINE_SIZE = 1.45  # a shorter line alone could be a 1


def add_frames(page: Page, words: list[Box], scale: float, rng: Generator) -> None:
    """Parts of a ruled box round each number, as if it were boxed in or pasted on, or a grid showed."""
    grey = int(rng.uniform(10, 70))
    ruling = InkLayer(page.picture.shape, page.px_per_mm, Pen((grey,) * 3, 0.5 * scale, 1.0, 0.1), rng)
    for word in words:
        size = rng.uniform(*FRAME_SIZE)
        height = word.h * size
        width = max(height * rng.uniform(0.85, 1.25), word.w + 0.3 * word.h)
        left = word.x - (width - word.w) * rng.uniform(0.1, 0.9)
        top = word.y - (height - word.h) * rng.uniform(0.05, 0.95)
        corners = [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]
        drawn = rng.random(len(corners)) < 0.65
        if size < LONE_LINE_SIZE and not drawn[1::2].any():
            drawn[rng.choice([1, 3])] = True
        for edge in np.flatnonzero(drawn):
            is_bold = rng.random() < 0.4
            strength = rng.uniform(0.5, 1) if is_bold else rng.uniform(0.1, 0.7)
            widening = rng.uniform(0.6, 1.7) if is_bold else rng.uniform(0.3, 0.8)
            ruling.draw(
                [line(corners[edge - 1], corners[edge], rng, 0.01)], strength=strength, widening=widening
            )
        if rng.random() < 0.4:  # the ground inside is a little grey
            x, y, w, h = (round(max(length, 0) * page.px_per_mm) for length in (left, top, width, height))
            ground = page.picture[y : y + h, x : x + w]
            ground[:] = ground * rng.uniform(0.9, 0.99)
    ruling.onto(page.picture)
