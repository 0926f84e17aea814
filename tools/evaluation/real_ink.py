"""Real pencil digits, photographed in sudoku puzzles, set into the lots of a sheet. Never trained on."""

import csv
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from scanner.rules.editing import record_from_fields
from scanner.vision.arrays import Pixels
from scanner.vision.flatten.lighting import evened
from templates.town.fields import field_kind
from templates.town.loader import load_template
from tools.evaluation.cases import Case, case_rng
from tools.evaluation.games import PlayedGame
from tools.simulator.evening import Simulator
from tools.simulator.paper import Blank, our_blank
from tools.simulator.tiers import random_conditions

DEBUG_PUZZLES = 5  # the first; figures come from the others
PUZZLE_NAME_CHARACTERS = 5
CELL_HEIGHT = (0.72, 0.98)  # of a lot's


@cache
def pencil_cells(data: Path, split: str) -> list[tuple[Pixels, str]]:
    """Each whole cell, with its bits of grid and rubbed-out notes, on white."""
    folder = data / "photos" / "sudoku"
    with (folder / "labels.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    debugged = sorted({row["file"][:PUZZLE_NAME_CHARACTERS] for row in rows})[:DEBUG_PUZZLES]
    rows = [row for row in rows if (row["file"][:PUZZLE_NAME_CHARACTERS] in debugged) == (split == "dev")]
    photos = {name: evened(np.array(Image.open(folder / name)), 40) for name in {row["file"] for row in rows}}
    cells = []
    for row in rows:
        x, y, width, height = (int(row[key]) for key in "xywh")
        cells.append((photos[row["file"]][y : y + height, x : x + width], row["label"]))
    return cells


def _lots(blank: Blank) -> list[str]:
    return [field for field in blank.layout.fields if field_kind(field) == "lot"]


def real_ink_cases(simulator: Simulator) -> int:
    return -(
        -len(pencil_cells(simulator.data, simulator.split)) // len(_lots(our_blank(load_template("classic"))))
    )


def make_real_ink_case(simulator: Simulator, number: int) -> Case:
    """The digits stand in the puzzles' order, so the rules of the game can only mislead the reader."""
    template, rng = load_template("classic"), case_rng(simulator, "real-ink", number)
    blank, conditions = our_blank(template, layout=2 - number % 2), random_conditions("good", rng)
    printed = simulator.printed(blank, conditions, rng)
    page, px_per_mm, lots, boxes, values = printed.picture, printed.px_per_mm, _lots(blank), blank.boxes(), {}
    cells = pencil_cells(simulator.data, simulator.split)[number * len(lots) :]
    for lot, (cell, label) in zip(lots, cells, strict=False):
        side = round(boxes[lot].h * rng.uniform(*CELL_HEIGHT) * px_per_mm)
        left, top = np.rint((boxes[lot].centre + rng.normal(0, (1.0, 0.4))) * px_per_mm - side / 2).astype(
            int
        )
        window = page[top : top + side, left : left + side]
        window[:] = cv2.multiply(
            window, cv2.resize(cell, (side, side), interpolation=cv2.INTER_CUBIC), scale=1 / 255
        )
        values[lot] = label
    photo = simulator.photograph(blank, page, conditions, rng)
    records = [record_from_fields(template, values)]
    return Case(photo, records, PlayedGame(records))
