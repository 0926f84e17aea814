"""Free boxes: each with its label, and its sign."""

from sheetgen.drawing.icons import Icon, Painter
from sheetgen.sheet.easel import Easel
from sheetgen.sheet.variant import SheetArt
from templates.variants.free_boxes import LABEL_ROOM, FreeBoxes

LABEL_SIZE, SIGN_SIZE, SIGN_ROOM = 2.3, 3.4, 2.4

ICONS: dict[Icon, Painter] = {}


class FreeBoxSheet(SheetArt[FreeBoxes]):
    def draw_panel(self, easel: Easel) -> None:
        pen, ink = easel.pen, easel.palette.ink
        for field, (label, penalty) in zip(self.variant.fields(), self.variant.boxes, strict=True):
            box = easel.field(field)
            room = box._replace(x=box.x - LABEL_ROOM + 0.2, w=LABEL_ROOM - SIGN_ROOM - 0.3)
            pen.paragraph(label, room, LABEL_SIZE, ink, weight="bold", align="centre", middle=True)
            sign = "−" if penalty else "+"
            pen.text(
                sign,
                box.x - SIGN_ROOM / 2 - 0.1,
                box.centre[1],
                SIGN_SIZE,
                ink,
                weight="bold",
                align="centre",
            )
