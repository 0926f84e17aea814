"""What each module of `sheetgen/variants/` draws on cards."""

from typing import Any, ClassVar, Generic, TypeVar

from sheetgen.cards.studio import Studio
from templates.town.model import Plan
from templates.town.variant import Variant, counterparts

Own = TypeVar("Own", bound=Variant)


class CardArt(Generic[Own]):
    role: ClassVar[str] = "accent"  # the colour of its aid card

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def draw_plan(self, studio: Studio, plan: Plan) -> None:
        """A picture of what one of its plans asks for, round the origin."""


def card_art(variant: Variant) -> CardArt[Any]:
    art: CardArt[Any] = counterparts("sheetgen.variants", CardArt, (variant,))[0]
    return art
