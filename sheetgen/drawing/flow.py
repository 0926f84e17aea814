"""Strips that run down a page, and on to the next."""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from sheetgen.drawing.pen import Pen

Canvas = TypeVar("Canvas")


class Strip(NamedTuple, Generic[Canvas]):
    """It is drawn from its top left."""

    height: float
    draw: Callable[[Canvas], None]


def paginate(strips: Iterable[Strip[Canvas]], room: float) -> list[list[Strip[Canvas]]]:
    pages: list[list[Strip[Canvas]]] = [[]]
    for strip in strips:
        if sum(placed.height for placed in pages[-1]) + strip.height > room:
            pages.append([])
        pages[-1].append(strip)
    return pages


def draw_down(pen: Pen, canvas: Canvas, strips: Iterable[Strip[Canvas]], top: float) -> None:
    """`canvas` is the pen, or something that draws with it."""
    for strip in strips:
        with pen.at(0, top):
            strip.draw(canvas)
        top += strip.height
