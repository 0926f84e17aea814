"""Trees, bushes and sky, for whatever room the streets leave."""

from collections.abc import Callable

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.sheet.easel import TINT, Easel
from templates.paper import Box

PLANT_WIDTH = 8.5  # of a full-grown tree, which is twice as high
FIELD_CLEARANCE = 1.0
LEAST_BAND = 5.0  # a lower strip of lawn stays bare
_GOLDEN = 0.6180339887


def draw_scenery(easel: Easel, ground: Box) -> None:
    streets = range(1, len(easel.rules.streets) + 1)
    first, last = easel.area("street.1"), easel.area(f"road.{streets[-1]}")
    above = Box(ground.x, ground.y, ground.w, first.y - ground.y)
    below = Box(ground.x, last.bottom, ground.w, ground.bottom - last.bottom)
    if above.h > LEAST_BAND:
        _draw_horizon(easel, above)
    if below.h > LEAST_BAND:
        _plant_row(easel, Box(below.x, below.y + 1, below.w, below.h - 2), sparse=True)
    for street in streets:
        row, park = easel.area(f"street.{street}"), easel.area(f"parks.{street}")
        for left, right in ((ground.x, row.x), (park.right, ground.right)):
            _plant_row(easel, Box(left + 0.5, row.y + 1, right - left - FIELD_CLEARANCE, row.h - 1))


def _vary(*numbers: float) -> float:
    """From 0 to 1, scattered evenly, and the same on every run."""
    return sum(round(number) * (index + 1) for index, number in enumerate(numbers)) * _GOLDEN % 1


def _plant_row(easel: Easel, bed: Box, *, sparse: bool = False) -> None:
    height = min(bed.h, 2 * PLANT_WIDTH)
    width = height / 2
    count = int(bed.w / (width * (1.5 if sparse else 0.85)))
    if count < 1 or bed.w < width:
        return
    blocked = easel.quiet_zones()
    for index in range(count):
        x = bed.x + (width / 2 + index * (bed.w - width) / (count - 1) if count > 1 else bed.w / 2)
        size = height * (0.66 + 0.34 * _vary(index, bed.y))
        y = bed.bottom - (bed.h - height) * _vary(index * 7 + 3) * sparse
        if any(zone.overlaps(Box(x - size / 4, y - size, size / 2, size)) for zone in blocked):
            continue
        with easel.pen.at(x, y, scale=size / 20, mirror=index % 2 == 1):
            _PLANTS[(index + round(bed.y)) % len(_PLANTS)](easel.pen, easel.palette)


def _leaf(palette: Palette, grey: float) -> Colour:
    return palette.tone("tree", grey + 0.1 * palette.mono)


def _trunk(pen: Pen, palette: Palette, height: float) -> None:
    bark = palette.tone("wood", TINT - 0.03)
    pen.polygon([(-0.6, 0), (-0.3, -height), (0.3, -height), (0.6, 0)], bark)
    pen.path(
        f"M 0 {-height * 0.62} L -2 {-height * 0.82} M 0 {-height * 0.74} L 1.6 {-height * 0.92}",
        None,
        bark,
        0.45,
    )


def _oak(pen: Pen, palette: Palette) -> None:
    for x, y, radius in ((0, -16, 3.8), (-2.4, -12.6, 3.2), (2.4, -12.6, 3.2), (-1.8, -9, 3.2), (2, -9, 3.2)):
        pen.circle(x, y, radius, _leaf(palette, 0.77))
    _trunk(pen, palette, 12)


def _fir(pen: Pen, palette: Palette) -> None:
    pen.rect((-0.55, -3, 1.1, 3), palette.tone("wood", TINT - 0.03))
    green = palette["tree"].mix(palette["plan"], 0.6).with_grey(_leaf(palette, 0.73).grey)
    for top, bottom, half in ((-20, -12.5, 3), (-16, -7.5, 4), (-11.5, -2.5, 5)):
        pen.polygon([(0, top), (half, bottom), (-half, bottom)], green, green, 0.4)


def _apple(pen: Pen, palette: Palette) -> None:
    pen.circle(
        0, -10.5, 5.2, palette["tree"].mix(palette["yellow"], 0.35).with_grey(_leaf(palette, 0.82).grey)
    )
    _trunk(pen, palette, 10)
    for x, y in ((-3, -10.6), (-1.2, -13.4), (2.2, -12.6), (3, -8.8), (0.9, -14.2)):
        pen.circle(x, y, 0.6, palette.tone("refusal", TINT - 0.03))


def _poplar(pen: Pen, palette: Palette) -> None:
    pen.path("M 0 -20 C 4 -17 5.5 -4 0 -4 C -5.5 -4 -4 -17 0 -20 Z", _leaf(palette, 0.82))
    _trunk(pen, palette, 11)


def _bush(pen: Pen, palette: Palette) -> None:
    pen.path(
        "M -4.4 0 C -6.4 -2 -5 -5.4 -2.4 -4.6 C -2 -8 2 -8 2.4 -4.6 C 5 -5.4 6.4 -2 4.4 0 Z",
        _leaf(palette, 0.8),
    )
    for x, y in ((-3.2, -2.6), (-0.4, -4.8), (0.4, -1.8), (3.2, -2.9)):
        pen.circle(x, y, 0.75, WHITE)
        pen.circle(x, y, 0.3, palette.tone("temp", TINT))


_PLANTS: tuple[Callable[[Pen, Palette], None], ...] = (_oak, _fir, _apple, _bush, _poplar)


def _draw_horizon(easel: Easel, sky: Box) -> None:
    pen, palette = easel.pen, easel.palette
    pen.rect(sky, palette.wash("water", 0.94))
    if sky.h > 2 * LEAST_BAND:
        pen.circle(sky.right - 22, sky.y + sky.h * 0.36, min(4.5, sky.h * 0.2), palette.tone("yellow", 0.88))
        for index in range(5):
            x, y = sky.x + sky.w * (0.16 + 0.15 * index), sky.y + sky.h * (0.25 + 0.2 * _vary(index + 1))
            with pen.at(x, y, scale=min(1, sky.h / 22), mirror=index % 2 == 1):
                cloud = "M -6 1.5 C -9 1.5 -8.5 -2.5 -5 -2 C -4.5 -6 1.5 -6 2 -2.2 C 6.5 -3.5 8.5 1.5 5 1.5 Z"
                pen.path(cloud, WHITE, palette.tone("water", 0.8) if palette.mono else None)
    for grey, rise, shift in ((0.88, 0.55, 0.0), (0.95, 0.3, 0.45)):
        hill = _leaf(palette, grey) if not palette.mono else WHITE
        pen.path(_hills(sky, sky.h * rise, shift), hill, palette.tone("tree", 0.85) if palette.mono else None)


def _hills(sky: Box, rise: float, shift: float) -> str:
    span, floor = sky.w / 3, sky.bottom
    outline = f"M {sky.x - span * shift - 2} {floor}"
    for index in range(4):
        left = sky.x + span * (index - shift) - 2
        peak = floor - rise * (0.9 + 0.4 * _vary(index + 2))
        outline += f" C {left + span * 0.35} {peak} {left + span * 0.65} {peak} {left + span} {floor}"
    return outline
