"""Bytes as the modules of a QR code."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

Grid = Sequence[Sequence[bool]]
"""Rows of modules; True is black."""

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
    return min((_encoded(payload, ec_level=level, data_mask=mask) for mask in _MASKS), key=_penalty)


def _strongest(payload: bytes) -> tuple[str, Grid]:
    return min(((level, _encoded(payload, ec_level=level)) for level in "HQM"), key=lambda code: len(code[1]))


def _encoded(payload: bytes, **options: str | int) -> Grid:
    import zxingcpp

    code = zxingcpp.create_barcode(payload, zxingcpp.BarcodeFormat.QRCode, eci=0, **options)
    image: Any = code.to_image(add_quiet_zones=False)  # the stubs do not know it for a buffer of rows
    rows: Any = memoryview(image).tolist()
    return [[level == 0 for level in row] for row in rows]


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
