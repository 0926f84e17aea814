"""Sheets of no pad that we know, made by editing a blank. The reader must refuse every one."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from scanner.vision.arrays import Pixels
from templates.layouts.frame import Box
from templates.layouts.layout import Layout
from templates.layouts.pad import BASE_PAD, pad_layout, pad_town
from templates.town.fields import parse_field
from tools.pad.blank import SIDE_MM

# Measured on the base game's pad. On another they cut through the artwork, which edits it no less.
HOUSE_PITCH = 13.0
PANEL_TOP, PANEL_BOTTOM = 117.0, 187.5
COLUMN_EDGES = (22.5, 39.0, 58.0, 81.0, 142.5, 163.2, 176.5)  # from the parks to the refusals
COLUMNS = [
    Box(left, PANEL_TOP, right - left, PANEL_BOTTOM - PANEL_TOP) for left, right in pairwise(COLUMN_EDGES)
]
STREETS = (Box(43, 15, 135, 24), Box(30, 50, 148, 24), Box(17, 85, 161, 24))
CREAM, BLACK = (238, 228, 205), (20, 15, 15)


@dataclass(frozen=True)
class Canvas:
    picture: Pixels
    pad: str
    rng: Generator

    @property
    def layout(self) -> Layout:
        return pad_layout(pad=self.pad)

    @property
    def px_per_mm(self) -> float:
        return len(self.picture) / SIDE_MM

    def view(self, box: Box) -> Pixels:
        left, top, right, bottom = (
            round(mm * self.px_per_mm) for mm in (box.x, box.y, box.right, box.bottom)
        )
        return self.picture[top:bottom, left:right]

    def paste(self, part: Pixels, box: Box) -> None:
        self.view(box)[:] = cv2.resize(part, self.view(box).shape[1::-1], interpolation=cv2.INTER_AREA)

    def swap(self, first: Box, second: Box) -> None:
        kept = self.view(first).copy()
        self.paste(self.view(second), first)
        self.paste(kept, second)

    def colour_at(self, x: float, y: float) -> list[int]:
        return list(self.view(Box(x, y, 1, 1))[0, 0].tolist())

    def bright_colour(self) -> list[int]:
        hsv = np.array([[[self.rng.integers(180), self.rng.integers(90, 230), 235]]], np.uint8)
        return list(cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)[0, 0].tolist())

    def disc(self, x: float, y: float, radius: float, colour: list[int] | tuple[int, ...]) -> None:
        middle = round(x * self.px_per_mm), round(y * self.px_per_mm)
        cv2.circle(self.picture, middle, round(radius * self.px_per_mm), colour, -1, cv2.LINE_AA)

    def write(self, box: Box, text: str, colour: tuple[int, ...] = BLACK) -> None:
        image, size = Image.fromarray(self.view(box)), 2.5 * self.px_per_mm
        middle, font = (image.width / 2, image.height / 2), ImageFont.load_default(size)
        ImageDraw.Draw(image).text(middle, text, colour, font, "mm", stroke_width=size / 24)
        self.view(box)[:] = image

    def column(self, box: Box) -> None:
        """A track of another game, with its box for the sum."""
        self.view(box)[:] = CREAM
        colour = self.bright_colour()
        self.view(Box(box.x + 1.5, 126, box.w - 3, 46.5))[:] = colour
        self.view(Box(box.x + 1.5, 175.5, box.w - 3, 10.5))[:] = colour
        for n, y in enumerate(np.arange(132, 170, self.rng.uniform(7, 13))):
            self.disc(box.centre[0], y, 3, CREAM)
            self.write(_around(box.centre[0], y, 4, 4), str(2 * n))
        self.disc(box.centre[0], 180.6, 3.6, CREAM)


def _around(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, width, height)


def _pick(canvas: Canvas, boxes: list[Box] | tuple[Box, ...]) -> Box:
    return boxes[canvas.rng.integers(len(boxes))]


def _new_column(canvas: Canvas, end: float, squeezed: bool) -> None:
    width = canvas.rng.uniform(9, 17)
    rest = Box(COLUMN_EDGES[0], PANEL_TOP, end - COLUMN_EDGES[0], PANEL_BOTTOM - PANEL_TOP)
    kept = canvas.view(rest if squeezed else rest._replace(w=rest.w - width)).copy()
    canvas.paste(kept, rest._replace(x=rest.x + width, w=rest.w - width))
    canvas.column(rest._replace(w=width))


def column_shifts_the_rest(canvas: Canvas) -> None:
    _new_column(canvas, SIDE_MM, squeezed=False)


def column_squeezes_the_rest(canvas: Canvas) -> None:
    _new_column(canvas, float(canvas.rng.choice([81, 142.5, 190])), squeezed=True)


def column_replaced(canvas: Canvas) -> None:
    canvas.column(_pick(canvas, COLUMNS))


def columns_swapped(canvas: Canvas) -> None:
    first, second = canvas.rng.choice([0, 1, 2, 4, 5], 2, replace=False)
    canvas.swap(COLUMNS[first], COLUMNS[second])


def _turn_hue(part: Pixels, rng: Generator) -> None:
    hsv = cv2.cvtColor(part, cv2.COLOR_RGB2HSV)
    hsv[..., 0] = (hsv[..., 0].astype(int) + rng.integers(40, 140)) % 180
    part[:] = cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)


def column_recoloured(canvas: Canvas) -> None:
    _turn_hue(canvas.view(_pick(canvas, COLUMNS)), canvas.rng)


def town_recoloured(canvas: Canvas) -> None:
    _turn_hue(canvas.view(Box(0, 0, SIDE_MM, PANEL_TOP)), canvas.rng)


def all_recoloured(canvas: Canvas) -> None:
    _turn_hue(canvas.picture, canvas.rng)


def snow(canvas: Canvas) -> None:
    town = canvas.view(Box(0, 0, SIDE_MM, PANEL_TOP))
    lawn = (
        cv2.inRange(cv2.cvtColor(town, cv2.COLOR_RGB2HSV), np.array((30, 60, 110)), np.array((70, 255, 255)))
        > 0
    )
    town[lawn] = 0.25 * town[lawn] + (170, 172, 200)


def _valued_track(canvas: Canvas, least_values: int) -> tuple[tuple[Box, ...], tuple[int, ...]]:
    tracks = pad_town(canvas.pad).rules.valued_tracks
    track = canvas.rng.choice([track for track in canvas.layout.values if len(tracks[track]) >= least_values])
    return canvas.layout.values[track], tracks[track]


def _rewrite(canvas: Canvas, place: Box, value: int) -> None:
    x, y = place.centre
    ground = np.median(canvas.view(_around(x, y, 4.4, 4.4)), axis=(0, 1))
    canvas.view(_around(x, y, 4.0, 3.4))[:] = ground
    canvas.write(place, str(value), BLACK if y > PANEL_TOP else (110, 150, 90))


def other_values(canvas: Canvas) -> None:
    places, values = _valued_track(canvas, 4)
    step = int(canvas.rng.integers(1, 4))
    for place, value in zip(places[1:], values[1:], strict=True):
        _rewrite(canvas, place, value + step)


def one_other_value(canvas: Canvas) -> None:
    places, values = _valued_track(canvas, 2)
    _rewrite(canvas, places[-1], values[-1] + int(canvas.rng.integers(1, 9)))


def value_changed(canvas: Canvas, track: str, count: int) -> None:
    """In other type, or to another of the track's own numerals. The last has no box, so it is not swapped."""
    places, values = canvas.layout.values[track], pad_town(canvas.pad).rules.valued_tracks[track]
    others = [place for place, value in zip(places[:-1], values, strict=False) if value != values[count]]
    if others and count < len(places) - 1 and canvas.rng.random() < 0.5:
        canvas.paste(canvas.view(_pick(canvas, others).grown(-0.4)), places[count].grown(-0.4))
    else:
        _rewrite(canvas, places[count], values[count] + int(canvas.rng.integers(1, 9)))


def values_reordered(canvas: Canvas) -> None:
    """In the pad's own type."""
    places = canvas.layout.values[canvas.rng.choice(["track.pools", "track.bis", "track.estate5", "park.3"])]
    for first, second in pairwise(places[:-1]):
        canvas.swap(first.grown(-0.4), second.grown(-0.4))


def fewer_boxes(canvas: Canvas) -> None:
    fields = canvas.layout.fields
    track, first, last, ground = [
        ("track.pools", 7, 9, (42, 165)),
        ("track.bis", 8, 9, (153, 164)),
        ("track.temps", 10, 11, (61.2, 158)),
        ("track.refusals", 3, 3, (166, 158.8)),
        ("track.estate4", 4, 4, (111.6, 158)),
    ][canvas.rng.integers(5)]
    moved = np.subtract(fields[f"{track}.{first}"].centre, pad_layout().fields[f"{track}.{first}"].centre)
    colour = canvas.colour_at(*(moved + ground))
    for n in range(first, last + 1):
        canvas.view(fields[f"{track}.{n}"].grown(0.8))[:] = colour


def more_boxes(canvas: Canvas) -> None:
    size = int(canvas.rng.integers(1, 4))
    *_, last = canvas.layout.values[f"track.estate{size}"]
    box = canvas.view(canvas.layout.fields[f"track.estate{size}.1"]).copy()
    canvas.paste(canvas.view(last).copy(), last.moved(0, 5.6))
    canvas.paste(box, last.moved(0, 0.6))


def pools_moved(canvas: Canvas) -> None:
    fields, s = canvas.layout.fields, int(canvas.rng.integers(1, 4))
    street = pad_town(canvas.pad).rules.streets[s - 1]
    dry = [n for n in range(1, street.lots + 1) if n not in street.pools]
    height = canvas.rng.choice([6.6, 20])  # the garden, or the house too
    first, second = (
        fields[f"used.{s}.{canvas.rng.choice(lots)}"].moved(0, 1.6)._replace(h=height)
        for lots in (street.pools, dry)
    )
    if canvas.rng.random() < 0.6:
        canvas.swap(first, second)
    else:
        canvas.paste(canvas.view(first), second)


def extra_house(canvas: Canvas) -> None:
    street = _pick(canvas, STREETS)
    start = street._replace(w=HOUSE_PITCH + 2)
    canvas.paste(canvas.view(start).copy(), start.moved(-HOUSE_PITCH, 0))


def extra_street(canvas: Canvas) -> None:
    town = Box(0, 0, SIDE_MM, 113)
    rows = np.vstack([canvas.view(town), canvas.view(Box(0, 78, SIDE_MM, 35))])
    canvas.paste(rows, town)


def streets_swapped(canvas: Canvas) -> None:
    canvas.swap(Box(0, 43, 184, 35), Box(0, 78, 184, 35))


def _scatter(canvas: Canvas, drop: float, beside: float, share: float) -> None:
    radius, colours = canvas.rng.uniform(1.8, 2.8), [canvas.bright_colour() for _ in range(3)]
    for field, box in canvas.layout.fields.items():
        if parse_field(field).group == "used" and canvas.rng.random() < share:
            x, y = box.centre[0] + beside, box.centre[1] + drop
            canvas.disc(x, y, radius + 0.25, BLACK)
            canvas.disc(x, y, radius, colours[canvas.rng.integers(3)])
            canvas.disc(x, y - radius / 3, radius / 2.5, (250, 250, 245))


def things_on_the_roads(canvas: Canvas) -> None:
    _scatter(canvas, drop=22.5, beside=0, share=0.5)


def things_in_the_gardens(canvas: Canvas) -> None:
    _scatter(canvas, drop=3.6, beside=canvas.rng.uniform(-3, 3), share=0.45)


def things_by_the_houses(canvas: Canvas) -> None:
    _scatter(canvas, drop=canvas.rng.uniform(16, 19), beside=canvas.rng.uniform(-4, 4), share=0.45)


LOOKALIKES: dict[str, Callable[[Canvas], None]] = {
    edit.__name__: edit
    for edit in (
        column_shifts_the_rest,
        column_squeezes_the_rest,
        column_replaced,
        columns_swapped,
        column_recoloured,
        town_recoloured,
        all_recoloured,
        snow,
        other_values,
        one_other_value,
        values_reordered,
        fewer_boxes,
        more_boxes,
        pools_moved,
        extra_house,
        extra_street,
        streets_swapped,
        things_on_the_roads,
        things_in_the_gardens,
        things_by_the_houses,
    )
}


def lookalike(blank: Pixels, kind: str, rng: Generator, pad: str = BASE_PAD) -> Pixels:
    canvas = Canvas(blank.copy(), pad, rng)
    LOOKALIKES[kind](canvas)
    return canvas.picture
