"""The sheet's own icons as SVG, so that the page and the print look alike."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import cast

from sheetgen.drawing.colour import Colour
from sheetgen.drawing.icons import Icon, draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen, Point, Rect
from templates.loader import load_template


@cache
def icon_svg(icon: Icon) -> str:
    """Raises KeyError if there is no such icon."""
    pen = _SvgPen()
    draw_icon(cast(Pen, pen), Palette.of(load_template().look), icon, 50, 50, 100)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(pen.parts)}</svg>'
    )


class _SvgPen:
    """As much of a Pen as icons use."""

    def __init__(self) -> None:
        self.parts: list[str] = []

    @contextmanager
    def at(
        self, x: float, y: float, *, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        across = -scale if mirror else scale
        self.parts.append(f'<g transform="translate({x} {y}) rotate({turn}) scale({across} {scale})">')
        yield
        self.parts.append("</g>")

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        draw()

    def rect(self, rect: Rect, *paint: Colour | float | None, radius: float = 0) -> None:
        x, y, width, height = rect
        self._shape(f'rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"', paint)

    def circle(self, x: float, y: float, radius: float, *paint: Colour | float | None) -> None:
        self._shape(f'circle cx="{x}" cy="{y}" r="{radius}"', paint)

    def line(self, points: Sequence[Point], *paint: Colour | float, dash: Sequence[float] = ()) -> None:
        self.path(_through(points), None, *paint, dash=dash)

    def polygon(self, points: Sequence[Point], *paint: Colour | float | None) -> None:
        self.path(f"{_through(points)} Z", *paint)

    def path(self, outline: str, *paint: Colour | float | None, dash: Sequence[float] = ()) -> None:
        self._shape(f'path d="{outline}" stroke-dasharray="{" ".join(map(str, dash)) or "none"}"', paint)

    def _shape(self, element: str, paint: Sequence[Colour | float | None]) -> None:
        fill, stroke, width = (_value(part) for part in (*paint, None, None, None)[:3])
        outline = "" if stroke == "none" else f' stroke="{stroke}" stroke-width="{width}"'
        self.parts.append(f'<{element} fill="{fill}"{outline}/>')


def _through(points: Sequence[Point]) -> str:
    return "M " + " L ".join(f"{x} {y}" for x, y in points)


def _value(part: Colour | float | None) -> str:
    if isinstance(part, Colour):
        return "#" + bytes(round(channel * 255) for channel in part).hex()
    return "none" if part is None else str(part)
