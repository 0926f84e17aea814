"""Good photos of 12 megapixels, as a phone saves them."""

from dataclasses import replace
from pathlib import Path

from templates.town.loader import BUILT_IN_NAMES, load_template
from tools.evaluation.cases import case_rng
from tools.evaluation.games import played_game
from tools.options import ROOT
from tools.simulator.evening import Simulator
from tools.simulator.paper import our_blank, pad_blank
from tools.simulator.tiers import random_conditions

FOLDER = ROOT / "build" / "bench"
LONG_SIDE_PX = 4032
JPEG_QUALITY = 92
COUNT = 8


def large_photo(data: Path, number: int, is_pad: bool = False) -> Path:
    """Made once, and kept."""
    file = FOLDER / f"{number}{'-pad' * is_pad}.jpg"
    if not file.exists():
        simulator = Simulator(data, "test")
        rng, template = (
            case_rng(simulator, "bench", number),
            load_template(BUILT_IN_NAMES[0 if is_pad else number % 2]),
        )
        conditions = random_conditions("good", rng)
        shot = replace(conditions.shot, long_side_px=LONG_SIDE_PX, jpeg_quality=JPEG_QUALITY)
        blank = pad_blank(data) if is_pad else our_blank(template)
        records = played_game(template, rng).records[:1]
        FOLDER.mkdir(parents=True, exist_ok=True)
        file.write_bytes(simulator.photo(blank, records, replace(conditions, shot=shot), rng))
    return file


def large_photos(data: Path, is_pad: bool = False) -> list[Path]:
    return [large_photo(data, number, is_pad) for number in range(COUNT)]
