"""What befalls a page and is not ink. Each function changes the page in place."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scanner.vision.arrays import Floats, Pixels
from tools.simulator.gestures import ring
from tools.simulator.hands import font_files
from tools.simulator.pens import InkLayer, Pen

COFFEE = (150, 105, 55)
STAMPED = digits * 4 + ascii_letters + "-_:/.     "


@dataclass
class Page:
    picture: Pixels
    px_per_mm: float
    hidden: Pixels  # 255 where the paper cannot be seen

    @property
    def size(self) -> Floats:
        return np.array(self.picture.shape[1::-1])

    def darken(self, light: Pixels) -> None:
        cv2.multiply(
            self.picture, cv2.merge([light] * 3) if light.ndim == 2 else light, self.picture, 1 / 255
        )


def _edge_to_edge(page: Page, axis: int, share: float, skew: float, rng: Generator) -> Pixels:
    """The two ends of a line that runs along an axis, in sixteenths of a pixel."""
    ends = np.array([[0.0, share], [1.0, share + rng.normal(0, skew)]])
    return np.asarray(ends[:, :: 1 - 2 * axis] * page.size * 16, np.int32)


def streaks(page: Page, rng: Generator, most: int = 2) -> None:
    """Dirt on a scanner's glass, or a printer's worn drum."""
    axis, skew = int(rng.integers(2)), float(rng.choice([0, 0.004, 0.015]))
    for _ in range(rng.integers(1, most + 1)):
        start, end = _edge_to_edge(page, axis, rng.uniform(0.05, 0.95), skew, rng).tolist()
        colour = np.full(3, 255.0 if rng.random() < 0.08 else rng.uniform(0, 170))
        colour += rng.normal(0, 50, 3) if rng.random() < 0.2 else 0
        width = max(1, round(rng.uniform(0.05, 0.6) * page.px_per_mm))
        cv2.line(page.picture, start, end, colour.clip(0, 255).tolist(), width, cv2.LINE_AA, 4)


def creases(page: Page, rng: Generator, anywhere: bool = False) -> None:
    """Folded sharply, in two to nine. One side of each fold is in shade."""
    for axis in (0, 1):
        parts, length = int(rng.integers(2 - axis, 4)), page.size[axis]
        profile, places = np.ones(length), np.arange(length) / page.px_per_mm
        for part in range(1, parts):
            share = rng.uniform(0.05, 0.95) if anywhere else part / parts + rng.normal(0, 0.02)
            away = (places - share * places[-1]) * rng.choice([-1, 1])
            profile *= 1 - rng.uniform(0.15, 0.75) * np.exp(-((away / rng.uniform(0.12, 0.45)) ** 2))
            profile *= 1 - rng.uniform(0.03, 0.3) * (away > 0) * np.exp(-np.abs(away) / rng.uniform(3, 30))
        light = (profile * 255).astype(np.uint8)[None]
        shear = np.array([[1, rng.normal(0, 0.008), 0], [0, 0, 0]])
        size = (int(length), int(page.size[1 - axis]))
        shade = cv2.warpAffine(
            light, shear, size, flags=cv2.WARP_INVERSE_MAP | 1, borderMode=cv2.BORDER_REPLICATE
        )
        page.darken(cv2.transpose(shade) if axis else shade)


def show_through(page: Page, rng: Generator) -> None:
    """A game on the back of thin paper."""
    back = cv2.flip(page.picture, int(rng.integers(2)))
    back = np.roll(back, tuple((rng.normal(0, 2, 2) * page.px_per_mm).astype(int)), (0, 1))
    back = cv2.GaussianBlur(back, (0, 0), rng.uniform(0.06, 0.3) * page.px_per_mm)
    share = rng.uniform(0.06, 0.26)
    page.darken(cv2.convertScaleAbs(back, alpha=share, beta=255 * (1 - share)))


def holes(page: Page, rng: Generator, anywhere: bool = False) -> None:
    colour = (rng.uniform(5, 60) if rng.random() < 0.6 else rng.uniform(60, 230)) * rng.uniform(0.7, 1, 3)
    axis, inset = int(rng.random() < 0.25), rng.uniform(9, 14) * rng.choice([-1, 1]) * page.px_per_mm
    for offset in (-120, -40, 40, 120) if rng.random() < 0.6 else (-108, 0, 108):
        centre = np.full(2, inset % page.size[1 - axis])
        centre[axis] = page.size[axis] / 2 + offset * page.px_per_mm
        x, y = (rng.uniform(0, page.size) if anywhere else centre).astype(int).tolist()
        radius = round(rng.uniform(2.6, 3.3) * page.px_per_mm)
        cv2.circle(page.picture, (x, y), radius, colour.tolist(), -1, cv2.LINE_AA)
        cv2.circle(page.hidden, (x, y), radius, (255,), -1)


def coffee(page: Page, rng: Generator) -> None:
    pen = Pen(COFFEE, rng.uniform(1.0, 3.5), rng.uniform(0.2, 0.55), 0.6)
    stain = InkLayer(page.picture.shape, page.px_per_mm, pen, rng)
    x, y = rng.uniform(0.15, 0.85, 2) * page.size / page.px_per_mm
    radius = rng.uniform(26, 42)
    stain.draw([ring((x, y), (radius, radius), rng, rng.uniform(0.6, 1.05))])
    stain.onto(page.picture)


def smudges(page: Page, rng: Generator) -> None:
    """Grease, graphite from the side of a hand, and dust."""
    dirt = np.zeros(page.size[::-1] // 4, np.uint8)
    for _ in range(rng.integers(4, 25)):
        centre, axes = rng.uniform(0, page.size / 4), rng.uniform(0.3, 2, 2) * page.px_per_mm
        cv2.ellipse(dirt, (centre.tolist(), axes.tolist(), rng.uniform(0, 180)), (rng.uniform(15, 80),), -1)
    page.darken(255 - cv2.resize(cv2.GaussianBlur(dirt, (0, 0), rng.uniform(0.7, 3)), page.size.tolist()))
    for x, y in rng.uniform(0, page.size, (rng.integers(120), 2)).astype(int).tolist():
        cv2.circle(page.picture, (x, y), int(rng.integers(2)), (rng.uniform(20, 150),) * 3, -1, cv2.LINE_AA)


def clutter(page: Page, rng: Generator) -> None:
    """A pencil, a finger, a card or a coin lies on it."""
    sizes_mm = [(7, 150), (17, 60), (58, 88), (22, 22)][rng.choice(4, p=(0.35, 0.3, 0.1, 0.25))]
    sizes = np.multiply(sizes_mm, page.px_per_mm * rng.uniform(0.6, 1.1))
    outline = (rng.uniform(0, page.size).tolist(), sizes.tolist(), rng.uniform(0, 180))
    shape = np.zeros_like(page.hidden)
    if sizes_mm[0] in (17, 22):
        cv2.ellipse(shape, outline, (255,), -1)
    else:
        cv2.fillConvexPoly(shape, cv2.boxPoints(outline).astype(np.int32), (255,))
    colour = (
        np.multiply((225, 175, 150), rng.uniform(0.4, 1)) if sizes_mm[0] == 17 else rng.uniform(10, 255, 3)
    )
    surface = (colour * rng.normal(1, 0.06, (24, 24, 1))).clip(0, 255).astype(np.uint8)
    cv2.copyTo(cv2.resize(surface, page.size.tolist()), shape, page.picture)
    page.hidden |= shape


def imprint(page: Page, rng: Generator) -> None:
    """A line of type, as a scanner or an office stamps it."""
    text = "".join(rng.choice(list(STAMPED), rng.integers(18, 60)))
    font = ImageFont.truetype(
        font_files()[rng.integers(len(font_files()))], rng.uniform(2.5, 5.5) * page.px_per_mm
    )
    is_upright = rng.random() < 0.15
    stamp = Image.new("L", page.size[:: -1 if is_upright else 1].tolist(), 255)
    place = rng.uniform((-0.05, 0.1), (0.7, 0.95)) * stamp.size
    ImageDraw.Draw(stamp).text(place.tolist(), text, int(rng.uniform(0, 90)), font)
    page.darken(np.ascontiguousarray(np.rot90(np.asarray(stamp), int(is_upright))))


DAMAGE: Mapping[str, Callable[[Page, Generator], None]] = {
    "show-through": show_through,
    "coffee": coffee,
    "smudges": smudges,
    "creases": creases,
    "holes": holes,
    "streaks": streaks,
    "clutter": clutter,
    "imprint": imprint,
}
