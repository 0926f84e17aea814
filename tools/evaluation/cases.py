"""The sets of photos that the reader is measured on. Each case follows from its set, split and number."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator

from scanner.play.games import leave_out, play_table
from scanner.rules.editing import record_to_fields, with_field
from scanner.rules.record import Record, blank_record
from templates.loader import load_template
from templates.model import Template
from tools.options import SAMPLES
from tools.simulator.evening import Simulator, with_sums
from tools.simulator.paper import Print
from tools.simulator.pens import marker
from tools.simulator.player import Mess
from tools.simulator.tiers import Tier, random_conditions

FOUR_STREETS = SAMPLES / "templates" / "riverside.toml"
PLAYERS = 2


@dataclass(frozen=True)
class Case:
    photo: bytes
    records: list[Record]  # the truth, for each sheet in the photo
    hardships: tuple[str, ...] = ()


@dataclass(frozen=True)
class PhotoSet:
    tier: Tier = "good"
    towns: tuple[str | Path, ...] = ("classic", "ducklings")
    paper: str = "a4"
    per_page: int = 1
    style: str = "color"
    messy: bool = False
    change: Callable[[Record, Generator], Record] = lambda record, rng: record


def two_numbers_swapped(record: Record, rng: Generator) -> Record:
    values = record_to_fields(record)
    pairs = [
        (f"lot.{s}.{a}", f"lot.{s}.{b}")
        for s, row in enumerate(record.streets, 1)
        for b, right in enumerate(row.lots, 1)
        for a, left in enumerate(row.lots[: b - 1], 1)
        if left.number is not None
        and right.number is not None
        and left.number < right.number
        and not any(lot.roundabout for lot in row.lots[a:b])
    ]
    first, second = pairs[rng.integers(len(pairs))]
    return with_field(with_field(record, first, values[second]), second, values[first])


SETS = {
    "good": PhotoSet(),
    "hard": PhotoSet("hard"),
    "swapped": PhotoSet(change=two_numbers_swapped),
    "messy": PhotoSet(messy=True),
    "blank": PhotoSet("hard", change=lambda record, rng: blank_record(record.template)),
    "four-streets": PhotoSet(towns=(FOUR_STREETS,)),
    "letter": PhotoSet(paper="letter"),
    "mono": PhotoSet(style="mono"),
    "a5": PhotoSet(paper="a5"),
    "two-up": PhotoSet(per_page=2),
}

_template: Callable[[str | Path], Template] = cache(load_template)


def case_rng(simulator: Simulator, name: str, number: int) -> Generator:
    return np.random.default_rng([zlib.crc32(f"{simulator.split} {name}".encode()), number])


def played_records(template: Template, rng: Generator) -> list[Record]:
    """A game's sheets. Half of the players add up, and some leave out letters, circles and plan lines."""
    seed = int(rng.integers(2**31))
    records = play_table(template, seed, PLAYERS, advanced=rng.random() < 0.5)
    if rng.random() < 0.5:
        records = with_sums(records, working=rng.random() < 0.5)
    share = float(rng.choice([0, 0, 0.5, 1]))
    return [replace(leave_out(record, share, Random(seed)), circled=record.circled) for record in records]


def make_case(simulator: Simulator, name: str, number: int) -> Case:
    photos, rng = SETS[name], case_rng(simulator, name, number)
    template = _template(photos.towns[number % len(photos.towns)])
    records = [photos.change(record, rng) for record in played_records(template, rng)[: photos.per_page]]
    conditions = random_conditions(photos.tier, rng)
    job = Print(
        template, photos.paper, photos.per_page, "mono" if "mono" in conditions.hardships else photos.style
    )
    mess = Mess(ghost=0.05 if "pencil" in conditions.hardships else 0)
    if photos.messy:
        mess = Mess(correction=0.04, ghost=0.05, scribbled_fence=0.04, coffee=0.4)
        if rng.random() < 0.25:
            conditions = replace(conditions, pen=marker(rng, job.page.layout.scale))
    return Case(simulator.photo(job, records, conditions, mess, rng), records, conditions.hardships)
