"""City plans: open on the front, and turned over once someone has claimed them."""

from sheetgen.cards.plan_pictures import draw_plan_picture
from sheetgen.cards.studio import GROUND, MIDDLE, SAFE, Studio
from sheetgen.drawing.colour import WHITE, Colour
from sheetgen.drawing.shapes import star
from templates.layouts.frame import Box
from templates.town.model import Plan
from templates.wording.phrases import plan_text

SET_ROLES = {1: "plan", 2: "penalty", 3: "park"}
"""The colour of each set, so that the three piles are quickly sorted."""

_PANEL = Box(SAFE.x + 0.5, 19, SAFE.w - 1, 44)
_GRID_MM = 4
_VALUES_Y = 72.2


def draw_open_side(studio: Studio, plan: Plan) -> None:
    role = SET_ROLES[plan.set]
    studio.pen.stamp(("open plan", role), lambda: _draw_graph_paper(studio, role, 0.94, 0.88))
    _draw_heading(studio, plan, studio.palette.dark(role), studio.bold(role), studio.on_bold)
    _draw_demand(studio, plan)
    _draw_rosette(studio, plan.first, MIDDLE - 10)
    studio.pen.circle(MIDDLE + 12, _VALUES_Y, 5.2, WHITE, studio.palette.tone(role, 0.55), 0.5)
    studio.pen.text(
        str(plan.later), MIDDLE + 12, _VALUES_Y, 6.5, studio.palette.ink, weight="bold", align="centre"
    )
    for key, x in (("first", MIDDLE - 10), ("later", MIDDLE + 12)):
        studio.pen.text(
            studio.word(key), x, 81.4, 3, studio.palette.dark(role), weight="bold", align="centre", fit=20
        )


def draw_claimed_side(studio: Studio, plan: Plan) -> None:
    pen, role = studio.pen, SET_ROLES[plan.set]
    grey = studio.bold(role).grey
    pen.stamp(("claimed plan", role), lambda: _draw_graph_paper(studio, role, grey, grey + 0.07))
    _draw_heading(studio, plan, studio.on_bold, WHITE, studio.palette.dark(role))
    _draw_demand(studio, plan)
    with pen.at(MIDDLE - 8.5, _VALUES_Y + 1, turn=-8):
        pen.rect((-13.5, -4.6, 27, 9.2), None, studio.on_bold, 0.7, radius=1.5)
        pen.text(studio.word("claimed"), 0, 0, 6, studio.on_bold, weight="black", align="centre", fit=23)
    pen.circle(MIDDLE + 15.5, _VALUES_Y, 6.8, WHITE, studio.outline(role), 0.5)
    pen.text(str(plan.later), MIDDLE + 15.5, _VALUES_Y, 9, studio.palette.ink, weight="black", align="centre")
    pen.text(
        studio.word("later"), MIDDLE + 15.5, 81.4, 3, studio.on_bold, weight="bold", align="centre", fit=16
    )


def _draw_graph_paper(studio: Studio, role: str, ground_grey: float, line_grey: float) -> None:
    if studio.palette.mono:
        return
    pen, line = studio.pen, studio.palette.tone(role, line_grey)
    pen.rect(GROUND, studio.palette.tone(role, ground_grey))
    with pen.clipped(GROUND):
        for step in range(0, int(GROUND.bottom), _GRID_MM):
            pen.line([(GROUND.x, step + 2), (GROUND.right, step + 2)], line, 0.15)
            pen.line([(step - 1, GROUND.y), (step - 1, GROUND.bottom)], line, 0.15)


def _draw_heading(studio: Studio, plan: Plan, words: Colour, badge: Colour, on_badge: Colour) -> None:
    pen, left = studio.pen, SAFE.x + 16.5
    pen.rect((_PANEL.x, 6, 13.5, 10.5), badge, studio.outline("plan"), 0.5, radius=2.5)
    pen.text(plan.id, _PANEL.x + 6.75, 11.25, 7.5, on_badge, weight="black", align="centre", fit=11.5)
    room = SAFE.right - left
    pen.text(studio.word("plan"), left, 9 if plan.advanced else 11.25, 5.6, words, weight="black", fit=room)
    if plan.advanced:
        with pen.at(left + 1.6, 14.4):
            pen.polygon(star(5, 1.7, 0.72), words)
        pen.text(studio.word("advanced"), left + 4, 14.4, 3.3, words, weight="bold", fit=room - 4)


def _draw_demand(studio: Studio, plan: Plan) -> None:
    def draw() -> None:
        studio.panel(_PANEL, "plan")
        with studio.pen.at(MIDDLE, _PANEL.y + 18):
            draw_plan_picture(studio, plan)
        studio.caption(plan_text(studio.template, plan), Box(_PANEL.x + 2, 53.3, _PANEL.w - 4, 8.6), 3.5)

    studio.pen.stamp(("demand", plan), draw)


def _draw_rosette(studio: Studio, points: int, x: float) -> None:
    pen, palette = studio.pen, studio.palette
    with pen.at(x, _VALUES_Y):
        pen.polygon(star(18, 7.2, 6.3), palette.wash("yellow", 0.8), palette.tone("yellow", 0.5), 0.35)
        pen.text(str(points), 0, 0, 9, palette.ink, weight="black", align="centre", fit=8.8)
