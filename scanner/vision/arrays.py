"""Names for the kinds of array that pass between the stages."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's own annotations do not keep an array's element type, so these cannot either.
Pixels = NDArray[Any]
"""A picture of 8 bits a channel: grey, or RGB."""

Floats = NDArray[Any]
"""Points, matrices, probabilities and other real numbers."""
