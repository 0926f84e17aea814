"""The lengths in which layouts 2 and 3 differ, in units."""

from typing import NamedTuple


class Measures(NamedTuple):
    version: int
    top_marker: float  # the middle one, from the left
    bottom_marker: float  # and from the right
    name_width: float
    band_gap: float  # between the town and the header, and between the board and the sums
    board_gap: float
    lot_height: tuple[float, float]  # least and most
    roof_height: tuple[float, float]
    hedge_width: tuple[float, float]


LAYOUT_2 = Measures(
    version=2,
    top_marker=85.0,
    bottom_marker=94.0,
    name_width=40.0,
    band_gap=0.8,
    board_gap=0.6,
    lot_height=(9.8, 12.0),
    roof_height=(5.4, 7.4),
    hedge_width=(2.6, 3.6),
)
