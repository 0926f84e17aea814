"""Measure the reader on simulated photos. Name sets, groups of them, or a folder of real ones.

python -m tools.evaluate --data DATA ours habits untrained damage pad mistakes controls real-ink
"""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import get_args

import click
import cv2
from PIL import Image

import scanner
from scanner.vision.result import Engine
from tools.evaluation import calibration
from tools.evaluation.cache import cached_reading, kept
from tools.evaluation.cases import GROUPS, SETS, Case, make_case
from tools.evaluation.contributions import contributed_case, contributions
from tools.evaluation.games import Given
from tools.evaluation.real_ink import make_real_ink_case, real_ink_cases
from tools.evaluation.tally import HEADINGS, Tally
from tools.evaluation.tiles import save_tiles, tile
from tools.evaluation.trial import try_case
from tools.options import data_option
from tools.simulator.evening import Simulator
from tools.simulator.hands import Split

REAL_INK = "real-ink"
MOST_TILES_A_PHOTO = 6


def case_of(simulator: Simulator, name: str, number: int) -> Case:
    if name in SETS:
        return make_case(simulator, name, number)
    return make_real_ink_case(simulator, number) if name == REAL_INK else contributed_case(Path(name), number)


def photos_in(simulator: Simulator, name: str, photos: int | None) -> int:
    if name in SETS:
        return photos or SETS[name].photos
    count = real_ink_cases(simulator) if name == REAL_INK else len(contributions(Path(name)))
    if not count:
        raise click.UsageError(f"{name} is no folder of real sheets, nor {', '.join([*GROUPS, *SETS])}")
    return min(count, photos or count)


def measure(
    simulator: Simulator,
    name: str,
    engine: Engine,
    given: Given,
    keep: Path | None,
    with_tiles: bool,
    number: int,
) -> tuple[Tally, list[Image.Image]]:
    cv2.setNumThreads(1)
    stem = keep / f"{simulator.split}-{name}-{number}" if keep and name in SETS else None
    case = kept(stem and stem.with_suffix(".pickle"), partial(case_of, simulator, name, number))
    with tempfile.TemporaryDirectory() as folder:
        if stem and engine == "builtin" and not with_tiles:
            reading = cached_reading(case.photo, stem)
        else:
            pictures = Path(folder) if with_tiles else None
            reading = scanner.read(("photo.jpg", case.photo), engine=engine, pictures=pictures)
        trial = try_case(case, given, reading)
        tiles = [
            tile(sheet.origin.picture, miss, f"{name} {number}")
            for sheet, miss in trial.misread[:MOST_TILES_A_PHOTO]
            if sheet.origin.picture and miss.field in sheet.origin.picture.fields
        ]
    for trouble in trial.troubles:
        click.echo(f"{name} {number} {case.hardships}: {trouble}", err=True)
    return trial.tally, tiles


def show(name: str, cells: list[str]) -> None:
    click.echo(
        f"{name:21}"
        + "".join(f"{cell:>{max(len(h), 7) + 1}}" for h, cell in zip(HEADINGS, cells, strict=True))
    )


@click.command(help=__doc__)
@click.argument("names", nargs=-1, required=True)
@data_option
@click.option("--photos", type=int, help="For each set.")
@click.option(
    "--split", type=click.Choice(["dev", "test"]), default="test", help="Tune on dev, report on test."
)
@click.option("--engine", type=click.Choice(["builtin", "tesseract"]), default="builtin")
@click.option(
    "--given",
    type=click.Choice(get_args(Given)),
    default="sheet",
    help="Check each photo alone, at its table, or against its deal too. A mistake gets what shows it.",
)
@click.option(
    "--misread", type=click.Path(exists=True, path_type=Path), help="A folder for crops of what was."
)
@click.option(
    "--keep",
    type=click.Path(exists=True, path_type=Path),
    help="Keep the photos and the networks' outputs here.",
)
@click.option("--jobs", default=2, show_default=True)
def main(
    names: tuple[str, ...],
    data: Path,
    photos: int | None,
    split: Split,
    engine: Engine,
    given: Given,
    misread: Path | None,
    keep: Path | None,
    jobs: int,
) -> None:
    simulator = Simulator(data, split, for_measuring=True)
    show(split, list(HEADINGS))
    of_all = Tally()
    # A fork would hang, once OpenCV has started its threads here.
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        for group in names:
            of_group, tiles = Tally(), []
            for name in GROUPS.get(group, [group]):
                of_set = Tally()
                one = partial(measure, simulator, name, engine, given, keep, bool(misread))
                for tally, its_tiles in pool.map(one, range(photos_in(simulator, name, photos))):
                    of_set.counts.update(tally.counts)
                    tiles += its_tiles
                show(name, of_set.row())
                of_group.counts.update(of_set.counts)
            if group in GROUPS:
                show(f"ALL {group}", of_group.row())
            if misread:
                save_tiles(tiles, misread / f"{Path(group).name}.png")
            of_all.counts.update(of_group.counts)
    click.echo("\n".join(["", *calibration.lines(of_all.counts)]))


if __name__ == "__main__":
    main()
