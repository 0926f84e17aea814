"""The kinds of array that pass between the stages."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

# OpenCV's own annotations do not keep an array's element type, so these cannot either.
Pixels = NDArray[Any]
"""A picture of 8 bits a channel: grey, or RGB."""

Floats = NDArray[Any]
"""Points, matrices, probabilities and other real numbers."""

LOG_BRIGHTNESS = np.log(np.arange(256, dtype=np.float32) + 10)
"""A table for `cv2.LUT`. Differences of these are the same in light and shade, but for the darkest noise."""


def percentile(values: ArrayLike, percent: float = 50) -> float:
    """As NumPy's own, which is several times slower and imports its masked arrays on first use."""
    flat = np.ravel(values)
    below, share = divmod((len(flat) - 1) * percent / 100, 1)
    ranks = [int(below), min(int(below) + 1, len(flat) - 1)]
    low, high = np.partition(flat, ranks)[ranks].tolist()
    return float(low + share * (high - low))
