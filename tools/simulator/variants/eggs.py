"""Numbers that are stretched and moved until their loops go round the eggs."""

import numpy as np
from numpy.random import Generator

from sheetgen.variants.eggs import egg_places
from templates.layouts.frame import Box
from templates.town.fields import parse_field
from templates.variants.eggs import COLLECTS, Eggs
from tools.simulator import numbers
from tools.simulator.lettering import spell
from tools.simulator.variant import Drawing, Sheet
from tools.simulator.writer import Writer

LOOPED = 0.8  # of the numbers that collect; the rest are written as ever
# For a last digit: how far down its loop's middle lies, and the share of its height that the loop takes.
LOOPS = {6: (0.72, 0.55), 9: (0.28, 0.55), 0: (0.5, 1.0), 8: (0.5, 1.0)}


class Loops(Drawing[Eggs]):
    def telling_values(self, rng: Generator) -> dict[str, str]:
        lots = (f"lot.{street}.{lot}" for street, lot in self.variant.on if rng.random() < 0.4)
        return {lot: str(rng.choice(list(COLLECTS))) for lot in lots}

    def writes(self, writer: Writer, sheet: Sheet, field: str) -> bool:
        parsed, rng, unit = parse_field(field), writer.rng, writer.unit
        count, number = self.variant.on.get(parsed.place), sheet.number(parsed.place)
        if parsed.kind != "lot" or not count or number not in COLLECTS or not sheet.values[field].isdigit():
            return False
        box = sheet.boxes[field]
        eggs = [egg.scaled(unit) for egg in egg_places(box.scaled(1 / unit), count)]
        down, share = LOOPS[number % 10]
        eggs = eggs if COLLECTS[number] > 1 else [eggs[-1 if down > 0.5 else 0]]
        nest = Box(eggs[0].x, eggs[0].y, eggs[0].w, eggs[-1].bottom - eggs[0].y)
        if not writer.chance(LOOPED):
            return False
        if number % 10 == 8 and count == 1:
            down, share = LOOPS[int(rng.choice([6, 9]))]
        word = spell(str(number), writer.habits.hand, writer.habits.manner, rng)
        height = min((nest.h + rng.uniform(0.4, 2.2) * unit) / share, box.h * rng.uniform(0.9, 1.1))
        last = np.vstack(word.glyphs[-1].strokes)
        across = (nest.w + rng.uniform(0.6, 2.4) * unit) / max(float(np.ptp(last[:, 0])), 0.3)
        word = word.placed(nest.centre, (min(across, box.w * 1.1 / word.box.w), height), rng.normal(0, 0.05))
        last = np.vstack(word.glyphs[-1].strokes)
        loop = last.min(axis=0) + np.ptp(last, axis=0) * (0.5, down)
        x, y = np.add(word.box.centre, nest.centre) - loop
        numbers.write_placed(
            writer, field, word.placed((x + writer.slip(0.25), y + writer.slip(0.25)), (1, 1), 0)
        )
        return True
