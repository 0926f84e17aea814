"""From records to the photo that a player would send."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from numpy.random import Generator

from scanner.rules.editing import record_to_fields
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.scoring import score_town, temp_points
from scanner.rules.town import Town
from scanner.vision.arrays import Pixels
from tools.simulator.camera import light_fields, photograph
from tools.simulator.hands import Split, load_hands
from tools.simulator.paper import Print, as_printed, blank_page, with_coffee_ring
from tools.simulator.pens import InkLayer, Pen
from tools.simulator.player import Mess, Player, random_habits
from tools.simulator.tiers import FULL_SIZE_DIGIT_MM, HALF_SIZE_DIGIT_MM, Conditions

LEAST_PAGE_SIDE_PX = 2400


def with_sums(records: Sequence[Record], working: bool) -> list[Record]:
    """The sheets of one table, added up rightly by their players."""
    summed = []
    for record, (temps, _) in zip(records, temp_points(records, Game(players=len(records))), strict=True):
        score = score_town(Town(record), temps)
        sums = {part: abs(score.parts[part]) for part in record.rules.score_parts} | {"total": score.total}
        summed.append(replace(record, written=sums | (dict(score.working) if working else {})))
    return summed


@dataclass(frozen=True)
class Simulator:
    data: Path
    split: Split

    def write(
        self, job: Print, records: Sequence[Record], pen: Pen, mess: Mess, side_px: int, rng: Generator
    ) -> Pixels:
        """The printed page, with each of its sheets filled in by one person."""
        page = as_printed(blank_page(job, max(side_px, LEAST_PAGE_SIDE_PX), colour=True), rng)
        layout, hands = job.page.layout, load_hands(self.data, self.split)
        ink = InkLayer(page.shape, page.shape[1] / job.page.page_size[0], pen, rng)
        digit_mm = FULL_SIZE_DIGIT_MM if layout.frame.unit > 1 else HALF_SIZE_DIGIT_MM
        for sheet, record in enumerate(records):
            player = Player(ink, hands, random_habits(hands, digit_mm, rng), mess, layout.scale, rng)
            player.fill_in(job.boxes(sheet), record_to_fields(record))
        page = ink.onto(page)
        return with_coffee_ring(page, job.page.page_size, rng) if rng.random() < mess.coffee else page

    def photograph(self, job: Print, page: Pixels, conditions: Conditions, rng: Generator) -> bytes:
        lights = light_fields(self.data, self.split)
        return photograph(page, job.page.page_size, conditions.shot, lights[rng.integers(len(lights))], rng)

    def photo(
        self, job: Print, records: Sequence[Record], conditions: Conditions, mess: Mess, rng: Generator
    ) -> bytes:
        page = self.write(job, records, conditions.pen, mess, conditions.shot.long_side_px, rng)
        return self.photograph(job, page, conditions, rng)
