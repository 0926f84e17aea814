"""The JSON of a report, once. The writer, the reader's keys and the OpenAPI description derive from it."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, get_args

from scanner.results.explanation import LineKind
from scanner.results.option_list import OPTIONS
from scanner.results.sheet import Sheet, track_of
from scanner.rules.finding import RULE_IDS, Severity
from scanner.rules.record import record_to_json
from scanner.rules.scoring import SCORE_PARTS, TempsFrom
from scanner.rules.verdict import VERDICTS

REPORT_FORMAT = 1
_CONFIDENCE_DIGITS = 4

Provisional = Literal["errors", "doubts", "unreadable", "temps", "missing", "duplicate", "blank"]
Schema = Mapping[str, Any]


class Key(NamedTuple):
    name: str
    kind: "Schema | JsonShape | list[JsonShape]"
    about: str = ""
    get: Callable[[Any], object] | None = None  # by default, the attribute of that name
    optional: bool = False  # left out when empty

    def value(self, holder: object) -> Any:
        value: Any = self.get(holder) if self.get else getattr(holder, self.name)
        if isinstance(self.kind, list):
            return [self.kind[0].write(item) for item in value]
        if isinstance(self.kind, JsonShape):
            return value and self.kind.write(value)
        return list(value) if isinstance(value, tuple) else value

    def schema(self) -> Schema:
        kind = self.kind
        plain = (
            _list(kind[0].schema())
            if isinstance(kind, list)
            else kind.schema()
            if isinstance(kind, JsonShape)
            else kind
        )
        return {**plain, "description": self.about} if self.about else plain


class JsonShape:
    """A JSON object."""

    def __init__(self, title: str, *keys: Key) -> None:
        self.title, self.keys = title, keys
        self.names = tuple(key.name for key in keys)

    def write(self, holder: object) -> dict[str, Any]:
        values = ((key, key.value(holder)) for key in self.keys)
        return {key.name: value for key, value in values if value or not key.optional}

    def schema(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "type": "object",
            "properties": {key.name: key.schema() for key in self.keys},
            "required": [key.name for key in self.keys if not key.optional],
        }


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _one_of(*choices: str) -> Schema:
    return {"type": "string", "enum": list(choices)}


def _or_null(kind: Schema) -> Schema:
    return {"type": [kind["type"], "null"]}


def _telling_boxes(sheet: Sheet) -> dict[str, list[int]]:
    doubted = {track_of(doubt.field) for doubt in sheet.doubts}
    return {
        track: sorted(sheet.crossed(track))
        for track, count in sheet.record.crossed.items()
        if track in doubted or max(sheet.crossed(track), default=0) != count
    }


_TEXT, _WHOLE, _FLAG, _OBJECT = ({"type": name} for name in ("string", "integer", "boolean", "object"))
_FIELDS = Key("fields", _list(_TEXT), "Field ids, such as `lot.2.4`.")
_TABLE = Key("table", _TEXT, "With `tables`.", optional=True)

DOUBT = JsonShape(
    "Doubt",
    Key("field", _TEXT, "A field id, such as `lot.2.4`."),
    Key("value", _TEXT),
    Key("alternatives", _list(_TEXT), "The likeliest first."),
    Key(
        "confidence",
        {"type": "number"},
        "From 0 to 1.",
        lambda doubt: round(float(doubt.confidence), _CONFIDENCE_DIGITS),
    ),
    Key("matters", _FLAG, "Its answer can change a score, a rank or a finding, or it is `overruled`."),
    Key("decides", _FLAG, "Ask this first: its answer decides whether a rule was broken.", optional=True),
    Key("reason", _TEXT, optional=True),
    Key(
        "open_ended",
        _FLAG,
        "A number read from a picture. Any other value may excuse an error.",
        optional=True,
    ),
    Key("overruled", _FLAG, "The rules chose `value` against the ink.", optional=True),
)
FINDING = JsonShape(
    "Finding",
    Key("rule", _one_of(*RULE_IDS)),
    Key("severity", _one_of(*get_args(Severity))),
    _FIELDS,
    Key("message", _TEXT),
    Key("undecided", _FLAG, "A warning that may yet prove an error.", optional=True),
)
TABLE_FINDING = JsonShape(
    "TableFinding",
    *FINDING.keys,
    Key("sheets", _list(_WHOLE), "Indexes into the report's sheets, from 0."),
    _TABLE,
)
LINE = JsonShape(
    "Line",
    Key("part", _one_of(*SCORE_PARTS, "total")),
    Key("points", _WHOLE, "The lines of a part add up to it."),
    _FIELDS,
    Key("text", _TEXT),
    Key("kind", _one_of(*get_args(LineKind))),
)
SCORE = JsonShape("Score", *(Key(part, _WHOLE) for part in (*SCORE_PARTS, "total")))
AAA = JsonShape(
    "Aaa",
    Key("ducklings", _WHOLE),
    Key("total", _WHOLE),
    Key("wins", _or_null(_FLAG), "Whether the AAA wins; null on a tie, or while a figure is missing."),
    Key(
        "cards", _list(_or_null(_WHOLE)), "In its stack at each phase; 0 if it never came, null if not known."
    ),
    Key("missing", _list(_TEXT), "The options that are still needed. The points count only what is known."),
)
SHEET = JsonShape(
    "Sheet",
    Key("source", _TEXT),
    Key("place", _TEXT, "In a file of several sheets, such as `page 3`.", optional=True),
    Key("digest", _TEXT, "Of the picture file.", optional=True),
    Key("record_digest", _TEXT, "Of a typed record, before any correction.", optional=True),
    Key("same_file_as", _TEXT, "An earlier input with the same bytes.", optional=True),
    Key("suggested_name", _TEXT, "Set while the player's name is only read from a picture.", optional=True),
    Key(
        "seat",
        _OBJECT,
        "From a tournament sheet's code.",
        lambda sheet: sheet.seat and asdict(sheet.seat),
        True,
    ),
    Key("standing", _TEXT, "In a tournament: whether it is the sheet that counts.", optional=True),
    Key("boxes", _OBJECT, "The crossed boxes, where a track's count says too little.", _telling_boxes, True),
    Key(
        "record",
        _OBJECT,
        "What is written on the sheet. It is an input.",
        lambda sheet: record_to_json(sheet.record),
    ),
    Key("doubts", [DOUBT]),
)
SCORED_SHEET = JsonShape(
    "ScoredSheet",
    *SHEET.keys,
    Key("findings", [FINDING]),
    Key("verdict", _one_of(*VERDICTS)),
    Key(
        "provisional",
        _list(_one_of(*get_args(Provisional))),
        "Why the score may change; empty if it is final.",
    ),
    Key("temps_from", _one_of(*get_args(TempsFrom))),
    Key("score", SCORE, "Penalties are negative."),
    Key("rank", _or_null(_WHOLE), "At its table; null with `each`."),
    _TABLE._replace(get=lambda sheet: sheet.overall_rank and sheet.table),
    Key("overall_rank", _WHOLE, "With `tables`.", optional=True),
    Key("aaa", AAA, "In mode `aaa`: this sheet's rival.", optional=True),
    Key("explanation", [LINE]),
)
UNREADABLE = JsonShape("Unreadable", Key("source", _TEXT), Key("message", _TEXT), _TABLE)
_GAME = {
    "title": "Game",
    "type": "object",
    "properties": {name: {**option.schema, "description": option.help} for name, option in OPTIONS.items()},
    "required": ["mode", "plans"],
}
REPORT = JsonShape(
    "Report",
    Key("format", _WHOLE, get=lambda _: REPORT_FORMAT),
    Key("verdict", _one_of(*VERDICTS), "The worst of the sheets'; not `legal` while any may be unread."),
    Key("game", _GAME, "Every option that bears on the result.", lambda report: report.settings.to_json()),
    Key("sheets", [SCORED_SHEET], "In the order of the inputs."),
    Key("findings", [TABLE_FINDING], "Those about a table."),
    Key("aaa", AAA, "In mode `aaa`: against the best sheet.", optional=True),
    Key("unreadable", [UNREADABLE]),
    Key("unread", [UNREADABLE], "What may be a sheet of the table, and was left unread.", optional=True),
    Key("notes", _list(_TEXT), "All that the command says of the inputs on standard error."),
)
