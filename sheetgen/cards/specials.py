"""The solo card and the Completed Plan cards."""

from sheetgen.cards.plans import SET_ROLES
from sheetgen.cards.studio import MIDDLE, SAFE, Studio
from sheetgen.drawing.colour import WHITE
from templates.layouts.frame import Box
from templates.wording.phrases import plan_set_of, special_card

_EMBLEM_Y = 21.0
_FOOT_MM = 6.8


def draw_special(studio: Studio, special: str) -> None:
    """Both sides are alike, so that the card is noticed whichever way up the deck lies."""
    pen, plan_set = studio.pen, plan_set_of(special)
    role = SET_ROLES[plan_set] if plan_set else "ink"
    name, text = special_card(studio.template, special)
    studio.sunburst(role, _EMBLEM_Y)
    studio.medallion(role, _EMBLEM_Y, 15.5)
    studio.icon("plan" if plan_set else "house", MIDDLE, _EMBLEM_Y - 0.5, 18.5)
    if plan_set:
        with pen.at(MIDDLE + 11.5, _EMBLEM_Y + 9):
            pen.circle(0, 0, 5.4, studio.palette.wash("yellow", 0.82) or WHITE, studio.line(role), 0.5)
            pen.text(str(plan_set), 0, 0, 8, studio.palette.ink, weight="black", align="centre")
    studio.headline(name, 43, 8, studio.on_bold)
    panel = Box(SAFE.x + 1, 50, SAFE.w - 2, 31.5)
    studio.panel(panel, role)
    words = panel.grown(-2)
    studio.caption(text, words._replace(h=words.h - _FOOT_MM - 1), 3.4)
    foot = words._replace(y=words.bottom - _FOOT_MM, h=_FOOT_MM)
    pen.line([(foot.x + 6, foot.y - 0.3), (foot.right - 6, foot.y - 0.3)], studio.palette.tone(role, 0.75))
    pen.paragraph(
        studio.word("replace_help"), foot.moved(0, 0.6), 2.8, studio.palette.ink, align="centre", middle=True
    )
