"""A field that is printed in two places is read where the player ringed it."""

from dataclasses import replace

from scanner.vision.ink.flat import FlatSheet
from scanner.vision.ink.looks import mark_looks
from scanner.vision.ink.vocabulary import RINGED

IF_HIDDEN = 0.5  # the chance of a ring that cannot be seen


async def with_twins_chosen(sheet: FlatSheet) -> FlatSheet:
    layout = sheet.layout
    if not layout.twins:
        return sheet
    own = await _ring_chances(sheet)
    other = await _ring_chances(replace(sheet, layout=replace(layout, fields=layout.twins)))
    chosen = {field: box for field, box in layout.twins.items() if other[field] > own[field]}
    return replace(sheet, layout=replace(layout, fields={**layout.fields, **chosen}))


async def _ring_chances(sheet: FlatSheet) -> dict[str, float]:
    looks = await mark_looks(sheet, list(sheet.layout.twins))
    return {field: max(odds[RINGED], IF_HIDDEN * sheet.hides(field)) for field, odds in looks.items()}
