"""The colours of a print, by role: the template's, in the chosen style."""

from dataclasses import dataclass
from typing import Literal, get_args

from sheetgen.drawing.colour import Colour
from templates.errors import UsageError
from templates.town.model import Look

Style = Literal["color", "mono"]
STYLES: tuple[Style, ...] = get_args(Style)

# Roles that a template does not colour by themselves, with the key that each follows.
_FOLLOWS = {"house": "roof", "roundabout": "muted", "refusal": "penalty", "beak": "temp"}
_WOOD = "#a9825a"
WASH_GREY = 0.94


@dataclass(frozen=True)
class Palette:
    """A role is a key of the template's colours, or house, roundabout, refusal, beak or wood.

    A user may choose any colour, so ask for the lightness that the drawing needs: grey values run
    from 0 (black) to 1 (white).
    """

    colours: tuple[tuple[str, Colour], ...]
    mono: bool

    @classmethod
    def of(cls, look: Look, style: str = "color") -> "Palette":
        if style not in STYLES:
            raise UsageError("printing.no_style", style=style, styles=STYLES)
        mono = style == "mono"
        texts = {"wood": _WOOD, **{role: look.colours[key] for role, key in _FOLLOWS.items()}, **look.colours}
        colours = {role: Colour.parse(text) for role, text in texts.items()}
        return cls(tuple((role, colour.mono() if mono else colour) for role, colour in colours.items()), mono)

    def __getitem__(self, role: str) -> Colour:
        return dict(self.colours)[role]

    @property
    def ink(self) -> Colour:
        """For text."""
        return self.dark("ink", 0.25)

    def tone(self, role: str, grey: float) -> Colour:
        return self[role].with_grey(grey)

    def light(self, role: str, grey: float) -> Colour:
        """The role's colour, lightened if it is darker than `grey`."""
        return self[role].at_least(grey)

    def dark(self, role: str, grey: float = 0.36) -> Colour:
        """The role's colour, darkened if it is lighter than `grey`. By default, dark enough for text."""
        return self[role].at_most(grey)

    def wash(self, role: str, grey: float = WASH_GREY) -> Colour | None:
        """A pale ground for a large area. None in mono, which leaves it bare to save ink."""
        return None if self.mono else self.tone(role, grey)
