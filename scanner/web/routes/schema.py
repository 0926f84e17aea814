"""The OpenAPI description of `POST /api/score`."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from scanner.api import ENGINES
from scanner.intake.limits import megabytes
from scanner.results.report import Provisional
from scanner.rules.finding import Severity
from scanner.rules.scoring import TempsFrom
from scanner.web import limits
from scanner.web.routes.pixels import PIXEL_LIMITS
from templates.model import MODES, Mode

LIMITS = (
    f"{megabytes(limits.MAX_UPLOAD_BYTES)} a file, {limits.MAX_UPLOAD_FILES} files and "
    f"{megabytes(limits.MAX_REQUEST_BYTES)} a request, and {PIXEL_LIMITS}"
)
DESCRIPTION = (
    "Answers with the report that `scanner score --json` writes, and stores nothing. An input that cannot be "
    f"read is listed in `unreadable`. The limits are {LIMITS}. With `--lan`, send the token of the printed "
    "link as `?token=` or as `Authorization: Bearer`."
)


class Refusal(BaseModel):
    detail: str = Field(description="The cause, and what to do.")


class Doubt(BaseModel):
    field: str = Field(examples=["lot.2.4"])
    value: str
    alternatives: list[str] = Field(description="The likeliest first.")
    confidence: float = Field(ge=0, le=1)
    reason: str = ""


class Finding(BaseModel):
    rule: str = Field(examples=["order"])
    severity: Severity
    fields: list[str]
    message: str


class TableFinding(Finding):
    sheets: list[int] = Field(description="Indexes into the report's sheets, from 0.")
    table: str = ""


class Score(BaseModel):
    """Penalties are negative."""

    plans: int
    parks: int
    pools: int
    temps: int
    estates: int
    ducklings: int
    bis: int
    roundabouts: int
    refusals: int
    total: int


class Sheet(BaseModel):
    source: str
    place: str = Field("", description="In a file of several sheets, such as `page 3`.")
    same_file_as: str = ""
    suggested_name: str = Field("", description="Set while the player's name is only read from a picture.")
    boxes: dict[str, list[int]] = Field({}, description="The crossed boxes, where a count says too little.")
    record: dict[str, Any] = Field(description="What is written on the sheet. It can be sent as a file.")
    doubts: list[Doubt]
    findings: list[Finding]
    provisional: list[Provisional]
    temps_from: TempsFrom
    score: Score
    rank: int | None = Field(description="Null with `each`.")
    table: str = ""
    overall_rank: int | None = None


class Game(BaseModel):
    """Every option that bears on the result."""

    mode: Mode
    plans: list[str]
    players: int | None = None
    other_temps: list[int] = []
    aaa_cards: list[int] = []
    aaa_points: int | None = None
    each: bool = False
    tables: bool = False
    deal: dict[str, Any] | None = None


class Aaa(BaseModel):
    ducklings: int
    total: int


class Unreadable(BaseModel):
    source: str
    message: str
    table: str = ""


class Report(BaseModel):
    format: Literal[1]
    game: Game
    sheets: list[Sheet] = Field(description="In the order of the files.")
    findings: list[TableFinding]
    aaa: Aaa | None = None
    unreadable: list[Unreadable]


def _file(description: str) -> dict[str, str]:
    return {"type": "string", "format": "binary", "description": description}


def _text(description: str, example: str) -> dict[str, Any]:
    return {"type": "string", "description": description, "examples": [example]}


_FORM = {
    "files": {
        "type": "array",
        "items": _file("A photo, a PDF, a record or a saved report."),
        "minItems": 1,
        "maxItems": limits.MAX_UPLOAD_FILES,
    },
    "deal": _file("The cards that were dealt; also gives mode and plans."),
    "template": _file("TOML, for a sheet whose rules did not fit in its codes."),
    "mode": {"type": "string", "enum": list(MODES)},
    "plans": _text("The plans in play.", "1A,2C,3F"),
    "players": {"type": "integer", "minimum": 1, "description": "How many played."},
    "other_temps": _text("Temps of the players whose sheets are missing.", "3,0"),
    "aaa_cards": _text("Cards in the AAA's stack at phases 1, 2 and 3.", "9,12,14"),
    "aaa_points": {"type": "integer", "description": "The AAA's points other than for ducklings."},
    "each": {"type": "boolean", "description": "The sheets are from separate games."},
    "tables": {"type": "boolean", "description": "A tournament: name each file as `table/photo.jpg`."},
    "engine": {"type": "string", "enum": list(ENGINES)},
    "set": {"type": "array", "items": _text("Overrides a reading.", "ada.jpg:lot.2.4=7")},
}
REQUEST_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": {"type": "object", "required": ["files"], "properties": _FORM}}
    },
}
REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": description}
    for status, description in {
        400: "The form is damaged.",
        403: "A foreign Host or Origin, or a missing token.",
        408: "The upload stopped before its end.",
        413: "Past a limit on size, count or pixels.",
        415: "Not multipart/form-data.",
        422: "A wrong option, deal or template.",
        429: "Too many uploads are waiting.",
    }.items()
}
