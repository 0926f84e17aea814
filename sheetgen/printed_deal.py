"""A deal on paper: the plans, and each round's cards in one column, so that those to come can be covered."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sheetgen.cards.construction import READ_UPSIDE_DOWN
from sheetgen.cards.extras import special_words
from sheetgen.cards.plans import draw_open_side
from sheetgen.cards.studio import CARD, Studio
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.document import Document
from sheetgen.drawing.fonts import FontPath
from sheetgen.drawing.palette import Palette
from sheetgen.imposition import CARD_PAPERS
from templates.dealing.deal import ROUND_SIZE, SPECIAL_CARDS, Deal
from templates.dealing.shuffle import longest_game
from templates.errors import UsageError
from templates.languages import in_language
from templates.loader import TemplateSource
from templates.model import Card, Effect, Template

_MARGIN = 15.0
_HEADER = 17.0
_ROW = 11.6
_BANNER = 10.0
_ROUND_COLUMN = 16.0
_GAP = 3.0
_PLAN_SCALE = 0.72


class _Block(NamedTuple):
    """A strip of the page, which is drawn from its top left and given its width."""

    height: float
    draw: Callable[[Studio, float], None]


def deal_pdf(
    template: TemplateSource,
    deal: Deal,
    *,
    paper: str = "a4",
    style: str = "color",
    font: FontPath | None = None,
    language: str | None = None,
    title: str | None = None,
) -> bytes:
    """The plans, and the rounds of the longest possible game, as the bytes of a PDF. Raises UsageError."""
    template = in_language(template, language)
    if title is not None:
        template = replace(template, look=replace(template.look, title=title))
    if deal.mode == "expert":
        raise UsageError(
            "An expert game cannot be printed, as each hand depends on the cards passed. "
            "Print the deck with `sheetgen cards`, or choose another mode."
        )
    if paper not in CARD_PAPERS:
        raise UsageError(f"Deals print on {' or '.join(CARD_PAPERS)}, not on {paper!r}.")
    width, height = CARD_PAPERS[paper]
    palette = Palette.of(template.look, style)
    pages = _paginate(list(_blocks(template, deal)), height - 2 * _MARGIN - _HEADER)
    document = Document((width, height), f"{template.look.title}: deal", font)
    for number, blocks in enumerate(pages, 1):
        with document.page() as pen, pen.at(_MARGIN, _MARGIN):
            studio = Studio(pen, palette, template)
            _draw_header(studio, width - 2 * _MARGIN, deal, f"{number}/{len(pages)}")
            top = _HEADER
            for block in blocks:
                with pen.at(0, top):
                    block.draw(studio, width - 2 * _MARGIN)
                top += block.height
    return document.finish()


def _blocks(template: Template, deal: Deal) -> Iterator[_Block]:
    if unknown := set(deal.plans) - {plan.id for plan in template.rules.plans}:
        raise UsageError(f"The template has no plan {min(unknown)}. Give the one that was dealt from.")
    yield _Block(CARD.h * _PLAN_SCALE + 7, partial(_draw_plans, deal=deal))
    for number in range(1, min(len(deal.rounds), longest_game(template.rules, deal.mode)) + 1):
        height = _ROW + _BANNER * len(deal.specials_in(number))
        yield _Block(height, partial(_draw_round, deal=deal, number=number))


def _paginate(blocks: list[_Block], room: float) -> list[list[_Block]]:
    pages: list[list[_Block]] = [[]]
    for block in blocks:
        if sum(placed.height for placed in pages[-1]) + block.height > room:
            pages.append([])
        pages[-1].append(block)
    return pages


def _draw_header(studio: Studio, width: float, deal: Deal, page: str) -> None:
    pen = studio.pen
    facts = [
        studio.word("deal") + ("" if deal.seed is None else f" {deal.seed}"),
        studio.word(f"mode_{deal.mode}"),
        *([studio.word("advanced")] if deal.advanced else []),
        page,
    ]
    pen.rect((0, 0, width, _HEADER - 4), studio.bold("accent"), studio.outline("accent"), 0.4, radius=3)
    pen.text(studio.template.look.title, 5, 6.4, 7.5, studio.on_bold, weight="black", fit=width / 2 - 7)
    pen.text(
        " · ".join(facts),
        width - 5,
        6.4,
        4.2,
        studio.on_bold,
        weight="bold",
        align="right",
        fit=width / 2 - 7,
    )


def _draw_plans(studio: Studio, width: float, deal: Deal) -> None:
    pen, left = studio.pen, 0.0
    for plan in studio.rules.plans:
        if plan.id in deal.plans:
            with pen.at(left, 0, scale=_PLAN_SCALE):
                with pen.clipped(CARD, radius=3.5):
                    draw_open_side(studio, plan)
                pen.rect(CARD, None, studio.palette.tone("muted", 0.65), 0.35, radius=3.5)
            left += CARD.w * _PLAN_SCALE + _GAP
    text = studio.word(f"deal_{deal.mode}_help")
    box = (left + 2, 0, width - left - 2, CARD.h * _PLAN_SCALE)
    pen.paragraph(text, box, 3.9, studio.palette.ink, middle=True)


def _draw_round(studio: Studio, width: float, deal: Deal, number: int) -> None:
    pen, palette = studio.pen, studio.palette
    specials = deal.specials_in(number)
    for index, special in enumerate(specials):
        with pen.at(_ROUND_COLUMN, index * _BANNER):
            plan_set = SPECIAL_CARDS["aaa"].index(special) + 1 if deal.mode == "aaa" else 0
            _draw_special(studio, width - _ROUND_COLUMN, plan_set)
    top = _BANNER * len(specials)
    middle = top + (_ROW - 1.8) / 2
    pen.text(
        studio.word("round"), 6.5, middle - 3.2, 2.4, palette.dark("muted", 0.45), align="centre", fit=13
    )
    pen.text(str(number), 6.5, middle + 1.2, 5.6, palette.dark("muted", 0.45), weight="bold", align="centre")
    pitch = (width - _ROUND_COLUMN + _GAP) / ROUND_SIZE
    coming = dict(enumerate(pair.effect for pair in deal.rounds[number])) if deal.next_effects(number) else {}
    for index, card in enumerate(deal.rounds[number - 1]):
        with pen.at(_ROUND_COLUMN + index * pitch, top):
            _draw_card(studio, pitch - _GAP, card, coming.get(index))


def _draw_card(studio: Studio, width: float, card: Card, coming: Effect | None) -> None:
    pen, palette, height = studio.pen, studio.palette, _ROW - 1.8
    middle = height / 2
    pen.rect((0, 0, width, height), palette.wash(card.effect), palette.tone(card.effect, 0.62), 0.3, radius=2)
    pen.text(str(card.number), 7, middle - 0.2, 8.4, palette.ink, weight="black", align="centre")
    if card.number in READ_UPSIDE_DOWN:
        pen.line([(5.2, height - 1.3), (8.8, height - 1.3)], palette.ink, 0.55)
    studio.icon(card.effect, 17.5, middle, 7.4)
    room = width - 23 - (11 if coming else 2)
    pen.text(studio.word(card.effect), 23, middle, 4.2, palette.dark(card.effect), weight="bold", fit=room)
    if coming:
        with pen.at(width - 4.5, middle):
            pen.path("M -4.9 -1 L -3.9 0 -4.9 1", None, palette.tone("muted", 0.55), 0.35)
            pen.circle(0, 0, 3.2, WHITE)
            studio.icon(coming, 0, 0, 4.4)


def _draw_special(studio: Studio, width: float, plan_set: int) -> None:
    pen, height = studio.pen, _BANNER - 1.2
    name, text = special_words(studio, plan_set)
    pen.rect((0, 0, width, height), studio.bold("plan"), studio.outline("plan"), 0.7, radius=2)
    left = 7 + pen.text(name, 3, height / 2, 4.6, studio.on_bold, weight="black", fit=width / 3)
    pen.paragraph(text, (left, 0.6, width - left - 3, height - 1.2), 3.1, studio.on_bold, middle=True)
