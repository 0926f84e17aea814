"""Sound JPEGs that the decoder would call damaged."""

import re
from collections.abc import Iterator

_END = b"\xff\xd9"
_FRAME_MARKERS = (b"\xff\xc0", b"\xff\xc1", b"\xff\xc2")
_UNKNOWN_HEIGHTS = (b"\0\0", b"\xff\xff")
_NUMBER_OF_LINES = re.compile(rb"\xff\xdc\0\x04(..)", re.DOTALL)
_MOST_SEGMENTS = 1000  # before the frame's own
_FILLER_BYTES = 256


def with_true_height(data: bytes) -> bytes:
    """A feeder does not know a page's length when it starts, and gives it afterwards, in a DNL segment."""
    start = 2
    for _ in range(_MOST_SEGMENTS):
        if data.startswith(_FRAME_MARKERS, start):
            height = start + 5
            if data.startswith(_UNKNOWN_HEIGHTS, height) and (lines := _NUMBER_OF_LINES.search(data, height)):
                return data[:height] + lines[1] + data[height + 2 : lines.start()] + data[lines.end() :]
            break
        start += 2 + int.from_bytes(data[start + 2 : start + 4])
    return data


def endings(data: bytes) -> Iterator[bytes]:
    """The file with two different fillers, and an end marker."""
    return (data.removesuffix(b"\xff") + filler * _FILLER_BYTES + _END for filler in (b"\0", b"\xaa"))
