"""Trees, sky and the variants' signboards, for whatever room the streets leave."""

from functools import partial
from typing import Any

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.sheet.codes import CODE_QUIET_ZONE
from sheetgen.sheet.easel import TINT, Easel
from sheetgen.sheet.plants import PLANT_HEIGHT, PLANT_WIDTH, Shades
from sheetgen.sheet.seasons import LOW_PLANT, Speck, season_of
from sheetgen.sheet.variant import SheetArt, sheet_arts
from templates.layouts.frame import Box

SMALLEST_PLANT, TALLEST_PLANT = 6.0, 17.0
FIELD_CLEARANCE = 1.8  # beyond a street's end, so that plants may be darker than a tint
LEAST_STRIP = 5.0  # a lower strip of lawn stays bare
SIGNBOARD_SIZE = (24.0, 16.0)
SPECK_AREA = 42.0  # of lawn, for each snowflake, flower or shell
_GOLDEN = 0.6180339887


def draw_scenery(easel: Easel, ground: Box) -> None:
    season = season_of(easel)
    easel.pen.rect(ground, lawn := easel.palette.wash("grass", season.lawn_grey))
    if season.speck:
        _sprinkle(easel, ground, season.speck)
    first, last = easel.area("street.1"), easel.area(f"road.{easel.streets[-1]}")
    if first.y - ground.y > LEAST_STRIP:
        _draw_horizon(easel, ground._replace(h=first.y - ground.y), lawn)
    beds = _beds(easel, ground)
    for art in sheet_arts(easel.rules):
        if art.has_sign and (bed := next((bed for bed in beds if bed.w >= SIGNBOARD_SIZE[0]), None)):
            _draw_signboard(easel, bed.right - SIGNBOARD_SIZE[0], bed.bottom, art)
            beds[beds.index(bed)] = bed._replace(w=bed.w - SIGNBOARD_SIZE[0])
    for bed in beds:
        _plant_row(easel, bed)
    if ground.bottom - last.bottom > LEAST_STRIP:
        _plant_meadow(
            easel, Box(ground.x + 2, last.bottom + 1, ground.w - 4, ground.bottom - last.bottom - 2)
        )


def draw_grove(easel: Easel, bed: Box) -> None:
    """Small pale trees, for a corner of a park."""
    height = min(bed.h, 7.5)
    width = height * PLANT_WIDTH / PLANT_HEIGHT
    count = int(bed.w / width)
    shades, trees = Shades.of(easel.palette, TINT), season_of(easel).trees
    for index in range(count):
        with easel.pen.at(bed.x + bed.w * (index + 0.5) / count, bed.bottom, scale=height / PLANT_HEIGHT):
            trees[index % len(trees)](easel.pen, shades)


def clear_for_rule_codes(easel: Easel, radius: float) -> None:
    if codes := easel.page.layout.rule_codes:
        corner = easel.in_units(codes[-1]).grown(CODE_QUIET_ZONE + 0.5)
        easel.pen.rect((0, 0, corner.right, corner.bottom), WHITE, radius=radius)


def _beds(easel: Easel, ground: Box) -> list[Box]:
    """The lawn to the left of each street and to the right of its park."""
    beds = []
    for street in easel.streets:
        row, park = easel.area(f"street.{street}"), easel.area(f"parks.{street}")
        strip = Box(ground.x, row.y + 1, row.x - ground.x, row.h - 1)
        start = max((zone.right for zone in easel.quiet_zones() if zone.overlaps(strip)), default=ground.x)
        for left, right in ((start + 1, row.x - FIELD_CLEARANCE), (park.right + 3, ground.right - 1)):
            beds.append(strip._replace(x=left, w=right - left))
    return beds


def _vary(number: float) -> float:
    """From 0 to 1, scattered evenly, and the same on every run."""
    return round(number) * _GOLDEN % 1


def _sprinkle(easel: Easel, ground: Box, speck: Speck) -> None:
    count = int(ground.w * ground.h / SPECK_AREA)
    for index in range(count):
        x, y = ground.x + ground.w * _vary(index), ground.y + ground.h * (index + 0.5) / count
        with easel.pen.at(x, y, scale=0.7 + 0.15 * (index % 4), turn=37 * index):
            easel.pen.stamp(("speck", index % 3), partial(speck, easel.pen, easel.palette, index % 3))


def _plant(easel: Easel, kind: int, x: float, y: float, height: float) -> None:
    shades = Shades.of(easel.palette, 0.8 if easel.palette.mono else 0.63)
    plants = season_of(easel).plants
    with easel.pen.at(
        x, y, scale=height / PLANT_HEIGHT, mirror=kind % 2 == 1 and kind != season_of(easel).mascot
    ):
        plants[kind % len(plants)](easel.pen, shades)


def _plant_row(easel: Easel, bed: Box) -> None:
    height = min(bed.h, TALLEST_PLANT, bed.w * PLANT_HEIGHT / PLANT_WIDTH)
    if height < SMALLEST_PLANT:
        return
    width = height * PLANT_WIDTH / PLANT_HEIGHT
    count = 1 + int((bed.w - width) / (0.5 * width if bed.w < 2 * width else 0.72 * width))
    mascot = season_of(easel).mascot if count == 1 else None
    for index in range(count):
        share = index / (count - 1) if count > 1 else 0.5
        size = height * (0.68 + 0.32 * _vary(index + bed.y))
        kind = index + round(bed.y) if mascot is None else mascot
        _plant(easel, kind, bed.x + width / 2 + share * (bed.w - width), bed.bottom, size)


def _plant_meadow(easel: Easel, meadow: Box) -> None:
    narrow = meadow.h < 2 * LEAST_STRIP  # trees would be toys here, so it gets only bushes
    height = 2 * LEAST_STRIP if narrow else min(meadow.h, TALLEST_PLANT)
    count = int(meadow.w / height * 1.2)
    for index in range(count):
        size = height * (0.6 + 0.4 * _vary(index))
        x = meadow.x + meadow.w * (index + 0.35 + 0.3 * _vary(3 * index)) / count
        y = meadow.bottom - max(0, meadow.h - size) * _vary(2 * index + 1)
        if not any(zone.overlaps(Box(x - size / 2, y - size, size, size)) for zone in easel.quiet_zones()):
            _plant(easel, LOW_PLANT if narrow else index, x, y, size)


def _draw_signboard(easel: Easel, left: float, floor: float, art: SheetArt[Any]) -> None:
    pen, palette = easel.pen, easel.palette
    width, height = SIGNBOARD_SIZE
    board, wood = Box(left + 0.4, floor - height + 0.4, width - 0.8, height - 2.8), palette.tone("wood", 0.68)
    pen.rects([(x - 0.5, board.bottom, 1, floor - board.bottom) for x in (left + 4, left + width - 4)], wood)
    pen.rect(board, WHITE if palette.mono else palette.light("paper", 0.9), wood, 0.5, radius=1.2)
    art.draw_sign(easel, board)


def _draw_horizon(easel: Easel, sky: Box, lawn: Colour | None) -> None:
    pen, palette = easel.pen, easel.palette
    pen.rect(sky, palette.wash("water", 0.93))
    if sky.h > 2 * LEAST_STRIP:
        pen.circle(sky.right - 22, sky.y + sky.h * 0.36, min(4.5, sky.h * 0.2), palette.tone("yellow", 0.88))
        for index in range(5):
            x, y = sky.x + sky.w * (0.2 + 0.14 * index), sky.y + sky.h * (0.28 + 0.2 * _vary(index + 1))
            with pen.at(x, y, scale=min(1, sky.h / 22), mirror=index % 2 == 1):
                cloud = "M -6 1.5 C -9 1.5 -8.5 -2.5 -5 -2 C -4.5 -6 1.5 -6 2 -2.2 C 6.5 -3.5 8.5 1.5 5 1.5 Z"
                pen.path(cloud, WHITE, palette.tone("water", 0.8) if palette.mono else None)
    pen.path(_hills(sky, 0.55, 0), palette.tone("tree", 0.94 if palette.mono else 0.87))
    pen.path(_hills(sky._replace(h=sky.h + 0.2), 0.3, 0.45), lawn or WHITE)


def _hills(sky: Box, rise: float, shift: float) -> str:
    """Four hills, `rise` of the sky high, moved left by `shift` of a hill."""
    span, floor = sky.w / 3, sky.bottom
    outline = f"M {sky.x - span * shift - 2} {floor}"
    for index in range(4):
        left = sky.x + span * (index - shift) - 2
        peak = floor - sky.h * rise * (0.9 + 0.4 * _vary(index + 2))
        outline += f" C {left + span * 0.35} {peak} {left + span * 0.65} {peak} {left + span} {floor}"
    return outline
