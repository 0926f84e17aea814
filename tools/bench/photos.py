"""Good photos of 12 megapixels, as a phone saves them."""

from dataclasses import replace
from pathlib import Path

from templates.loader import BUILT_IN_NAMES, load_template
from tools.evaluation.cases import case_rng, played_records
from tools.options import ROOT
from tools.simulator.evening import Simulator
from tools.simulator.paper import Print
from tools.simulator.player import Mess
from tools.simulator.tiers import random_conditions

FOLDER = ROOT / "build" / "bench"
LONG_SIDE_PX = 4032
JPEG_QUALITY = 92
COUNT = 8


def large_photo(data: Path, number: int, player: str = "") -> Path:
    """Made once, and kept."""
    file = FOLDER / f"{number}{player}.jpg"
    if not file.exists():
        simulator = Simulator(data, "test")
        rng, template = case_rng(simulator, "bench", number), load_template(BUILT_IN_NAMES[number % 2])
        conditions = random_conditions("good", rng)
        shot = replace(conditions.shot, long_side_px=LONG_SIDE_PX, jpeg_quality=JPEG_QUALITY)
        job, records = Print(template, players=(player,) * bool(player)), played_records(template, rng)[:1]
        FOLDER.mkdir(parents=True, exist_ok=True)
        file.write_bytes(simulator.photo(job, records, replace(conditions, shot=shot), Mess(), rng))
    return file


def large_photos(data: Path) -> list[Path]:
    return [large_photo(data, number) for number in range(COUNT)]
