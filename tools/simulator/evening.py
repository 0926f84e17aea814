"""From records to the photo that a player would send."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.editing import record_to_fields
from scanner.rules.game import Game
from scanner.rules.record import Record
from scanner.rules.scoring import score_town, temp_points
from scanner.vision.arrays import Pixels
from templates.town.model import PENALTIES
from tools.simulator.camera import as_jpeg, light_fields, photograph, scan
from tools.simulator.damage import DAMAGE, Page
from tools.simulator.habits import ordinary_habits, with_habits
from tools.simulator.hands import Split, load_hands
from tools.simulator.paper import Blank, as_printed, photocopied, rendered
from tools.simulator.pens import InkLayer, highlighter, ink_pen
from tools.simulator.player import Player
from tools.simulator.real_paper import on_a4, real_papers
from tools.simulator.tiers import Conditions
from tools.simulator.writer import Writer

LEAST_PAGE_SIDE_PX = 2400
LEAST_PAD_SIDE_PX = 1700
PAD_COLOUR_VARIETY = 1.6  # more than in training
# The height of digits.
FULL_SIZE_MM, HALF_SIZE_MM, PAD_MM = (5.0, 9.0), (4.0, 6.5), (4.0, 8.0)


def with_sums(records: Sequence[Record], working: bool) -> list[Record]:
    """The sheets of one table, added up rightly by their players."""
    summed = []
    for record, (temps, _) in zip(records, temp_points(records, Game(players=len(records))), strict=True):
        score = score_town(AnalysedRecord(record), temps)
        sums = {part: score.parts[part] for part in (*record.rules.score_parts, "total")}
        sums |= {part: -sums[part] for part in PENALTIES}
        sums["penalties"] = sums["roundabouts"] + sums["refusals"]
        summed.append(replace(record, written=sums | (dict(score.working) if working else {})))
    return summed


def as_it_fits(record: Record, blank: Blank) -> Record:
    """Without the sums that this sheet has no box for."""
    written = {
        key: points for key, points in record.written.items() if f"written.{key}" in blank.layout.fields
    }
    return replace(record, written=written)


@dataclass(frozen=True)
class Simulator:
    data: Path
    split: Split
    for_measuring: bool = False  # with the writers whose hands may be in no published picture

    def photo(self, blank: Blank, records: Sequence[Record], conditions: Conditions, rng: Generator) -> bytes:
        """A JPEG of the page, with each of its sheets filled in by one person."""
        page = self.printed(blank, conditions, rng)
        for sheet, record in enumerate(records):
            self._fill_in(page, blank, sheet, record, conditions, rng)
        for name in conditions.damage:
            DAMAGE[name](page, rng)
        return self.photograph(blank, page.picture, conditions, rng)

    def printed(self, blank: Blank, conditions: Conditions, rng: Generator) -> Page:
        side_px = max(conditions.shot.long_side_px, LEAST_PAGE_SIDE_PX)
        side_px = side_px * LEAST_PAD_SIDE_PX // LEAST_PAGE_SIDE_PX if blank.is_pad else side_px
        width_px = round(side_px * blank.size_mm[0] / max(blank.size_mm))
        px_per_mm = width_px / blank.size_mm[0]
        picture = as_printed(
            rendered(blank, width_px), px_per_mm, PAD_COLOUR_VARIETY if blank.is_pad else 1, rng
        )
        picture = photocopied(picture, rng) if conditions.photocopy else picture
        return Page(picture, px_per_mm, np.zeros(picture.shape[:2], np.uint8))

    def _fill_in(
        self, page: Page, blank: Blank, sheet: int, record: Record, conditions: Conditions, rng: Generator
    ) -> None:
        hands = load_hands(self.data, self.split, self.for_measuring)
        digit_mm = PAD_MM if blank.is_pad else FULL_SIZE_MM if blank.layout.frame.unit > 1 else HALF_SIZE_MM
        habits = with_habits(ordinary_habits(hands, rng.uniform(*digit_mm), rng), conditions.habits)
        second = highlighter(rng) if habits.second_pen == "highlighter" else ink_pen(rng)
        pens = [conditions.pen, second] if habits.second_pen else [conditions.pen]
        inks = [InkLayer(page.picture.shape, page.px_per_mm, pen, rng) for pen in pens]
        writer = Writer(inks[0], hands, habits, blank.layout.scale, rng)
        sums = {f"written.{key}": str(points) for key, points in record.written.items()}
        Player(writer, inks, blank.boxes(sheet), blank, sheet).fill_in(record_to_fields(record) | sums)
        for ink in inks:
            if habits.smears:
                ink.smear()
            ink.onto(page.picture)

    def photograph(self, blank: Blank, page: Pixels, conditions: Conditions, rng: Generator) -> bytes:
        if conditions.medium == "scanner":
            return scan(page, conditions.shot, rng)
        if conditions.medium == "camera":
            lights = light_fields(self.data, self.split)
            return photograph(page, blank.size_mm, conditions.shot, lights[rng.integers(len(lights))], rng)
        is_crumpled = conditions.medium == "crumpled paper"
        papers = [paper for paper in real_papers(self.data, self.split) if paper.is_crumpled == is_crumpled]
        photo = papers[rng.integers(len(papers))].printed_with(
            on_a4(page, rng) if blank.is_pad else page, rng
        )
        return as_jpeg(photo, conditions.shot.jpeg_quality)
