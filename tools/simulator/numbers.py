"""Writing in a lot or a box of points: off centre, too large, over the lines, and with second thoughts."""

import numpy as np

from scanner.vision.ink.vocabulary import ILLEGIBLE, VOID
from templates.layouts.frame import Box
from templates.town.fields import BIS, ROUNDABOUT, field_kind
from tools.simulator import gestures
from tools.simulator.hands import Glyph
from tools.simulator.lettering import Word, spell
from tools.simulator.writer import Writer

THICKEST_PEN = 0.2  # of a number's height
LEAST_ROOM_UNITS = 5.0  # on a printed line, people write as high as this


def write_field(writer: Writer, field: str, box: Box, value: str) -> None:
    habits, is_lot = writer.habits, field_kind(field) == "lot"
    box = gestures.around(box.centre, *(max(side, LEAST_ROOM_UNITS * writer.unit) for side in box[2:]))
    if writer.chance(habits.rubbed_out):
        _rubbed_out(writer, box)
    if value == ROUNDABOUT:
        _roundabout(writer, box)
    elif not value:
        _leave_empty(writer, field, box, habits.empty_lot if is_lot else habits.empty_points)
    elif value == ILLEGIBLE:
        _doodle(writer, box)
    elif value.endswith(BIS) and habits.copy_sign:
        _copy_sign(writer, field, box)
    elif writer.chance(habits.rewritten):
        _rewrite(writer, box, value)
    elif habits.tallies_counts and field.startswith("written.count") and value != "0":
        write_word(writer, field, box, Word((Glyph(tuple(gestures.tally(int(value), writer.rng))),)))
    elif whole := habits.hand.whole(value, writer.rng):
        write_word(writer, field, box, Word((whole,)))
    else:
        sign = "+" if habits.signs_points and not is_lot and value.isdigit() and writer.chance(0.5) else ""
        write_word(writer, field, box, spell(sign + value, habits.hand, habits.manner, writer.rng))


def write_word(writer: Writer, field: str, box: Box, word: Word) -> None:
    write_placed(writer, field, _placed(writer, word, box))


def write_placed(writer: Writer, field: str, word: Word) -> None:
    habits, rng = writer.habits, writer.rng
    place = writer.places[field] = word.box
    _write(writer, word)
    is_overwritten = writer.chance(habits.overwritten)
    if is_overwritten:
        _write(writer, _fitted(writer, _wrong_number(writer), place.grown(0.3)), rng.uniform(0.5, 1.0))
    for _ in range(rng.integers(2, 4) if is_overwritten else habits.flourish == "retrace"):
        x, y = place.centre
        again = word.placed((x + writer.slip(0.17), y + writer.slip(0.17)), (1, 1), rng.normal(0, 0.03))
        _write(writer, again, widening=1.25 if is_overwritten else 1)
    if habits.flourish == "underline":
        y = place.bottom + place.h * rng.uniform(0.12, 0.3)
        writer.ink.draw([gestures.line((place.x - 0.7, y), (place.right + 0.7, y + writer.slip(0.2)), rng)])
    elif habits.flourish == "stop":
        writer.ink.draw([gestures.dot((place.right + place.h * rng.uniform(0.12, 0.3), place.bottom), 0.12)])
    if habits.rings_points and field_kind(field) != "lot":
        writer.ink.draw(writer.shape("ring", loop_round(writer, place)))


def loop_round(writer: Writer, place: Box) -> Box:
    width, height = (
        side * writer.rng.uniform(1.1, 1.35) + writer.rng.uniform(0.8, 2.4) * writer.unit
        for side in place[2:]
    )
    return gestures.around(place.centre, max(width, 0.7 * height), height)


def write_note(writer: Writer, box: Box) -> None:
    """A sum or a doodle, in no field."""
    if writer.chance(0.4):
        _doodle(writer, box)
    else:
        write_aside(writer, str(writer.rng.integers(100)), box)


def write_aside(writer: Writer, text: str, box: Box) -> None:
    _write(writer, _fitted(writer, text, box))


def _fitted(writer: Writer, text: str, box: Box, shrink: float = 1.0) -> Word:
    return _placed(writer, spell(text, writer.habits.hand, writer.habits.manner, writer.rng), box, shrink)


def _placed(writer: Writer, word: Word, box: Box, shrink: float = 1.0) -> Word:
    habits, rng, natural = writer.habits, writer.rng, word.box.w
    height = min(habits.digit_mm * rng.uniform(0.92, 1.08) * shrink, box.h * 1.02)
    overflow = max(
        1.0, natural * height / (box.w * rng.uniform(habits.widest_number - 0.3, habits.widest_number))
    )
    size = (height / overflow, height / overflow**0.4)
    room = np.maximum((box.w - natural * size[0], box.h - size[1]), 0)
    x, y = box.centre + (room / 2 * rng.choice([-0.8, 0.8], 2) if habits.cornered else np.zeros(2))
    astray = (0.3, 0.3) if habits.cornered else (0.35 + room[0] / writer.unit / 7, 0.75)
    angle = rng.normal(0, 0.06) + np.radians(habits.turn_degrees) * rng.choice([-1, 1]) * rng.uniform(0.6, 1)
    if habits.rise:
        y -= box.h * habits.rise * rng.uniform(0.6, 1.15)
    return word.placed((x + writer.slip(astray[0]), y + writer.slip(astray[1])), size, angle)


def _write(
    writer: Writer, word: Word, strength: float = 1.0, widening: float = 1.0, rubbed_out: bool = False
) -> None:
    strength *= writer.rng.uniform(0.88, 1.0)
    widening *= min(1.0, THICKEST_PEN * word.box.h / writer.ink.pen.width_mm)
    for glyph in word.glyphs:
        writer.ink.draw(
            glyph.strokes,
            outlined=glyph.outlined,
            strength=strength,
            widening=widening,
            rubbed_out=rubbed_out,
        )


def _wrong_number(writer: Writer) -> str:
    return str(writer.rng.integers(1, 16))


def _leave_empty(writer: Writer, field: str, box: Box, sign: str) -> None:
    rng = writer.rng
    if sign:
        height = box.h * rng.uniform(0.35, 1.0)
        width = min(box.w, height * rng.uniform(0.8, 1.2 if sign == "figure" else 1.6))
        x, y = box.centre
        writer.ink.draw(
            writer.shape(sign, gestures.around((x + writer.slip(0.5), y + writer.slip(0.5)), width, height))
        )
    elif writer.chance(writer.habits.rewritten * 0.6):
        _strike(writer, _fitted(writer, _wrong_number(writer), box))
    else:
        return
    writer.looks[field] = VOID


def _copy_sign(writer: Writer, field: str, box: Box) -> None:
    if writer.habits.copy_sign == BIS:
        write_word(writer, field, box, spell(BIS, writer.habits.hand, writer.habits.manner, writer.rng))
        writer.looks[field] = BIS
    else:
        writer.ink.draw(
            writer.shape(writer.habits.copy_sign, gestures.around(box.centre, box.h * 0.7, box.h * 0.6))
        )


def _doodle(writer: Writer, box: Box) -> None:
    doodle = Word((writer.hands.unknown_sign(writer.rng),))
    size = box.h * writer.rng.uniform(0.35, 0.95) / max(1.0, doodle.box.w)
    x, y = box.centre
    _write(writer, doodle.placed((x + writer.slip(0.7), y + writer.slip(0.5)), (size, size)))


def _rubbed_out(writer: Writer, box: Box) -> None:
    rng = writer.rng
    if writer.chance(0.5):
        words = [_fitted(writer, _wrong_number(writer), box)]
    else:
        corner = box._replace(w=box.w * 0.4, h=box.h * 0.5)
        notes = (
            corner.moved(rng.uniform(0, 0.6) * box.w, rng.uniform(0, 0.3) * box.h)
            for _ in range(rng.integers(1, 4))
        )
        words = [_fitted(writer, str(rng.integers(1, 10)), note, 0.55) for note in notes]
    for word in words:
        _write(writer, word, 1.2, rng.uniform(0.9, 1.35), rubbed_out=True)


def _rewrite(writer: Writer, box: Box, value: str) -> None:
    rng, choice = writer.rng, writer.rng.random()
    if choice < 0.15:
        wrong = box._replace(y=box.y + box.h * 0.45, h=box.h * 0.55)
        right = box._replace(y=box.y - rng.uniform(0.3, 1.5), h=box.h * 0.48)
    else:
        share = rng.uniform(0.38, 0.5) if len(value) > 1 else rng.uniform(0.45, 0.62)
        wrong, right = box._replace(w=box.w * share), box._replace(w=box.w * (1 - share))
        if choice < 0.82:
            right = right.moved(wrong.w + 0.3, 0)
        else:
            wrong, right = wrong.moved(right.w, 0), right.moved(-0.3, 0)
    _strike(writer, _fitted(writer, _wrong_number(writer), wrong, rng.uniform(0.75, 1.0)))
    _write(writer, _fitted(writer, value, right, rng.uniform(0.65, 1.0)))


def _strike(writer: Writer, word: Word) -> None:
    _write(writer, word)
    writer.ink.draw(gestures.strike_out(word.box, writer.rng))


def _roundabout(writer: Writer, box: Box) -> None:
    rng, style = writer.rng, writer.habits.roundabout
    radius = min(max(writer.habits.digit_mm * rng.uniform(0.45, 0.75), box.h * 0.2), box.h * 0.52)
    x, y = box.centre[0] + writer.slip(0.7), box.centre[1] + writer.slip(0.5)
    outline = gestures.around((x, y), 2 * radius * rng.uniform(0.8, 1.2), 2 * radius)
    middle = (x + rng.normal(0, 0.08) * radius, y + rng.normal(0, 0.08) * radius)
    if style == "letter":
        strokes = writer.shape(style, outline)
    elif style == "shade":
        strokes = [*writer.shape("ring", outline), *writer.shape("scribble", outline.grown(-0.3 * radius))]
    elif style == "dot":
        strokes = [
            *writer.shape("ring", outline),
            gestures.dot(middle, rng.uniform(0.02, 0.27) * radius + 0.05),
        ]
    else:
        side = radius * rng.uniform(0.5, 1.0)
        strokes = [*writer.shape("ring", outline), *writer.shape(style, gestures.around(middle, side, side))]
    writer.ink.draw(strokes, widening=min(1.0, 1.6 * THICKEST_PEN * radius / writer.ink.pen.width_mm))
