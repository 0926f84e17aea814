"""The solo card, the Completed Plan cards and the player aid."""

from collections.abc import Sequence

from sheetgen.cards.construction import effect_help
from sheetgen.cards.plans import SET_ROLES
from sheetgen.cards.studio import MIDDLE, SAFE, Studio
from sheetgen.drawing.colour import WHITE
from sheetgen.drawing.icons import Icon
from sheetgen.drawing.pen import LINE_SPACING
from templates.layouts.frame import Box
from templates.model import EFFECTS, FAMILIES

_Entry = tuple[Icon, str, str]
"""A picture, a heading and a sentence."""
_AID_TEXT_MM = 2.8
_AID_ICON_MM = 7.2


def special_words(studio: Studio, plan_set: int = 0) -> tuple[str, str]:
    """The name and text of the Completed Plan card of a set or, without one, of the solo card."""
    families = [family.name for family in studio.rules.families]
    if not plan_set:
        ducklings = studio.word("solo_ducklings_help") if families else ""
        return studio.word("solo"), f"{ducklings} {studio.word('solo_help')}".strip()
    family = dict(enumerate(FAMILIES, 1)).get(plan_set)
    ducklings = studio.word(f"completed_{family}_help") if family in families else ""
    text = f"{ducklings} {studio.word('completed_plan_help', set=plan_set)}".strip()
    return f"{studio.word('completed_plan')} {plan_set}", text


def draw_special(studio: Studio, plan_set: int = 0) -> None:
    """Both sides are alike, so that the card is noticed whichever way up the deck lies."""
    role = SET_ROLES.get(plan_set, "ink")
    name, text = special_words(studio, plan_set)
    studio.sunburst(role, 26)
    studio.medallion(role, 26, 18.5)
    studio.icon("plan" if plan_set else "house", MIDDLE, 25.5, 22)
    if plan_set:
        studio.pen.circle(
            MIDDLE + 13, 37, 6, studio.palette.wash("yellow", 0.82) or WHITE, studio.line(role), 0.5
        )
        studio.pen.text(str(plan_set), MIDDLE + 13, 37, 9, studio.palette.ink, weight="black", align="centre")
    studio.headline(name, 52, 9, studio.on_bold)
    panel = Box(SAFE.x + 1, 59.5, SAFE.w - 2, 22)
    studio.panel(panel, role)
    studio.caption(f"{text} {studio.word('replace_help')}", panel.grown(-2), 3.2)


def draw_aid_effects(studio: Studio) -> None:
    _draw_aid_heading(studio)
    studio.caption(studio.word("round_help"), Box(SAFE.x, 12.5, SAFE.w, 9.5), 2.7)
    dealt = {card.effect for card in studio.rules.deck}
    entries: list[_Entry] = [(e, studio.word(e), effect_help(studio, e)) for e in EFFECTS if e in dealt]
    _draw_entries(studio, entries, top=23)


def draw_aid_scoring(studio: Studio) -> None:
    rules, word = studio.rules, studio.word
    entries: list[_Entry] = [
        ("plan", word("plans"), word("plans_help")),
        ("house", word("estates"), word("estates_help")),
    ]
    if rules.temps.places:
        entries.append(
            ("temp", word("temps"), word("temps_help", places=", ".join(map(str, rules.temps.places))))
        )
    if rules.families:
        entries.append((rules.families[0].name, word("ducklings"), word("duckling_reminder")))
    if len(rules.tracks.roundabouts) > 1:
        entries.append(("roundabout", word("roundabout"), word("roundabout_help")))
    entries += [("refusal", word("refusal"), word("refusal_help")), ("tree", word("end"), word("end_help"))]
    _draw_aid_heading(studio)
    _draw_entries(studio, entries, top=13.2)


def _draw_aid_heading(studio: Studio) -> None:
    studio.pale_ground()
    studio.pen.rect(
        (SAFE.x, SAFE.y, SAFE.w, 7), studio.bold("accent"), studio.outline("accent"), 0.4, radius=2
    )
    studio.headline(studio.word("aid"), SAFE.y + 3.4, 4.6, studio.on_bold)


def _draw_entries(studio: Studio, entries: Sequence[_Entry], top: float) -> None:
    """All in the largest size at which they fit, with the spare height shared out between them."""
    pen, ink, size = studio.pen, studio.palette.ink, _AID_TEXT_MM
    left = SAFE.x + _AID_ICON_MM + 1.8
    width, room = SAFE.right - left, SAFE.bottom - top
    while True:
        step = size * LINE_SPACING
        texts = [pen.fonts.wrap(text, size, width) for _, _, text in entries]
        spare = room / len(entries) - step * (1 + sum(map(len, texts)) / len(entries))
        if spare >= size / 2:
            break
        size *= 0.97
    for (icon, heading, _), lines in zip(entries, texts, strict=True):
        height = step * (1 + len(lines)) + spare
        studio.icon(
            icon, SAFE.x + _AID_ICON_MM / 2, top + height / 2, min(_AID_ICON_MM, 2 * step + spare / 2)
        )
        y = top + (spare + step) / 2
        pen.text(heading, left, y, size * 1.2, ink, weight="black", fit=width)
        for row, line in enumerate(lines, 1):
            pen.text(line, left, y + row * step, size, ink, fit=width)
        top += height
