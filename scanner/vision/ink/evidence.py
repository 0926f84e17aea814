"""All that the ink alone says of a sheet."""

import dataclasses
from collections.abc import Callable, Mapping

from scanner.vision.arrays import Floats
from scanner.vision.ink.account import pale_values, perhaps_print, shaded_boxes, unexplained
from scanner.vision.ink.flat import FlatSheet
from scanner.vision.ink.looks import Odds, mixed, read_looks
from scanner.vision.ink.vocabulary import CANCELLED
from templates.town.fields import BLANK, MARKED, UNMARKED, field_kind

DROWNING_GRAIN = 7  # grey levels of noise, in which a fine pen can be lost
UNPLAYED_INK = 2e-4
MOST_PHANTOMS = 2  # unclear houses that noise may make on a sheet that was not played
PLAINLY_BLANK = 0.99
PRINT_FOR_INK = 0.1  # the chance, where print has been taken for ink nearby
PRINT_IF_PALE = 0.6
FIRM_MARK = 1e-4  # the chance that it is none


@dataclasses.dataclass(frozen=True)
class Evidence:
    looks: Mapping[str, Odds]  # for every field but the name, in the words of `vocabulary`
    hidden: frozenset[str] = frozenset()
    stray: frozenset[str] = frozenset()  # they look blank, but there is ink that no reading explains
    shapes: Mapping[str, Floats] = dataclasses.field(default_factory=dict)  # of the signs of each number
    unsure_values: frozenset[tuple[str, int]] = frozenset()  # as the finder says


async def gather_evidence(
    sheet: FlatSheet, covered: frozenset[str], drawn_over: Callable[[Mapping[str, Odds]], set[str]]
) -> Evidence:
    """`covered` are the fields whose print the finder could not see. Those `drawn_over` have stray ink."""
    looks, shapes = await read_looks(sheet)
    blankness = {field: sum(odds.get(blank, 0) for blank in BLANK) for field, odds in looks.items()}
    filled = {field for field, chance in blankness.items() if chance < 0.5}
    if _is_unplayed([chance for field, chance in blankness.items() if field_kind(field) == "lot"]):
        return Evidence({field: _leaning_to_blank(odds) for field, odds in looks.items()}, covered)
    hidden = set(filter(sheet.hides, looks))
    empty_lots = (field for field in looks.keys() - filled if field_kind(field) == "lot")
    hidden |= {lot for lot in empty_lots if sheet.grain(sheet.layout.fields[lot]) > DROWNING_GRAIN}
    # Shading hides a box's outline from the finder, and looks like a mark that was scribbled out.
    shaded = shaded_boxes(sheet, filled)
    looks |= {
        box: looks[box] | {MARKED: looks[box][MARKED] + looks[box][CANCELLED], CANCELLED: 0} for box in shaded
    }
    unsure = perhaps_print(sheet, {field for field in filled if blankness[field] < FIRM_MARK}) & filled
    looks |= {box: mixed(looks[box], {UNMARKED: 1}, PRINT_FOR_INK) for box in unsure}
    looks |= {box: mixed(looks[box], {UNMARKED: 1}, PRINT_IF_PALE) for box in pale_values(sheet, filled)}
    stray = unexplained(sheet, filled) - drawn_over(looks)
    return Evidence(looks, (covered - shaded) | hidden, frozenset(stray), shapes)


def _is_unplayed(blankness: list[float]) -> bool:
    """Of each lot. Noise leaves many lots unclear, and may tip one or two; a lone faint digit does not."""
    houses = sum(chance < 0.5 for chance in blankness)
    unclear = sum(0.5 <= chance < PLAINLY_BLANK for chance in blankness)
    return not houses or (houses <= MOST_PHANTOMS < unclear and min(blankness) > 1 - PLAINLY_BLANK)


def _leaning_to_blank(odds: Odds) -> Odds:
    """On a sheet with no clear house, what is unclear is a shadow or print rather than ink."""
    leaning = {look: chance if look in BLANK else chance * UNPLAYED_INK for look, chance in odds.items()}
    return {look: chance / sum(leaning.values()) for look, chance in leaning.items()}
