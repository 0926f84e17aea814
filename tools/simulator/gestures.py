"""Lines, rings, crosses and scribbles, as a hand draws them. Lengths are in millimetres."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from templates.layouts.frame import Box
from tools.simulator.hands import Stroke

Point = tuple[float, float]

# Each stroke as its corners, in a square from −1 to 1.
SHAPES: dict[str, list[list[Point]]] = {
    "cross": [[(-1, -1), (1, 1)], [(1, -1), (-1, 1)]],
    "slash": [[(1, -1), (-1, 1)]],
    "backslash": [[(-1, -1), (1, 1)]],
    "dash": [[(-1.1, 0), (1.1, 0)]],
    "plus": [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]],
    "square": [[(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]],
    "hatch": [[(0.2, -1), (-1, 0.2)], [(1, -1), (-1, 1)], [(1, -0.2), (-0.2, 1)]],
    "star": [[(-0.65, 1), (0, -1), (0.65, 1), (-1, -0.3), (1, -0.3), (-0.65, 1)]],
    "underline": [[(-1, 1), (1, 1)]],
    "corner": [[(0.2, -1.1), (1.1, -0.2)], [(0.6, -1.1), (1.1, -0.6)]],
    "arrow": [[(1, 0), (-1, 0)], [(-0.4, -0.5), (-1, 0), (-0.4, 0.5)]],
    "ditto": [[(-0.15, -0.4), (-0.3, 0.3)], [(0.3, -0.4), (0.15, 0.3)]],
    "letter": [[(-0.6, 1), (-0.6, -1), (0.3, -0.95), (0.6, -0.5), (0.3, -0.05), (-0.6, 0), (0.6, 1)]],
}


def line(start: Point, end: Point, rng: Generator, wobble: float = 0.15) -> Stroke:
    along = np.linspace(0, 1, 24)[:, None]
    direction = np.subtract(end, start)
    sway = rng.normal(0, wobble) * np.sin(np.pi * along)
    sway += rng.normal(0, wobble / 2) * np.sin(rng.uniform(4, 18) * along + rng.uniform(0, 7))
    return np.asarray(start + along * direction + sway * _across(direction), np.float64)


def wave(start: Point, end: Point, rng: Generator, depth: float) -> Stroke:
    """Rounded or, with few points to a bend, a zigzag."""
    direction = np.subtract(end, start)
    bends = max(3, round(float(np.hypot(*direction)) / depth / rng.uniform(1.5, 3.5)))
    along = np.linspace(0, 1, bends * int(rng.choice([1, 5])) + 1)[:, None]
    sway = np.cos(np.pi * bends * along) * depth * rng.uniform(0.8, 1.2, along.shape)
    return np.asarray(start + along * direction + sway * _across(direction), np.float64)


def _across(direction: Stroke) -> Stroke:
    return np.asarray(direction[::-1] * (-1, 1) / max(float(np.hypot(*direction)), 1e-6))


def ring(centre: Point, radii: Point, rng: Generator, turns: float | None = None) -> Stroke:
    turns = turns or rng.uniform(0.9, 1.2)
    swept = np.linspace(0, 2 * np.pi * turns, int(48 * turns))
    angles = rng.uniform(0, 2 * np.pi) + swept
    reach = 1 + rng.normal(0, 0.05) * np.sin(2 * angles + rng.uniform(0, 7))
    reach += rng.normal(0, 0.025) * np.sin(3 * angles) + rng.normal(0, 0.012) * (swept - swept.mean())
    return np.asarray(centre + np.column_stack([np.cos(angles), np.sin(angles)]) * reach[:, None] * radii)


def rounded(box: Box, rng: Generator) -> Stroke:
    """A loop that keeps close to a long box."""
    loop = ring((0, 0), (1, 1), rng)
    return np.asarray(box.centre + np.sign(loop) * np.abs(loop) ** 0.4 * (box.w / 2, box.h / 2))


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


def around(centre: Point, width: float, height: float) -> Box:
    return Box(centre[0] - width / 2, centre[1] - height / 2, width, height)


def mark(name: str, box: Box, rng: Generator) -> list[Stroke]:
    """One of SHAPES, or a tick, ring, dot, spiral, scribble, fill or figure."""
    side = min(box.w, box.h)
    match name:
        case "figure":
            return [np.asarray(box.centre + stroke * (box.w / 2, box.h / 2)) for stroke in _figure(rng)]
        case "ring":
            turns = 2.0 if rng.random() < 0.06 else rng.uniform(0.85, 1.25)
            return [ring(box.centre, (box.w / 2, box.h / 2), rng, turns)]
        case "dot" | "spiral":
            return [
                dot(box.centre, side * (rng.uniform(0.1, 0.25) if name == "dot" else rng.uniform(0.3, 0.5)))
            ]
        case "scribble" | "fill":
            passes = rng.integers(12, 26) if name == "fill" else rng.integers(3, 10)
            return [zigzag(box, rng, int(passes), rng.random() < 0.5)]
    reach = rng.uniform(0.9, 1.5)
    shape = [[(-0.85, 0), (-0.25, 0.8), (reach, -reach)]] if name == "tick" else SHAPES[name]
    slip = 0.06 if name in ("square", "underline", "letter") else 0.12
    corners = (box.centre + rng.normal(stroke, slip) * (box.w / 2, box.h / 2) for stroke in shape)
    return [np.vstack([line(a, b, rng, side * 0.03) for a, b in pairwise(stroke)]) for stroke in corners]


def _figure(rng: Generator) -> list[Stroke]:
    """A face, sun, flower, heart, tree or house, in a square from −1 to 1."""

    def polar(angles: Stroke, reach: Stroke | float) -> Stroke:
        return np.column_stack([np.cos(angles) * reach, np.sin(angles) * reach])

    def path(*corners: Point) -> Stroke:
        return np.vstack([line(a, b, rng, 0.03) for a, b in pairwise(rng.normal(corners, 0.06))])

    turn, count = np.linspace(0, 2 * np.pi, 70), int(rng.integers(5, 11))
    match rng.choice(["face", "sun", "flower", "heart", "tree", "house"], p=[0.34, 0.26, 0.1, 0.1, 0.1, 0.1]):
        case "face":
            apart, up, size = rng.uniform((0.25, 0.15, 0.02), (0.45, 0.45, 0.1))
            mouth = polar(np.linspace(0.5, np.pi - 0.5, 12), rng.uniform(0.45, 0.65))
            mouth = mouth * (1, rng.choice([1, 1, 1, 0.1, -0.8]))
            eyes = [dot((side * apart, -up), size) for side in (-1, 1)]
            mouth[:, 1] += rng.uniform(0.4, 0.6) - mouth[:, 1].mean()
            return [ring((0, 0), (1, 1), rng), *eyes, mouth]
        case "sun":
            core, angles = rng.uniform(0.35, 0.65), rng.normal(np.arange(count) / count, 0.01) * 2 * np.pi
            rays = zip(polar(angles, core * rng.uniform(1, 1.35)), polar(angles, 1.05), strict=True)
            return [ring((0, 0), (core, core), rng), *(path(start, end) for start, end in rays)]
        case "flower":
            return [ring((0, 0), (0.25, 0.25), rng), polar(turn, 0.4 + 0.6 * abs(np.sin(turn * count / 2)))]
        case "heart":
            rise = 0.8 * np.cos(turn) - 0.32 * np.cos(2 * turn) - 0.13 * np.cos(3 * turn)
            return [np.column_stack([np.sin(turn) ** 3, -rise])]
        case "tree":
            return [path((0, -1), (0.7, 0.5), (-0.7, 0.5), (0, -1)), path((0, 0.5), (0, 1))]
    return [path((-0.8, -0.2), (0, -1), (0.8, -0.2), (-0.8, -0.2), (-0.8, 1), (0.8, 1), (0.8, -0.2))]


def tally(count: int, rng: Generator) -> list[Stroke]:
    """One unit high."""
    return [line((0.25 * n, 0), (0.25 * n + rng.normal(0, 0.04), 1), rng, 0.01) for n in range(count)]


def strike_out(box: Box, rng: Generator) -> list[Stroke]:
    wide = box.grown(rng.uniform(0.2, 0.9))
    choice = rng.random()
    if choice < 0.45:
        return [zigzag(wide, rng, int(rng.integers(5, 16)), rng.random() < 0.5)]
    if choice < 0.7:
        return mark("cross", wide, rng)
    name = "dash" if choice < 0.88 else "slash"
    return [stroke for _ in range(rng.integers(1, 4)) for stroke in mark(name, wide, rng)]


def fence(style: str, top: Point, bottom: Point, unit: float, rng: Generator) -> list[Stroke]:
    def at(share: float, beside: float = 0.0) -> Point:
        return top[0] + share * (bottom[0] - top[0]) + beside * unit, top[1] + share * (bottom[1] - top[1])

    def rung(share: float) -> Stroke:
        return line(
            at(share, -rng.uniform(0.5, 1.3)), at(share + rng.normal(0, 0.02), rng.uniform(0.5, 1.3)), rng
        )

    post = line(top, bottom, rng, (0.45 if rng.random() < 0.12 else 0.13) * unit)
    match style:
        case "dashes":
            cuts, inked = np.linspace(0, 1, rng.integers(4, 9)), rng.uniform(0.35, 0.75)
            return [line(at(a), at(a + inked * (b - a)), rng, 0.04) for a, b in pairwise(cuts)]
        case "wave":
            return [wave(top, bottom, rng, rng.uniform(0.3, 0.9) * unit)]
        case "capped":
            return [post, rung(0), rung(1)]
        case "pickets":
            return [post, *map(rung, np.linspace(0.15, 0.85, rng.integers(2, 6)))]
        case "slant":
            lean = rng.uniform(-1.5, 1.5)
            return [line(at(0, lean), at(1, -lean), rng)]
        case "cross":
            return mark("cross", around(at(0.5), 2.4 * unit, 3 * unit), rng)
        case "beads":
            return [ring(at(share), (0.7 * unit,) * 2, rng) for share in (0.2, 0.5, 0.8)]
        case "arrow":
            return [line(at(0), at(0.4), rng), np.array([at(0.25, -0.9), at(0.4), at(0.25, 0.9)])]
    return [post]
