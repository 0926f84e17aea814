from xml.etree import ElementTree

import pytest

from sheetgen.drawing.colour import BLACK, WHITE
from sheetgen.drawing.icons import all_icons
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.svg import SvgPen, icon_svg
from templates import load_template


@pytest.mark.parametrize("icon", all_icons())
def test_every_icon_is_well_formed_and_painted(icon):
    picture = ElementTree.fromstring(icon_svg(icon, Palette.of(load_template().look)))
    assert (
        len({shape.get(paint) for shape in picture.iter() for paint in ("fill", "stroke")} - {None, "none"})
        >= 2
    )


def test_shapes_keep_their_place_and_paint():
    pen = SvgPen()
    with pen.at(1, 2, scale=3, mirror=True):
        pen.polygon([(0, 0), (4, 0), (0, 5)], WHITE, BLACK, 2)
    assert pen.elements == [
        '<g transform="translate(1 2) rotate(0) scale(-3 3)">',
        '<path d="M 0 0 L 4 0 L 0 5 Z" fill="#ffffff" stroke="#000000" stroke-width="2"/>',
        "</g>",
    ]
