"""The markers and QR codes by which the reader finds a sheet and learns its rules."""

from collections.abc import Iterator
from itertools import groupby

from sheetgen.drawing.colour import BLACK, WHITE
from sheetgen.drawing.pen import Pen, Rect
from templates.layouts.codes.qr import pinned_grid
from templates.layouts.codes.qr_codec import Grid
from templates.layouts.frame import Box
from templates.layouts.page import PageLayout

# White round each, in units of the layout's scale.
MARKER_QUIET_ZONE = 1.2
CODE_QUIET_ZONE = 1.5

_MARKER_BITS = 5
# The black modules of ArUco's DICT_5X5_50 by id, row by row. Listed so that printing need not load OpenCV.
_MARKERS = (
    "0ba4d43 1e3f919 050f122 0fc6a08 0514adb 02bf7d2 12c2813 11deb94 0f29ecd "
    "0cec05a 0c311fc 05d253f 019d4ee 1a18e99 0030357 1ae1c80 16858a7 1415d90 "
    "109b23b 0f9e217 0d2258a 0af1bbf 094f35e 145ed21 0632fdc 05a668d 03c3174 "
    "1ddbdb9 1c4698d 1dbddc4 1d8c891 1c9778c 1bf2f31 1b55537 1b9bc45 1859015 "
    "1667553 17d2efe 16552e2 179c38d 152d7da 15ad061 127b608 13cf626 12581ce "
    "1169d85 1164668 106b7f9"
)


def quiet_zones(page: PageLayout) -> list[Box]:
    """Where artwork must not go."""
    layout = page.layout
    return [
        *(box.grown(MARKER_QUIET_ZONE * layout.scale) for box in page.frame.markers.values()),
        *(box.grown(CODE_QUIET_ZONE * layout.scale) for box, _ in page.codes),
    ]


def draw_codes(pen: Pen, page: PageLayout) -> None:
    pen.rects(quiet_zones(page), WHITE)
    for marker, box in page.frame.markers.items():
        draw_grid(pen, marker_grid(marker), box)
    for box, payload in page.codes:
        draw_grid(pen, pinned_grid(payload), box)


def marker_grid(marker: int) -> Grid:
    bits = [bit == "1" for bit in f"{int(_MARKERS.split()[marker], 16):0{_MARKER_BITS**2}b}"]
    rows = [[True, *bits[start : start + _MARKER_BITS], True] for start in range(0, len(bits), _MARKER_BITS)]
    border = [True] * (_MARKER_BITS + 2)
    return [border, *rows, border]


def draw_grid(pen: Pen, grid: Grid, box: Box) -> None:
    with pen.at(box.x, box.y, scale=box.w / len(grid)):
        pen.rects(_black_runs(grid), BLACK)


def _black_runs(grid: Grid) -> Iterator[Rect]:
    for y, row in enumerate(grid):
        x = 0
        for black, run in groupby(row):
            length = len(list(run))
            if black:
                yield x, y, length, 1
            x += length
