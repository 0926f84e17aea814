"""A sheet as it was handed in: its record, where it came from, and what is still in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import Self

from scanner.rules.doubt import Doubt
from scanner.rules.editing import field_value, with_field
from scanner.rules.record import Record
from scanner.rules.values import read_mark, read_number
from templates.errors import UsageError
from templates.fields import MARKED, UNMARKED, field_ids, field_kind
from templates.layouts.frame import Box
from templates.text import printable


@dataclass(frozen=True)
class Picture:
    """A straightened sheet, kept in a file so that a long batch takes no more memory."""

    file: Path
    size: tuple[float, float]  # millimetres
    fields: Mapping[str, Box] = field(hash=False)


@dataclass(frozen=True)
class Unreadable:
    """An input, or a page of one, from which no sheet could be read."""

    source: str
    message: str
    table: str = ""


@dataclass(frozen=True)
class Sheet:
    source: str
    record: Record
    doubts: tuple[Doubt, ...] = ()  # those still open, the most doubtful first
    place: str = ""  # in a file of several sheets, such as "page 3"
    table: str = ""
    suggested_name: str = ""  # as read from a picture; empty once a person has typed or confirmed a name
    boxes: Mapping[str, frozenset[int]] = field(default_factory=dict, hash=False)
    """Which boxes of a track are crossed. A record only counts them, and temps are crossed in any order."""
    same_file_as: str = ""
    picture: Picture | None = field(default=None, compare=False, repr=False)

    @property
    def origin(self) -> str:
        return f"{self.source}, {self.place}" if self.place else self.source

    @property
    def known_name(self) -> str:
        """The player's name, unless it is only a suggestion."""
        return "" if self.suggested_name else self.record.player.strip()

    def crossed(self, track: str) -> frozenset[int]:
        return self.boxes.get(track, frozenset(range(1, self.record.crossed[track] + 1)))

    def value(self, field: str) -> str:
        value = field_value(self.record, field)
        if field_kind(field) != "box":
            return value
        track, _, box = field.rpartition(".")
        return MARKED if int(box) in self.crossed(track) else UNMARKED

    def values(self) -> dict[str, str]:
        return {field: self.value(field) for field in field_ids(self.record.rules)}

    def corrected(self, field: str, value: str) -> Self:
        """With one field set, or a whole track's count, and the doubts about it settled."""
        if field in self.record.crossed:
            return self._with_count(field, value)
        record = with_field(self.record, field, value, was=self.value(field))
        doubts = tuple(doubt for doubt in self.doubts if doubt.field != field)
        sheet = replace(self, record=record, doubts=doubts)
        if field == "name":
            return replace(sheet, suggested_name="")
        if field_kind(field) == "box":
            track, _, box = field.rpartition(".")
            crossed = self.crossed(track) - {int(box)} | ({int(box)} if read_mark(value) else set())
            return replace(sheet, boxes={**self.boxes, track: crossed})
        return sheet

    def _with_count(self, track: str, value: str) -> Self:
        most = self.record.rules.box_counts[track]
        try:
            count = read_number(value) or 0
        except ValueError:
            count = -1
        if not 0 <= count <= most:
            raise UsageError(f"{track} cannot hold '{printable(value)}': give a count from 0 to {most}.")
        return replace(
            self,
            record=replace(self.record, crossed={**self.record.crossed, track: count}),
            doubts=tuple(doubt for doubt in self.doubts if track_of(doubt.field) != track),
            boxes={other: boxes for other, boxes in self.boxes.items() if other != track},
        )


def track_of(field: str) -> str:
    """Of a box. For any other field, something that is no track."""
    return field.rpartition(".")[0]


def file_name(source: str) -> str:
    # A saved report may come from another system, so either slash ends a folder.
    return PureWindowsPath(source).name or source


def labels(sheets: Sequence[Sheet]) -> list[str]:
    """What to call each sheet, as briefly as tells them apart. A suggested name never stands alone."""
    choices = [_label_choices(sheet) for sheet in sheets]
    counts = Counter(label for options in choices for label in set(options))
    return [
        next((label for label in options if counts[label] == 1), f"{options[0]} #{number}")
        for number, options in enumerate(choices, 1)
    ]


def _label_choices(sheet: Sheet) -> list[str]:
    origins = [replace(sheet, source=file_name(sheet.source)).origin, sheet.origin]
    if name := sheet.known_name:
        return [name, *(f"{name} ({origin})" for origin in origins)]
    return [f"{sheet.suggested_name}? ({origin})" if sheet.suggested_name else origin for origin in origins]
