"""What is loaded only when it is first needed."""

from collections.abc import Mapping
from typing import Any

import worker  # the JavaScript side: worker/python.js


class NotLoaded(BaseException):
    """Loading must be awaited, and the code that finds the need cannot wait. So its request starts again.

    It is no Exception, as nothing on the way may take it for a failure.
    """

    def __init__(self, part: str) -> None:
        self.part = part


def library(part: str) -> Any:
    """A JavaScript one."""
    if not (loaded := worker.loaded(part)):
        raise NotLoaded(part)
    return loaded


class LaterPackages:
    """An import hook for the Python packages that have yet to be unpacked."""

    def __init__(self, parts: Mapping[str, str]) -> None:
        self._parts = parts  # by package

    def find_spec(self, name: str, *_: object) -> None:
        if name in self._parts:
            library(self._parts[name])
