"""Layout version 3: the design of layout 2, clear of what a printer leaves bare at the paper's short edges.

Its frames have the marker ids of layout 2's, as no others are free. They lie a little closer together, and
the sheet's code says which layout it is.
"""

from dataclasses import replace
from functools import partial

from templates.layouts import two
from templates.layouts.frame import (
    ARRANGEMENTS,
    BARE_EDGE,
    FRAMES,
    Arrangement,
    Frame,
    MarkedFrame,
)
from templates.layouts.two.bands import marked
from templates.layouts.two.measures import Measures

LAYOUT_3 = Measures(
    version=3,
    top_marker=80.0,
    bottom_marker=85.0,
    name_width=37.0,
    band_gap=0.4,
    board_gap=0.4,
    lot_height=(9.0, 12.0),
    roof_height=(4.9, 7.4),
    hedge_width=(2.4, 3.6),
)
EDGE = BARE_EDGE + 0.1
CUT_MARGINS = {"a4": 4.0, "letter": 2.9}  # on either side of the line between two sheets


def _on_paper(number: int, paper: str, per_page: int) -> tuple[MarkedFrame, Arrangement]:
    old = ARRANGEMENTS[paper, per_page]
    like, (width, height) = FRAMES[old.frame], old.page_size
    if per_page == 1:
        frame, page = replace(like, margins=(EDGE, like.margins[1])), replace(old, frame=number)
    else:  # each frame leaves out the bare strip at its end of the page, so that the two are alike
        strip = EDGE - CUT_MARGINS[paper]
        frame = Frame((width, height / 2 - strip), (like.margins[0], CUT_MARGINS[paper]), like.unit)
        page = Arrangement(old.page_size, number, ((0.0, strip), (0.0, height / 2)))
    return marked(old.frame, frame, LAYOUT_3), page


_ON_PAPER = {key: _on_paper(number, *key) for number, key in enumerate(ARRANGEMENTS)}
MARKED_FRAMES = tuple(frame for frame, _ in _ON_PAPER.values())
PAPERS = {key: page for key, (_, page) in _ON_PAPER.items()}

sheet_layout = partial(two.sheet_layout, measures=LAYOUT_3)
