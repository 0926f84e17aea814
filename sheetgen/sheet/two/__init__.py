"""The artwork of layouts 2 and 3."""

from sheetgen.sheet.codes import draw_codes
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.two.bands import draw_holder, draw_name_card, draw_sums
from sheetgen.sheet.two.boxes import draw_boxes
from sheetgen.sheet.two.key import draw_key
from sheetgen.sheet.two.panels import draw_panels
from sheetgen.sheet.two.town import draw_town

__all__ = ["draw_blank", "draw_holder"]


def draw_blank(easel: Easel) -> None:
    with easel.magnified():
        draw_town(easel)
        draw_panels(easel)
    draw_codes(easel.pen, easel.page)
    with easel.for_bands().magnified() as bands:
        draw_name_card(bands)
        draw_key(bands)
        draw_sums(bands)
    with easel.magnified():
        draw_boxes(easel)
