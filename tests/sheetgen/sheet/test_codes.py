import cv2
import numpy as np

from sheetgen.sheet.codes import marker_grid
from templates.layouts.frame import MARKER_DICTIONARY
from templates.layouts.registry import DESIGNS


def test_every_marker_is_opencvs():
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, MARKER_DICTIONARY))
    for marker in {
        marker for design in DESIGNS.values() for frame in design.frames for marker in frame.markers
    }:
        assert np.array_equal(marker_grid(marker), cv2.aruco.generateImageMarker(dictionary, marker, 7) == 0)
