"""The artwork of layout 1. It is released, so it prints the same for ever."""

from collections.abc import Sequence

from sheetgen.sheet.codes import draw_codes
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.one.bands import draw_header, draw_player, draw_sums, draw_title
from sheetgen.sheet.one.boxes import draw_fields
from sheetgen.sheet.one.panels import draw_panels
from sheetgen.sheet.one.town import draw_town
from templates.layouts.frame import Box


def draw_blank(easel: Easel) -> None:
    with easel.magnified():
        draw_town(easel)
        draw_panels(easel)
    with easel.for_bands().magnified() as bands:
        draw_header(bands)
        draw_sums(bands)
    draw_codes(easel.pen, easel.page)
    with easel.magnified():
        draw_fields(easel)


def draw_holder(bands: Easel, title: str, label: str, name: str, codes: Sequence[Box]) -> None:
    draw_title(bands, title, label)
    draw_player(bands, name)
