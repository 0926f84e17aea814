"""Print a record's sheet, write it in a real person's hand, and photograph it.

python -m tools.simulate --data DATA record.json -o photo.jpg
"""

import json
from dataclasses import replace
from pathlib import Path
from typing import get_args

import click
import numpy as np

from scanner.rules.record_json import record_from_json
from templates.errors import CompanionError
from templates.layouts.frame import PAPERS
from tools.options import data_option
from tools.simulator.damage import DAMAGE
from tools.simulator.evening import Simulator
from tools.simulator.habits import HABITS
from tools.simulator.paper import our_blank, pad_blank
from tools.simulator.tiers import Medium, Tier, random_conditions


@click.command(help=__doc__)
@click.argument("record_file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
@click.option("-o", "--output", type=click.Path(path_type=Path), required=True)
@click.option("--tier", type=click.Choice(["good", "hard"]), default="good")
@click.option("--paper", type=click.Choice(PAPERS), default="a4")
@click.option("--layout", type=click.Choice(["1", "2", "3", "pad"]), default="3")
@click.option("--medium", type=click.Choice(get_args(Medium)), default="camera")
@click.option("--habit", "habits", type=click.Choice(list(HABITS)), multiple=True)
@click.option("--damage", type=click.Choice(list(DAMAGE)), multiple=True)
@click.option("--pixels", type=int, help="On the long side. By default the tier chooses.")
@click.option("--seed", default=0)
def main(
    record_file: Path,
    data: Path,
    output: Path,
    tier: Tier,
    paper: str,
    layout: str,
    medium: Medium,
    habits: tuple[str, ...],
    damage: tuple[str, ...],
    pixels: int | None,
    seed: int,
) -> None:
    try:
        record = record_from_json(json.loads(record_file.read_bytes()))
    except (CompanionError, ValueError) as error:
        raise click.UsageError(f"{record_file}: {error}") from error
    rng = np.random.default_rng(seed)
    conditions = replace(random_conditions(tier, rng), habits=habits, damage=damage, medium=medium)
    if pixels:
        conditions = replace(conditions, shot=replace(conditions.shot, long_side_px=pixels))
    style = "mono" if "mono" in conditions.hardships else "color"
    players = (record.player,) if record.player else ()
    blank = (
        pad_blank(data, record.template.base.partition("@")[0])
        if layout == "pad"
        else our_blank(record.template, paper, 1, style, int(layout), players)
    )
    output.write_bytes(Simulator(data, "test").photo(blank, [record], conditions, rng))


if __name__ == "__main__":
    main()
