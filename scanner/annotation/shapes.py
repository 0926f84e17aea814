"""The few shapes that the overlay is made of, so that a picture and a web page can draw it alike."""

from typing import NamedTuple

from templates.layouts.frame import Box


class Rect(NamedTuple):
    """With corners as round as half its side, it is a circle."""

    box: Box
    fill: str | None = None
    stroke: str | None = None
    width: float = 0
    radius: float = 0


class Stroke(NamedTuple):
    points: tuple[tuple[float, float], ...]
    stroke: str
    width: float
    dash: float = 0  # the length of each dash and gap


class Text(NamedTuple):
    """Bold, centred on its point, and shrunk if it would be wider than `fit`."""

    text: str
    x: float
    y: float
    size: float
    fill: str
    fit: float


Shape = Rect | Stroke | Text


def circle(
    x: float, y: float, radius: float, fill: str | None, stroke: str | None = None, width: float = 0
) -> Rect:
    return Rect(Box(x, y, 0, 0).grown(radius), fill, stroke, width, radius)


def scaled(shape: Shape, factor: float) -> Shape:
    match shape:
        case Rect(box, fill, stroke, width, radius):
            return Rect(box.scaled(factor), fill, stroke, width * factor, radius * factor)
        case Stroke(points, colour, width, dash):
            return Stroke(
                tuple((x * factor, y * factor) for x, y in points), colour, width * factor, dash * factor
            )
        case Text(text, x, y, size, colour, fit):
            return Text(text, x * factor, y * factor, size * factor, colour, fit * factor)


def shape_to_json(shape: Shape) -> dict[str, object]:
    return {
        "shape": type(shape).__name__.lower(),
        **{key: rounded(value) for key, value in shape._asdict().items()},
    }


def rounded(value: object) -> object:
    if isinstance(value, tuple):
        return [rounded(item) for item in value]
    return round(value, 2) if isinstance(value, float) else value
