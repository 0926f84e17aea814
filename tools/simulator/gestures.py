"""Lines, rings, crosses and scribbles, as a hand draws them. Lengths are in millimetres."""

import numpy as np
from numpy.random import Generator

from templates.layouts.frame import Box
from tools.simulator.hands import Stroke

Point = tuple[float, float]

BOX_GESTURES = ("cross", "slash", "backslash", "tick", "scribble", "fill", "dash", "plus", "spiral")
BOX_GESTURE_SHARES = (0.38, 0.14, 0.06, 0.16, 0.13, 0.05, 0.03, 0.02, 0.03)


def line(start: Point, end: Point, rng: Generator, wobble: float = 0.15) -> Stroke:
    along = np.linspace(0, 1, 24)[:, None]
    direction = np.subtract(end, start)
    across = np.array([-direction[1], direction[0]]) / max(float(np.hypot(*direction)), 1e-6)
    sway = rng.normal(0, wobble) * np.sin(np.pi * along)
    sway += rng.normal(0, wobble / 2) * np.sin(rng.uniform(4, 18) * along + rng.uniform(0, 7))
    return np.asarray(start + along * direction + sway * across, np.float64)


def ring(centre: Point, radii: Point, rng: Generator, turns: float | None = None) -> Stroke:
    turns = turns or rng.uniform(0.9, 1.2)
    swept = np.linspace(0, 2 * np.pi * turns, int(48 * turns))
    angles = rng.uniform(0, 2 * np.pi) + swept
    reach = 1 + rng.normal(0, 0.05) * np.sin(2 * angles + rng.uniform(0, 7))
    reach += rng.normal(0, 0.025) * np.sin(3 * angles) + rng.normal(0, 0.012) * (swept - swept.mean())
    return np.asarray(centre + np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None] * radii)


def dot(centre: Point, radius: float) -> Stroke:
    angles = np.linspace(0, 6 * np.pi, 30)
    spiral = np.column_stack([np.cos(angles), np.sin(angles)]) * (angles / angles[-1])[:, None]
    return np.asarray(centre + spiral * radius)


def zigzag(box: Box, rng: Generator, passes: int, upright: bool) -> Stroke:
    along = np.linspace(-1, 1, passes + 1) + rng.normal(0, 0.3 / passes, passes + 1)
    across = (-1.0) ** np.arange(passes + 1) * rng.uniform(0.7, 1.1, passes + 1)
    along = along * 0.9 + across * rng.uniform(-0.25, 0.25)
    points = np.column_stack([along, across] if upright else [across, along])
    return np.asarray(box.centre + points * (box.w / 2, box.h / 2))


def box_mark(gesture: str, box: Box, rng: Generator) -> list[Stroke]:
    def point(x: float, y: float) -> Point:
        dx, dy = rng.normal(0, 0.12, 2)
        return box.centre[0] + (x + dx) * box.w / 2, box.centre[1] + (y + dy) * box.h / 2

    def join(*ends: tuple[float, float, float, float]) -> list[Stroke]:
        return [line(point(a, b), point(c, d), rng, box.w * 0.03) for a, b, c, d in ends]

    match gesture:
        case "cross":
            return join((-1, -1, 1, 1), (1, -1, -1, 1))
        case "slash":
            return join((1, -1, -1, 1))
        case "backslash":
            return join((-1, -1, 1, 1))
        case "dash":
            return join((-1.1, 0, 1.1, 0))
        case "plus":
            return join((-1, 0, 1, 0), (0, -1, 0, 1))
        case "tick":
            foot, reach = point(-0.25, 0.8), rng.uniform(0.9, 1.5)
            return [line(point(-0.85, 0), foot, rng, 0.05), line(foot, point(reach, -reach), rng)]
        case "spiral":
            return [dot(box.centre, box.w * rng.uniform(0.3, 0.5))]
        case _:
            passes = rng.integers(12, 26) if gesture == "fill" else rng.integers(3, 10)
            return [zigzag(box, rng, int(passes), rng.random() < 0.5)]


def strike_out(box: Box, rng: Generator) -> list[Stroke]:
    wide = box.grown(rng.uniform(0.2, 0.9))
    choice = rng.random()
    if choice < 0.45:
        return [zigzag(wide, rng, int(rng.integers(5, 16)), rng.random() < 0.5)]
    if choice < 0.7:
        return box_mark("cross", wide, rng)
    gesture = "dash" if choice < 0.88 else "slash"
    return [stroke for _ in range(rng.integers(1, 4)) for stroke in box_mark(gesture, wide, rng)]
