"""Records and saved reports, perhaps edited by hand. Scores and findings are always worked out anew."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scanner.intake.inputs import valid_text
from scanner.intake.limits import MAX_SHEETS
from scanner.results.options import check_options, settle
from scanner.results.report import REPORT_FORMAT, Reading
from scanner.results.sheet import Sheet, Unreadable, track_of
from scanner.rules.doubt import Doubt
from scanner.rules.editing import field_value, with_field
from scanner.rules.record import Record, check_format, record_from_json
from scanner.rules.values import read_mark
from templates.errors import CompanionError, UnreadableError, UsageError
from templates.fields import MARKED, UNMARKED, field_kind
from templates.toml.node import Node

_REPORT_KEYS = ("format", "game", "sheets", "findings", "aaa", "unreadable")
_SHEET_KEYS = ("source", "place", "same_file_as", "suggested_name", "boxes", "record", "doubts", "table")
_RESULT_KEYS = ("findings", "provisional", "temps_from", "score", "rank", "overall_rank")
_DOUBT_KEYS = ("field", "value", "alternatives", "confidence", "reason")
_MAX_DOUBTS = 1000
_MAX_ALTERNATIVES = 50


def read_document(name: str, value: object) -> Reading:
    """A record, a list of records or a report. Raises CompanionError if nothing in it can be used."""
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return _read_report(name, Node({"sheets": [{"record": item} for item in value]}, "report"))
    if not isinstance(value, dict):
        raise UnreadableError("It is JSON, but neither a record nor a report. Give a photo, or one of those.")
    if "streets" not in value:
        if value.keys() & {"sheets", "game", "unreadable"}:
            return _read_report(name, Node(value, "report"))
        if "rounds" in value:
            raise UnreadableError("It is a deal, not a sheet. Give it with --deal.")
    return Reading((Sheet(name, record_from_json(value)),))


def sheet_from_json(node: Node, source: str = "") -> Sheet:
    """One of a report's `sheets`. What an edit of its record has answered is no longer in doubt."""
    keys = _given(node, (*_SHEET_KEYS, *_RESULT_KEYS), required=("record",))
    record = record_from_json(keys.get("record", Node(None)).value)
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
    )
    doubts = [_read_doubt(item, record) for item in _items(keys, "doubts", _MAX_DOUBTS)]
    still_open = (
        doubt
        for doubt in doubts
        if track_of(doubt.field) not in edited and sheet.value(doubt.field) == doubt.value
    )
    return replace(sheet, doubts=tuple(still_open))


def _read_report(name: str, node: Node) -> Reading:
    check_format(node, REPORT_FORMAT)
    keys = _given(node, _REPORT_KEYS, required=("sheets",))
    options = _read_game(keys["game"]) if "game" in keys else {}
    sheets, unreadable = [], list(map(_read_unreadable, _items(keys, "unreadable", MAX_SHEETS)))
    items = _items(keys, "sheets", MAX_SHEETS)
    for number, item in enumerate(items, 1):
        entry = item.value if isinstance(item.value, dict) else {}
        try:
            sheet = sheet_from_json(item, name)
        except CompanionError as error:
            cause = str(error) if str(error).startswith(item.key) else f"{item.key}.{error}"
            unreadable.append(Unreadable(name, cause, valid_text(str(entry.get("table") or ""))))
        else:
            placed = entry.get("source") or len(items) == 1
            sheets.append(sheet if placed else replace(sheet, place=f"sheet {number}"))
    if not sheets and not unreadable:
        raise UnreadableError("The report holds no sheets. Score the photos again.")
    return Reading(tuple(sheets), tuple(unreadable), saved_options=((name, options),))


def _read_game(node: Node) -> Mapping[str, object]:
    try:
        options = check_options({key: entry.value for key, entry in node.entries().items()})
        settle(options)
    except UsageError as error:
        raise node.error(str(error)) from None
    return options


def _read_unreadable(node: Node) -> Unreadable:
    keys = _given(node, ("source", "message", "table"))
    return Unreadable(_text(keys, "source"), _text(keys, "message"), _text(keys, "table"))


def _read_boxes(node: Node, record: Record) -> dict[str, frozenset[int]]:
    counts = record.rules.box_counts
    return {
        track: frozenset(boxes.integers(range(counts[track] + 1), range(1, counts[track] + 1), "boxes"))
        for track, boxes in node.table(counts).items()
    }


def _read_doubt(node: Node, record: Record) -> Doubt:
    keys = _given(node, _DOUBT_KEYS, required=("field", "value"))
    field = _text(keys, "field")
    confidence = keys.get("confidence", Node(0))
    if not isinstance(confidence.value, int | float) or not 0 <= confidence.value <= 1:
        raise confidence.expected("a number from 0 to 1")
    readings = [keys.get("value", Node("")), *_items(keys, "alternatives", _MAX_ALTERNATIVES)]
    try:
        value, *alternatives = (_as_recorded(record, field, reading.value) for reading in readings)
    except UsageError as error:
        raise node.error(str(error)) from None
    return Doubt(field, value, tuple(alternatives), float(confidence.value), _text(keys, "reason"))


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
