"""The icons as SVG, so that a web page and the print look alike."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager

from sheetgen.drawing.colour import Colour
from sheetgen.drawing.icons import Icon, draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.shapes import HAIRLINE_MM, Rect, ShapePen


def icon_svg(icon: Icon, palette: Palette) -> str:
    pen = SvgPen()
    draw_icon(pen, palette, icon, 50, 50, 100)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(pen.elements)}</svg>'
    )


class SvgPen(ShapePen):
    def __init__(self) -> None:
        self.elements: list[str] = []

    @contextmanager
    def at(
        self, x: float, y: float, *, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        across = -scale if mirror else scale
        self.elements.append(f'<g transform="translate({x} {y}) rotate({turn}) scale({across} {scale})">')
        yield
        self.elements.append("</g>")

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        draw()

    def rect(
        self,
        rect: Rect,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        radius: float = 0,
    ) -> None:
        x, y, w, h = rect
        self._shape(f'rect x="{x}" y="{y}" width="{w}" height="{h}" rx="{radius}"', fill, stroke, width)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
    ) -> None:
        self._shape(f'circle cx="{x}" cy="{y}" r="{radius}"', fill, stroke, width)

    def path(
        self,
        outline: str,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        dashes = f' stroke-dasharray="{" ".join(map(str, dash))}"' if dash else ""
        self._shape(f'path d="{outline}"{dashes}', fill, stroke, width)

    def _shape(self, element: str, fill: Colour | None, stroke: Colour | None, width: float) -> None:
        outline = f' stroke="{_paint(stroke)}" stroke-width="{width}"' if stroke else ""
        self.elements.append(f'<{element} fill="{_paint(fill)}"{outline}/>')


def _paint(colour: Colour | None) -> str:
    return "#" + bytes(round(channel * 255) for channel in colour).hex() if colour else "none"
