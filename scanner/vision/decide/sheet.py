"""From a sheet that was found to the value of each of its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from scanner.rules.analysis import AnalysedRecord
from scanner.rules.doubt import Doubt
from scanner.rules.editing import record_from_fields
from scanner.rules.variant import variant_rules
from scanner.vision.arrays import Pixels
from scanner.vision.decide.choice import choose
from scanner.vision.decide.streets import expected_numbers, fit
from scanner.vision.find.finder import Found
from scanner.vision.find.quality import HIDDEN
from scanner.vision.ink import tesseract
from scanner.vision.ink.evidence import Evidence, gather_evidence
from scanner.vision.ink.flat import flat_sheet
from scanner.vision.ink.looks import Odds
from scanner.vision.ink.twins import with_twins_chosen
from scanner.vision.ink.vocabulary import HOUSES
from scanner.vision.result import Engine
from templates.errors import Problem
from templates.layouts.layout import Layout
from templates.town.model import Template


@dataclass(frozen=True)
class Entries:
    """What the player put on a sheet."""

    layout: Layout  # with each field where it was read
    evidence: Evidence
    values: dict[str, str]
    doubts: tuple[Doubt, ...]
    suggested_name: str
    notes: tuple[Problem, ...]


async def read_entries(rgb: Pixels, found: Found, engine: Engine) -> Entries:
    sheet = await with_twins_chosen(await flat_sheet(rgb, found.surface, found.layout))
    surface, layout = found.surface, sheet.layout
    covered = frozenset(field for field, share in found.visibility.items() if share < HIDDEN)
    evidence = await gather_evidence(sheet, covered, partial(drawn_over, found.template))
    evidence = replace(evidence, unsure_values=found.unsure_values)
    values, doubts = choose(found.template, evidence)
    if engine == "tesseract":
        values, doubts = tesseract.reread_numbers(rgb, surface, layout.fields, values, doubts)
    if found.printed_name or not tesseract.CAN_RUN or not tesseract.has_name(sheet):
        return Entries(layout, evidence, values, tuple(doubts), "", ())
    if not tesseract.is_installed():
        advice = Problem("photo.names_need_tesseract", how_to_install=tesseract.HOW_TO_INSTALL)
        return Entries(layout, evidence, values, tuple(doubts), "", (advice,))
    return Entries(
        layout, evidence, values, tuple(doubts), tesseract.read_name(rgb, surface, layout.fields["name"]), ()
    )


def drawn_over(template: Template, looks: Mapping[str, Odds]) -> set[str]:
    """The fields that a player draws across for the town's variants, if the streets read as they seem to."""
    if not template.rules.variants:
        return set()
    lots = {
        lot: max(looks[lot], key=lambda look: looks[lot][look] * fit(look, fits))
        for lot, fits in expected_numbers(template.rules, looks).items()
    }
    houses = AnalysedRecord(
        record_from_fields(template, {lot: look for lot, look in lots.items() if look in HOUSES})
    )
    return {field for variant in variant_rules(template.rules) for field in variant.drawn_over(houses)}
