"""A record seen as the fields of `templates.town.fields`. A wrong field or value raises UsageError."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from scanner.rules.doubt import Doubt
from scanner.rules.record import MAX_NAME_CHARACTERS, Record, Row, blank_record
from scanner.rules.values import read_lot, read_mark, read_number
from scanner.rules.wording import field_named
from templates.errors import UsageError
from templates.files.text import meant
from templates.town.fields import (
    MARK_KINDS,
    MARKED,
    UNMARKED,
    Field,
    field_ids,
    parse_field,
    record_field_ids,
    variant_group,
)
from templates.town.model import Rules, Template

T = TypeVar("T")


def record_from_fields(template: Template, values: Mapping[str, str], player: str = "") -> Record:
    """Fields that are left out are empty. A track counts its crossed boxes, wherever they are."""
    record = blank_record(template, player)
    known = _fields(template.rules)
    for name, value in values.items():
        field = known.get(name) or _known_field(template.rules, name)
        if value and not (value == UNMARKED and field.kind in MARK_KINDS):
            record = _changed(record, field, value, was=UNMARKED)
    return record


def record_to_fields(record: Record) -> dict[str, str]:
    """The fields of our printed sheet, and any sum from the retail pad."""
    known = _fields(record.rules)
    names = (*field_ids(record.rules), *(f"written.{key}" for key in record.written))
    return {name: _value(record, known[name]) for name in names if name in known}


def field_value(record: Record, field: str) -> str:
    """A record only counts a track's boxes, so the crossed ones are its first."""
    return _value(record, _known_field(record.rules, field))


def with_field(record: Record, field: str, value: str, *, was: str | None = None) -> Record:
    """The record with one field changed. The value may be loose, such as "4 bis" or "x".

    Crossing a box crosses all before it, and clearing one clears all after it. But if `was` says what the box
    itself showed, the track gains or loses that one box only.
    """
    return _changed(record, _known_field(record.rules, field), value, was)


def with_alternative(record: Record, doubt: Doubt, value: str) -> Record:
    """The record as it would be if the doubted field held `value`."""
    return with_field(record, doubt.field, value, was=doubt.value)


@lru_cache(maxsize=16)
def _fields(rules: Rules) -> dict[str, Field]:
    return {name: parse_field(name) for name in record_field_ids(rules)}


def _known_field(rules: Rules, name: str) -> Field:
    known = _fields(rules)
    if name not in known:
        raise UsageError("correction.no_field", field=name, nearest=meant(name, known))
    return known[name]


def _value(record: Record, field: Field) -> str:
    match field.group:
        case "name":
            return record.player
        case "plan":
            return _text(record.plans[field.number - 1])
        case "written":
            return _text(record.written.get(field.key))
        case group if variant_group(group):
            return (
                _mark(field.id in record.marks)
                if field.kind in MARK_KINDS
                else _text(record.points.get(field.id))
            )
        case "park" | "track":
            return _mark(field.number <= record.crossed[field.track])
    row = record.streets[field.street - 1]
    if field.group == "lot":
        return str(row.lots[field.number - 1])
    return _mark(field.number in {"fence": row.fences, "pool": row.pools, "used": row.used}[field.group])


def _text(number: int | None) -> str:
    return "" if number is None else str(number)


def _mark(marked: bool) -> str:
    return MARKED if marked else UNMARKED


def _changed(record: Record, field: Field, value: str, was: str | None) -> Record:
    try:
        return _apply(record, field, value, was)
    except UsageError as error:
        raise UsageError(
            "correction.refused",
            about=field.id,
            id=field.id,
            field=field_named(field.id),
            value=value,
            cause=error.problem,
        ) from None


def _apply(record: Record, field: Field, value: str, was: str | None) -> Record:
    match field.group:
        case "name":
            if len(value) > MAX_NAME_CHARACTERS:
                raise UsageError("correction.long_name", most=MAX_NAME_CHARACTERS)
            return replace(record, player=value)
        case "plan":
            return replace(record, plans=_put(record.plans, field.number, _points(value) or None))
        case "written":
            return replace(record, written=_with_number(record.written, field.key, read_number(value)))
        case group if variant_group(group) and field.kind in MARK_KINDS:
            return replace(record, marks=_toggle(record.marks, field.id, value))
        case group if variant_group(group):
            return replace(record, points=_with_number(record.points, field.id, _points(value)))
        case "park" | "track":
            return _with_box(record, field, read_mark(value), None if was is None else read_mark(was))
    row = _with_lot_field(record.streets[field.street - 1], field, value)
    return replace(record, streets=_put(record.streets, field.street, row))


def _with_lot_field(row: Row, field: Field, value: str) -> Row:
    match field.group:
        case "lot":
            return replace(row, lots=_put(row.lots, field.number, read_lot(value)))
        case "fence":
            return replace(row, fences=_toggle(row.fences, field.number, value))
        case "pool":
            return replace(row, pools=_toggle(row.pools, field.number, value))
    return replace(row, used=_toggle(row.used, field.number, value))


def _with_box(record: Record, box: Field, marked: bool, was_marked: bool | None) -> Record:
    count = record.crossed[box.track]
    if was_marked is None:
        count = max(count, box.number) if marked else min(count, box.number - 1)
    else:
        count = min(max(count + marked - was_marked, 0), record.rules.box_counts[box.track])
    return replace(record, crossed={**record.crossed, box.track: count})


def _points(value: str) -> int | None:
    points = read_number(value)
    if points is not None and points < 0:
        raise UsageError("correction.negative")
    return points


def _with_number(numbers: Mapping[str, int], key: str, number: int | None) -> dict[str, int]:
    return {name: one for name, one in {**numbers, key: number}.items() if one is not None}


def _put(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    return (*items[: number - 1], item, *items[number:])


def _toggle(members: frozenset[T], member: T, value: str) -> frozenset[T]:
    return members | {member} if read_mark(value) else members - {member}
