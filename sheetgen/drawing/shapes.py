"""What an icon needs of a pen, so that one drawing serves the PDF and the web page."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager
from math import cos, pi, sin
from typing import Protocol

from sheetgen.drawing.colour import Colour

Point = tuple[float, float]
Rect = tuple[float, float, float, float]
"""Left, top, width and height."""

HAIRLINE_MM = 0.2


class ShapePen(Protocol):
    """Shapes take a `fill`, a `stroke` or both; `width` is the stroke's. y runs downwards."""

    def at(
        self, x: float, y: float, *, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> AbstractContextManager[None]:
        """Move the origin, then turn clockwise by degrees, scale, and mirror left and right."""

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Draw something that is the same whenever its key is."""

    def rect(
        self,
        rect: Rect,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        radius: float = 0,
    ) -> None: ...

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
    ) -> None: ...

    def path(
        self,
        outline: str,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        """An outline in SVG's notation, of the commands M, L, C and Z. L and C may repeat their numbers."""

    def line(
        self,
        points: Sequence[Point],
        stroke: Colour,
        width: float = HAIRLINE_MM,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        """With round ends, so a dash of (0, gap) gives dots."""
        self.path(_through(points), None, stroke, width, dash=dash)

    def polygon(
        self,
        points: Sequence[Point],
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
    ) -> None:
        self.path(f"{_through(points)} Z", fill, stroke, width)


def _through(points: Sequence[Point]) -> str:
    return "M " + " L ".join(f"{x} {y}" for x, y in points)


def star(points: int, outer: float, inner: float) -> list[Point]:
    corners = [(inner if step % 2 else outer, pi * step / points) for step in range(2 * points)]
    return [(radius * sin(angle), -radius * cos(angle)) for radius, angle in corners]
