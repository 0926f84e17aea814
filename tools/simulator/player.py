"""A person filling in a whole sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np

from templates.layouts.frame import Box, MarkedFrame
from templates.town.fields import MARKED, NUMBER_KINDS, Field, field_kind, parse_field
from tools.simulator import adding_up, gestures, marks, numbers
from tools.simulator.habits import Habits
from tools.simulator.paper import Blank
from tools.simulator.pens import InkLayer
from tools.simulator.variant import Sheet, drawings
from tools.simulator.writer import Writer

NOTE_SIZE_UNITS = (9.0, 5.0)
NOTE_CLEARANCE_UNITS = 2.0
NOTE_TRIES, SUM_TRIES = 8, 25
MARGIN_UNITS = 6


def _row_of(field: Field) -> str:
    return field.track or f"{field.group}.{field.street}"


@dataclass
class Player:
    writer: Writer
    inks: Sequence[InkLayer]  # the second, if any, is used as `Habits.second_pen` says
    boxes: Mapping[str, Box]  # on the page
    blank: Blank
    position: int = 0  # of the sheet on its page
    next_habits: Callable[[], Habits] | None = None  # for training: people take turns every few fields

    def fill_in(self, values: Mapping[str, str]) -> None:
        writer, blank, variants = self.writer, self.blank, drawings(self.blank.rules)
        sheet = Sheet(
            self.boxes, blank.layout.twins, values, blank.is_pad, is_random=self.next_habits is not None
        )
        for field, box in self.boxes.items():
            if field_kind(field) in NUMBER_KINDS:
                self._take_up(is_mark=False)
                if not any(variant.writes(writer, sheet, field) for variant in variants):
                    numbers.write_field(writer, field, box, values.get(field, ""))
        for field, box in self.boxes.items():
            kind, is_marked = field_kind(field), values.get(field) == MARKED
            if kind == "fence":
                self._take_up(is_mark=True)
                self._fence(field, box, is_marked)
            elif kind in ("pool", "token") and is_marked:
                self._take_up(is_mark=True)
                marks.mark_figure(writer, field, box)
            elif kind == "box" and not is_marked:
                marks.leave_uncrossed(writer, field, box)
        for run in self._marked_runs(values):
            self._take_up(is_mark=True)
            if field_kind(run[0]) == "used":
                lots = [f"lot.{line.street}.{line.number}" for line in map(parse_field, run)]
                places = [writer.places[lot] for lot in lots if lot in writer.places]
                marks.draw_plan_lines(writer, [self.boxes[field] for field in run], places)
            else:
                marks.cross_boxes(writer, {field: self.boxes[field] for field in run}, self.value_places)
        for variant in variants:
            self._take_up(is_mark=True)
            variant.draw(writer, sheet)
        self._mark_worths(values)
        self._mark_estates(values)
        self._take_up(is_mark=False)
        self._stray()

    def _mark_worths(self, values: Mapping[str, str]) -> None:
        for field, box in self.boxes.items():
            parsed = parse_field(field)
            before = values.get(f"{parsed.track}.{parsed.number - 1}")
            # A track with no cross is worth ringing only where its first value is not 0.
            is_next = before == MARKED or (parsed.number == 1 and parsed.topic == "estate")
            if parsed.track in self.blank.rules.valued_tracks and is_next and values.get(field) != MARKED:
                self._take_up(is_mark=True)
                if self.writer.habits.worth_mark and self.writer.chance(0.9 if before else 0.4):
                    adding_up.mark_worth(self.writer, field, box, self.value_places.get(field, box))

    def _mark_estates(self, values: Mapping[str, str]) -> None:
        for street, plan in enumerate(self.blank.rules.streets, 1):
            ends = [lot for lot in range(1, plan.lots) if values.get(f"fence.{street}.{lot}") == MARKED]
            for fence, end in pairwise([0, *ends, plan.lots]):
                lots = [f"lot.{street}.{lot}" for lot in range(fence + 1, end + 1)]
                self._take_up(is_mark=True)
                habits = self.writer.habits
                if habits.estate_mark and all(values.get(lot, "")[:1].isdigit() for lot in lots):
                    places = [self.blank.boxes(self.position)[lot] for lot in lots]
                    adding_up.mark_estate(self.writer, places, is_above=habits.box_reach > 0.95)

    @cached_property
    def value_places(self) -> Mapping[str, Box]:
        return self.blank.value_places(self.position)

    def _take_up(self, is_mark: bool) -> None:
        writer = self.writer
        if self.next_habits and writer.chance(0.25 if is_mark else 0.5):
            writer.habits = self.next_habits()
        use = writer.habits.second_pen
        is_second = writer.chance(0.5) if use == "later" else bool(use) and is_mark
        writer.ink = self.inks[-1 if is_second else 0]

    def _fence(self, field: str, gap: Box, is_marked: bool) -> None:
        fence = parse_field(field)
        left, right = (self.boxes[f"lot.{fence.street}.{fence.number + step}"] for step in (0, 1))
        if is_marked:
            marks.draw_fence(self.writer, gap, (left.right, right.x))
        else:
            marks.leave_unfenced(self.writer, field, gap, (left.right, right.x))
        ends = [-1] * (fence.number == 1) + [1] * (
            f"fence.{fence.street}.{fence.number + 1}" not in self.boxes
        )
        for side in ends if self.writer.habits.fences_ends else ():
            end = gap.moved(side * (right.x - left.x), 0)
            marks.draw_fence(self.writer, end, (end.x, end.right))

    def _marked_runs(self, values: Mapping[str, str]) -> Iterator[list[str]]:
        """Marked boxes and plan lines that stand side by side."""
        fields = sorted(
            (field for field in map(parse_field, self.boxes) if field.kind in ("box", "used")),
            key=lambda field: (_row_of(field), field.number),
        )
        for (_, _, is_marked), run in groupby(
            fields,
            lambda field: (_row_of(field), round(self.boxes[field.id].y), values.get(field.id) == MARKED),
        ):
            if is_marked:
                yield [field.id for field in run]

    @cached_property
    def _bounds(self) -> Box:
        left, top = (min(box[axis] for box in self.boxes.values()) for axis in (0, 1))
        right, bottom = (
            max(box.right for box in self.boxes.values()),
            max(box.bottom for box in self.boxes.values()),
        )
        return Box(left, top, right - left, bottom - top)

    def _anywhere(self, beyond_units: float = 0) -> gestures.Point:
        bounds, rng = self._bounds.grown(beyond_units * self.writer.unit), self.writer.rng
        return rng.uniform(bounds.x, bounds.right), rng.uniform(bounds.y, bounds.bottom)

    def _stray(self) -> None:
        writer = self.writer
        for _ in range(writer.habits.specks):
            x, y = self._anywhere()
            dx, dy = writer.rng.normal(0, 0.2, 2)
            writer.ink.draw([gestures.line((x, y), (x + dx, y + dy), writer.rng, 0.02)], widening=0.8)
        self._in_free_places(
            writer.habits.margin_notes * NOTE_TRIES,
            lambda: gestures.around(self._anywhere(), *(side * writer.unit for side in NOTE_SIZE_UNITS)),
            NOTE_CLEARANCE_UNITS,
            numbers.write_note,
        )
        self._in_free_places(
            writer.habits.margin_sums * SUM_TRIES,
            lambda: gestures.around(self._anywhere(MARGIN_UNITS), *adding_up.sum_size(writer)),
            0,
            adding_up.work_sum,
        )

    def _in_free_places(
        self, tries: int, place: Callable[[], Box], clearance: float, write: Callable[[Writer, Box], None]
    ) -> None:
        frame, origin = self.blank.layout.frame, self.blank.origins[self.position]
        codes = (*frame.markers.values(), *frame.identity_codes) if isinstance(frame, MarkedFrame) else ()
        codes = tuple(code.moved(*origin) for code in (*codes, *self.blank.layout.rule_codes))
        taken = np.array([*self.boxes.values(), *self.value_places.values(), *codes])
        for _ in range(tries):
            x, y, width, height = (area := place()).grown(clearance * self.writer.unit)
            is_near = (taken[:, :2] < (x + width, y + height)) & (taken[:, :2] + taken[:, 2:] > (x, y))
            if not is_near.all(axis=1).any():
                write(self.writer, area)
                taken = np.vstack([taken, area])
