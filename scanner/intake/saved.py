"""Records and saved reports, perhaps edited by hand. Scores and findings are always worked out anew."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from scanner.intake.inputs import digest_of
from scanner.results.options import saved_options
from scanner.results.report import Reading
from scanner.results.report_json import (
    MAX_SHEETS,
    REPORT_FORMAT,
    DoubtJson,
    ReportJson,
    ScoredSheetJson,
    SeatJson,
    UnreadableJson,
)
from scanner.results.sheet import Origin, Sheet, Unreadable, track_of
from scanner.rules.doubt import Doubt
from scanner.rules.editing import field_value, with_field
from scanner.rules.record import Record
from scanner.rules.record_json import record_at, record_from_json
from scanner.rules.values import read_mark
from templates.errors import CompanionError, UnreadableError, UsageError, stored_problem
from templates.files.node import Node
from templates.files.shapes import from_json
from templates.files.text import valid_text
from templates.messages import Phrase
from templates.town.fields import BLANK, MARKED, UNMARKED, field_kind
from templates.town.model import Template

if TYPE_CHECKING:
    from templates.layouts.codes.holder import Seat


class _SavedSheet(ScoredSheetJson, total=False):
    round: Annotated[int, range(10_000)]  # it may be typed beside the record


class _SavedReport(ReportJson, total=False):
    standings: Any
    tournament: Any


class NoSheetError(UnreadableError):
    """A file that is known to be something else than a sheet. In a folder, it is passed over."""


def read_document(name: str, value: object, town: Template | None = None) -> Reading:
    """A record, a list of records or a report. `town` is for a record that names none.

    Raises CompanionError if nothing in it can be used.
    """
    if isinstance(value, list) and len(value) > MAX_SHEETS:
        raise UnreadableError("input.too_many_records", most=MAX_SHEETS)
    if isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        return _read_report(name, {"sheets": [{"record": item} for item in value]}, town, saved=False)
    if not isinstance(value, dict):
        raise UnreadableError("input.other_json")
    if "streets" not in value:
        if value.keys() & {"sheets", "game", "unreadable"}:
            return _read_report(name, value, town, saved=True)
        if {"rounds", "players"} <= value.keys():
            raise NoSheetError("input.tournament")
        if "games" in value and "totals" in value:
            raise NoSheetError("input.playtest")
        if "rounds" in value:
            raise NoSheetError("input.deal", about="deal")
    return Reading((_as_typed(Sheet(Origin(name), record_from_json(value, town))),))


def sheet_at(node: Node, source: str = "", town: Template | None = None) -> Sheet:
    """One of a report's `sheets`. What an edit of its record has answered is no longer in doubt."""
    saved = from_json(_SavedSheet, node)
    record = record_at(saved["record"], town)
    record = replace(record, round=saved.get("round", record.round))
    seen = _read_boxes(saved["boxes"], record) if "boxes" in saved else {}
    edited = {track for track, boxes in seen.items() if len(boxes) != record.crossed[track]}
    origin = Origin(
        saved.get("source") or source,
        place=saved.get("place", ""),
        table=saved.get("table", ""),
        digest=saved.get("digest", ""),
        record_digest=saved.get("record_digest", ""),
        same_file_as=saved.get("same_file_as", ""),
        standing=saved.get("standing", ""),
    )
    sheet = Sheet(
        origin,
        record,
        suggested_name=record.player if saved.get("suggested_name") == record.player else "",
        boxes={track: boxes for track, boxes in seen.items() if track not in edited},
        seat=_read_seat(saved["seat"]) if "seat" in saved else None,
    )
    doubts = [doubt_at(item, record) for item in saved.get("doubts", ())]
    still_open = (
        one for one in doubts if track_of(one.field) not in edited and sheet.value(one.field) == one.value
    )
    return replace(sheet, doubts=tuple(still_open))


def doubt_at(node: Node, record: Record) -> Doubt:
    saved = from_json(DoubtJson, node)
    try:
        readings = (saved["value"], *saved.get("alternatives", ()))
        value, *alternatives = (_as_recorded(record, saved["field"], reading) for reading in readings)
    except UsageError as error:
        raise node.error(error.problem) from None
    likelihoods = tuple(saved.get("likelihoods", ()))  # they no longer fit if the alternatives were edited
    return Doubt(
        saved["field"],
        value,
        tuple(alternatives),
        saved.get("confidence", 0.0),
        _cause(saved, record),
        saved.get("overruled", False),
        saved.get("open_ended", False),
        saved.get("lost", bool(saved.get("reason"))),
        likelihoods if len(likelihoods) == len(readings) and all(0 < one <= 1 for one in likelihoods) else (),
        saved.get("settles", 0.0),
    )


def _cause(saved: DoubtJson, record: Record) -> Phrase | None:
    if "cause" not in saved:
        return stored_problem(saved["reason"]) if saved.get("reason") else None
    if saved["cause"] != "other_value":
        return Phrase(f"doubt.{saved['cause']}")
    values = record.rules.valued_tracks.get(track := track_of(saved["field"]))
    return Phrase("doubt.other_value", worth=values[record.crossed[track]]) if values else None


def _read_report(name: str, value: object, town: Template | None, saved: bool) -> Reading:
    node = Node(value, ("report",), UnreadableError)
    node.check_format(REPORT_FORMAT)
    report = from_json(_SavedReport, node)
    options = saved_options(report["game"]) if "game" in report else {}
    sheets, unreadable = [], list(map(_unreadable, report.get("unreadable", ())))
    for number, item in enumerate(report["sheets"], 1):
        entry = item.value if isinstance(item.value, dict) else {}
        try:
            sheet = sheet_at(item, name, town)
        except CompanionError as error:
            unreadable.append(Unreadable(name, error.problem, valid_text(str(entry.get("table") or ""))))
        else:
            sheet = sheet.with_origin(saved=True) if saved else _as_typed(sheet)
            placed = entry.get("source") or len(report["sheets"]) == 1
            sheets.append(sheet if placed else sheet.with_origin(place=f"sheet {number}"))
    if not sheets and not unreadable:
        raise UnreadableError("input.empty_report")
    unread = tuple(map(_unreadable, report.get("unread", ())))
    return Reading(tuple(sheets), tuple(unreadable), saved_options=((name, options),), unread=unread)


def _as_typed(sheet: Sheet) -> Sheet:
    """Its digest is of the filled fields, so that it holds however the file is spelt, in every release."""
    filled = sorted(f"{field}={value}" for field, value in sheet.values().items() if value not in BLANK)
    return sheet.with_origin(record_digest=digest_of("\n".join([*filled, str(sheet.round)]).encode()))


def _read_seat(node: Node) -> "Seat":
    from templates.layouts.codes.holder import Seat

    try:
        return Seat(**from_json(SeatJson, node))
    except UsageError as error:
        raise node.error(error.problem) from None


def _unreadable(saved: UnreadableJson) -> Unreadable:
    return Unreadable(
        saved.get("source", ""), stored_problem(saved.get("message", "")), saved.get("table", "")
    )


def _read_boxes(node: Node, record: Record) -> dict[str, frozenset[int]]:
    counts = record.rules.box_counts
    return {
        track: frozenset(
            box.whole(range(1, counts[track] + 1))
            for box in boxes.items(range(counts[track] + 1), "items.boxes")
        )
        for track, boxes in node.table(counts).items()
    }


def _as_recorded(record: Record, field: str, value: object) -> str:
    text = "" if value is None else valid_text(str(value))
    changed = with_field(record, field, text)
    if field_kind(field) == "box":
        return MARKED if read_mark(text) else UNMARKED
    return field_value(changed, field)
