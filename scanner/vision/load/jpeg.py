"""The parts of a JPEG, and sound ones that a decoder would call damaged."""

import re
from collections.abc import Iterator

END, SCAN, PROGRESSIVE_FRAME = b"\xff\xd9", b"\xff\xda", b"\xff\xc2"
EXIF, COLOUR_PROFILE = b"\xff\xe1", b"\xff\xe2"
_FRAME_MARKERS = (b"\xff\xc0", b"\xff\xc1", PROGRESSIVE_FRAME)
_UNKNOWN_HEIGHTS = (b"\0\0", b"\xff\xff")
_NUMBER_OF_LINES = re.compile(rb"\xff\xdc\0\x04(..)", re.DOTALL)
_MOST_SEGMENTS = 1000  # before the first scan
_FILLER_BYTES = 256


def segments(data: bytes) -> Iterator[tuple[bytes, int, int]]:
    """The marker, start and end of each, up to that of the first scan."""
    start = 2
    for _ in range(_MOST_SEGMENTS):
        marker, end = data[start : start + 2], start + 2 + int.from_bytes(data[start + 2 : start + 4])
        yield marker, start, end
        if marker == SCAN or end >= len(data):
            return
        start = end


def with_true_height(data: bytes) -> bytes:
    """A feeder does not know a page's length when it starts, and gives it afterwards, in a DNL segment."""
    height = next((start + 5 for marker, start, _ in segments(data) if marker in _FRAME_MARKERS), len(data))
    if data.startswith(_UNKNOWN_HEIGHTS, height) and (lines := _NUMBER_OF_LINES.search(data, height)):
        return data[:height] + lines[1] + data[height + 2 : lines.start()] + data[lines.end() :]
    return data


def endings(data: bytes) -> Iterator[bytes]:
    """The file with two different fillers, and an end marker."""
    return (data.removesuffix(b"\xff") + filler * _FILLER_BYTES + END for filler in (b"\0", b"\xaa"))
