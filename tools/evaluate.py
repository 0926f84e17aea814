"""Measure the reader on simulated photos, and save a picture of what it misread.

python -m tools.evaluate --data DATA good hard
"""

import pickle
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from pathlib import Path

import click
import cv2
from PIL import Image, ImageDraw

from scanner.vision.pipeline import scan_file
from scanner.vision.result import Engine, Scan
from tools.evaluation.cases import SETS, Case, make_case
from tools.evaluation.real_ink import make_real_ink_case, real_ink_cases
from tools.evaluation.tally import Misreading, Tally
from tools.options import ROOT, data_option
from tools.simulator.evening import Simulator
from tools.simulator.hands import Split

REAL_INK = "real-ink"
TILE = (176, 140)
TILES_A_ROW = 9
MOST_TILES = 108
CROP_MARGIN_MM = 4


@dataclass(frozen=True)
class Outcome:
    tally: Tally
    tiles: list[tuple[bool, Image.Image]]  # with whether the reader had its doubts
    refusals: list[str]


def cached_case(simulator: Simulator, name: str, number: int, keep: Path | None) -> Case:
    file = keep and keep / f"{simulator.split}-{name}-{number}.pickle"
    if file and file.exists():
        case: Case = pickle.loads(file.read_bytes())
        return case
    case = make_real_ink_case(simulator, number) if name == REAL_INK else make_case(simulator, name, number)
    if file:
        file.write_bytes(pickle.dumps(case))
    return case


def measure(simulator: Simulator, name: str, engine: Engine, keep: Path | None, number: int) -> Outcome:
    cv2.setNumThreads(1)
    case = cached_case(simulator, name, number, keep)
    results = list(scan_file(case.photo, engine=engine))
    refusals = [
        f"photo {number} {case.hardships}: {result}" for result in results if not isinstance(result, Scan)
    ]
    outcome = Outcome(Tally(), [], refusals)
    for truth, result in zip_longest(case.records, results):
        scan = result if isinstance(result, Scan) else None
        wrong = outcome.tally.add(truth, scan)
        if scan and wrong:
            picture = scan.picture()
            outcome.tiles.extend((miss.doubted, tile(picture, scan, miss, number)) for miss in wrong[:12])
    return outcome


def tile(picture: Image.Image, scan: Scan, miss: Misreading, number: int) -> Image.Image:
    box, px_per_mm = (
        scan.layout.fields[miss.field].grown(CROP_MARGIN_MM),
        picture.width / scan.layout.frame.size[0],
    )
    crop = picture.crop((box.x * px_per_mm, box.y * px_per_mm, box.right * px_per_mm, box.bottom * px_per_mm))
    crop.thumbnail((TILE[0] - 4, TILE[1] - 28))
    result = Image.new("RGB", TILE, "white")
    result.paste(crop, (0, 26))
    caption = f"{number}: {miss.field}\nis '{miss.truth}', read '{miss.read}'"
    ImageDraw.Draw(result).text((2, 0), caption, "black" if miss.doubted else "red", spacing=1, font_size=11)
    return result


def save_tiles(tiles: list[Image.Image], file: Path) -> None:
    sheet = Image.new("RGB", (TILE[0] * TILES_A_ROW, TILE[1] * (len(tiles) // TILES_A_ROW + 1)), "white")
    for index, picture in enumerate(tiles):
        sheet.paste(picture, (index % TILES_A_ROW * TILE[0], index // TILES_A_ROW * TILE[1]))
    sheet.save(file)


@click.command(help=__doc__)
@click.argument("sets", nargs=-1, type=click.Choice([*SETS, REAL_INK]))
@data_option
@click.option("--photos", default=200, show_default=True, help="For each set. real-ink uses every cell.")
@click.option(
    "--split", type=click.Choice(["dev", "test"]), default="test", help="Tune on dev, report on test."
)
@click.option("--engine", type=click.Choice(["builtin", "tesseract"]), default="builtin")
@click.option(
    "--out", type=click.Path(path_type=Path), default=ROOT / "build" / "misread", help="For the crops."
)
@click.option(
    "--keep", type=click.Path(exists=True, path_type=Path), help="Keep the photos here, and reuse them."
)
@click.option("--jobs", default=2, show_default=True)
def main(
    sets: tuple[str, ...],
    data: Path,
    photos: int,
    split: Split,
    engine: Engine,
    out: Path,
    keep: Path | None,
    jobs: int,
) -> None:
    simulator = Simulator(data, split)
    out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) as pool:
        for name in sets or ("good", "hard"):
            count = real_ink_cases(simulator) if name == REAL_INK else photos
            outcomes = list(pool.map(partial(measure, simulator, name, engine, keep), range(count)))
            total = Tally()
            for outcome in outcomes:
                total.counts.update(outcome.tally.counts)
            click.echo(f"\n{name}: {count} simulated photos, {split} split, {engine} engine")
            click.echo(
                "\n".join([*total.lines(), *(line for outcome in outcomes for line in outcome.refusals)])
            )
            tiles = sorted((tile for outcome in outcomes for tile in outcome.tiles), key=lambda tile: tile[0])
            save_tiles([picture for _, picture in tiles[:MOST_TILES]], out / f"{name}.png")
            click.echo(f"Misread crops, those with no doubt in red: {out / name}.png")


if __name__ == "__main__":
    main()
