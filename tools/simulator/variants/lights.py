"""Garlands between neighbours: from roof to roof, or straight from number to number."""

import numpy as np

from sheetgen.variants.lights import HOOK_INSET, HOOK_RISE, SAG, swag
from templates.town.fields import parse_field
from templates.variants.lights import Lights
from tools.simulator import gestures
from tools.simulator.variant import Drawing, Sheet
from tools.simulator.writer import Writer

ALONG_THE_GUIDE = 0.65  # of the players of our sheets
RANDOM_SHARE = 0.45  # of the hedges


class Garlands(Drawing[Lights]):
    def draw(self, writer: Writer, sheet: Sheet) -> None:
        style = None
        for fence in (field for field in map(parse_field, sheet.boxes) if field.kind == "fence"):
            left, right = (sheet.number((fence.street, fence.number + step)) for step in (0, 1))
            if style is None or sheet.is_random:
                style = _Style(writer, sheet.is_pad)
            if (
                writer.chance(RANDOM_SHARE)
                if sheet.is_random
                else left is not None and right in (left, left + 1)
            ):
                style.draw(writer, sheet, fence.street, fence.number)


class _Style:
    def __init__(self, writer: Writer, is_pad: bool) -> None:
        rng = writer.rng
        self.on_guide = not is_pad and writer.chance(ALONG_THE_GUIDE)
        self.height = rng.uniform(0.05, 0.95)  # down the lot
        self.inset = rng.uniform(0.3, 2.8)
        self.sag = rng.choice([0, rng.uniform(-1.2, 2.2)])
        self.trim = rng.choice(["", "", "bulbs", "loops", "wave"])

    def draw(self, writer: Writer, sheet: Sheet, street: int, lot: int) -> None:
        rng, unit = writer.rng, writer.unit
        left, right = (sheet.boxes[f"lot.{street}.{lot + step}"] for step in (0, 1))
        ys, inset, sag = [box.y + self.height * box.h for box in (left, right)], self.inset, self.sag
        if self.on_guide:
            ys, inset, sag = [sheet.boxes[f"used.{street}.{lot}"].y - HOOK_RISE * unit] * 2, HOOK_INSET, SAG
        start = (left.right - inset * unit + writer.slip(0.4), ys[0] + writer.slip(0.4))
        end = (right.x + inset * unit + writer.slip(0.4), ys[1] + writer.slip(0.4))
        wire = np.array(swag(start, end, sag * unit * rng.uniform(0.7, 1.3), 16))
        strokes = [gestures.wave(start, end, rng, 0.5 * unit) if self.trim == "wave" else wire]
        for x, y in wire[3:-2:5] if self.trim in ("bulbs", "loops") else ():
            middle, radius = (x, y + 0.6 * unit), rng.uniform(0.3, 0.6) * unit
            strokes.append(
                gestures.dot(middle, radius)
                if self.trim == "bulbs"
                else gestures.ring(middle, (radius, radius), rng)
            )
        writer.ink.draw(strokes)
