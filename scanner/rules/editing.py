"""A record seen as the fields of `templates.fields`. A wrong field or value raises UsageError."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from scanner.rules.doubt import Doubt
from scanner.rules.record import MAX_NAME_CHARACTERS, Record, Row, blank_record
from scanner.rules.values import read_lot, read_mark, read_number
from templates.errors import UsageError
from templates.fields import MARK_KINDS, MARKED, UNMARKED, field_ids, field_kind
from templates.model import Rules, Template
from templates.text import nearest_key, printable

T = TypeVar("T")


def record_from_fields(template: Template, values: Mapping[str, str], player: str = "") -> Record:
    """Fields that are left out are empty. A track counts its crossed boxes, wherever they are."""
    record = blank_record(template, player)
    known = _fields(template.rules)
    for field, value in values.items():
        _check_field(known, field)
        if value and not (value == UNMARKED and field_kind(field) in MARK_KINDS):
            record = _changed(record, field, value, was=UNMARKED)
    return record


def record_to_fields(record: Record) -> dict[str, str]:
    return {field: _value(record, field) for field in field_ids(record.rules)}


def field_value(record: Record, field: str) -> str:
    """A record only counts a track's boxes, so the crossed ones are its first."""
    _check_field(_fields(record.rules), field)
    return _value(record, field)


def with_field(record: Record, field: str, value: str, *, was: str | None = None) -> Record:
    """The record with one field changed. The value may be loose, such as "4 bis" or "x".

    Crossing a box crosses all before it, and clearing one clears all after it. But if `was` says what the box
    itself showed, the track gains or loses that one box only.
    """
    _check_field(_fields(record.rules), field)
    return _changed(record, field, value, was)


def with_alternative(record: Record, doubt: Doubt, value: str) -> Record:
    """The record as it would be if the doubted field held `value`."""
    return with_field(record, doubt.field, value, was=doubt.value)


@lru_cache(maxsize=16)
def _fields(rules: Rules) -> frozenset[str]:
    return frozenset(field_ids(rules))


def _check_field(known: frozenset[str], field: str) -> None:
    if field not in known:
        nearest = nearest_key(field, sorted(known))
        raise UsageError(f"This sheet has no field '{printable(field)}'. Did you mean '{nearest}'?")


def _value(record: Record, field: str) -> str:
    prefix, _, rest = field.partition(".")
    match prefix:
        case "name":
            return record.player
        case "plan" | "phase":
            return _text((record.plans if prefix == "plan" else record.phases)[int(rest) - 1])
        case "written":
            return _text(record.written.get(rest))
        case "duckling":
            return _mark(rest in record.circled)
        case "park" | "track":
            track, _, box = field.rpartition(".")
            return _mark(int(box) <= record.crossed[track])
    street, lot = map(int, rest.split("."))
    row = record.streets[street - 1]
    if prefix == "lot":
        return str(row.lots[lot - 1])
    return _mark(lot in {"fence": row.fences, "pool": row.pools, "used": row.used}[prefix])


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


def _mark(marked: bool) -> str:
    return MARKED if marked else UNMARKED


def _changed(record: Record, field: str, value: str, was: str | None) -> Record:
    try:
        return _apply(record, field, value, was)
    except ValueError as error:
        raise UsageError(f"{field} cannot hold '{printable(str(value))}': {error}.") from None


def _apply(record: Record, field: str, value: str, was: str | None) -> Record:
    prefix, _, rest = field.partition(".")
    match prefix:
        case "name":
            if len(value) > MAX_NAME_CHARACTERS:
                raise ValueError(f"a name may have {MAX_NAME_CHARACTERS} characters")
            return replace(record, player=value)
        case "plan":
            return replace(record, plans=_put(record.plans, int(rest), _points(value) or None))
        case "phase":
            return replace(record, phases=_put(record.phases, int(rest), _points(value)))
        case "written":
            sums = {**record.written, rest: read_number(value)}
            return replace(
                record, written={key: number for key, number in sums.items() if number is not None}
            )
        case "duckling":
            return replace(record, circled=_toggle(record.circled, rest, value))
        case "park" | "track":
            return _with_box(record, field, read_mark(value), None if was is None else read_mark(was))
    street, lot = map(int, rest.split("."))
    row = _with_lot_field(record.streets[street - 1], prefix, lot, value)
    return replace(record, streets=_put(record.streets, street, row))


def _with_lot_field(row: Row, prefix: str, lot: int, value: str) -> Row:
    match prefix:
        case "lot":
            return replace(row, lots=_put(row.lots, lot, read_lot(value)))
        case "fence":
            return replace(row, fences=_toggle(row.fences, lot, value))
        case "pool":
            return replace(row, pools=_toggle(row.pools, lot, value))
    return replace(row, used=_toggle(row.used, lot, value))


def _with_box(record: Record, field: str, marked: bool, was_marked: bool | None) -> Record:
    track, _, box = field.rpartition(".")
    count = record.crossed[track]
    if was_marked is None:
        count = max(count, int(box)) if marked else min(count, int(box) - 1)
    else:
        count = min(max(count + marked - was_marked, 0), record.rules.box_counts[track])
    return replace(record, crossed={**record.crossed, track: count})


def _points(value: str) -> int | None:
    points = read_number(value)
    if points is not None and points < 0:
        raise ValueError("these points cannot be negative")
    return points


def _put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    return (*items[: number - 1], item, *items[number:])


def _toggle(members: frozenset[T], member: T, value: str) -> frozenset[T]:
    return members | {member} if read_mark(value) else members - {member}
