"""The truck's way along each road, rings round what is sold or won, and crosses on what is lost."""

from scanner.vision.ink.vocabulary import CANCELLED, RINGED
from templates.layouts.frame import Box
from templates.town.fields import MARKED, UNMARKED
from templates.variants.cones import Cones
from tools.simulator import gestures, marks
from tools.simulator.variant import Drawing, Sheet
from tools.simulator.writer import Writer

CROSSES = {"cross": 0.65, "slash": 0.15, "backslash": 0.05, "scribble": 0.15}
CROSSED_SHARE = 0.85  # of what is lost; the rest is left blank
SECOND_THOUGHTS = 0.05  # a ring that is scribbled out
PAD_ROAD_DROP = 22.6  # below the back fence


class Trucks(Drawing[Cones]):
    def draw(self, writer: Writer, sheet: Sheet) -> None:
        rng = writer.rng
        cross = str(rng.choice(list(CROSSES), p=list(CROSSES.values())))
        for street, cones in self.variant.along.items():
            lots = [n for n in range(1, 100) if f"lot.{street}.{n}" in sheet.boxes]
            houses = [lot for lot in lots if sheet.number((street, lot)) is not None]
            heading = self._heading(sheet, street, houses)
            way = lots[::heading]
            way = way[: max((way.index(lot) + 1 for lot in houses), default=0)]
            _draw_way(writer, sheet, street, way, heading)
            for field in (*(f"cone.{street}.{lot}" for lot in cones), f"bonus.{street}"):
                if sheet.is_random:
                    cross = str(rng.choice(list(CROSSES), p=list(CROSSES.values())))
                is_lost = field.startswith("bonus") or int(field.rpartition(".")[2]) in way
                box = (
                    sheet.twins.get(field, sheet.boxes[field])
                    if heading > 0 and not sheet.is_random
                    else sheet.boxes[field]
                )
                _mark(writer, sheet, field, box, cross if is_lost else "")

    def _heading(self, sheet: Sheet, street: int, houses: list[int]) -> int:
        """A record does not say, but the truck cannot have left a cone unsold at its last stop."""

        def is_possible(heading: int) -> bool:
            return sheet.values.get(f"cone.{street}.{houses[::heading][-1] if houses else 0}") != UNMARKED

        headings = self.variant.headings(street)[:: 1 if len(houses) % 2 else -1]
        return next(filter(is_possible, headings), headings[0])


def _mark(writer: Writer, sheet: Sheet, field: str, box: Box, cross: str) -> None:
    if sheet.values[field] == MARKED:
        marks.draw_on_figure(writer, "ring", box)
        writer.looks[field] = RINGED
    elif cross and writer.chance(0.55 if sheet.is_random else CROSSED_SHARE):
        if sheet.is_random and writer.chance(SECOND_THOUGHTS):
            marks.draw_on_figure(writer, "ring", box)
            writer.ink.draw(writer.shape("fill", box.grown(writer.unit)))
            writer.looks[field] = CANCELLED
        else:
            side = max(box.w, 0.8 * box.h) * writer.rng.uniform(0.8, 1.45)
            area = gestures.around(box.centre, side, max(side, box.h * writer.rng.uniform(0.7, 1.2)))
            writer.ink.draw(writer.shape(cross, area.moved(writer.slip(0.35), writer.slip(0.35))))
            writer.looks[field] = MARKED


def _draw_way(writer: Writer, sheet: Sheet, street: int, way: list[int], heading: int) -> None:
    """One stroke from each stop to the next."""
    if not way or writer.chance(0.1):
        return
    first, rng = sheet.boxes[f"lot.{street}.{way[0]}"], writer.rng
    cone = next(box for field, box in sheet.boxes.items() if field.startswith(f"cone.{street}."))
    road = cone.y + cone.h * rng.uniform(0.45, 1.05)
    road = sheet.boxes[f"used.{street}.1"].centre[1] + PAD_ROAD_DROP if sheet.is_pad else road
    here = (first.centre[0] - heading * first.w * 0.6, road + writer.slip(0.3))
    for lot in way:
        if lot == way[-1] or writer.chance(0.45):
            stop = (sheet.boxes[f"lot.{street}.{lot}"].centre[0] + writer.slip(1.2), road + writer.slip(0.35))
            writer.ink.draw([gestures.line(here, stop, rng, 0.2 * writer.unit)])
            here = (stop[0] + writer.slip(0.5), stop[1] + writer.slip(0.25))
