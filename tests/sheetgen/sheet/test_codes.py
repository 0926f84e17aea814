import random

import cv2
import numpy as np
import pytest
import zxingcpp

from sheetgen.sheet.codes import marker_grid
from templates.layouts.codes.qr import qr_grid
from templates.layouts.frame import FRAMES, MARKER_DICTIONARY


def test_every_marker_is_opencvs():
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, MARKER_DICTIONARY))
    for marker in (marker for frame in FRAMES for marker in frame.markers):
        assert np.array_equal(marker_grid(marker), cv2.aruco.generateImageMarker(dictionary, marker, 7) == 0)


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
def test_a_code_is_the_smallest_then_the_strongest(length, modules, level):
    payload = random.Random(length).randbytes(length)
    grid = qr_grid(payload)
    code = decoded(grid)
    assert (len(grid), code.ec_level, code.bytes) == (modules, level, payload)


def test_digits_are_stored_as_bytes_too():
    assert decoded(qr_grid(b"12345678901")).ec_level == "Q"
