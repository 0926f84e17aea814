"""Make training crops: fill a sheet at random, photograph it, and let the reader's own stages cut it up.

python -m tools.training.examples --data DATA --out DIR --shards 0:96
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np
from numpy.random import Generator

from scanner.vision.arrays import Pixels
from scanner.vision.find.printed.locate import locate
from scanner.vision.find.printed.markers import surface_through
from scanner.vision.flatten.align import align
from scanner.vision.ink.crops import FlatSheet, flat_sheet
from scanner.vision.load.page import Photo
from scanner.vision.load.pictures import load_pages
from templates.errors import TemplateError
from templates.fields import BIS, MARK_KINDS, MARKED, NUMBER_KINDS, ROUNDABOUT, UNMARKED, field_kind
from templates.loader import load_template
from tools.options import SAMPLES, data_option
from tools.simulator.camera import light_fields, photograph
from tools.simulator.hands import Hands, Split, load_hands
from tools.simulator.lettering import Manner, Word, random_manner
from tools.simulator.paper import Print, as_printed, blank_page, with_coffee_ring
from tools.simulator.pens import InkLayer, marker
from tools.simulator.player import Mess, Player, random_habits
from tools.simulator.tiers import random_conditions
from tools.training.frames import with_frames

SHEETS_PER_SHARD = 100
PAGE_SIDE_PX = 2100
DIGIT_UNITS = (3.1, 8.2)  # wider than any tier, for those who write smaller or larger still
MARKS_KEPT = 0.45  # marks are many and easy
LEAST_VISIBILITY = 0.3
SCANS = 0.07
COFFEE_RINGS = 0.12
# Shares of the numbers in an awkward shard.
FRAMED, WRITTEN_WHOLE, ONE_DIGIT = 0.4, 0.03, 0.2


@cache
def prints() -> list[Print]:
    built_in = [load_template("classic"), load_template("ducklings"), load_template("ducklings")]
    custom = [load_template(file) for file in sorted((SAMPLES / "templates").glob("*.toml"))]
    papers = [("a4", 1), ("a4", 1), ("letter", 1), ("a5", 1), ("letter", 2)]
    jobs = [Print(template, *paper) for template in built_in for paper in papers]
    jobs += [Print(template, paper) for template in custom for paper in ("a4", "a5")]
    return [job for job in jobs if _fits(job)]


def _fits(job: Print) -> bool:
    try:
        return job.page is not None
    except TemplateError:
        return False


def random_number(field: str, rng: Generator) -> str:
    choice = rng.random()
    if field_kind(field) == "lot":
        if choice < 0.06:
            return ROUNDABOUT
        number = (
            rng.integers(18) if choice < 0.85 else rng.integers(10) if choice < 0.95 else rng.integers(100)
        )
        return f"{number}{BIS if number < 30 and rng.random() < 0.2 else ''}"
    is_narrow = field.startswith(("written.count.", "written.estates.", "phase."))
    if choice < 0.22 and not is_narrow:
        return str(-rng.integers(1, 30) if choice < 0.09 else rng.integers(100, 200))
    return str(rng.integers(10) if rng.random() < 0.42 else rng.integers(10, 100))


def random_values(fields: list[str], rng: Generator) -> dict[str, str]:
    """No rule holds here, so that the networks learn the ink alone."""
    density = 0.0 if rng.random() < 0.015 else rng.uniform(0.85, 0.97)
    shares = {kind: density * rng.uniform(0.15, 0.65) for kind in MARK_KINDS}
    values, was_marked = {}, False
    for name in fields:
        kind = field_kind(name)
        if kind in NUMBER_KINDS:
            values[name] = random_number(name, rng) if rng.random() < density else ""
        elif kind in MARK_KINDS:
            was_marked = was_marked if kind == "box" and rng.random() < 0.4 else rng.random() < shares[kind]
            values[name] = MARKED if was_marked else UNMARKED
    return values


def extreme_manner(rng: Generator) -> Manner:
    """A wider range than the measured tiers have, as real people will not keep to those."""
    manner = random_manner(rng)
    return replace(
        manner,
        stretch=manner.stretch * rng.uniform(0.9, 1.25),
        spacing=manner.spacing * rng.uniform(0.9, 1.6),
        bis_size=manner.bis_size * rng.uniform(0.95, 1.15),
        foot_on_one=rng.random() < 0.15,
        continental=rng.random() < 0.22,
        unsteadiness=rng.uniform(0.01, 0.055),
    )


def fill_at_random(
    job: Print, ink: InkLayer, hands: Hands, awkward: bool, rng: Generator
) -> tuple[dict[str, str], Player]:
    """The true value of each field, and the player, who knows what was corrected."""
    scale, boxes = job.page.layout.scale, job.boxes()
    is_pencil = ink.pen.grain > 0.25
    mess = Mess(0.045, 0.35 if is_pencil else 0.02, 0.05, 0.2 if is_pencil else 0.02)
    if awkward:
        mess = Mess(0.07, 0.4 if is_pencil else 0.15, 0.05)
    values = random_values(list(boxes), rng)
    digit_mm = rng.uniform(*DIGIT_UNITS) * scale
    habits = random_habits(hands, (digit_mm, digit_mm), rng)
    habits.sloppiness *= rng.uniform(0.9, 1.25)
    habits.box_reach *= rng.uniform(0.85, 1.18)
    player = Player(ink, hands, habits, mess, scale, rng)
    numbers = {name: box for name, box in boxes.items() if field_kind(name) in NUMBER_KINDS}
    for name, box in numbers.items():  # a new writer for each field, as a sheet costs far more than a field
        habits.hand, habits.manner = hands.pick(rng, habits.hand.as_scanned), extreme_manner(rng)
        habits.digit_mm = digit_mm * rng.uniform(0.88, 1.12)
        if awkward and rng.random() < WRITTEN_WHOLE:
            values[name], glyph = hands.whole_number(rng)
            player.write_word(name, box, Word((glyph,)))
            continue
        if awkward:
            habits.manner = replace(habits.manner, unevenness=0.17)
            values[name] = str(rng.integers(10)) if rng.random() < ONE_DIGIT else values[name]
        player.write_field(name, box, values[name])
    player.fill_in({name: box for name, box in boxes.items() if name not in numbers}, values)
    return values, player


def scanned(page: Pixels, rng: Generator) -> Pixels:
    """By a flatbed scanner, half of the time set to black and white."""
    page = cv2.GaussianBlur(page, (0, 0), rng.uniform(0.3, 0.8))
    return (
        cv2.threshold(page, rng.uniform(150, 205), 255, cv2.THRESH_BINARY)[1] if rng.random() < 0.5 else page
    )


def one_sheet(
    data: Path, split: Split, awkward: bool, rng: Generator
) -> tuple[FlatSheet, dict[str, str], set[str]] | None:
    """The sheet as the reader sees it, the true value of each field in sight, and which were corrected."""
    job = replace(prints()[rng.integers(len(prints()))], style="mono" if rng.random() < 0.3 else "color")
    layout, is_scan = job.page.layout, rng.random() < SCANS
    conditions = random_conditions("good" if is_scan or rng.random() < 0.45 else "hard", rng)
    pen = marker(rng, layout.scale) if rng.random() < 0.08 else conditions.pen
    page = blank_page(job, PAGE_SIDE_PX * 4 // 3 if job.per_page == 2 else PAGE_SIDE_PX, colour=False)
    px_per_mm = page.shape[1] / job.page.page_size[0]
    page = as_printed(page[: round(layout.frame.size[1] * px_per_mm)], rng)
    ink = InkLayer(page.shape, px_per_mm, pen, rng)
    values, player = fill_at_random(job, ink, load_hands(data, split), awkward, rng)
    if awkward:
        framed = [word for word in player.written.values() if rng.random() < FRAMED]
        page = with_frames(page, px_per_mm, framed, layout.scale, rng)
    page = ink.onto(page)
    if is_scan:
        grey = scanned(page, rng)
    else:
        page = with_coffee_ring(page, layout.frame.size, rng) if rng.random() < COFFEE_RINGS else page
        lights = light_fields(data, split)
        photo = photograph(page, layout.frame.size, conditions.shot, lights[rng.integers(len(lights))], rng)
        grey = Photo(load_pages(photo)[0].decode(PAGE_SIDE_PX)).grey
    sighting = locate(grey)
    surface = surface_through(sighting.sheets[0]) if sighting.sheets else None
    if surface is None:
        return None
    aligned = align(sighting.grey, surface, layout)
    seen = {
        name: value for name, value in values.items() if aligned.visibility.get(name, 1) > LEAST_VISIBILITY
    }
    return flat_sheet(sighting.grey, aligned.surface, layout), seen, player.corrected


def shard(
    data: Path, split: Split, seed: int, awkward: bool, sheets: int = SHEETS_PER_SHARD
) -> dict[str, Any]:
    rng = np.random.default_rng([seed, split == "train"])
    numbers, marks = [], []
    for _ in range(sheets):
        if made := one_sheet(data, split, awkward, rng):
            flat, values, corrected = made
            for name, value in values.items():
                kind = field_kind(name)
                if kind in NUMBER_KINDS:
                    numbers.append((flat.crop(name), value, name in corrected))
                elif rng.random() < MARKS_KEPT * (0.6 if kind in ("box", "used") else 2):
                    marks.append((flat.crop(name), MARK_KINDS.index(kind), value == MARKED))
    keys = ("numbers", "texts", "corrected", "marks", "kinds", "marked")
    columns = (*zip(*numbers, strict=True), *zip(*marks, strict=True))
    return {key: np.array(column) for key, column in zip(keys, columns, strict=True)}


@click.command(help=__doc__)
@data_option
@click.option("--out", type=click.Path(path_type=Path), required=True)
@click.option("--split", type=click.Choice(["train", "dev"]), default="train")
@click.option("--shards", required=True, help="FIRST:END. A shard's number is its seed.")
@click.option("--awkward", is_flag=True, help="With lines round numbers, uneven digits and more corrections.")
def main(data: Path, out: Path, split: Split, shards: str, awkward: bool) -> None:
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    for seed in range(*map(int, shards.split(":"))):
        unfinished = out / f"unfinished-{seed}.npz"
        np.savez(unfinished, **shard(data, split, seed, awkward))
        click.echo(unfinished.replace(out / f"{split}-{seed:04}.npz"))


if __name__ == "__main__":
    main()
