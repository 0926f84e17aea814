"""The JSON of a report. Writing it, reading it back and its OpenAPI description derive from these types."""

from dataclasses import replace
from operator import attrgetter
from typing import Annotated, Any, Literal, Required, TypedDict

from scanner.results.explanation import LineKind
from scanner.results.option_list import OPTIONS
from scanner.results.sheet import Sheet, track_of
from scanner.rules.doubt import Doubt
from scanner.rules.finding import RuleId, Severity
from scanner.rules.record_json import record_to_json
from scanner.rules.scoring import ScorePart, TempsFrom
from scanner.rules.verdict import Verdict
from templates.files.node import Node
from templates.files.shapes import Key, Shape, deferred, shape_of

REPORT_FORMAT = 1
MAX_SHEETS = 5000

Provisional = Literal["errors", "doubts", "unreadable", "temps", "missing", "duplicate", "blank"]

DoubtCause = Literal["hidden", "unexplained", "hard_to_read", "out_of_order", "other_value", "engines_differ"]

_SPARSE, _DERIVED = Key(sparse=True), Key(derived=True)
_OBJECT = Shape({"type": "object"})
_GAME = {name: {**option.schema, "description": option.help} for name, option in OPTIONS.items()}

_Value = Annotated[Any, replace(shape_of(str), read=attrgetter("value"))]  # people type numbers bare
_Fields = Annotated[list[str], "Field ids, such as `lot.2.4`."]
_Table = Annotated[str, "With `tables`.", _SPARSE]


def _of_origin(name: str) -> Key:
    return Key(attrgetter(f"origin.{name}"), sparse=True)


def _telling_boxes(sheet: Sheet) -> dict[str, list[int]]:
    doubted = {track_of(doubt.field) for doubt in sheet.doubts}
    return {
        track: sorted(sheet.crossed(track))
        for track, count in sheet.record.crossed.items()
        if track in doubted or max(sheet.crossed(track), default=0) != count
    }


def _cause_of(doubt: Doubt) -> str:
    topic, _, key = (doubt.cause.code if doubt.cause else "").partition(".")
    return key if topic == "doubt" else ""


class DoubtJson(TypedDict, total=False):
    field: Required[Annotated[str, "A field id, such as `lot.2.4`."]]
    value: Required[_Value]
    alternatives: Annotated[list[_Value], "The likeliest first.", range(51)]
    confidence: Annotated[float, "From 0 to 1.", Key(lambda doubt: round(float(doubt.confidence), 4))]
    matters: Annotated[
        bool, "Its answer can change a score, a rank or a finding, or it is `overruled`.", _DERIVED
    ]
    decides: Annotated[bool, "Ask this first: its answer decides whether a rule was broken.", _SPARSE]
    reason: Annotated[str, _SPARSE]
    cause: Annotated[DoubtCause, "The `reason` as an id.", Key(_cause_of, sparse=True)]
    open_ended: Annotated[bool, "A number that may be none of these. Any other may excuse an error.", _SPARSE]
    lost: Annotated[bool, "Hidden, or marked in an unknown way. By default, if it has a reason.", _SPARSE]
    likelihoods: Annotated[
        list[float], "By the ink alone: of `value`, then each alternative.", range(52), _SPARSE
    ]
    settles: Annotated[float, "The share of the sheet's doubt that its answer settles.", _SPARSE]
    overruled: Annotated[bool, "The rules chose `value` against the ink.", _SPARSE]


class FindingJson(TypedDict):
    rule: RuleId
    severity: Severity
    fields: _Fields
    message: str
    undecided: Annotated[bool, "A warning that may yet prove an error.", _SPARSE]


class TableFindingJson(FindingJson):
    sheets: Annotated[list[int], "Indexes into the report's sheets, from 0."]
    table: _Table


class LineJson(TypedDict):
    part: Literal[ScorePart, "total"]
    points: Annotated[int, "The lines of a part add up to it."]
    fields: _Fields
    text: str
    kind: LineKind


class AaaJson(TypedDict):
    ducklings: int
    total: int
    wins: Annotated[bool | None, "Whether the AAA wins; null on a tie, or while a figure is missing."]
    cards: Annotated[list[int | None], "In its stack at each phase; 0 if it never came, null if not known."]
    missing: Annotated[list[str], "The options that are still needed. The points count only what is known."]


class SeatJson(TypedDict):
    tournament: str
    round: int
    place: int
    name_check: Annotated[int, range(2**32)]


class SheetJson(TypedDict, total=False):
    """All that is needed to score the sheet again."""

    source: str
    place: Annotated[str, "In a file of several sheets, such as `page 3`.", _SPARSE]
    digest: Annotated[str, "Of the picture file.", _of_origin("digest")]
    record_digest: Annotated[str, "Of a typed record, before any correction.", _of_origin("record_digest")]
    same_file_as: Annotated[str, "An earlier input with the same bytes.", _of_origin("same_file_as")]
    suggested_name: Annotated[str, "Set while the player's name is only read from a picture.", _SPARSE]
    seat: Annotated[Node, "From a tournament sheet's code.", deferred(SeatJson), _SPARSE]
    standing: Annotated[str, "In a tournament: whether it is the sheet that counts.", _of_origin("standing")]
    boxes: Annotated[
        Node, "The crossed boxes, where a count says too little.", _OBJECT, Key(_telling_boxes, True)
    ]
    record: Required[Annotated[Node, "What is written on the sheet.", replace(_OBJECT, write=record_to_json)]]
    doubts: Annotated[list[Annotated[Node, deferred(DoubtJson)]], range(1001)]


class ScoredSheetJson(SheetJson, total=False):
    findings: Annotated[list[FindingJson], _DERIVED]
    verdict: Annotated[Verdict, _DERIVED]
    provisional: Annotated[list[Provisional], "Why the score may change; empty if it is final.", _DERIVED]
    temps_from: Annotated[TempsFrom, _DERIVED]
    score: Annotated[
        dict[Literal[ScorePart, "total"], int],
        "Penalties are negative.",
        Key(attrgetter("score.parts"), derived=True),
    ]
    rank: Annotated[int | None, "At its table; null with `each`.", _DERIVED]
    table: Annotated[_Table, Key(lambda sheet: sheet.overall_rank and sheet.table, sparse=True)]
    overall_rank: Annotated[int, "With `tables`.", Key(sparse=True, derived=True)]
    aaa: Annotated[AaaJson, "In mode `aaa`: this sheet's rival.", Key(sparse=True, derived=True)]
    explanation: Annotated[list[LineJson], _DERIVED]


class UnreadableJson(TypedDict, total=False):
    source: str
    message: str
    table: _Table


_Unreadables = Annotated[list[UnreadableJson], range(MAX_SHEETS + 1)]
_Sheets = Annotated[list[Annotated[Node, deferred(ScoredSheetJson)]], range(MAX_SHEETS + 1)]


class ReportJson(TypedDict, total=False):
    format: Annotated[int, Key(lambda _: REPORT_FORMAT, derived=True)]
    verdict: Annotated[Verdict, "The worst of the sheets'; not `legal` while any may be unread.", _DERIVED]
    game: Annotated[
        Node,
        "Every option that bears on the result.",
        Shape({"title": "Game", "type": "object", "properties": _GAME, "required": ["mode", "plans"]}),
        Key(lambda report: report.settings.to_json()),
    ]
    sheets: Required[Annotated[_Sheets, "In the order of the inputs."]]
    findings: Annotated[list[TableFindingJson], "Those about a table.", _DERIVED]
    aaa: Annotated[AaaJson, "In mode `aaa`: against the best sheet.", Key(sparse=True, derived=True)]
    unreadable: _Unreadables
    unread: Annotated[_Unreadables, "What may be a sheet of the table, and was left unread.", _SPARSE]
    notes: Annotated[list[str], "All that the command says of the inputs on standard error.", _DERIVED]
