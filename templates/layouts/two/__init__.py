"""Where everything is on a sheet: layout version 2 and, with other `measures`, version 3.

A pure function of the rules' structure, the frame and the number of rule codes. The printer draws where this
says and the reader looks there, so a released layout never changes. The header and the line of sums are in
units of the frame. The town and the board between them are in units of the largest `scale` that fits.

Its areas are title, key, town, sums, street.S, road.S, parks.S, panel.T, estate.N, and row.FIELD in a
variant's panel.
"""

from functools import lru_cache
from itertools import product

from templates.layouts.frame import Box, MarkedFrame
from templates.layouts.layout import Layout
from templates.layouts.two import board, town
from templates.layouts.two.bands import BAND_HEIGHT, MARKED_FRAMES, RULE_CODE_GAP, place_bands
from templates.layouts.two.measures import LAYOUT_2, Measures
from templates.layouts.two.places import TIGHTEST_PITCH, Places
from templates.town.model import Rules

__all__ = ["MARKED_FRAMES", "sheet_layout"]

LEAST_TICK_PITCHES = (5.4, TIGHTEST_PITCH)  # a town shrinks before its tick boxes crowd
BOARD_SHARE = 0.42  # of the height that is left over; the town gets the rest


@lru_cache(maxsize=32)
def sheet_layout(
    rules: Rules, frame: MarkedFrame, rule_codes: int = 0, measures: Measures = LAYOUT_2
) -> Layout | None:
    """The layout, or None if the town does not fit the frame with fields large enough to read."""
    band, bounds = (BAND_HEIGHT + measures.band_gap) * frame.unit, frame.bounds
    middle = Box(bounds.x, bounds.y + band, bounds.w, bounds.h - 2 * band)
    codes = frame.rule_codes[:rule_codes]
    taken = [code.grown(RULE_CODE_GAP * frame.unit / 2) for code in codes]
    for least_pitch, percent in product(LEAST_TICK_PITCHES, range(round(frame.unit * 100), 99, -1)):
        scale = percent / 100
        room, *in_the_way = (box.scaled(1 / scale) for box in (middle, *taken))
        if places := _place_middle(rules, room, in_the_way, least_pitch, measures):
            sheet = places.scaled(scale) | place_bands(rules, frame, measures).scaled(frame.unit)
            return Layout(measures.version, frame, scale, sheet.fields, sheet.values, sheet.areas, codes)
    return None


def _place_middle(
    rules: Rules, middle: Box, codes: list[Box], least_pitch: float, measures: Measures
) -> Places | None:
    least_town = town.least_height(rules, measures)
    spare = middle.h - least_town - measures.board_gap - board.HEIGHT[0]
    below_codes = min((middle.bottom - code.bottom - measures.board_gap for code in codes), default=middle.h)
    if spare < 0 or below_codes < board.HEIGHT[0]:
        return None
    height = min(board.HEIGHT[1], board.HEIGHT[0] + spare * BOARD_SHARE, below_codes)
    streets = town.place_town(
        rules, middle._replace(h=middle.h - height - measures.board_gap), codes, least_pitch, measures
    )
    panels = streets and board.place_board(
        rules, middle._replace(y=middle.bottom - height, h=height), least_pitch
    )
    return streets | panels if streets and panels else None
