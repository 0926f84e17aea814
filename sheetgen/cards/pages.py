"""The cards of a template, laid out on pages."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain
from typing import NamedTuple

from sheetgen.cards.aids import aid_cards, draw_aid
from sheetgen.cards.construction import draw_effect_side, draw_number_side
from sheetgen.cards.marks import draw_crop_marks, draw_fold, draw_margin_note, preset_printer
from sheetgen.cards.plans import draw_claimed_side, draw_open_side
from sheetgen.cards.specials import draw_special
from sheetgen.cards.studio import Studio
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath, Fonts
from sheetgen.drawing.palette import Palette
from sheetgen.imposition import CARD_HEIGHT, CARD_WIDTH, GROUPS, CardSpot, Offset, impose
from templates.dealing.deal import SPECIAL_CARDS
from templates.errors import UsageError
from templates.town.loader import TemplateSource
from templates.town.model import EFFECTS, Template
from templates.wording.languages import in_language

Face = Callable[[Studio], None]


class Faces(NamedTuple):
    front: Face
    back: Face


def cards_pdf(
    template: TemplateSource,
    *,
    paper: str = "a4",
    style: str = "color",
    sides: str = "long-edge",
    only: Collection[str] = (),
    back_offset: Offset = (0, 0),
    font: FontPath | None = None,
    language: str | None = None,
) -> bytes:
    """All cards, or `only` those of some GROUPS, as the bytes of a PDF. Raises UsageError.

    `back_offset` moves the backs right and down, in millimetres; `offset_warning` says if that is too far.
    """
    template = in_language(template, language)
    imposition = impose(paper, sides, back_offset)
    palette = Palette.of(template.look, style)
    document = Document(imposition.page, f"{template.look.title}: {template.look.word('cards')}", font)
    cards = _chosen(template, only, document.fonts)
    preset_printer(document, imposition)
    per_page = len(imposition.fronts)
    batches = [cards[first : first + per_page] for first in range(0, len(cards), per_page)]
    for sheet, batch in enumerate(batches, 1):
        fronts = [(card.front, slot) for card, slot in zip(batch, imposition.fronts, strict=False)]
        backs = [(card.back, slot) for card, slot in zip(batch, imposition.backs, strict=False)]
        with document.page() as pen:
            _draw_faces(Studio(pen, palette, template), backs + fronts if imposition.folded else fronts)
            draw_crop_marks(pen, imposition, imposition.fronts[: len(batch)])
            draw_margin_note(pen, template.look, imposition, sheet, len(batches))
            if imposition.folded:
                draw_fold(pen, imposition)
        if not imposition.folded:
            with document.page() as pen:
                _draw_faces(Studio(pen, palette, template), backs)
    return document.finish()


def _chosen(template: Template, only: Collection[str], fonts: Fonts) -> list[Faces]:
    groups = [only] if isinstance(only, str) else list(only or GROUPS)
    for group in groups:
        if group not in GROUPS:
            raise UsageError("printing.no_cards", about="only", group=group, groups=GROUPS)
    cards = [faces for group in GROUPS if group in groups for faces in _group(group, template, fonts)]
    if not cards:
        raise UsageError("printing.no_plans", about="only")
    return cards


def _group(group: str, template: Template, fonts: Fonts) -> Iterator[Faces]:
    match group:
        case "deck":
            # By effect, so that a back which drifts past its bleed mostly meets its own colour.
            for card in sorted(template.rules.deck, key=lambda card: EFFECTS.index(card.effect)):
                yield Faces(
                    partial(draw_number_side, card=card), partial(draw_effect_side, effect=card.effect)
                )
        case "plans":
            for plan in template.rules.plans:
                yield Faces(partial(draw_open_side, plan=plan), partial(draw_claimed_side, plan=plan))
        case "solo":
            for special in chain.from_iterable(SPECIAL_CARDS.values()):
                yield Faces(partial(draw_special, special=special), partial(draw_special, special=special))
        case "aid":
            for front, back in aid_cards(template, fonts):
                yield Faces(partial(draw_aid, side=front), partial(draw_aid, side=back))


def _draw_faces(studio: Studio, faces: list[tuple[Face, CardSpot]]) -> None:
    for draw, slot in faces:
        with studio.pen.at(slot.x, slot.y, turn=slot.turn), studio.pen.at(-CARD_WIDTH / 2, -CARD_HEIGHT / 2):
            draw(studio)
