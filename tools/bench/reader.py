"""How fast 12-megapixel photos are scored, beside what OpenCV needs only to decode them. For Linux."""

import compileall
import statistics
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import cv2

from tools.bench.measuring import Figures, median_seconds
from tools.bench.photos import large_photos
from tools.options import ROOT, data_option

BATCH_REPEATS = 6
BATCH_ROUNDS = 5
LONG_BATCH_REPEATS = 25
ONLY_DECODE = "import sys, cv2; cv2.imread(sys.argv[1])"
# A process forked from this one would count our memory as its own, so a small one stands between.
PEAK_KIB = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def scoring(photos: Sequence[Path]) -> list[str]:
    return [sys.executable, "-m", "scanner", "score", "--json", "--each", *map(str, photos)]


def seconds(command: list[str], runs: int = 3) -> float:
    return median_seconds(partial(subprocess.run, command, check=True, capture_output=True), runs)


def decode_seconds(photos: Sequence[Path]) -> float:
    return statistics.mean(median_seconds(partial(cv2.imread, str(photo)), 3) for photo in photos)


@click.command(help=__doc__)
@data_option
@click.option("--pad", is_flag=True, help="Photos of the retail pad, in place of our sheets.")
def main(data: Path, pad: bool) -> None:
    for package in ("scanner", "templates"):  # as installing does
        compileall.compile_dir(ROOT / package, quiet=1)
    photos, figures = large_photos(data, pad), Figures()
    pairs = [(seconds([sys.executable, "-c", ONLY_DECODE, str(p)]), seconds(scoring([p]))) for p in photos]
    baseline, first = map(statistics.mean, zip(*pairs, strict=True))
    batch = photos * BATCH_REPEATS
    # Taken in turns, since a shared machine's speed drifts.
    rounds = [(decode_seconds(photos), seconds(scoring(batch), 1)) for _ in range(BATCH_ROUNDS)]
    decode, whole = map(statistics.median, zip(*rounds, strict=True))
    further = (whole - first) / (len(batch) - 1)
    peak = int(
        subprocess.check_output([sys.executable, "-c", PEAK_KIB, *scoring(photos * LONG_BATCH_REPEATS)])
    )
    figures.show("A process that imports OpenCV and decodes", baseline * 1000, "ms")
    figures.show("The first photo, start-up included", first * 1000, "ms")
    figures.show("  against that process", first / baseline, "×", 1.7)
    figures.show("One decode", decode * 1000, "ms")
    figures.show("Each further photo", further * 1000, "ms")
    figures.show("  against one decode", further / decode, "×", 1.5)
    figures.show(f"Memory for {len(photos) * LONG_BATCH_REPEATS} photos", peak / 1024, "MiB", 200)
    figures.finish()


if __name__ == "__main__":
    main()
