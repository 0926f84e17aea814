"""What every face of a card is drawn with. The origin is the card's top left corner."""

from dataclasses import dataclass

from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.icons import Icon, draw_icon
from sheetgen.drawing.palette import Palette
from sheetgen.drawing.pen import Pen
from sheetgen.imposition import BLEED, CARD_HEIGHT, CARD_WIDTH
from templates.layouts.frame import Box
from templates.town.model import Rules, Template

SAFE_MARGIN = 5.0  # printers drift by up to 4 mm, so nothing that matters comes nearer to a cut
CARD = Box(0, 0, CARD_WIDTH, CARD_HEIGHT)
GROUND = CARD.grown(BLEED)
SAFE = CARD.grown(-SAFE_MARGIN)
MIDDLE = CARD_WIDTH / 2
LINE_MM = 0.45

_BOLD_GREY = 0.57  # the lightest ground on which white words stand out
_RAYS = 12


@dataclass(frozen=True)
class Studio:
    pen: Pen
    palette: Palette
    template: Template

    @property
    def rules(self) -> Rules:
        return self.template.rules

    def word(self, key: str, **fills: object) -> str:
        return self.template.look.word(key, **fills)

    def icon(self, icon: Icon, x: float, y: float, size: float, *, mirror: bool = False) -> None:
        draw_icon(self.pen, self.palette, icon, x, y, size, mirror=mirror)

    def bold(self, role: str) -> Colour:
        """The fill of a shape that carries words in `on_bold`. Mono leaves it white, to save ink."""
        return WHITE if self.palette.mono else self.palette.dark(role, _BOLD_GREY)

    @property
    def on_bold(self) -> Colour:
        return self.palette.ink if self.palette.mono else WHITE

    def line(self, role: str) -> Colour:
        return self.palette.tone(role, 0.27)

    def outline(self, role: str) -> Colour | None:
        """For a shape that colour alone sets off from its ground."""
        return self.palette.tone(role, 0.45) if self.palette.mono else None

    def pale_ground(self) -> None:
        self.pen.rect(GROUND, None if self.palette.mono else self.palette.light("paper", 0.93))

    def sunburst(self, role: str, y: float) -> None:
        """A ground with no border, so that a back that has drifted does not look it."""
        if self.palette.mono:
            return
        self.pen.rect(GROUND, self.bold(role))
        with self.pen.clipped(GROUND):
            for ray in range(_RAYS):
                with self.pen.at(MIDDLE, y, turn=360 * ray / _RAYS):
                    self.pen.polygon([(0, 0), (-13, -100), (13, -100)], self.bold(role).mix(WHITE, 0.09))

    def medallion(self, role: str, y: float, radius: float) -> None:
        ring = self.palette.tone(role, 0.86 if self.palette.mono else 0.8)
        self.pen.circle(MIDDLE, y, radius - 0.8, WHITE, ring, 1.6)

    def panel(self, box: Box, role: str) -> None:
        self.pen.rect(box, WHITE, self.outline(role), 0.3, radius=2.5)

    def headline(self, text: str, y: float, size: float, colour: Colour) -> None:
        self.pen.text(text, MIDDLE, y, size, colour, weight="black", align="centre", fit=SAFE.w - 2)

    def caption(self, text: str, box: Box, size: float) -> None:
        self.pen.paragraph(text, box, size, self.palette.ink, weight="bold", align="centre", middle=True)
