"""A person filling in a whole sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from templates.layouts.frame import Box
from templates.town.fields import MARKED, NUMBER_KINDS, Field, field_kind, parse_field
from tools.simulator import gestures, marks, numbers
from tools.simulator.habits import Habits
from tools.simulator.paper import Blank
from tools.simulator.pens import InkLayer
from tools.simulator.variant import Sheet, drawings
from tools.simulator.writer import Writer

NOTE_SIZE_UNITS = (9.0, 5.0)
NOTE_CLEARANCE_UNITS = 2.0
NOTE_TRIES = 8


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
        self._take_up(is_mark=False)
        self._stray()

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

    def _anywhere(self) -> gestures.Point:
        bounds, rng = self._bounds, self.writer.rng
        return rng.uniform(bounds.x, bounds.right), rng.uniform(bounds.y, bounds.bottom)

    def _stray(self) -> None:
        writer = self.writer
        for _ in range(writer.habits.specks):
            x, y = self._anywhere()
            dx, dy = writer.rng.normal(0, 0.2, 2)
            writer.ink.draw([gestures.line((x, y), (x + dx, y + dy), writer.rng, 0.02)], widening=0.8)
        taken = np.array([*self.boxes.values(), *self.value_places.values()])
        for _ in range(writer.habits.margin_notes * NOTE_TRIES):
            note = gestures.around(self._anywhere(), *(side * writer.unit for side in NOTE_SIZE_UNITS))
            x, y, width, height = note.grown(NOTE_CLEARANCE_UNITS * writer.unit)
            is_near = (taken[:, :2] < (x + width, y + height)) & (taken[:, :2] + taken[:, 2:] > (x, y))
            if not is_near.all(axis=1).any():
                numbers.write_note(writer, note)
                taken = np.vstack([taken, note])
