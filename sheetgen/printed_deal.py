"""A deal on paper: the plans, and each round's cards in one column, so that those to come can be covered."""

from collections.abc import Iterator, Sequence
from functools import partial

from sheetgen.cards.construction import READ_UPSIDE_DOWN
from sheetgen.cards.plans import draw_open_side
from sheetgen.cards.reminders import column_height, draw_column, fitting_size, halves
from sheetgen.cards.studio import CARD, Studio
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.document import Document
from sheetgen.drawing.flow import Strip, draw_down, paginate
from sheetgen.drawing.fonts import FontPath, Fonts
from sheetgen.drawing.palette import Palette
from sheetgen.imposition import CARD_PAPERS
from templates.dealing.deal import ROUND_SIZE, Deal, aaa_phase_points, as_deal
from templates.dealing.shuffle import longest_game
from templates.errors import UsageError
from templates.layouts.frame import Box
from templates.town.loader import TemplateSource
from templates.town.model import Card, Effect, Reminder, Template
from templates.wording.languages import in_language
from templates.wording.phrases import deal_rules, special_card

_MARGIN = 15.0
_HEADER = 17.0
_ROW = 11.6
_BANNER = 11.0
_ROUND_COLUMN = 16.0
_AAA_COLUMN = 14.0
_GAP = 3.0
_PLAN_SCALE = 0.72
_RULES_TEXT_MM = 3.2
_RULES_MOST_MM = 152.0  # of height, so that they stay on the first page of either paper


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
    """The plans, the mode's rules and the rounds of the longest possible game, as the bytes of a PDF.

    `title` stands in place of the town's name. Raises UsageError.
    """
    template, deal = in_language(template, language), as_deal(deal)
    _check(template, deal, paper)
    title = template.look.title if title is None else str(title)
    palette = Palette.of(template.look, style)
    width, height = (length - 2 * _MARGIN for length in CARD_PAPERS[paper])
    document = Document(CARD_PAPERS[paper], f"{title}: {template.look.word('deal')}", font)
    pages = paginate(_strips(template, deal, document.fonts, width), height - _HEADER)
    for number, strips in enumerate(pages, 1):
        with document.page() as pen, pen.at(_MARGIN, _MARGIN):
            studio = Studio(pen, palette, template)
            _draw_header(studio, width, title, deal, f"{number}/{len(pages)}")
            draw_down(pen, studio, strips, _HEADER)
    return document.finish()


def _check(template: Template, deal: Deal, paper: str) -> None:
    if deal.mode == "expert":
        raise UsageError("printing.expert_deal", about="mode")
    if paper not in CARD_PAPERS:
        raise UsageError("printing.deal_paper", about="paper", papers=CARD_PAPERS, paper=paper)
    if unknown := set(deal.plans) - {plan.id for plan in template.rules.plans}:
        raise UsageError("printing.deal_plan", plan=min(unknown))


def _strips(template: Template, deal: Deal, fonts: Fonts, width: float) -> Iterator[Strip[Studio]]:
    yield Strip(CARD.h * _PLAN_SCALE + 5, partial(_draw_plans, width=width, deal=deal))
    if reminders := deal_rules(template, deal.mode):
        yield _rules_strip(reminders, fonts, width)
    for number in range(1, min(len(deal.rounds), longest_game(template.rules, deal.mode)) + 1):
        height = _ROW + _BANNER * len(deal.specials_in(number))
        yield Strip(height, partial(_draw_round, width=width, deal=deal, number=number))


def _rules_strip(reminders: Sequence[Reminder], fonts: Fonts, width: float) -> Strip[Studio]:
    room = Box(_GAP, _GAP / 2, width / 2 - 2 * _GAP, _RULES_MOST_MM)
    columns = halves(fonts, reminders, room.w, _RULES_TEXT_MM)
    size = min(fitting_size(fonts, column, room, _RULES_TEXT_MM) for column in columns)
    room = room._replace(h=max(column_height(fonts, column, room.w, size) for column in columns) + _GAP)

    def draw(studio: Studio) -> None:
        ground, line = studio.palette.wash("paper", 0.97), studio.palette.tone("muted", 0.75)
        studio.pen.rect((0, 0, width, room.h + _GAP), ground, line, 0.3, radius=3)
        for index, column in enumerate(columns):
            draw_column(studio, column, room.moved(index * width / 2, 0), size)

    return Strip(room.h + _GAP + 5, draw)


def _draw_header(studio: Studio, width: float, title: str, deal: Deal, page: str) -> None:
    pen, half = studio.pen, width / 2 - 7
    facts = [
        studio.word("deal") + ("" if deal.seed is None else f" {deal.seed}"),
        studio.word(f"mode_{deal.mode}"),
        *([studio.word("advanced")] if deal.advanced else []),
        page,
    ]
    pen.rect((0, 0, width, _HEADER - 4), studio.bold("accent"), studio.outline("accent"), 0.4, radius=3)
    pen.text(title, 5, 6.4, 7.5, studio.on_bold, weight="black", fit=half)
    pen.text(" · ".join(facts), width - 5, 6.4, 4.2, studio.on_bold, weight="bold", align="right", fit=half)


def _draw_plans(studio: Studio, width: float, deal: Deal) -> None:
    pen, left = studio.pen, 0.0
    for plan in studio.rules.plans:
        if plan.id in deal.plans:
            with pen.at(left, 0, scale=_PLAN_SCALE):
                with pen.clipped(CARD, radius=3.5):
                    draw_open_side(studio, plan)
                pen.rect(CARD, None, studio.palette.tone("muted", 0.65), 0.35, radius=3.5)
            left += CARD.w * _PLAN_SCALE + _GAP
    sentences = [f"deal_{deal.mode}_help"]
    if deal.mode == "standard" and deal.reshuffled_after is None:
        sentences.append("deal_no_reshuffle_help")
    if _shows_aaa_points(studio, deal):
        sentences.append("deal_pairs_help")
    box = (left + 2, 0, width - left - 2, CARD.h * _PLAN_SCALE)
    pen.paragraph(" ".join(map(studio.word, sentences)), box, 3.9, studio.palette.ink, middle=True)


def _shows_aaa_points(studio: Studio, deal: Deal) -> bool:
    return deal.mode == "aaa" and any(
        one.mode_reminders(studio.template.look, "aaa") for one in studio.rules.variants
    )


def _draw_round(studio: Studio, width: float, deal: Deal, number: int) -> None:
    pen, specials = studio.pen, deal.specials_in(number)
    for index, special in enumerate(specials):
        with pen.at(_ROUND_COLUMN, index * _BANNER):
            _draw_special(studio, width - _ROUND_COLUMN, special)
    with pen.at(0, _BANNER * len(specials)):
        _draw_figure(studio, 6.5, studio.word("round"), number, "muted")
        if _shows_aaa_points(studio, deal):
            width -= _AAA_COLUMN
            _draw_figure(
                studio, width + _AAA_COLUMN - 6, studio.word("aaa"), aaa_phase_points(number), "agent"
            )
        pitch = (width - _ROUND_COLUMN + _GAP) / ROUND_SIZE
        coming = dict(enumerate(deal.next_effects(number)))
        for index, card in enumerate(deal.rounds[number - 1]):
            with pen.at(_ROUND_COLUMN + index * pitch, 0):
                _draw_card(studio, pitch - _GAP, card, coming.get(index))


def _draw_figure(studio: Studio, x: float, label: str, figure: int, role: str) -> None:
    colour = studio.palette.dark(role, 0.45)
    studio.pen.text(label, x, 1.7, 2.4, colour, align="centre", fit=13)
    studio.pen.text(str(figure), x, 6.1, 5.6, colour, weight="bold", align="centre")


def _draw_card(studio: Studio, width: float, card: Card, coming: Effect | None) -> None:
    pen, palette, height = studio.pen, studio.palette, _ROW - 1.8
    middle = height / 2
    pen.rect((0, 0, width, height), palette.wash(card.effect), palette.tone(card.effect, 0.62), 0.3, radius=2)
    pen.text(str(card.number), 7, middle - 0.2, 8.4, palette.ink, weight="black", align="centre")
    if card.number in READ_UPSIDE_DOWN:
        pen.line([(5.2, height - 1.3), (8.8, height - 1.3)], palette.ink, 0.55)
    studio.icon(card.effect, 17.5, middle, 7.4)
    name = Box(23, 0.4, width - 23 - (10 if coming else 2), height - 0.8)
    pen.paragraph(studio.word(card.effect), name, 4.2, palette.dark(card.effect), weight="bold", middle=True)
    if coming:
        with pen.at(width - 4.5, middle):
            pen.path("M -4.9 -1 L -3.9 0 -4.9 1", None, palette.tone("muted", 0.55), 0.35)
            pen.circle(0, 0, 3.2, WHITE)
            studio.icon(coming, 0, 0, 4.4)


def _draw_special(studio: Studio, width: float, special: str) -> None:
    pen, height = studio.pen, _BANNER - 1.2
    name, text = special_card(studio.template, special)
    pen.rect((0, 0, width, height), studio.bold("plan"), studio.outline("plan"), 0.7, radius=2)
    left = 7 + pen.text(name, 3, height / 2, 4.6, studio.on_bold, weight="black", fit=width / 3)
    pen.paragraph(text, (left, 0.6, width - left - 3, height - 1.2), 3.3, studio.on_bold, middle=True)
