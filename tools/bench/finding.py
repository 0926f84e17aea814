"""How often a sheet, its name and its seat are found in hard simulated photos, on each layout."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from numpy.random import Generator

from scanner.vision.find.printed.finder import find_printed
from scanner.vision.find.survey import survey
from scanner.vision.load.pictures import load_pages
from sheetgen.sheet import SheetFor, sheets_pdf
from templates.errors import UnreadableError
from templates.layouts.codes.holder import Seat
from templates.layouts.page import page_layout
from templates.layouts.registry import DESIGNS
from templates.loader import load_template
from tools.options import SAMPLES, data_option
from tools.simulator.evening import Simulator
from tools.simulator.paper import Blank
from tools.simulator.tiers import Conditions, random_conditions

SHEET = SheetFor("Marta Novak", "Round 2", Seat.of("k3Tq", 2, 3, "Marta Novak"))
SETS = ("hard", "steep", "steep custom", "two-up", "crumpled")


def _blank(name: str, version: int) -> Blank:
    template = load_template(SAMPLES / "templates" / "riverside.toml" if "custom" in name else "classic")
    per_page = 2 if name == "two-up" else 1
    pdf = sheets_pdf(template, [SHEET] * per_page, per_page=per_page, layout=version)
    page = page_layout(template, "a4", per_page, version)
    return Blank(pdf, page.page_size, page.layout, page.origins)


def _conditions(name: str, rng: Generator) -> Conditions:
    hard = random_conditions("hard", rng)
    if "steep" in name:
        return replace(hard, shot=replace(hard.shot, long_side_px=1280, tilt_degrees=40, thumb=True))
    return replace(hard, medium="crumpled paper") if name == "crumpled" else hard


def _successes(photo: bytes) -> Counter[str]:
    counts: Counter[str] = Counter()
    with suppress(UnreadableError):
        seen = survey(load_pages(photo)[0], [find_printed])
        for sighting in seen.sightings:
            with suppress(UnreadableError):
                found = seen.examine(sighting, None)
                counts.update(found=1, name=found.printed_name == SHEET.name, seat=found.seat == SHEET.seat)
    return counts


@click.command(help=__doc__)
@data_option
@click.option("--photos", default=40, show_default=True, help="For each set and layout.")
def main(data: Path, photos: int) -> None:
    simulator = Simulator(data, "test")
    for name in SETS:
        for version in DESIGNS:
            blank, counts = _blank(name, version), Counter[str]()
            for number in range(photos):
                rng = np.random.default_rng([SETS.index(name), number])
                counts += _successes(simulator.photo(blank, [], _conditions(name, rng), rng))
            figures = ", ".join(f"{what} {count}" for what, count in counts.items())
            click.echo(f"{name}, layout {version}, of {photos * len(blank.origins)} sheets: {figures}")


if __name__ == "__main__":
    main()
