"""What players leave on the sheet when they add up."""

from collections.abc import Sequence

from scanner.vision.ink.vocabulary import RINGED
from templates.layouts.frame import Box
from tools.simulator import gestures, numbers
from tools.simulator.writer import Writer

SUM_LINE_UNITS = 3.6  # the height of a line of a sum in the margin
SUM_WIDTH_UNITS = 8.0


def mark_worth(writer: Writer, field: str, box: Box, value: Box) -> None:
    """The first value of a track that is not crossed. On the pad it stands beside its box."""
    rng, name = writer.rng, writer.habits.worth_mark
    is_on_value = not box.overlaps(value) and writer.chance(0.6)
    middle = (value if is_on_value else box).centre
    area = gestures.around(middle, *(side * rng.uniform(0.85, 1.45) for side in box[2:]))
    writer.ink.draw(writer.shape(name, area.moved(writer.slip(0.3), writer.slip(0.3))))
    if name == "ring":
        writer.looks[field] = RINGED


def mark_estate(writer: Writer, lots: Sequence[Box], is_above: bool) -> None:
    """Its size or a tick, on the roofs or the road; or a bracket under it, or a loop round it."""
    rng, name, unit = writer.rng, writer.habits.estate_mark, writer.unit
    whole = lots[0]._replace(w=lots[-1].right - lots[0].x)
    if name == "ring":
        loop = whole.grown(rng.uniform(0.3, 1.2) * unit)
        writer.ink.draw([gestures.rounded(loop, rng)])
    elif name == "bracket":
        y = whole.bottom + rng.uniform(0.8, 2.2) * unit
        corners = [(whole.x, y - 1.5 * unit), (whole.x, y), (whole.right, y), (whole.right, y - 1.5 * unit)]
        writer.ink.draw([gestures.line(corners[n], corners[n + 1], rng) for n in range(3)])
    else:
        side, away = rng.uniform(2.6, 4.6) * unit, rng.uniform(-0.3, 2.5) * unit
        y = whole.y - side / 2 - away - unit if is_above else whole.bottom + side / 2 + away / 2
        place = gestures.around((whole.centre[0] + writer.slip(1.5), y), side, side)
        if name == "number":
            numbers.write_aside(writer, str(len(lots)), place)
        else:
            writer.ink.draw(writer.shape(name, place))


def sum_size(writer: Writer) -> tuple[float, float]:
    return SUM_WIDTH_UNITS * writer.unit, SUM_LINE_UNITS * writer.unit * int(writer.rng.integers(2, 5))


def work_sum(writer: Writer, area: Box) -> None:
    """A column of numbers, a line, and their sum."""
    line = area._replace(h=SUM_LINE_UNITS * writer.unit)
    terms = writer.rng.integers(1, 40, round(area.h / line.h) - 1).tolist()
    for row, text in enumerate([terms[0], *(f"+{term}" for term in terms[1:]), sum(terms)]):
        numbers.write_aside(writer, str(text), line.moved(0, row * line.h).grown(-0.3 * writer.unit))
    y = area.bottom - line.h
    writer.ink.draw([gestures.line((area.x, y), (area.right, y), writer.rng)])
