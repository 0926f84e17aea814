"""What a computer and a browser each do in their own way."""

from typing import Generic, TypeVar

Interface = TypeVar("Interface")


class PlatformPart(Generic[Interface]):
    """A process runs on one platform. Its side is the native one, unless another is passed in at the start.

    A native side imports its library on first use, as a browser has none of them.
    """

    def __init__(self, native: Interface) -> None:
        self.side = native
