"""Fill a sheet at random, by many people at once. No rule holds, so that the networks learn the ink alone."""

from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from scanner.vision.ink.vocabulary import ILLEGIBLE
from templates.layouts.frame import Box
from templates.town.fields import (
    BIS,
    MARK_KINDS,
    MARKED,
    NUMBER_KINDS,
    ROUNDABOUT,
    UNMARKED,
    field_kind,
    parse_field,
)
from tools.simulator import numbers, pens
from tools.simulator.damage import Page
from tools.simulator.gestures import around, line
from tools.simulator.habits import TRAINED, Habits, ordinary_habits, with_habits
from tools.simulator.hands import Hands
from tools.simulator.lettering import Word
from tools.simulator.paper import Blank
from tools.simulator.player import Player
from tools.simulator.variant import drawings
from tools.simulator.writer import Writer
from tools.training.frames import add_frames

Way = Literal["many hands", "one hand", "scrawled"]

DIGIT_UNITS = (1.9, 3.3, 4.0, 4.7, 5.4, 6.2, 7.0, 8.4)  # evenly spaced quantiles
HABIT_CHANCE = 0.045
COMMON_HABITS = {  # either many have them, or they are hard
    "continental": 0.45,
    "footed-ones": 0.15,
    "turned": 0.08,
    "rewritten": 0.6,
    "overwritten": 0.4,
    "cancelled-marks": 0.5,
    "wall-fences": 0.45,
    "large": 0.22,
    "dotted-boxes": 0.16,
    "small-marks": 0.1,
    "short-fences": 0.16,
    "boxed-numbers": 0.12,
    "crossed-values": 0.15,
    "ringed-boxes": 0.12,
    "ringed-numbers": 0.15,
    "overrun": 0.12,
    "bare-b": 0.15,
    "dashed-empties": 0.15,
    "crossed-empties": 0.15,
    "crossed-pools": 0.2,
    "doodled-boxes": 0.14,
    "high-numbers": 0.2,
    "low-numbers": 0.08,
    "doodled-empties": 0.45,
    "wide-crosses": 0.3,
    "ringed-worth": 0.6,
    "numbered-estates": 0.4,
    "ticked-estates": 0.4,
}
WHOLE_SHEET_HABITS = {
    "pen-change": 0.12,
    "pen-for-marks": 0.06,
    "highlighter": 0.03,
    "margin-notes": 0.3,
    "specks": 0.3,
    "smeared": 0.18,
    "margin-sums": 0.15,
}
WRITTEN_WHOLE = 0.015  # of the numbers are two digits with their real spacing
FRAMED_SHEETS = 0.15
MORE_GREEN = 0.35  # a green fence on a green hedge is the hardest ink to see
NOTE_WIDTH = 5.2
SCRAWLS = (40, 160)

_FIELD_HABITS = [name for name in TRAINED if name not in WHOLE_SHEET_HABITS and name != "rubbed-out"]
_FIELD_CHANCES = np.array([COMMON_HABITS.get(name, HABIT_CHANCE) for name in _FIELD_HABITS])


def random_number(field: str, rng: Generator) -> str:
    choice, parsed = rng.random(), parse_field(field)
    if choice > 0.975:
        return ILLEGIBLE
    if parsed.kind == "lot":
        if choice < 0.07:
            return ROUNDABOUT
        number = rng.integers(18 if choice < 0.94 else 30 if choice < 0.955 else 100)
        return f"{number}{BIS if number < 30 and rng.random() < 0.17 else ''}"
    if parsed.group != "written" or parsed.key.startswith("count"):
        return str(rng.integers(18 if choice < 0.85 else 60))
    if choice < 0.2:
        return str(
            -rng.integers(1, 30) if choice < 0.09 else rng.integers(100, 200 if choice < 0.19 else 400)
        )
    return str(rng.integers(10) if rng.random() < 0.42 else rng.integers(10, 100))


def random_values(fields: list[str], rng: Generator) -> dict[str, str]:
    density = float(rng.choice([0, 0.1, 0.6, 0.9], p=[0.02, 0.03, 0.15, 0.8]))
    shares = {kind: density * rng.uniform(0.1, 0.65) for kind in MARK_KINDS}
    values, was_marked = {}, False
    for field in fields:
        kind = field_kind(field)
        if kind in NUMBER_KINDS:
            values[field] = random_number(field, rng) if rng.random() < density else ""
        elif kind in MARK_KINDS:
            was_marked = was_marked if kind == "box" and rng.random() < 0.4 else rng.random() < shares[kind]
            values[field] = MARKED if was_marked else UNMARKED
    return values


def random_pen(rng: Generator) -> pens.Pen:
    choice = rng.random()
    if choice < 0.12:
        return pens.pencil(rng)
    if choice < 0.18:
        return pens.marker(rng)
    colours = pens.GREENS if rng.random() < MORE_GREEN else pens.INK_COLOURS
    pen = pens.ink_pen(rng, colours, widths_mm=(0.24, 0.95 if choice < 0.6 else 0.55))
    colour = (
        np.clip(rng.normal(pen.colour, 15), 0, 255)
        if choice < 0.9
        else rng.permutation([230, 150, 60]) * rng.random(3)
    )
    red, green, blue = colour.astype(int).tolist()
    return replace(pen, colour=(red, green, blue), opacity=rng.uniform(0.75, 1.0))


def _someone(
    hands: Hands, digit_mm: float, whole_sheet: list[str], rubs_out: float, oddness: float, rng: Generator
) -> Habits:
    """A wider range than the measured tiers have, as real people will not keep to those."""
    own = [
        _FIELD_HABITS[index]
        for index in rng.permutation(
            np.flatnonzero(rng.random(len(_FIELD_HABITS)) < _FIELD_CHANCES * oddness)
        )
    ]
    habits = with_habits(ordinary_habits(hands, digit_mm * rng.uniform(0.85, 1.15), rng), own + whole_sheet)
    manner = replace(
        habits.manner,
        slant=habits.manner.slant * rng.uniform(1, 1.7),
        stretch=habits.manner.stretch * rng.uniform(0.72, 1.25),
        spacing=habits.manner.spacing * rng.uniform(0.9, 1.6),
        bis_size=habits.manner.bis_size * rng.uniform(0.95, 1.15),
        unsteadiness=rng.uniform(0.01, 0.05),
        unevenness=rng.uniform(0.05, 0.17),
        haste=max(0.0, rng.uniform(-0.15, 0.15)),
        oddness=rng.uniform(0, 0.4),
    )
    return replace(
        habits,
        manner=manner,
        sloppiness=habits.sloppiness * rng.uniform(0.9, 1.25),
        box_reach=habits.box_reach * rng.uniform(0.88, 1.12),
        rise=habits.rise * rng.uniform(0.5, 1.15),
        turn_degrees=habits.turn_degrees * rng.uniform(0.5, 1.15),
        rubbed_out=rubs_out,
    )


def _scrawl(writer: Writer, boxes: list[Box]) -> None:
    """Ink where no habit puts it, so that the pen network sees it on any print."""
    rng = writer.rng
    for _ in range(rng.integers(*SCRAWLS)):
        near = boxes[rng.integers(len(boxes))]
        x, y = near[:2] + rng.uniform(-0.4, 1.4, 2) * near[2:]
        width, height = rng.uniform(1.5, 7, 2) * writer.unit
        if writer.chance(0.5):
            writer.ink.draw(writer.shape("doodle", around((x, y), width, height)))
        else:
            dx, dy = rng.normal(0, 3.5 * writer.unit, 2)
            writer.ink.draw([line((x, y), (x + dx, y + dy), rng, 0.3)])


def fill_at_random(
    page: Page, blank: Blank, hands: Hands, way: Way, rng: Generator
) -> tuple[dict[str, str], dict[str, Box], Pixels]:
    """What the networks should see in each field, where each number went, and where the pens went."""
    unit = blank.layout.scale
    # Others measure the pad's fields a little differently, and write accordingly.
    boxes = {
        field: box.moved(
            *rng.normal(0, (0.3, 0.7 if field_kind(field) == "lot" else 0.3) if blank.is_pad else (0, 0))
        )
        for field, box in blank.boxes().items()
    }
    boxes |= {field: box for field, box in blank.boxes().items() if field_kind(field) in ("box", "used")}
    values = random_values(list(boxes), rng)
    for drawing in drawings(blank.rules):
        values |= drawing.telling_values(rng)
    whole_sheet = [name for name, chance in WHOLE_SHEET_HABITS.items() if rng.random() < chance]
    second = pens.highlighter(rng) if "highlighter" in whole_sheet else random_pen(rng)
    inks = [pens.InkLayer(page.picture.shape, page.px_per_mm, pen, rng) for pen in (random_pen(rng), second)]
    rubs_out = 0.3 if inks[0].pen.grain > 0.25 else float(rng.choice([0, 0.1]))
    digit_mm = float(np.interp(rng.random(), np.linspace(0, 1, len(DIGIT_UNITS)), DIGIT_UNITS)) * unit
    digit_mm = max(digit_mm * 1.1, 3.7) if blank.is_pad else digit_mm
    oddness = rng.uniform(0.1, 1.0) / (3 if way == "one hand" else 1)

    def someone() -> Habits:
        return _someone(hands, digit_mm, whole_sheet, rubs_out, oddness, rng)

    writer = Writer(inks[0], hands, someone(), unit, rng)
    while way == "one hand" and not writer.habits.hand.is_one_person:
        writer.habits = someone()
    whole = [
        field
        for field in boxes
        if parse_field(field).group == "written" and values[field] and writer.chance(WRITTEN_WHOLE * 3)
    ]
    for field in whole if hands.whole_numbers and way != "one hand" else ():
        values[field], glyph = hands.whole_number(rng)
        numbers.write_word(writer, field, boxes.pop(field), Word((glyph,)))
    name = boxes["name"]
    for letter in range(int(rng.integers(-3, 5))):
        numbers.write_note(writer, name._replace(x=name.x + letter * name.w / 4, w=name.w / 4))
    for area, box in blank.layout.areas.items():
        if area.startswith("row.phase.") and writer.chance(0.4):  # the round in which it came
            numbers.write_note(writer, box._replace(w=NOTE_WIDTH * unit))
    Player(writer, inks, boxes, blank, 0, None if way == "one hand" else someone).fill_in(values)
    if way == "scrawled":
        _scrawl(writer, list(boxes.values()))
    for ink in inks:
        if writer.habits.smears and ink.writing.any():
            ink.smear()
        ink.onto(page.picture)
    if not blank.is_pad and writer.chance(FRAMED_SHEETS):
        add_frames(page, [place for place in writer.places.values() if writer.chance(0.6)], unit, rng)
    return values | writer.looks, writer.places, inks[0].writing | inks[1].writing
