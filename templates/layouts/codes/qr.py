"""Bytes as the modules of a QR code."""

import re
from functools import lru_cache
from itertools import pairwise

from templates.layouts.codes.qr_codec import QR_CODEC, Grid

_MASKS = range(8)
_FORMAT_LINE, _TIMING_LINE = 8, 6


def qr_grid(payload: bytes) -> Grid:
    """The smallest code at level M, strengthened as far as that size allows."""
    return _strongest(payload)[1]


@lru_cache(maxsize=32)
def pinned_grid(payload: bytes) -> Grid:
    """The same, with the mask chosen by a rule that no new release of the library can change.

    The reader knows a blurred code by its look, so a town's codes must look the same for ever.
    """
    level = _strongest(payload)[0]
    return min((QR_CODEC.side.encode(payload, level, mask) for mask in _MASKS), key=_penalty)


def _strongest(payload: bytes) -> tuple[str, Grid]:
    codes = ((level, QR_CODEC.side.encode(payload, level)) for level in "HQM")
    return min(codes, key=lambda code: len(code[1]))


def _penalty(grid: Grid) -> int:
    """For runs, blocks, false finders and imbalance, with the format's modules taken as white."""
    size = len(grid)
    along = {*range(_FORMAT_LINE + 1), *range(size - _FORMAT_LINE, size)} - {_TIMING_LINE}
    blank = {cell for n in along for cell in ((n, _FORMAT_LINE), (_FORMAT_LINE, n))}
    rows = ["".join("01"[grid[y][x] and (x, y) not in blank] for x in range(size)) for y in range(size)]
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    runs = sum(len(run) - 2 for line in lines for run in re.findall("0{5,}|1{5,}", line))
    blocks = sum(len({*a[x : x + 2], *b[x : x + 2]}) == 1 for a, b in pairwise(rows) for x in range(size - 1))
    finders = sum(row[:-1].count("10111010000") for row in rows)
    return runs + 3 * blocks + 40 * finders + 10 * (abs(100 * "".join(rows).count("1") // size**2 - 50) // 5)
