"""The blank sheets to train on: every layout, paper and style, with the built-in towns and others."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.random import Generator

from templates.errors import CompanionError
from templates.town.loader import load_template, parse_template
from tools.options import SAMPLES
from tools.simulator.paper import Blank, layout_1_blanks, our_blank, pad_blank

LAYOUT_SHARES = {1: 0.27, 2: 0.35, 0: 0.38}  # 0 is the pad
PAPERS = (("a4", 1), ("a4", 1), ("letter", 1), ("a5", 1), ("letter", 2))
MADE_UP_TOWNS = 24  # with few, a value that was never printed in a box is taken for a mark


def _made_up_town(rng: Generator) -> bytes:
    def track(most: int) -> list[int]:
        return [0, *sorted(rng.integers(1, 100, rng.integers(2, most)).tolist())]

    def street(lots: int) -> str:
        pools = sorted(set(rng.integers(1, lots + 1, 3).tolist()))
        return f"[[streets]]\nlots = {lots}\npools = {pools}\nparks = {track(6)}\n"

    streets = "".join(map(street, rng.integers(6, 14, rng.integers(2, 5)).tolist()))
    return f"{streets}[tracks]\npools = {track(11)}\nbis = {track(10)}\nrefusals = {track(5)}".encode()


@cache
def our_blanks(layout: int) -> list[Blank]:
    if layout == 1:
        return list(layout_1_blanks().values())
    rng = np.random.default_rng(layout)
    choices = [(load_template(town), paper) for town in ("classic", "ducklings") for paper in PAPERS]
    choices = 2 * (choices + choices[len(PAPERS) :])
    others = [load_template(file) for file in sorted((SAMPLES / "templates").glob("*.toml"))]
    others += [parse_template(_made_up_town(rng)) for _ in range(MADE_UP_TOWNS)]
    choices += [(town, PAPERS[rng.integers(len(PAPERS))]) for town in others]
    blanks = []
    for town, (paper, per_page) in choices:
        with suppress(CompanionError):  # not every town fits every paper
            blanks += [our_blank(town, paper, per_page, style) for style in ("color",) * 3 + ("mono",)]
    return blanks


def random_blank(data: Path, rng: Generator) -> Blank:
    layout = int(rng.choice(list(LAYOUT_SHARES), p=list(LAYOUT_SHARES.values())))
    return our_blanks(layout)[rng.integers(len(our_blanks(layout)))] if layout else pad_blank(data)
