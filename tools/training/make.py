"""Make examples: `sheets` for the pen network, `crops` for the other two, and `hands` for the shapes.

python -m tools.training.make sheets --data DATA --examples build/examples --seeds 0:4000
"""

from pathlib import Path

import click
import cv2
import numpy as np
from numpy.random import Generator

from scanner.executor import finish
from scanner.vision.arrays import Floats, Pixels
from scanner.vision.ink.flat import pen_maps, with_pen_map
from scanner.vision.ink.views import MARK_SUPERSAMPLING, cut
from templates.layouts.frame import Box
from tools.options import data_option
from tools.simulator.gestures import around
from tools.training.examples import EXAMPLE, make_example
from tools.training.filling import Way
from tools.training.records import HAND, MARK, MARK_MARGIN, NUMBER, NUMBER_MARGIN, append, stored

SCRAWLED_SHEETS = 0.16
CLOSE_UPS = 0.22
EMPTIES_KEPT = 0.4


def _cut(picture: Pixels, view: Floats, margin: float, record: np.void, supersampling: int = 1) -> None:
    box = Box(*view)
    wider = around(box.centre, box.w * (1 + margin), box.h * (1 + margin))
    record["crop"] = cut(picture, wider, record["crop"].shape[1::-1], supersampling)


def _distinct(views: Floats) -> list[int]:
    return np.unique(views, axis=0, return_index=True)[1].tolist()  # type: ignore[no-any-return]


def _as_seen(sheet: np.void) -> Pixels:
    darkness = ~sheet["picture"]
    return with_pen_map(darkness, finish(pen_maps(darkness))[0])


def numbers_of(sheet: np.void, seed: int) -> Floats:
    picture, views = _as_seen(sheet), sheet["number_views"][:, 0]
    kept = [n for n in _distinct(views) if sheet["numbers"][n]]
    numbers = np.zeros(len(kept), HAND)
    numbers["look"], numbers["sheet"] = sheet["numbers"][kept], seed
    for record, view in zip(numbers, views[kept], strict=True):
        _cut(picture, view, 0, record)
    return numbers


def crops_of(sheet: np.void, rng: Generator) -> tuple[Floats, Floats]:
    picture = _as_seen(sheet)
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
@click.argument("what", type=click.Choice(["sheets", "crops", "hands"]))
@data_option
@click.option(
    "--examples", type=click.Path(path_type=Path), required=True, help="A folder. Its files are added to."
)
@click.option("--seeds", required=True, help="FIRST:END. Crops use the stored sheets, as far as they go.")
def main(what: str, data: Path, examples: Path, seeds: str) -> None:
    cv2.setNumThreads(1)
    examples.mkdir(parents=True, exist_ok=True)
    for seed in range(*map(int, seeds.split(":"))):
        rng, sheets = np.random.default_rng(seed), examples / "pen.bin"
        if what == "crops" and seed < len(stored(sheets, EXAMPLE)):
            sheet = stored(sheets, EXAMPLE)[seed : seed + 1]
        else:
            sheet = np.zeros(1, EXAMPLE)
            is_scrawled = what == "sheets" and rng.random() < SCRAWLED_SHEETS
            way: Way = "scrawled" if is_scrawled else "one hand" if what == "hands" else "many hands"
            make_example(sheet[0], data, "train", way, rng)
        if what == "sheets":
            append(sheets, sheet)
        elif what == "hands":
            append(examples / "hands.bin", numbers_of(sheet[0], seed))
        elif not sheet[0]["is_scrawled"]:
            for name, records in zip(("numbers", "marks"), crops_of(sheet[0], rng), strict=True):
                append(examples / f"{name}.bin", records)


if __name__ == "__main__":
    main()
