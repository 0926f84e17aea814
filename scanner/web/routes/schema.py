"""The OpenAPI description of `POST /api/score`."""

from typing import Annotated, Any, TypedDict

from scanner.api import ENGINES
from scanner.intake.limits import megabytes
from scanner.results.option_list import OPTIONS, Option
from scanner.results.report_json import ReportJson
from scanner.web import limits
from scanner.web.routes.uploads import PIXEL_LIMITS
from templates.files.shapes import Key, shape_of
from templates.messages import Phrase
from templates.messages.language import SPOKEN

LIMITS = Phrase(
    "server.limits",
    file=megabytes(limits.MAX_UPLOAD_BYTES),
    files=limits.MAX_UPLOAD_FILES,
    request=megabytes(limits.MAX_REQUEST_BYTES),
    pixels=PIXEL_LIMITS,
)
DESCRIPTION = (
    "Answers with the report that `scanner score --json` writes, and stores nothing. An input that cannot be "
    f"read is listed in `unreadable`. With `tables`, name each file as `table/photo.jpg`. "
    f"The limits are {LIMITS}. With `--lan`, send the token of the printed "
    "link as `?token=` or as `Authorization: Bearer`."
)


class RefusalJson(TypedDict):
    detail: Annotated[str, "The cause, and what to do."]
    about: Annotated[str, "The option at fault, where there is one.", Key(sparse=True)]


def _answer(kind: object) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": shape_of(kind).schema}}}


def _file(description: str) -> dict[str, str]:
    return {"type": "string", "format": "binary", "description": description}


def _form_field(option: Option) -> dict[str, Any]:
    """A list is sent as text with commas, and an object as a file."""
    match option.schema["type"]:
        case "object":
            return _file(option.help)
        case "array":
            return {"type": "string", "description": option.help, "examples": [option.example]}
    return {**option.schema, "description": option.help}


_FORM = {
    "files": {
        "type": "array",
        "items": _file("A photo, a PDF, a record, a saved report or a zip of these."),
        "minItems": 1,
        "maxItems": limits.MAX_UPLOAD_FILES,
    },
    "template": _file("TOML: for a sheet whose codes lack its rules, a record that names none, or the pad."),
    **{name: _form_field(option) for name, option in OPTIONS.items()},
    "language": {"type": "string", "enum": list(SPOKEN), "description": "Of the messages and texts."},
    "engine": {"type": "string", "enum": list(ENGINES)},
    "set": {
        "type": "array",
        "items": {"type": "string", "description": "Overrides a reading.", "examples": ["ada.jpg:lot.2.4=7"]},
    },
}
REQUEST_BODY = {
    "required": True,
    "content": {
        "multipart/form-data": {"schema": {"type": "object", "required": ["files"], "properties": _FORM}}
    },
}
_REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {**_answer(RefusalJson), "description": description}
    for status, description in {
        400: "The form is damaged.",
        403: "A foreign Host or Origin, or a missing token.",
        408: "The upload stopped before its end.",
        413: "Past a limit on size, count or pixels.",
        415: "Not multipart/form-data.",
        422: "A wrong option, deal or template.",
        429: "Too many uploads are waiting.",
        503: "The server is stopping.",
        507: "The server's temporary folder is full.",
    }.items()
}
RESPONSES: dict[int | str, dict[str, Any]] = {200: _answer(ReportJson), **_REFUSALS}
