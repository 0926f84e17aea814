"""A sheet as it was handed in: its record, where it came from, and what is still in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, Self

from scanner.rules.doubt import Doubt
from scanner.rules.editing import field_value, record_to_fields, with_field
from scanner.rules.guess import Guess
from scanner.rules.posterior import reweighed
from scanner.rules.record import Record
from scanner.rules.values import read_mark, read_number
from templates.errors import Problem, UsageError
from templates.town.fields import MARKED, UNMARKED, parse_field

if TYPE_CHECKING:
    from templates.layouts.codes.holder import Seat
    from templates.layouts.frame import Box


ROUND = "round"  # corrected like a field, though it has no place on the paper


@dataclass(frozen=True)
class Picture:
    """A straightened sheet, kept in a file so that a long batch takes no more memory."""

    file: Path
    size: tuple[float, float]  # millimetres
    fields: Mapping[str, "Box"] = field(hash=False)


@dataclass(frozen=True)
class Unreadable:
    """An input or a page from which no sheet could be read, or something beside them that may be a sheet."""

    source: str
    problem: Problem
    table: str = ""

    @property
    def message(self) -> str:
        return self.problem.message

    @property
    def note(self) -> Problem:
        return Problem("file.named", name=self.source, cause=self.problem)


@dataclass(frozen=True)
class Origin:
    """Where a sheet came from. No score or finding of its own depends on this."""

    source: str
    place: str = ""  # in a file of several sheets, such as "page 3"
    table: str = ""
    folder: str = ""  # that the input lay in; for a sheet of a saved report, the report's
    digest: str = ""  # of the picture file, by which a saved report knows it again
    record_digest: str = ""  # of a typed record, by which a saved report knows that it has been edited
    same_file_as: str = ""
    saved: bool = False  # it comes from a saved report
    standing: str = ""  # in a tournament, such as "counted"; kept so that the same photo counts again
    label: str = ""  # what findings call it, in place of its player or file
    picture: Picture | None = field(default=None, compare=False)

    @property
    def shot(self) -> tuple[str, str] | None:
        """Equal for all readings of one picture of the sheet. A typed sheet has none."""
        return (self.digest, self.place) if self.digest else None

    def __str__(self) -> str:
        return f"{self.source}, {self.place}" if self.place else self.source


@dataclass(frozen=True, repr=False)
class Sheet:
    origin: Origin
    record: Record
    doubts: tuple[Doubt, ...] = ()  # those still open, the most doubtful first
    suggested_name: str = ""  # as read from a picture; empty once a person has typed or confirmed a name
    boxes: Mapping[str, frozenset[int]] = field(default_factory=dict, hash=False)
    """Which boxes of a track are crossed. A record only counts them, and temps are crossed in any order."""
    seat: "Seat | None" = None  # in a tournament, as printed in the sheet's code

    def __repr__(self) -> str:
        return f"<{type(self).__name__} '{self.origin}', player {self.player!r}, {len(self.doubts)} doubts>"

    def with_origin(self, **changes: Any) -> Self:
        return replace(self, origin=replace(self.origin, **changes))

    @property
    def source(self) -> str:
        return self.origin.source

    @property
    def place(self) -> str:
        return self.origin.place

    @property
    def player(self) -> str:
        """It may only be a suggestion: see `suggested_name`."""
        return self.record.player

    @property
    def round(self) -> int | None:
        return self.record.round

    @property
    def known_name(self) -> str:
        """The player's name, unless it is only a suggestion."""
        return "" if self.suggested_name else self.player.strip()

    def crossed(self, track: str) -> frozenset[int]:
        return self.boxes.get(track, frozenset(range(1, self.record.crossed[track] + 1)))

    def value(self, field: str) -> str:
        return self._shown(field, field_value(self.record, field))

    def values(self) -> dict[str, str]:
        return {field: self._shown(field, value) for field, value in record_to_fields(self.record).items()}

    def held(self, field: str) -> str:
        """What a field, a track's count or the round holds, as a correction would give it."""
        if field == ROUND:
            return "" if self.round is None else str(self.round)
        return str(self.record.crossed[field]) if field in self.record.crossed else self.value(field)

    def _shown(self, field: str, recorded: str) -> str:
        box = parse_field(field)
        if box.track not in self.boxes:
            return recorded
        return MARKED if box.number in self.boxes[box.track] else UNMARKED

    def corrected(self, field: str, value: str) -> Self:
        """With one field set, a whole track's count or the `round`.

        The doubts about it are settled, and the others weighed again.
        """
        sheet = self._with(field, value)
        if field in (ROUND, "name") or not any(doubt.likelihoods for doubt in sheet.doubts):
            return sheet
        return replace(sheet, doubts=reweighed(Guess(sheet.values(), sheet.record), sheet.doubts))

    def _with(self, field: str, value: str) -> Self:
        if field == ROUND:
            return replace(self, record=replace(self.record, round=_count(field, value, "correction.round")))
        if field in self.record.crossed:
            return self._with_count(field, value)
        record = with_field(self.record, field, value, was=self.value(field))
        doubts = tuple(doubt for doubt in self.doubts if doubt.field != field)
        sheet, box = replace(self, record=record, doubts=doubts), parse_field(field)
        if field == "name":
            return replace(sheet, suggested_name="")
        if box.track:
            crossed = self.crossed(box.track) - {box.number} | ({box.number} if read_mark(value) else set())
            return replace(sheet, boxes={**self.boxes, box.track: crossed})
        return sheet

    def _with_count(self, track: str, value: str) -> Self:
        count = _count(track, value, "correction.track", self.record.rules.box_counts[track]) or 0
        return replace(
            self,
            record=replace(self.record, crossed={**self.record.crossed, track: count}),
            doubts=tuple(doubt for doubt in self.doubts if track_of(doubt.field) != track),
            boxes={other: boxes for other, boxes in self.boxes.items() if other != track},
        )


def _count(key: str, value: str, refusal: str, most: int = 9999) -> int | None:
    with suppress(UsageError):
        if 0 <= ((count := read_number(value)) or 0) <= most:
            return count
    raise UsageError(refusal, about=key, key=key, value=value, most=most)


def track_of(field: str) -> str:
    """Of a box; empty for any other field."""
    return parse_field(field).track


def file_name(source: str) -> str:
    # A saved report may come from another system, so either slash ends a folder.
    return PureWindowsPath(source).name or source


def labels(sheets: Sequence[Sheet]) -> list[str]:
    """What to call each sheet, as briefly as tells them apart. A suggested name never stands alone."""
    choices = [_label_choices(sheet) for sheet in sheets]
    counts = Counter(label for options in choices for label in set(options))
    return [
        sheet.origin.label
        or next((label for label in options if counts[label] == 1), f"{options[0]} #{number}")
        for number, (sheet, options) in enumerate(zip(sheets, choices, strict=True), 1)
    ]


def _label_choices(sheet: Sheet) -> list[str]:
    origins = [", ".join(filter(None, (file_name(sheet.source), sheet.place))), str(sheet.origin)]
    if name := sheet.known_name:
        return [name, *(f"{name} ({origin})" for origin in origins)]
    return [f"{sheet.suggested_name}? ({origin})" if sheet.suggested_name else origin for origin in origins]
