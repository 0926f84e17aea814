"""The cards of a template, laid out on pages."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple

from sheetgen.cards.construction import draw_effect_side, draw_number_side
from sheetgen.cards.extras import draw_aid_effects, draw_aid_scoring, draw_special
from sheetgen.cards.marks import draw_crop_marks, draw_fold, draw_margin_note, preset_printer
from sheetgen.cards.plans import draw_claimed_side, draw_open_side
from sheetgen.cards.studio import Studio
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.palette import Palette
from sheetgen.imposition import CARD_HEIGHT, CARD_WIDTH, GROUPS, Offset, Slot, impose
from templates.errors import UsageError
from templates.languages import in_language
from templates.loader import TemplateSource
from templates.model import EFFECTS, PLAN_SETS, Rules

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
    cards = _chosen(template.rules, only)
    document = Document(imposition.page, f"{template.look.title}: cards", font)
    preset_printer(document, imposition)
    per_page = len(imposition.fronts)
    batches = [cards[first : first + per_page] for first in range(0, len(cards), per_page)]
    for sheet, batch in enumerate(batches, 1):
        fronts = [(card.front, slot) for card, slot in zip(batch, imposition.fronts, strict=False)]
        backs = [(card.back, slot) for card, slot in zip(batch, imposition.backs, strict=False)]
        with document.page() as pen:
            _draw_faces(Studio(pen, palette, template), backs + fronts if imposition.folded else fronts)
            draw_crop_marks(pen, imposition, imposition.fronts[: len(batch)])
            draw_margin_note(pen, imposition, sheet, len(batches))
            if imposition.folded:
                draw_fold(pen, imposition)
        if not imposition.folded:
            with document.page() as pen:
                _draw_faces(Studio(pen, palette, template), backs)
    return document.finish()


def _chosen(rules: Rules, only: Collection[str]) -> list[Faces]:
    groups = [only] if isinstance(only, str) else list(only) or GROUPS
    for group in groups:
        if group not in GROUPS:
            raise UsageError(f"There are no cards called {group!r}. Choose from {', '.join(GROUPS)}.")
    cards = [faces for group, faces in _all_cards(rules) if group in groups]
    if not cards:
        raise UsageError("This template has no city plans to print.")
    return cards


def _all_cards(rules: Rules) -> Iterator[tuple[str, Faces]]:
    # By effect, so that a back which drifts past its bleed mostly meets its own colour.
    for card in sorted(rules.deck, key=lambda card: EFFECTS.index(card.effect)):
        yield (
            "deck",
            Faces(partial(draw_number_side, card=card), partial(draw_effect_side, effect=card.effect)),
        )
    for plan in rules.plans:
        yield "plans", Faces(partial(draw_open_side, plan=plan), partial(draw_claimed_side, plan=plan))
    yield "solo", Faces(draw_special, draw_special)
    for plan_set in PLAN_SETS:
        completed = partial(draw_special, plan_set=plan_set)
        yield "solo", Faces(completed, completed)
    yield "aid", Faces(draw_aid_effects, draw_aid_scoring)


def _draw_faces(studio: Studio, faces: list[tuple[Face, Slot]]) -> None:
    for draw, slot in faces:
        with studio.pen.at(slot.x, slot.y, turn=slot.turn), studio.pen.at(-CARD_WIDTH / 2, -CARD_HEIGHT / 2):
            draw(studio)
