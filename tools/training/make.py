"""Make examples: whole sheets for the pen network, or crops with the shipped one's map for the others.

python -m tools.training.make crops --data DATA --examples build/examples --seeds 0:4000
"""

from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Floats, Pixels
from scanner.vision.ink.flat import pen_maps, with_pen_map
from scanner.vision.ink.views import MARK_SUPERSAMPLING, cut
from templates.layouts.frame import Box
from tools.options import data_option
from tools.simulator.gestures import around
from tools.training.examples import EXAMPLE, make_example
from tools.training.records import MARK, MARK_MARGIN, NUMBER, NUMBER_MARGIN, append

CLOSE_UPS = 0.22
EMPTIES_KEPT = 0.4


def _cut(picture: Pixels, view: Floats, margin: float, record: np.void, supersampling: int = 1) -> None:
    box = Box(*view)
    wider = around(box.centre, box.w * (1 + margin), box.h * (1 + margin))
    record["crop"] = cut(picture, wider, record["crop"].shape[1::-1], supersampling)


def _distinct(views: Floats) -> list[int]:
    return np.unique(views, axis=0, return_index=True)[1].tolist()  # type: ignore[no-any-return]


def crops_of(sheet: np.void, rng: Generator) -> tuple[Floats, Floats]:
    darkness = ~sheet["picture"]
    picture = with_pen_map(darkness, pen_maps(darkness)[0])
    kept = [
        n
        for n in _distinct(sheet["number_views"][:, 0])
        if sheet["numbers"][n] or rng.random() < EMPTIES_KEPT
    ]
    numbers = np.zeros(len(kept), NUMBER)
    numbers["look"] = sheet["numbers"][kept]
    for record, views in zip(numbers, sheet["number_views"][kept], strict=True):
        _cut(picture, views[int(rng.random() < CLOSE_UPS)], NUMBER_MARGIN, record)
    kept = _distinct(sheet["mark_views"])
    marks = np.zeros(len(kept), MARK)
    marks["look"], marks["kind"] = sheet["marks"][kept], sheet["kinds"][kept]
    for record, view in zip(marks, sheet["mark_views"][kept], strict=True):
        _cut(picture, view, MARK_MARGIN, record, MARK_SUPERSAMPLING)
    return numbers, marks


@click.command(help=__doc__)
@click.argument("what", type=click.Choice(["sheets", "crops"]))
@data_option
@click.option(
    "--examples", type=click.Path(path_type=Path), required=True, help="A folder. Its files are added to."
)
@click.option("--seeds", required=True, help="FIRST:END, one for each sheet.")
def main(what: str, data: Path, examples: Path, seeds: str) -> None:
    cv2.setNumThreads(1)
    examples.mkdir(parents=True, exist_ok=True)
    sheet = np.zeros(1, EXAMPLE)
    for seed in range(*map(int, seeds.split(":"))):
        rng = np.random.default_rng(seed)
        make_example(sheet[0], data, "train", rng)
        if what == "sheets":
            append(examples / "pen.bin", sheet)
        else:
            for name, records in zip(("numbers", "marks"), crops_of(sheet[0], rng), strict=True):
                append(examples / f"{name}.bin", records)


if __name__ == "__main__":
    main()
