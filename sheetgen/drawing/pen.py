"""Drawing in millimetres from the top left, with y downwards, as layouts are measured."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Final, Literal

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from sheetgen.drawing.colour import BLACK, Colour
from sheetgen.drawing.fonts import CAP_HEIGHT, Fonts, Weight, shrinking
from sheetgen.drawing.shapes import HAIRLINE_MM, Point, Rect, ShapePen

__all__ = ["HAIRLINE_MM", "LINE_SPACING", "Align", "Pen", "Point", "Rect"]

Align = Literal["left", "centre", "right"]

LINE_SPACING = 1.2  # of the size
_SHRINK_STEP = 0.95
_STAMP_REACH = 2000  # a stamp is clipped this far from its origin
_ALIGN_SHARE = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MITRE: Final = 0
_ROUND: Final = 1
_NON_ZERO_FILL = 1


class Pen(ShapePen):
    """Draws shapes and text on the pages of a PDF."""

    def __init__(self, canvas: Canvas, fonts: Fonts) -> None:
        self.fonts = fonts
        self._canvas = canvas
        self._stamps: dict[Hashable, str] = {}

    @contextmanager
    def at(
        self, x: float, y: float, *, scale: float = 1, turn: float = 0, mirror: bool = False
    ) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if mirror else scale, scale)
        yield
        self._canvas.restoreState()

    @contextmanager
    def clipped(self, rect: Rect, radius: float = 0) -> Iterator[None]:
        self._canvas.saveState()
        self._canvas.clipPath(self._rect_path(rect, radius), stroke=0, fill=0)
        yield
        self._canvas.restoreState()

    def stamp(self, key: Hashable, draw: Callable[[], None]) -> None:
        """If this key was drawn before, the file only refers to that drawing."""
        if key not in self._stamps:
            self._stamps[key] = f"S{len(self._stamps)}"
            self._canvas.beginForm(
                self._stamps[key], -_STAMP_REACH, -_STAMP_REACH, _STAMP_REACH, _STAMP_REACH
            )
            draw()
            self._canvas.endForm()
        self._canvas.doForm(self._stamps[key])

    def rect(
        self,
        rect: Rect,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        radius: float = 0,
    ) -> None:
        self._paint(self._rect_path(rect, radius), fill, stroke, width, join=_MITRE)

    def rects(self, rects: Iterable[Rect], fill: Colour) -> None:
        """As one shape, so that no seam shows where two touch."""
        path = self._canvas.beginPath()
        for rect in rects:
            path.rect(*rect)
        self._paint(path, fill, None, 0)

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
    ) -> None:
        path = self._canvas.beginPath()
        path.circle(x, y, radius)
        path.close()
        self._paint(path, fill, stroke, width)

    def path(
        self,
        outline: str,
        fill: Colour | None = None,
        stroke: Colour | None = None,
        width: float = HAIRLINE_MM,
        *,
        dash: Sequence[float] = (),
    ) -> None:
        path = self._canvas.beginPath()
        for command, text in re.findall(r"([MLCZ])([^MLCZ]*)", outline):
            numbers = [float(number) for number in text.replace(",", " ").split()]
            if command == "M":
                path.moveTo(*numbers)
            elif command == "L":
                for start in range(0, len(numbers), 2):
                    path.lineTo(*numbers[start : start + 2])
            elif command == "C":
                for start in range(0, len(numbers), 6):
                    path.curveTo(*numbers[start : start + 6])
            else:
                path.close()
        self._paint(path, fill, stroke, width, dash=dash)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = BLACK,
        *,
        weight: Weight = "regular",
        align: Align = "left",
        fit: float | None = None,
    ) -> float:
        """One line whose capitals are centred on `y`, shrunk to be at most `fit` wide. Returns its width."""
        if fit is not None:
            size = self.fonts.fit(text, size, fit, weight)
        width = self.fonts.width(text, size, weight)
        if not width:
            return 0
        line = self._canvas.beginText()
        line.setTextTransform(1, 0, 0, -1, x - width * _ALIGN_SHARE[align], y + size * CAP_HEIGHT / 2)
        for font, piece in self.fonts.runs(text, weight):
            line.setFont(font, size)
            line.textOut(piece)
        self._set_fill(colour)
        self._canvas.drawText(line)
        return width

    def paragraph(
        self,
        text: str,
        rect: Rect,
        size: float,
        colour: Colour = BLACK,
        *,
        weight: Weight = "regular",
        align: Align = "left",
        middle: bool = False,
    ) -> float:
        """Wrapped text, shrunk until it fits, at the top of `rect` or evened out in its middle.

        Returns its height.
        """
        left, top, width, height = rect
        if width <= 0 or height <= 0:
            return 0
        lines, size = self._wrap_to_fit(text, size, width, height, weight)
        step = size * LINE_SPACING
        if middle:
            lines = self._balanced(text, lines, size, width, weight)
            top += (height - step * len(lines)) / 2
        x = left + width * _ALIGN_SHARE[align]
        for row, line in enumerate(lines):
            self.text(line, x, top + step * (row + 0.5), size, colour, weight=weight, align=align)
        return step * len(lines)

    def _wrap_to_fit(
        self, text: str, largest: float, width: float, height: float, weight: Weight
    ) -> tuple[list[str], float]:
        for size in shrinking(largest, _SHRINK_STEP):
            lines = self.fonts.wrap(text, size, width, weight)
            narrow = all(self.fonts.width(line, size, weight) <= width for line in lines)
            if narrow and len(lines) * size * LINE_SPACING <= height:
                break
        return lines, size

    def _balanced(self, text: str, lines: list[str], size: float, width: float, weight: Weight) -> list[str]:
        """As many lines, but of more even lengths, so that no word is left alone on the last."""
        for room in shrinking(width * _SHRINK_STEP, _SHRINK_STEP):
            if room * len(lines) <= width:
                break
            narrower = self.fonts.wrap(text, size, room, weight)
            if len(narrower) > len(lines):
                break
            lines = narrower
        return lines

    def _rect_path(self, rect: Rect, radius: float) -> PDFPathObject:
        path = self._canvas.beginPath()
        x, y, width, height = rect
        if radius:
            path.roundRect(x, y, width, height, min(radius, width / 2, height / 2))
        else:
            path.rect(x, y, width, height)
        return path

    def _paint(
        self,
        path: PDFPathObject,
        fill: Colour | None,
        stroke: Colour | None,
        width: float,
        *,
        dash: Sequence[float] = (),
        join: Literal[0, 1] = _ROUND,
    ) -> None:
        canvas = self._canvas
        if fill:
            self._set_fill(fill)
        if stroke:
            self._set_stroke(stroke)
            canvas.setLineWidth(width)
            canvas.setLineCap(_ROUND)
            canvas.setLineJoin(join)
            canvas.setDash(list(dash))
        canvas.drawPath(path, stroke=int(bool(stroke)), fill=int(bool(fill)), fillMode=_NON_ZERO_FILL)

    # Greys are given as greys, so that a printer uses black ink alone for them.
    def _set_fill(self, colour: Colour) -> None:
        if len(set(colour)) == 1:
            self._canvas.setFillGray(colour.red)
        else:
            self._canvas.setFillColorRGB(*colour)

    def _set_stroke(self, colour: Colour) -> None:
        if len(set(colour)) == 1:
            self._canvas.setStrokeGray(colour.red)
        else:
            self._canvas.setStrokeColorRGB(*colour)
