"""What a module of `scanner/web/variants/` adds to the page: to the dealer, the entry and the designer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypedDict, TypeVar

from scanner.rules.record import Record
from scanner.web.dealer import Action, Dealer
from templates.errors import Problem
from templates.files.node import Mistake
from templates.messages import Phrase
from templates.town.model import Place
from templates.town.variant import Variant, counterparts, variant_classes

Own = TypeVar("Own", bound=Variant)


class Call(NamedTuple):
    """Something that a player tells the table, as it bears on everyone's sheet."""

    subject: str
    label: Phrase
    icons: Sequence[str]


class Consequence(NamedTuple):
    """Of a call or a special card: what everyone must now write."""

    round: int
    heading: Phrase
    text: Phrase
    fact: Phrase  # for the rest of the game
    aaa_points: int = 0


class MarkView(TypedDict):
    """A field that is tapped when a sheet is entered by hand."""

    id: str
    icon: str
    caption: str
    label: str
    follows_from: Sequence[Place]  # it may be marked as soon as these lots have houses, if there are any


class VariantPage(Generic[Own]):
    action: ClassVar[Action] = "call"  # under which its calls are stored

    def __init__(self, variant: Own) -> None:
        self.variant = variant

    def calls(self) -> Sequence[Call]:
        return ()

    def too_late(self, dealer: Dealer, subject: str, round_number: int) -> Phrase | None:
        """Why one of its calls can no longer be made for that round."""
        return None

    def consequences(self, dealer: Dealer) -> list[Consequence]:
        return []

    def aaa_cards(self, dealer: Dealer, rounds: int, records: Sequence[Record]) -> tuple[int | None, ...]:
        """The option of that name, as far as the dealer knows it."""
        return ()

    def marks(self) -> list[MarkView]:
        return []

    def marks_help(self) -> Phrase | None:
        return None

    def label(self, field: str) -> str | None:
        """In place of a field's usual name."""
        return None

    def design(self) -> Any:
        """What the designer's controls work on."""
        return self.variant.document()

    def reworded(self, mistake: Mistake, cause: Phrase) -> Phrase | None:
        """A mistake under its key, where the designer should put it otherwise."""
        return None

    def left_out(self, design: Any) -> Iterable[Problem]:
        """Warnings of what a design has, and the town that it gives lacks."""
        return ()

    def mended(self, design: Any, first_mistake: Callable[[Any], Mistake | None]) -> Any:
        """A design less what does not fit, or None if it cannot say."""
        return None


def variant_pages(variants: tuple[Variant, ...]) -> tuple[VariantPage[Any], ...]:
    return counterparts("scanner.web.variants", VariantPage, variants)


def every_page(variants: Sequence[Variant] = ()) -> dict[str, VariantPage[Any]]:
    """By key: those of `variants`, and an empty one for each of the others."""
    own = {variant.key: variant for variant in variants}
    pages = variant_pages(tuple(own.get(kind.key) or kind() for kind in variant_classes()))
    return {page.variant.key: page for page in pages}
