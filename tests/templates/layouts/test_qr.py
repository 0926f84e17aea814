import random

import numpy as np
import pytest
import zxingcpp

from templates.layouts.codes.qr import pinned_grid, qr_grid


def decoded(grid):
    pixels = np.pad(np.where(grid, 0, 255).astype(np.uint8), 4, constant_values=255)
    (code,) = zxingcpp.read_barcodes(pixels.repeat(3, 0).repeat(3, 1))
    return code


@pytest.mark.parametrize(
    ("length", "modules", "level"),
    [
        (7, 21, "H"),
        (11, 21, "Q"),
        (14, 21, "M"),
        (15, 25, "Q"),
        (62, 33, "M"),
        (106, 41, "M"),
        (107, 45, "M"),
    ],
)
@pytest.mark.parametrize("encode", [qr_grid, pinned_grid])
def test_a_code_is_the_smallest_then_the_strongest(encode, length, modules, level):
    payload = random.Random(length).randbytes(length)
    grid = encode(payload)
    code = decoded(grid)
    assert (len(grid), code.ec_level, code.bytes) == (modules, level, payload)
