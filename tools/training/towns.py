"""The blank sheets to train on: every layout, paper and style, with the built-in towns and others."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from numpy.random import Generator

from templates.errors import CompanionError
from templates.layouts.pad import BASE_PAD, PADS
from templates.town.loader import BUILT_IN_NAMES, load_template, parse_template
from tools.bots.towns import mixed_town
from tools.options import SAMPLES
from tools.simulator.paper import Blank, layout_1_blanks, our_blank, pad_blank

SHARES = {"layout 1": 0.1, "ours": 0.36, BASE_PAD: 0.15, **dict.fromkeys(PADS[1:], 0.13)}
PAPERS = (("a4", 1), ("a4", 1), ("letter", 1), ("a5", 1), ("letter", 2))
MIXED_TOWNS = 12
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
def our_blanks() -> list[Blank]:
    rng = np.random.default_rng(2)
    choices = [(load_template(town), paper) for town in BUILT_IN_NAMES for paper in PAPERS] * 2
    others = [load_template(file) for file in sorted((SAMPLES / "templates").glob("*.toml"))]
    others += [parse_template(_made_up_town(rng)) for _ in range(MADE_UP_TOWNS)]
    others += [mixed_town(Random(seed)) for seed in range(MIXED_TOWNS)]
    choices += [(town, PAPERS[rng.integers(len(PAPERS))]) for town in others]
    blanks = []
    for town, (paper, per_page) in choices:
        with suppress(CompanionError):  # not every town fits every paper
            blanks += [our_blank(town, paper, per_page, style) for style in ("color",) * 3 + ("mono",)]
    return blanks


@cache
def _at_twins(pad: Blank) -> Blank:
    """With each field that is printed twice in its second place."""
    return replace(pad, layout=replace(pad.layout, fields={**pad.layout.fields, **pad.layout.twins}))


def random_blank(data: Path, rng: Generator) -> Blank:
    kind = str(rng.choice(list(SHARES), p=list(SHARES.values())))
    if kind in PADS:
        pad = pad_blank(data, kind)
        return _at_twins(pad) if pad.layout.twins and rng.random() < 0.5 else pad
    blanks = our_blanks() if kind == "ours" else list(layout_1_blanks().values())
    return blanks[rng.integers(len(blanks))]
