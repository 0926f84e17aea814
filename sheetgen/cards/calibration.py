"""One sheet of paper that shows how far a printer's backs land from its fronts."""

from collections.abc import Sequence

from sheetgen.cards.marks import preset_printer, sides_advice
from sheetgen.drawing.colour import BLACK, WHITE, Colour
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.pen import Pen
from sheetgen.imposition import CardSpot, Imposition, Offset, impose
from templates.errors import UsageError
from templates.town.loader import DEFAULT, TemplateSource
from templates.town.model import Look
from templates.wording.languages import in_language

_REACH_MM = 10  # of the grid, each way from its centre
_LABEL_STEP_MM = 2
_RULER_MM = 100
_MARGIN_MM = 30
_FAINT = Colour(0.72, 0.72, 0.72)
_MIDDLING = Colour(0.35, 0.35, 0.35)


def calibration_pdf(
    template: TemplateSource = DEFAULT,
    *,
    paper: str = "a4",
    sides: str = "long-edge",
    back_offset: Offset = (0, 0),
    font: FontPath | None = None,
    language: str | None = None,
) -> bytes:
    """A cross on the front, and behind it a grid on which the back offset is read. Raises UsageError.

    The template gives only the wording.
    """
    look = in_language(template, language).look
    imposition = impose(paper, sides, back_offset)
    if imposition.folded:
        raise UsageError("printing.nothing_to_calibrate")
    width, height = imposition.page
    cross, dot = CardSpot(width / 2, height / 2, 0), CardSpot(_MARGIN_MM + 10, height / 2 + 28, 0)
    document = Document(imposition.page, look.word("calibration"), font)
    preset_printer(document, imposition)
    with document.page() as pen:
        _draw_steps(pen, width, look.word("calibration_front"), _front_steps(look, imposition))
        _draw_cross(pen, cross)
        pen.circle(dot.x, dot.y, 4, BLACK)
        _draw_ruler(pen, (width - _RULER_MM) / 2, height - 50)
    with document.page() as pen:
        _draw_steps(pen, width, look.word("calibration_back"), _back_steps(look, imposition))
        _draw_grid(pen, imposition.behind(cross))
        ring = imposition.behind(dot)
        pen.circle(ring.x, ring.y, 12, None, BLACK, 0.4)
    return document.finish()


def _front_steps(look: Look, imposition: Imposition) -> list[str]:
    return [
        look.word("calibration_print_help", flip=sides_advice(look, imposition)),
        look.word("calibration_ruler_help", length=_RULER_MM),
        look.word("calibration_pin_help"),
    ]


def _back_steps(look: Look, imposition: Imposition) -> list[str]:
    right, down = imposition.offset
    last = "calibration_add_help" if right or down else "calibration_offset_help"
    return [
        look.word("calibration_light_help"),
        look.word("calibration_grid_help"),
        look.word(last, offset=f"{right:g},{down:g}"),
    ]


def _draw_steps(pen: Pen, page_width: float, title: str, steps: Sequence[str]) -> None:
    pen.text(title, _MARGIN_MM, 32, 9, weight="black", fit=page_width - 2 * _MARGIN_MM)
    for number, step in enumerate(steps, 1):
        y = 36 + 14 * number
        pen.circle(_MARGIN_MM + 3.5, y, 3.5, BLACK)
        pen.text(str(number), _MARGIN_MM + 3.5, y, 4.6, WHITE, weight="black", align="centre")
        pen.paragraph(step, (_MARGIN_MM + 11, y - 6, page_width - 2 * _MARGIN_MM - 11, 12), 4.3, middle=True)


def _draw_cross(pen: Pen, centre: CardSpot) -> None:
    with pen.at(centre.x, centre.y):
        pen.path("M -25 0 L 25 0 M 0 -25 L 0 25", None, BLACK, 0.4)
        pen.circle(0, 0, 20, None, BLACK, 0.4)


def _draw_grid(pen: Pen, centre: CardSpot) -> None:
    with pen.at(centre.x, centre.y):
        for step in sorted(range(-_REACH_MM, _REACH_MM + 1), key=lambda step: (step == 0, step % 2 == 0)):
            labelled = step % _LABEL_STEP_MM == 0
            colour, width = (_MIDDLING if labelled else _FAINT, 0.1) if step else (BLACK, 0.25)
            start = -_REACH_MM - 1.5 * labelled
            pen.line([(step, start), (step, _REACH_MM)], colour, width)
            pen.line([(start, step), (_REACH_MM, step)], colour, width)
            if labelled:
                label = str(step).replace("-", "−")
                pen.text(label, start - 0.6, step, 2.2, align="right")
                with pen.at(step, start - 0.6, turn=-90):
                    pen.text(label, 0, 0, 2.2)
        pen.text("X", 0, -_REACH_MM - 9, 5, weight="black", align="centre")
        pen.text("Y", -_REACH_MM - 9, 0, 5, weight="black", align="centre")


def _draw_ruler(pen: Pen, left: float, y: float) -> None:
    pen.line([(left, y), (left + _RULER_MM, y)], BLACK, 0.25)
    for tick in range(_RULER_MM + 1):
        length = 4 if tick % 10 == 0 else 2.8 if tick % 5 == 0 else 1.8
        pen.line([(left + tick, y), (left + tick, y - length)], BLACK, 0.15)
        if tick % 10 == 0:
            pen.text(str(tick), left + tick, y - 6.5, 3, align="centre")
    pen.text(f"{_RULER_MM} mm", left + _RULER_MM / 2, y + 4, 3.6, weight="bold", align="centre")
