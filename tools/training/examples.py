"""One sheet to train on: printed, filled in, damaged, photographed and flattened again.

The camera here is cheaper than the simulator's. It has no table and no perspective, which flattening would
only undo, and leaves instead the small errors that alignment does.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.flatten.lighting import evened_by_channel
from scanner.vision.ink.views import LIGHT_WINDOW_PX, PEN_MAP_SHRINK, PX_PER_UNIT, close_up, view_of
from scanner.vision.ink.vocabulary import MARK_LOOKS, NUMBER_LOOKS
from templates.layouts.frame import Box
from templates.town.fields import MARK_KINDS, NUMBER_KINDS, field_kind
from tools.simulator import damage
from tools.simulator.camera import Shot, add_glare, light_fields, lighting, through_lens
from tools.simulator.hands import Split, load_hands
from tools.simulator.paper import Blank, as_printed, in_grey, photocopied, rendered
from tools.simulator.real_paper import real_papers
from tools.training.filling import Way, fill_at_random
from tools.training.towns import random_blank

WIDTH_PX, HEIGHT_PX = 1296, 912
PAGE_PX_PER_UNIT = 8.5
NUMBERS, MARKS = 64, 160  # fields drawn from each sheet
EXAMPLE = np.dtype(
    [
        ("picture", np.uint8, (HEIGHT_PX, WIDTH_PX, 3)),
        ("maps", np.uint8, (HEIGHT_PX // PEN_MAP_SHRINK, WIDTH_PX // PEN_MAP_SHRINK, 2)),  # pen, hidden
        ("number_views", np.float32, (NUMBERS, 2, 4)),  # whole, and close up
        ("numbers", np.int64, (NUMBERS,)),
        ("mark_views", np.float32, (MARKS, 4)),
        ("kinds", np.int64, (MARKS,)),
        ("marks", np.int64, (MARKS,)),
        ("is_scrawled", np.bool_),  # all over, so that only its maps are true
    ]
)
KIND_WEIGHTS = {
    "box": 1.0,
    "fence": 2.6,
    "used": 0.6,
    "pool": 1.5,
    "token": 2.0,
    "ring": 4.0,
    "lot": 2.5,
    "points": 1.0,
}
PEN_GAIN = 3  # a fine line covers a third of a pixel of the map
BURNT_OUT = 200
NOISY_IN_SHADOW = 0.45  # the two come together, and evening the light makes the noise far stronger
DEEPEST_CREASES = 2.0  # as a power of the paper's brightness
WHITE = (255, 255, 255)


def random_shot(px_per_unit: float, rng: Generator) -> Shot:
    is_soft, shadow = rng.random() < 0.2, rng.random()
    is_shaded, is_dim = shadow < 0.25, shadow > 0.85
    is_noisy = rng.random() < (NOISY_IN_SHADOW if is_shaded or is_dim else 0.1)
    return Shot(
        shadow_floor=rng.triangular(0.2, 0.25, 0.7) if is_shaded else 1.0,
        deep_light=is_dim,
        blur_px=rng.uniform(0.15, 0.26) * px_per_unit if is_soft else rng.uniform(0.3, 0.9),
        shake_px=rng.uniform(0.3, 0.7) * px_per_unit if rng.random() < 0.06 else 0,
        noise=rng.uniform(4, 10) if is_noisy else rng.uniform(0.3, 4),
        jpeg_quality=int(rng.integers(45, 70) if rng.random() < 0.25 else rng.integers(70, 98)),
    )


@cache
def _bare_papers(data: Path) -> list[Pixels]:
    return [np.rot90(paper.bare((1400, 1980))).copy() for paper in real_papers(data, "train")]


def _some_paper(data: Path, size: list[int], rng: Generator) -> Pixels:
    """There are few, so each is cut, turned and deepened until its creases have lain on every field."""
    papers = _bare_papers(data)
    paper = papers[rng.integers(len(papers))]
    top, bottom, left, right = (rng.uniform(0, 0.2, 4) * np.repeat(paper.shape[:2], 2) + 1).astype(int)
    paper = paper[top:-bottom, left:-right]
    paper = cv2.resize(cv2.transpose(paper) if rng.random() < 0.25 else paper, size)
    depth = rng.choice([1, rng.uniform(1, DEEPEST_CREASES)])
    paper = cv2.LUT(paper, (255 * np.linspace(0, 1, 256) ** depth).astype(np.uint8))
    return cv2.flip(paper, int(rng.integers(-1, 2))) if rng.random() < 0.75 else paper


def _printed(blank: Blank, rng: Generator) -> damage.Page:
    width_px = round(blank.size_mm[0] * PAGE_PX_PER_UNIT / blank.layout.scale)
    px_per_mm = width_px / blank.size_mm[0]
    picture = rendered(blank, width_px)[: round(blank.layout.frame.size[1] * px_per_mm)]
    if not blank.is_pad and rng.random() < 0.2:  # a designer's own colours
        picture = cv2.transform(picture, np.eye(3)[rng.permutation(3)])
    picture = as_printed(picture, px_per_mm, 1.35 if blank.is_pad else rng.uniform(0.3, 1.3), rng)
    picture = photocopied(picture, rng) if rng.random() < (0.14 if blank.is_pad else 0.04) else picture
    return damage.Page(picture, px_per_mm, np.zeros(picture.shape[:2], np.uint8))


def _damage(page: damage.Page, rng: Generator) -> None:
    for harm, chance in ((damage.show_through, 0.14), (damage.coffee, 0.08), (damage.smudges, 0.15)):
        if rng.random() < chance:
            harm(page, rng)
    for _ in range(2 * (rng.random() < 0.15)):
        damage.creases(page, rng, anywhere=True)
    for _ in range(3 * (rng.random() < 0.08)):
        damage.holes(page, rng, anywhere=True)
    if rng.random() < 0.17:
        damage.streaks(page, rng, most=9)
    for _ in range(5 * (rng.random() < 0.14)):
        damage.imprint(page, rng)
    if rng.random() < 0.06:
        damage.clutter(page, rng)


def _photographed(page: damage.Page, data: Path, split: Split, rng: Generator) -> tuple[Pixels, Pixels]:
    """The photo, and what cannot be seen in it."""
    px_per_unit = rng.triangular(3.3, 6.5, PAGE_PX_PER_UNIT)
    shrinks = rng.permutation([1, rng.uniform(0.78, 1)]) * px_per_unit / PAGE_PX_PER_UNIT
    size = (page.size * shrinks).astype(int).tolist()
    photo = cv2.resize(cv2.GaussianBlur(page.picture, (0, 0), 0.38 / shrinks.mean()), size)
    shot, medium, hidden = random_shot(px_per_unit, rng), rng.random(), cv2.resize(page.hidden, size)
    if medium < 0.36:
        photo = cv2.multiply(photo, _some_paper(data, size, rng), scale=1 / 255)
        shot = Shot(blur_px=shot.blur_px, noise=min(shot.noise, 3), jpeg_quality=shot.jpeg_quality)
    elif medium < 0.88:  # the rest are scans
        lights = light_fields(data, split)
        shade = lighting(size[0] // 8, size[1] // 8, shot, lights[rng.integers(len(lights))], rng)
        photo = cv2.multiply(
            photo, cv2.resize((shade * 255).clip(0, 255).astype(np.uint8), size), scale=1 / 255
        )
    if rng.random() < 0.07:
        hidden[add_glare(photo, page.px_per_mm * shrinks.mean(), rng) > BURNT_OUT] = 255
    photo = cv2.imdecode(np.frombuffer(through_lens(photo, shot, rng), np.uint8), cv2.IMREAD_COLOR)  # type: ignore[assignment]
    photo = cv2.cvtColor(photo, cv2.COLOR_BGR2RGB)
    if medium > 0.97:  # a scanner set to black and white
        return cv2.threshold(in_grey(photo), rng.uniform(115, 210), 255, cv2.THRESH_BINARY)[1], hidden
    return in_grey(photo) if rng.random() < 0.05 else photo, hidden


def _misaligned(window: Box, rng: Generator) -> Floats:
    """For each pixel of the example, where it lies on the sheet, in pixels of the flat sheet."""
    error_units = rng.uniform(0.03, 0.2) if rng.random() < 0.85 else rng.uniform(0.25, 0.7)
    cells = int(rng.integers(4, 14))
    errors = rng.normal(0, error_units * PX_PER_UNIT, (cells, cells * 3 // 2, 2)).astype(np.float32)
    where = cv2.resize(cv2.resize(errors, (81, 57), interpolation=cv2.INTER_CUBIC), (WIDTH_PX, HEIGHT_PX))
    where[..., 0] += np.arange(WIDTH_PX, dtype=np.float32) + window.x + 0.5
    where[..., 1] += np.arange(HEIGHT_PX, dtype=np.float32)[:, None] + window.y + 0.5
    return where


def _sampled(picture: Pixels, where: Floats, flat_size: Floats, border: tuple[int, ...]) -> Pixels:
    x, y = picture.shape[1::-1] / flat_size
    there = cv2.transform(where, np.array([[x, 0, -0.5], [0, y, -0.5]]))
    return cv2.remap(picture, there, None, cv2.INTER_LINEAR, borderValue=border)


def make_example(example: np.void, data: Path, split: Split, way: Way, rng: Generator) -> None:
    """Fills one record of the type EXAMPLE."""
    blank = random_blank(data, rng)
    layout, page = blank.layout, _printed(blank, rng)
    example["is_scrawled"] = way == "scrawled"
    looks, places, writing = fill_at_random(page, blank, load_hands(data, split), way, rng)
    _damage(page, rng)
    photo, hidden = _photographed(page, data, split, rng)
    px_per_mm = PX_PER_UNIT / layout.scale
    flat_size = page.size / page.px_per_mm * px_per_mm
    left, top = np.maximum(flat_size - (WIDTH_PX, HEIGHT_PX), 0) * rng.uniform(-0.2, 1.2, 2).clip(0, 1)
    window = Box(left - rng.uniform(0, 12), top - rng.uniform(0, 12), WIDTH_PX, HEIGHT_PX)
    where = _misaligned(window, rng)
    example["picture"] = evened_by_channel(_sampled(photo, where, flat_size, WHITE), LIGHT_WINDOW_PX)
    unseen, pen = (_sampled(layer, where, flat_size, (0,)) for layer in (hidden, writing))
    maps = cv2.resize(
        cv2.merge([pen & ~unseen, unseen]), example["maps"].shape[1::-1], interpolation=cv2.INTER_AREA
    )
    example["maps"] = cv2.transform(maps, np.diag([PEN_GAIN, 1.0]))

    def in_example(box: Box) -> Box:
        return Box(*(length * px_per_mm for length in box)).moved(-window.x, -window.y)

    def drawn(kinds: tuple[str, ...], count: int) -> list[str]:
        seen = {field: in_example(box) for field, box in layout.fields.items() if field_kind(field) in kinds}
        fields = [
            f
            for f, box in seen.items()
            if min(box.x, box.y, WIDTH_PX - box.right, HEIGHT_PX - box.bottom) > 6
        ]
        weights = np.array([KIND_WEIGHTS[field_kind(field)] for field in fields])
        # Evenly along the weights, so that few are drawn twice while others are left out.
        steps = (np.arange(count) + rng.random()) * weights.sum() / count
        return [fields[index] for index in np.searchsorted(weights.cumsum(), steps)]

    for index, field in enumerate(drawn(NUMBER_KINDS, NUMBERS)):
        view = view_of(layout, field)
        close = (
            close_up(view, places[field].moved(*np.negative(blank.origins[0])), layout.scale)
            if field in places
            else view
        )
        example["number_views"][index] = in_example(view), in_example(close)
        example["numbers"][index] = NUMBER_LOOKS.index(looks[field])
    for index, field in enumerate(drawn(MARK_KINDS, MARKS)):
        example["mark_views"][index] = in_example(view_of(layout, field))
        example["kinds"][index] = MARK_KINDS.index(field_kind(field))
        example["marks"][index] = MARK_LOOKS.index(looks[field])
