"""Records and saved reports, perhaps edited by hand. Scores and findings are always worked out anew."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from scanner.intake.inputs import digest_of, valid_text
from scanner.intake.limits import MAX_SHEETS
from scanner.results.json_shapes import DOUBT, REPORT, REPORT_FORMAT, SCORED_SHEET, UNREADABLE
from scanner.results.options import saved_options
from scanner.results.report import Reading
from scanner.results.sheet import Sheet, Unreadable, track_of
from scanner.rules.doubt import Doubt
from scanner.rules.editing import field_value, with_field
from scanner.rules.record import Record, check_format, record_at, record_from_json
from scanner.rules.values import read_mark
from templates.errors import CompanionError, RecordError, UnreadableError, UsageError
from templates.files.node import Node
from templates.town.fields import BLANK, MARKED, UNMARKED, field_kind
from templates.town.model import Template

if TYPE_CHECKING:
    from templates.layouts.codes.holder import Seat

_REPORT_KEYS = (*REPORT.names, "standings", "tournament")
_SHEET_KEYS = (*SCORED_SHEET.names, "round")
_MAX_DOUBTS = 1000
_MAX_ALTERNATIVES = 50


class NoSheetError(UnreadableError):
    """A file that is known to be something else than a sheet. In a folder, it is passed over."""


def read_document(name: str, value: object, town: Template | None = None) -> Reading:
    """A record, a list of records or a report. `town` is for a record that names none.

    Raises CompanionError if nothing in it can be used.
    """
    if isinstance(value, list) and len(value) > MAX_SHEETS:
        raise UnreadableError(f"It lists more than {MAX_SHEETS:,} records. Split it.")
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        listed = Node({"sheets": [{"record": item} for item in value]}, "report", RecordError)
        return _read_report(name, listed, town, saved=False)
    if not isinstance(value, dict):
        raise UnreadableError("It is JSON, but neither a record nor a report. Give a photo, or one of those.")
    if "streets" not in value:
        if value.keys() & {"sheets", "game", "unreadable"}:
            return _read_report(name, Node(value, "report", RecordError), town, saved=True)
        if {"rounds", "players"} <= value.keys():
            cause = "It is a tournament, not a sheet."
            raise NoSheetError(f"{cause} Give it first to `scanner tournament`.", plain=cause)
        if "games" in value and "totals" in value:
            raise NoSheetError("It is a playtest, not a sheet.")
        if "rounds" in value:
            cause = "It is a deal, not a sheet."
            raise NoSheetError(f"{cause} Give it with --deal.", plain=cause, about="deal")
    return Reading((_as_typed(Sheet(name, record_from_json(value, town))),))


def sheet_from_json(node: Node, source: str = "", town: Template | None = None) -> Sheet:
    """One of a report's `sheets`. What an edit of its record has answered is no longer in doubt."""
    node = node._replace(raises=RecordError)
    keys = _given(node, _SHEET_KEYS, required=("record",))
    record = record_at(keys.get("record", node.child("record", None)), town)
    if "round" in keys:
        record = replace(record, round=_as_number(keys["round"]).integer(range(10_000)))
    seen = _read_boxes(keys["boxes"], record) if "boxes" in keys else {}
    edited = {track for track, boxes in seen.items() if len(boxes) != record.crossed[track]}
    suggestion = _text(keys, "suggested_name")
    sheet = Sheet(
        _text(keys, "source") or source,
        record,
        place=_text(keys, "place"),
        table=_text(keys, "table"),
        suggested_name=suggestion if suggestion == record.player else "",
        boxes={track: boxes for track, boxes in seen.items() if track not in edited},
        same_file_as=_text(keys, "same_file_as"),
        standing=_text(keys, "standing"),
        digest=_text(keys, "digest"),
        record_digest=_text(keys, "record_digest"),
        seat=_read_seat(keys["seat"]) if "seat" in keys else None,
    )
    doubts = [_read_doubt(item, record) for item in _items(keys, "doubts", _MAX_DOUBTS)]
    still_open = (
        doubt
        for doubt in doubts
        if track_of(doubt.field) not in edited and sheet.value(doubt.field) == doubt.value
    )
    return replace(sheet, doubts=tuple(still_open))


def _read_report(name: str, node: Node, town: Template | None, saved: bool) -> Reading:
    check_format(node, REPORT_FORMAT)
    keys = _given(node, _REPORT_KEYS, required=("sheets",))
    options = saved_options(keys["game"]) if "game" in keys else {}
    sheets, unreadable = [], list(map(_read_unreadable, _items(keys, "unreadable", MAX_SHEETS)))
    items = _items(keys, "sheets", MAX_SHEETS)
    for number, item in enumerate(items, 1):
        entry = item.value if isinstance(item.value, dict) else {}
        try:
            sheet = sheet_from_json(item, name, town)
            sheet = replace(sheet, saved=True) if saved else _as_typed(sheet)
        except CompanionError as error:
            unreadable.append(Unreadable(name, error.message, valid_text(str(entry.get("table") or ""))))
        else:
            placed = entry.get("source") or len(items) == 1
            sheets.append(sheet if placed else replace(sheet, place=f"sheet {number}"))
    if not sheets and not unreadable:
        raise UnreadableError("The report holds no sheets. Score the photos again.")
    unread = tuple(map(_read_unreadable, _items(keys, "unread", MAX_SHEETS)))
    return Reading(tuple(sheets), tuple(unreadable), saved_options=((name, options),), unread=unread)


def _as_typed(sheet: Sheet) -> Sheet:
    """Its digest is of the filled fields, so that it holds however the file is spelt, in every release."""
    filled = sorted(f"{field}={value}" for field, value in sheet.values().items() if value not in BLANK)
    return replace(sheet, record_digest=digest_of("\n".join([*filled, str(sheet.round)]).encode()))


def _read_seat(node: Node) -> "Seat":
    from templates.layouts.codes.holder import Seat

    names = [part.name for part in fields(Seat)]
    keys = node.table(names, required=names)
    try:
        return Seat(keys["tournament"].text(), *(keys[name].integer(range(2**32)) for name in names[1:]))
    except UsageError as error:
        raise node.error(error.message) from None


def _read_unreadable(node: Node) -> Unreadable:
    keys = _given(node, UNREADABLE.names)
    return Unreadable(_text(keys, "source"), _text(keys, "message"), _text(keys, "table"))


def _read_boxes(node: Node, record: Record) -> dict[str, frozenset[int]]:
    counts = record.rules.box_counts
    return {
        track: frozenset(
            _as_number(box).integer(range(1, counts[track] + 1))
            for box in boxes.items(range(counts[track] + 1), "boxes")
        )
        for track, boxes in node.table(counts).items()
    }


def _read_doubt(node: Node, record: Record) -> Doubt:
    keys = _given(node, DOUBT.names, required=("field", "value"))
    field = _text(keys, "field")
    confidence = _as_number(keys.get("confidence", node.holding(0)))
    if not isinstance(confidence.value, int | float) or not 0 <= confidence.value <= 1:
        raise confidence.expected("a number from 0 to 1")
    readings = [keys.get("value", Node("")), *_items(keys, "alternatives", _MAX_ALTERNATIVES)]
    try:
        value, *alternatives = (_as_recorded(record, field, reading.value) for reading in readings)
    except UsageError as error:
        raise node.error(error.message) from None
    overruled, open_ended = (key in keys and keys[key].boolean() for key in ("overruled", "open_ended"))
    reason = _text(keys, "reason")
    return Doubt(field, value, tuple(alternatives), float(confidence.value), reason, overruled, open_ended)


def _as_number(node: Node) -> Node:
    """Understand "2" and 2.0."""
    if isinstance(node.value, str | float):
        with suppress(ValueError):
            number = float(node.value)
            return node.holding(int(number) if number.is_integer() else number)
    return node


def _as_recorded(record: Record, field: str, value: object) -> str:
    text = "" if value is None else valid_text(str(value))
    changed = with_field(record, field, text)
    if field_kind(field) == "box":
        return MARKED if read_mark(text) else UNMARKED
    return field_value(changed, field)


def _given(node: Node, valid: Collection[str], required: Collection[str] = ()) -> dict[str, Node]:
    return {key: entry for key, entry in node.table(valid, required).items() if entry.value is not None}


def _items(keys: Mapping[str, Node], key: str, most: int) -> list[Node]:
    return keys[key].items(range(most + 1), "entries") if key in keys else []


def _text(keys: Mapping[str, Node], key: str) -> str:
    if key not in keys:
        return ""
    node = keys[key]
    return str(node.value) if type(node.value) is int else valid_text(node.text())
